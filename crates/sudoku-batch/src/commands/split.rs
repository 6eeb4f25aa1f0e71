//! Splitting a dataset into files that leak nothing to each other.
//!
//! One pass classifies the rows. Then each file has a pass of its own, which keeps its rows and drops
//! the rest, so that it is written by the same code as any other command's rows.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use sudoku_model::text::{Columns, Layout, Puzzle, Role};
use sudoku_tasks::{Classify, Dealt, Links, SETS, Shares, Splitter, Validate};

use crate::dataset::Dataset;
use crate::error::{printable, shown};
use crate::input::InputInfo;
use crate::output::check_targets;
use crate::runner::{Chosen, Chunk, Command};
use crate::{Batch, Error, Format, Input, Progress, Summary};

/// The folder within the output's in which the files wait until all are complete.
const STAGING: &str = "split.xdoku-partial";

/// The settings of [`Batch::split`]. Columns are given by name or by number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SplitOptions {
    /// The share of the rows for the test set; by default 0.1.
    pub test: f64,
    /// The share for the validation set; by default there is none.
    pub validation: f64,
    /// The same seed gives the same split.
    pub seed: u64,
    /// A column whose values are each to be divided by these shares.
    pub group_by: Option<String>,
    /// The column of labels; by default it is detected. It matters for puzzles with several solutions.
    pub label_column: Option<String>,
}

impl Default for SplitOptions {
    fn default() -> Self {
        Self { test: 0.1, validation: 0.0, seed: 0, group_by: None, label_column: None }
    }
}

/// What came of [`Batch::split`]. It displays as a line for each file, and for each value of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// The tallies of the rows, and the warnings.
    pub summary: Summary,
    /// The training file and the others, each with its number of rows.
    pub files: Vec<(PathBuf, u64)>,
    /// For each value of [`SplitOptions::group_by`], its rows in each of the files.
    pub strata: BTreeMap<String, Vec<u64>>,
    /// The groups of rows that had to stay together.
    pub groups: u64,
    /// The rows of the largest.
    pub largest_group: u64,
}

/// How the files are written.
#[derive(Clone, Copy)]
enum Form {
    Records(Format),
    JsonList,
    /// NumPy's format.
    Array,
}

/// What the first pass finds.
#[derive(Default)]
struct Survey {
    splitter: Splitter,
    strata: BTreeMap<String, u16>,
    /// By input: its layout, and the extension that suits its rows.
    layouts: BTreeMap<usize, (Option<Layout>, String)>,
    /// Whether some row is more than a grid can show: malformed, or with rules or candidates.
    has_more_than_grids: bool,
    /// Set once a limit has been passed.
    refusal: Option<String>,
}

