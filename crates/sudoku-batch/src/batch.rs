//! Describing a run.

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::Path;
use std::time::Duration;

use sudoku_model::text::ReadOptions;
use sudoku_model::{Rules, Shape};
use sudoku_solve::{Goal, Strategy};

use crate::output::Stream;
use crate::{Error, Format, Input, Progress, Summary, file, run};

/// What to do with each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The shape of the boxes; by default the usual one for each puzzle's size.
    pub shape: Option<Shape>,
    /// Whether both long diagonals are units too.
    pub diagonals: bool,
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
            shape: None,
            diagonals: false,
            strategy: Strategy::default(),
            timeout: None,
            threads: None,
            format: Format::default(),
        }
    }

    /// Writes a record for each puzzle to `out`, in large pieces, and calls `progress` after each.
    ///
    /// # Errors
    /// An input cannot be read to its end, none holds a puzzle, or writing fails. A malformed
    /// puzzle is no error: it gets its own record.
    pub fn run(
        &self,
        out: impl Write,
        mut progress: impl FnMut(Progress<'_>),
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
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        file::run(self, path, resume, &mut progress)
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let mut options = self.read.clone();
        options.side = self.shape.map(Shape::side).or(options.side);
        options
    }

    /// The box shape for a side. A side that has none makes a Latin square.
    pub(crate) fn shape_for(&self, side: usize) -> Shape {
        let usual = || Shape::for_side(side).or_else(|_| Shape::new(1, side)).ok();
        self.shape.or_else(usual).expect("a board's side is in range")
    }

    pub(crate) fn rules_for(&self, shape: Shape) -> Rules {
        let rules = Rules::new(shape);
        if self.diagonals { rules.with_diagonals() } else { rules }
    }
}
