//! Describing a run.

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use sudoku_model::text::ReadOptions;
use sudoku_solve::{Goal, Strategy};
use sudoku_tasks::{Count, Settings, Solve, SolveWithStats, Validate};

use crate::commands::export::export;
use crate::dataset::Dataset;
use crate::output::{write_to, write_whole};
use crate::runner::{Command, given};
use crate::{Error, Format, Input, Progress, RuleOptions, Summary};

/// What to do with each puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Find its solution and, unless the goal says otherwise, prove it unique.
    Solve(Goal),
    /// Check its filled cells against the rules.
    Validate,
    /// Count its solutions, up to a limit if there is one.
    Count(Option<NonZeroU64>),
    /// Write out its solutions, up to a limit if there is one, and then their count.
    List(Option<NonZeroU64>),
    /// Decide it by clause learning, and write a certificate into this folder. It must have none,
    /// unless the batch [resumes](Batch::resume).
    Prove(PathBuf),
}

/// A task, its inputs and its settings. Change the fields after [`Batch::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// What to do with each puzzle.
    pub task: Task,
    /// Where the puzzles are. They are read one after another.
    pub inputs: Vec<Input>,
    /// Overrides for the reader.
    pub read: ReadOptions,
    /// The rules.
    pub rules: RuleOptions,
    /// How to search.
    pub strategy: Strategy,
    /// The time that each puzzle may take before its verdict is `unknown`.
    pub timeout: Option<Duration>,
    /// How many threads work on puzzles; by default one for each core. The output is the same.
    pub threads: Option<NonZeroUsize>,
    /// Whether [`Task::Solve`] also gives each puzzle's [statistics](sudoku_tasks::Stats).
    pub stats: bool,
    /// How to write the records.
    pub format: Format,
    /// Whether to carry on from a run that was cut short while it wrote the same file or certificates.
    pub resume: bool,
    /// Files beside the inputs that must not be overwritten, such as those that the rules came from.
    pub protected: Vec<PathBuf>,
    /// Where a long count of one board shows how far it has come.
    pub count_progress: Option<Arc<dlx::Progress>>,
}

impl Batch {
    /// A batch with every setting at its default.
    pub fn new(task: Task, inputs: Vec<Input>) -> Self {
        let (read, rules, strategy, timeout, threads) = Default::default();
        let (stats, format, resume, protected, count_progress) = Default::default();
        Self {
            task,
            inputs,
            read,
            rules,
            strategy,
            timeout,
            threads,
            stats,
            format,
            resume,
            protected,
            count_progress,
        }
    }

    /// Writes a record for each puzzle to `out`, in large pieces, and calls `progress` after each.
    /// Both happen on the worker threads, one at a time.
    ///
    /// # Errors
    /// An input cannot be read to its end, none holds a puzzle, or writing fails. A malformed
    /// puzzle is no error: it gets its own record.
    pub fn run(
        &self,
        out: impl Write + Send,
        progress: impl FnMut(Progress<'_>) + Send,
    ) -> Result<Summary, Error> {
        self.run_task(Dataset::new(self, out).with_progress(progress))
    }

    /// Like [`Self::run`], into a file that appears or changes only when the run is complete.
    ///
    /// Until then the records go to `PATH.xdoku-partial`, and `PATH.xdoku-resume` notes how far
    /// they have come. With `resume`, a run that was cut short carries on from there.
    ///
    /// # Errors
    /// As for [`Self::run`]; also if the file is one of the inputs, or if the run to resume had
    /// other inputs or settings.
    pub fn run_to_file(
        &self,
        path: &Path,
        resume: bool,
        progress: impl FnMut(Progress<'_>) + Send,
    ) -> Result<Summary, Error> {
        let batch = Self { resume: resume || self.resume, ..self.clone() };
        batch.run_task(Dataset::to_file(&batch, path).with_progress(progress))
    }

    fn run_task(&self, dataset: Dataset<'_>) -> Result<Summary, Error> {
        let count = |limit: Option<NonZeroU64>, lists| {
            let most = Some(limit.map_or(0, u64::from).to_string());
            let options = vec![("limit", most), ("list", given(lists))];
            // A count at its limit says that it is not exact.
            let limit = limit.or(self.format.highest_integer());
            Command { options, ..Command::brief("count", Count(limit)) }
        };
        match self.task {
            Task::Solve(goal) => {
                let options =
                    vec![("first", given(goal == Goal::First)), ("stats", given(self.stats))];
                match self.stats {
                    true => dataset
                        .run(&Command { options, ..Command::brief("solve", SolveWithStats(goal)) }),
                    false => {
                        dataset.run(&Command { options, ..Command::brief("solve", Solve(goal)) })
                    }
                }
            }
            Task::Validate => dataset.run(&Command::brief("validate", Validate)),
            Task::Count(limit) => dataset.run(&count(limit, false)),
            Task::List(limit) => {
                let (list, records_per_row) =
                    (Some("solutions"), limit.map_or(u64::MAX, u64::from));
                let command =
                    Command { list, records_per_row, is_numbered: true, ..count(limit, true) };
                dataset.run_with(&command, |chunk| chunk.write_solutions(), |(), _| {})
            }
            Task::Prove(ref folder) => dataset.prove(folder),
        }
    }

    /// In place of the task, writes the inputs' one puzzle as an exact-cover problem in Knuth's format.
    ///
    /// # Errors
    /// The inputs do not hold exactly one sound puzzle, or writing fails.
    pub fn export(&self, out: impl Write) -> Result<(), Error> {
        write_to(out, &export(self)?)
    }

    /// Like [`Self::export`], into a file that appears or changes only when it is complete.
    ///
    /// # Errors
    /// As for [`Self::export`]; also if the file is one of the inputs.
    pub fn export_to_file(&self, path: &Path) -> Result<(), Error> {
        write_whole(path, self.protected(), export(self)?)
    }

    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.rules, settings.strategy, settings.names) =
            (self.rules.clone(), self.strategy, self.read.names);
        (settings.timeout, settings.threads) = (self.timeout, self.threads);
        settings.progress.clone_from(&self.count_progress);
        settings
    }

    pub(crate) fn protected(&self) -> Vec<Input> {
        self.inputs.iter().cloned().chain(self.protected.iter().map(Input::file)).collect()
    }

    pub(crate) fn input_names(&self) -> String {
        self.inputs.iter().map(Input::name).join(", ")
    }
}
