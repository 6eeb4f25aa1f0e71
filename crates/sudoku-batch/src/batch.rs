//! Describing a run.

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use sudoku_model::text::ReadOptions;

use sudoku_solve::{Goal, Strategy};

use crate::output::Stream;
use crate::{Error, Format, Input, Progress, RuleOptions, Summary, export, file, run};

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
    /// Decide it by clause learning, and write a certificate into this folder, which must have none.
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
    /// How to write the records.
    pub format: Format,
}

impl Batch {
    /// A batch with every setting at its default.
    pub fn new(task: Task, inputs: Vec<Input>) -> Self {
        Self {
            task,
            inputs,
            read: ReadOptions::default(),
            rules: RuleOptions::default(),
            strategy: Strategy::default(),
            timeout: None,
            threads: None,
            format: Format::default(),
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
        mut progress: impl FnMut(Progress<'_>) + Send,
    ) -> Result<Summary, Error> {
        run::run(self, Summary::default(), &mut Stream(out, "the output"), &mut progress)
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
        mut progress: impl FnMut(Progress<'_>) + Send,
    ) -> Result<Summary, Error> {
        file::run(self, path, resume, &mut progress)
    }

    /// In place of the task, writes the inputs' one puzzle as an exact-cover problem in Knuth's format.
    ///
    /// # Errors
    /// The inputs do not hold exactly one sound puzzle, or writing fails.
    pub fn export(&self, out: impl Write) -> Result<(), Error> {
        export::export(self, &mut Stream(out, "the output"))
    }

    /// Like [`Self::export`], into a file that appears or changes only when it is complete.
    ///
    /// # Errors
    /// As for [`Self::export`]; also if the file is one of the inputs.
    pub fn export_to_file(&self, path: &Path) -> Result<(), Error> {
        file::write_whole(path, &self.inputs, |sink| export::export(self, sink))
    }

    pub(crate) fn read_options(&self) -> Result<ReadOptions, Error> {
        Ok(self.rules.constrain(&self.read)?)
    }

    pub(crate) fn input_names(&self) -> String {
        self.inputs.iter().map(Input::name).join(", ")
    }
}