impl Batch {
    /// In place of the task, writes each row to `train`, `validation` or `test` in a folder, in the
    /// input's layout. Isomorphs, and rows whose solutions are isomorphs, go to the same file. No file
    /// appears or changes until all are complete.
    ///
    /// # Errors
    /// As for [`Self::run_to_file`]; also if the shares make no sense, or a column is missing or in doubt.
    pub fn split(
        &self,
        options: &SplitOptions,
        folder: &Path,
        mut progress: impl FnMut(Progress<'_>) + Send,
    ) -> Result<Split, Error> {
        let shares = Shares::new(options.validation, options.test)
            .map_err(|cause| Error::Split(cause.to_string()))?;
        let (inputs, _copies): (Vec<_>, Vec<_>) =
            self.inputs.iter().map(Input::rereadable).process_results(|it| it.unzip())?;
        let batch = Self { inputs, format: Format::Line, resume: false, ..self.clone() };
        let (mut summary, survey) = batch.survey(options, &mut progress)?;
        let (layout, extension) = survey.layouts.into_values().next().unwrap_or_default();
        let (form, extension) = match layout {
            Some(Layout::Grids) if !survey.has_more_than_grids => {
                (Form::Records(Format::Grid), extension)
            }
            // These rows have no text of their own, and records lose nothing of them.
            Some(Layout::Grids | Layout::Xml) => (Form::Records(Format::Jsonl), "jsonl".into()),
            Some(Layout::Json) => (Form::JsonList, extension),
            _ if extension == "npy" => (Form::Array, extension),
            _ => (Form::Records(Format::Line), extension),
        };
        let dealt = survey.splitter.deal(shares, options.seed);
        let path = |set: usize| folder.join(format!("{}.{extension}", SETS[set]));
        let paths = shares.sets().map(path).collect_vec();
        if folder.is_dir() {
            check_targets(paths.iter().map(PathBuf::as_path), &self.protected())?;
        }
        write_all_or_none(folder, &paths, |at, staged| {
            let set = shares.sets().nth(at).unwrap_or_default();
            batch.write_set(form, dealt.sets.iter().map(|&it| usize::from(it) == set), staged)
        })?;
        for stale in (0..SETS.len()).map(path).filter(|it| !paths.contains(it) && it.exists()) {
            summary.0.warn_about(
                &shown(&stale),
                "it is not of this split, and may hold the same puzzles",
            );
        }
        let Dealt { sizes, groups, largest_group, .. } = dealt;
        let rows = shares.sets().map(|set| sizes.iter().map(|stratum| stratum[set]).sum());
        let stratum = |(name, at): (String, u16)| {
            (name, shares.sets().map(|set| sizes[usize::from(at)][set]).collect())
        };
        let strata = survey.strata.into_iter().map(stratum).collect();
        Ok(Split {
            summary,
            files: paths.into_iter().zip(rows).collect(),
            strata,
            groups,
            largest_group,
        })
    }

    fn survey(
        &self,
        options: &SplitOptions,
        progress: impl FnMut(Progress<'_>) + Send,
    ) -> Result<(Summary, Survey), Error> {
        let choose = |columns: &mut Columns| {
            let label = columns.take(Role::Label, options.label_column.as_deref())?;
            Ok(Chosen {
                label,
                group: columns.take(Role::Group, options.group_by.as_deref())?,
                prediction: None,
            })
        };
        let command = Command {
            choose: Some(&choose),
            ..Command::new("split", Classify { by_solution: true })
        };
        let (layouts, has_more_than_grids) = (Mutex::new(BTreeMap::new()), AtomicBool::new(false));
        let classify = |chunk: &mut Chunk<'_, '_, Classify>| {
            let layout = || (chunk.input.layout, self.extension(chunk.input));
            layouts
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(chunk.input.index)
                .or_insert_with(layout);
            let is_grid = |it: &Puzzle| it.rules.is_none() && !it.board.has_candidates();
            has_more_than_grids.fetch_or(
                !chunk.records.iter().all(|it| it.puzzle.as_ref().is_ok_and(is_grid)),
                Relaxed,
            );
            let links = chunk
                .answers()
                .into_iter()
                .map(|it| it.output.map(|it| it.links()).unwrap_or_default());
            Ok(links.enumerate().map(|(index, links)| (links, chunk.group(index))).collect_vec())
        };
        let mut survey = Survey::default();
        let dataset = Dataset::new(self, io::sink()).with_progress(progress);
        let summary = dataset.run_with(&command, classify, |rows, _| {
            rows.into_iter().for_each(|(links, stratum)| survey.add(links, stratum));
        })?;
        survey.layouts = layouts.into_inner().unwrap_or_else(PoisonError::into_inner);
        survey.has_more_than_grids = has_more_than_grids.into_inner();
        survey.refusal.take().map_or(Ok((summary, survey)), |cause| Err(Error::Split(cause)))
    }

    /// The input's own extension, or the usual one for its layout. Only a lone array stays an array.
    fn extension(&self, info: &InputInfo) -> String {
        let usual = match info.layout {
            _ if info.is_array && self.inputs.len() == 1 => return "npy".into(),
            _ if info.is_array => return "txt".into(),
            Some(Layout::Table) => info.table.as_ref().map_or("csv", |table| table.extension()),
            Some(Layout::Json) => "json",
            Some(Layout::JsonLines) => "jsonl",
            _ => "txt",
        };
        self.inputs[info.index].extension().filter(|own| own != "npy").unwrap_or(usual.into())
    }

    /// Writes the rows that are `kept`.
    fn write_set(
        &self,
        form: Form,
        kept: impl Iterator<Item = bool> + Clone + Send,
        path: &Path,
    ) -> Result<(), Error> {
        let error = |cause| Error::Write { output: shown(path), cause };
        let file = File::create(path).map_err(error)?;
        match form {
            Form::Records(format) => self.write_records(format, kept, &file),
            Form::Array => self.inputs[0].write_array_rows(kept, &file).map_err(error),
            Form::JsonList => {
                let lines = tempfile::tempfile_in(path.parent().unwrap_or(path)).map_err(error)?;
                self.write_records(Format::Line, kept, &lines)?;
                write_json_list(&lines, &file).map_err(error)
            }
        }
    }

    fn write_records(
        &self,
        format: Format,
        mut kept: impl Iterator<Item = bool> + Send,
        file: &File,
    ) -> Result<(), Error> {
        // Any quick task would do, since none of its fields is written.
        let hidden_fields = &["verdict", "solution", "other_solution", "error"];
        let command =
            Command { writes_rows: true, hidden_fields, ..Command::new("split", Validate) };
        let written = Dataset::new(&Self { format, ..self.clone() }, file).run_with(
            &command,
            |chunk| chunk.write_answers().map(|answers| answers.len()),
            |rows, written| written.retain(kept.by_ref().take(rows).collect()),
        );
        written.map(drop)
    }
}

impl Survey {
    fn add(&mut self, links: Links, stratum: Option<String>) {
        let stratum = stratum.map_or(Some(0), |name| match self.strata.get(&name) {
            Some(&known) => Some(known),
            None => u16::try_from(self.strata.len())
                .ok()
                .inspect(|&new| _ = self.strata.insert(name, new)),
        });
        let refusal = match stratum {
            None => {
                format!("the column to group by has more than {} different values", 1 << u16::BITS)
            }
            Some(stratum) if self.splitter.add(links, stratum) => return,
            Some(_) => format!("there are more than {} rows", Splitter::MAX_ROWS),
        };
        self.refusal.get_or_insert(refusal);
    }
}

/// Has `write` make each file, by its index and in another place, and then moves them all to their paths.
fn write_all_or_none(
    folder: &Path,
    paths: &[PathBuf],
    write: impl Fn(usize, &Path) -> Result<(), Error>,
) -> Result<(), Error> {
    let error = |path: &Path, cause| Error::Write { output: shown(path), cause };
    let (staging, is_new) = (folder.join(STAGING), !folder.exists());
    let staged = |path: &PathBuf| staging.join(path.file_name().unwrap_or_default());
    fs::create_dir_all(&staging).map_err(|cause| error(folder, cause))?;
    let write_one = |(at, path): (usize, &PathBuf)| {
        write(at, &staged(path))?;
        File::options()
            .append(true)
            .open(staged(path))
            .and_then(|file| file.sync_all())
            .map_err(|cause| error(path, cause))
    };
    let written = paths.iter().enumerate().try_for_each(write_one).and_then(|()| {
        paths
            .iter()
            .try_for_each(|path| fs::rename(staged(path), path).map_err(|cause| error(path, cause)))
    });
    let _ = fs::remove_dir_all(&staging);
    if written.is_err() && is_new {
        let _ = fs::remove_dir(folder);
    }
    written
}

fn write_json_list(mut lines: &File, file: &File) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    lines.rewind()?;
    out.write_all(b"[")?;
    for (at, line) in BufReader::new(lines).split(b'\n').enumerate() {
        out.write_all(if at == 0 { b"\n" } else { b",\n" })?;
        out.write_all(&line?)?;
    }
    out.write_all(b"\n]\n").and_then(|()| out.flush())
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (path, rows) in &self.files {
            let percent = 100.0 * *rows as f64 / self.summary.total() as f64;
            writeln!(
                f,
                "{}: {rows} row{} ({percent:.1}%)",
                shown(path),
                if *rows == 1 { "" } else { "s" }
            )?;
        }
        write!(
            f,
            "groups that stay together: {}; rows in the largest: {}",
            self.groups, self.largest_group
        )?;
        self.strata.iter().try_for_each(|(value, rows)| {
            write!(f, "\n  \"{}\": {}", printable(value), rows.iter().format(", "))
        })
    }
}
