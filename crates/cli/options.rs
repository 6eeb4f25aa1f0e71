//! The flags that commands share, and their translation into a [`Batch`].

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sudoku_batch::dataset::Dataset;
use sudoku_batch::{Batch, Error, Format, RuleOptions, Task};
use sudoku_model::text::{Alphabet, Layout};
use sudoku_model::{Constraint, ConstraintKind, Diagonal, OptionNames, Shape};
use sudoku_solve::Strategy;

use crate::inputs::{self, LayoutArgument};
use crate::report::Report;

/// How the libraries' messages are to spell an option.
pub const FLAGS: OptionNames = OptionNames::new("--", "-", "");

/// The flags of a command that reads puzzles and writes one output.
#[derive(Debug, Args)]
pub struct InputOutput {
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    pub output: Output,
}

impl InputOutput {
    pub fn batch(&self, task: Task) -> Batch {
        self.work.apply(self.puzzles.batch(task))
    }

    /// Calls a method of [`Dataset`], which takes the place of the batch's task.
    pub fn run<T>(
        &self,
        batch: &Batch,
        report: &mut Report,
        command: impl FnOnce(Dataset<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        report.start(&batch.inputs);
        let dataset = match self.output.path() {
            Some(path) => Dataset::to_file(batch, path),
            None => Dataset::new(batch, report.beside(io::stdout())),
        };
        command(dataset.with_progress(|progress| report.update(progress)))
    }
}

/// The help of `--format` for a command whose results may be boards.
pub fn boards_format(format: clap::Arg) -> clap::Arg {
    format.help("How to write the results [default: line, or grid for one puzzle on a terminal]")
}

/// All the flags of a command that writes a record for each puzzle.
#[derive(Debug, Args)]
pub struct Options {
    #[command(flatten)]
    pub files: InputOutput,
    #[command(flatten)]
    resume: Resume,
    /// How to write the results [default: line]
    #[arg(long, help_heading = "Output")]
    format: Option<FormatName>,
}

impl Options {
    /// If the results `are_boards`, one alone is by default drawn on a terminal.
    pub fn batch(&self, task: Task, are_boards: bool) -> Batch {
        let usual = if are_boards { self.files.output.format_for_boards() } else { Format::Line };
        let mut batch = self.files.batch(task);
        (batch.format, batch.resume) =
            (self.format.map_or(usual, Format::from), self.resume.resume);
        batch
    }

    /// Calls a method of [`Dataset`] with these options.
    pub fn run<T>(
        &self,
        report: &mut Report,
        command: impl FnOnce(Dataset<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.files.run(&self.batch(Task::Validate, false), report, command)
    }
}

#[derive(Debug, Args)]
pub struct Resume {
    /// Carry on with an interrupted run into the same FILE
    #[arg(long, requires = "output", help_heading = "Output")]
    pub resume: bool,
}

/// Where the puzzles are, and their rules.
#[derive(Debug, Args)]
pub struct Puzzles {
    /// Files of puzzles, or a puzzle itself; - or nothing for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// The layout of the input [default: detected]
    #[arg(long, value_name = "LAYOUT", value_parser = layout(), help_heading = "Input")]
    input_format: Option<Layout>,
    /// The symbols in order, such as 1-9A-G, 0-9A-F, A-P or 0-15 [default: detected]
    #[arg(long, value_name = "SYMBOLS", help_heading = "Input")]
    alphabet: Option<Alphabet>,
    /// The column or field that holds the puzzle, by name or number [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,
    /// More characters that mean a blank
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = "Input")]
    blank: Option<String>,
    /// The column or field that holds each puzzle's jigsaw layout [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    regions_column: Option<String>,
    /// A column or field that only looks like rules; may be repeated
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    ignore_field: Vec<String>,

    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Debug, Args)]
pub struct RuleFlags {
    /// The rows and columns of a box [default: the most nearly square, such as 2x3]
    #[arg(long = "box", value_name = "RxC", help_heading = "Rules")]
    shape: Option<Shape>,
    /// Jigsaw regions in place of boxes: a letter for each cell, or a file of them
    #[arg(long, value_name = "LAYOUT", value_parser = inputs::layout, conflicts_with = "shape", help_heading = "Rules")]
    regions: Option<LayoutArgument>,
    /// Both long diagonals also hold each symbol once
    #[arg(long, help_heading = "Rules")]
    diagonals: bool,
    /// One long diagonal also holds each symbol once; the main one starts at the top left
    #[arg(long, value_name = "WHICH", help_heading = "Rules")]
    diagonal: Vec<DiagonalName>,
    /// Windoku's windows also hold each symbol once
    #[arg(long, help_heading = "Rules")]
    windoku: bool,
    /// More regions that hold each symbol once, with . for a cell in none; may be repeated
    #[arg(long, value_name = "LAYOUT", value_parser = inputs::layout, help_heading = "Rules")]
    extra_regions: Vec<LayoutArgument>,
    /// Cells a knight's move apart hold different symbols
    #[arg(long, help_heading = "Rules")]
    anti_knight: bool,
    /// Cells a king's move apart hold different symbols
    #[arg(long, help_heading = "Rules")]
    anti_king: bool,
    /// Cells that share an edge do not hold consecutive digits
    #[arg(long, help_heading = "Rules")]
    non_consecutive: bool,
    /// The cells at the same place in each box hold different symbols
    #[arg(long, help_heading = "Rules")]
    disjoint_groups: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum DiagonalName {
    Main,
    Anti,
}

impl Puzzles {
    pub fn batch(&self, task: Task) -> Batch {
        let mut batch = Batch::new(task, Vec::new());
        batch.read.layout = self.input_format;
        batch.read.alphabet = self.alphabet;
        batch.read.column.clone_from(&self.column);
        batch.read.regions_column.clone_from(&self.regions_column);
        batch.read.ignored_fields.clone_from(&self.ignore_field);
        batch.read.blanks = self.blank.clone().unwrap_or_default();
        batch.inputs = inputs::from_arguments(&self.inputs, &batch.read);
        batch.read.names = FLAGS;
        (batch.rules, batch.protected) = (self.rules.options(), self.rules.files());
        batch
    }
}

impl RuleFlags {
    pub fn options(&self) -> RuleOptions {
        let mut rules = RuleOptions::default();
        (rules.shape, rules.windoku) = (self.shape, self.windoku);
        rules.regions = self.regions.as_ref().map(|layout| layout.regions.clone());
        rules.extra_regions =
            self.extra_regions.iter().map(|layout| layout.regions.clone()).collect();
        let has = |name| self.diagonals || self.diagonal.contains(&name);
        rules.diagonals.extend(has(DiagonalName::Main).then_some(Diagonal::Main));
        rules.diagonals.extend(has(DiagonalName::Anti).then_some(Diagonal::Anti));
        let flags = [
            self.anti_knight.then_some(ConstraintKind::AntiKnight),
            self.anti_king.then_some(ConstraintKind::AntiKing),
            self.non_consecutive.then_some(ConstraintKind::NonConsecutive),
            self.disjoint_groups.then_some(ConstraintKind::DisjointGroups),
        ];
        rules.constraints =
            flags.into_iter().flatten().map(|kind| Constraint::new(kind, Vec::new())).collect();
        rules
    }

    /// The files that layouts were read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.regions.iter().chain(&self.extra_regions).flat_map(|it| it.file.clone()).collect()
    }
}

#[derive(Debug, Args)]
pub struct Work {
    #[command(flatten)]
    pub threads: Threads,
    /// How to search
    #[arg(long, value_name = "NAME", value_parser = one_of(&Vec::from_iter(Strategy::all_and_local()), Strategy::name), default_value_t, help_heading = "Work")]
    strategy: Strategy,
    /// Give a puzzle the verdict "unknown" after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Work")]
    pub timeout: Option<Duration>,
}

impl Work {
    pub fn apply(&self, mut batch: Batch) -> Batch {
        (batch.threads, batch.strategy, batch.timeout) =
            (self.threads.count(), self.strategy, self.timeout);
        batch
    }
}

#[derive(Debug, Args)]
pub struct Threads {
    /// How many threads do the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Work")]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }
}

#[derive(Debug, Args)]
pub struct Output {
    /// Write to this file, which appears only when it is complete
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Output {
    /// The usual format of a command whose results are boards.
    pub fn format_for_boards(&self) -> Format {
        let is_watched = self.path().is_none() && io::stdout().is_terminal();
        if is_watched { Format::GridIfAlone } else { Format::Line }
    }

    /// `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum FormatName {
    Line,
    Grid,
    Csv,
    #[value(alias = "json")]
    Jsonl,
    Parquet,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Line => Self::Line,
            FormatName::Grid => Self::Grid,
            FormatName::Csv => Self::Csv,
            FormatName::Jsonl => Self::Jsonl,
            FormatName::Parquet => Self::Parquet,
        }
    }
}

/// A parser for these choices, which the help lists by their names.
pub fn one_of<T>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err: std::error::Error + Send + Sync> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

fn layout() -> impl TypedValueParser<Value = Layout> {
    let value = |layout: &Layout| {
        PossibleValue::new(layout.name()).aliases(match layout {
            Layout::Lines => &["lines"][..],
            Layout::Table => &["tsv", "table"],
            Layout::Grids => &["grids"],
            _ => &[],
        })
    };
    PossibleValuesParser::new(Layout::ALL.iter().map(value)).try_map(move |name| {
        let named = Layout::ALL.iter().find(|layout| value(layout).matches(&name, false));
        named.copied().ok_or("no such layout")
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
