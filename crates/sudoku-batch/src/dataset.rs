//! Work on datasets of puzzles: auditing, scoring, deduplicating, splitting and augmenting them, and rating,
//! explaining, minimising and printing each puzzle.
//!
//! ```
//! use sudoku_batch::dataset::{AuditOptions, Dataset, Label};
//! use sudoku_batch::{Batch, Input, Task};
//!
//! let csv = "puzzle,solution\n1.3..4..2..3..2.,1234341221434321\n1.3..4..2..3..2.,2134341221434321\n";
//! let batch = Batch::new(Task::Validate, vec![Input::text("train.csv", csv)]);
//! let mut out = Vec::new();
//! let audit = Dataset::new(&batch, &mut out).audit(&AuditOptions::default())?;
//! assert!(out.starts_with(b"unique correct\nunique breaks-givens"));
//! assert_eq!((audit.labels[&Label::BreaksGivens], audit.exact_duplicates.count), (1, 1));
//! # Ok::<(), sudoku_batch::Error>(())
//! ```

use std::fmt;
use std::io::Write;
use std::path::Path;

use sudoku_model::text::Notation;
pub use sudoku_tasks::{Accuracy, Label};
use sudoku_tasks::{
    Automorphisms, Canon, Explain, Export, Extent, Minimize, Rate, RateNested, Redundant,
};

pub use crate::commands::audit::{Audit, AuditOptions, Duplicates};
pub use crate::commands::augment::AugmentOptions;
pub use crate::commands::dedupe::Deduplication;
pub use crate::commands::render::{Medium, RenderOptions};
pub use crate::commands::score::{Score, ScoreOptions};
pub use crate::commands::split::{Split, SplitOptions};
use crate::output::Destination;
use crate::runner::{Command, given};
use crate::{Batch, Error, Format, Progress, Summary};

pub(crate) type Listener<'a> = dyn FnMut(Progress<'_>) + Send + 'a;

/// The puzzles of a [`Batch`], and where the records go. One of its methods stands in for the batch's task.
///
/// Each has the errors of [`Batch::run`]. Where one writes rows, [`Format::Line`] means as they were
/// written, under the input's header.
pub struct Dataset<'a> {
    pub(crate) batch: &'a Batch,
    pub(crate) destination: Destination<'a>,
    pub(crate) progress: Box<Listener<'a>>,
}

/// How much to explain.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Give only the first step, and neither the solution nor the rating.
    pub hint: bool,
    /// Give the board after each step, as [`Format::Grid`] does too.
    pub boards: bool,
    /// Go on through nested chains, where there would be a case split.
    pub nested: bool,
}

impl<'a> Dataset<'a> {
    /// The records go to `out`.
    pub fn new(batch: &'a Batch, out: impl Write + Send + 'a) -> Self {
        Self { batch, destination: Destination::Stream(Box::new(out)), progress: Box::new(|_| {}) }
    }

    /// The records go to a file that appears or changes only when they are complete. A run that
    /// was cut short can be [resumed](Batch::resume).
    pub fn to_file(batch: &'a Batch, path: &'a Path) -> Self {
        Self { batch, destination: Destination::File(path), progress: Box::new(|_| {}) }
    }

    /// Calls `progress` after each piece of the work.
    #[must_use]
    pub fn with_progress(self, progress: impl FnMut(Progress<'_>) + Send + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Writes each puzzle's [minlex form](Canon).
    pub fn canon(self) -> Result<Summary, Error> {
        self.run(&Command::new("canon", Canon))
    }

    /// Like [`Self::canon`], with each board's number of [automorphisms](Automorphisms).
    pub fn automorphisms(self) -> Result<Summary, Error> {
        let options = vec![("automorphisms", given(true))];
        self.run(&Command { options, ..Command::new("canon", Automorphisms) })
    }

    /// Writes each puzzle with its rules [in a notation](Export).
    pub fn export(self, notation: Notation) -> Result<Summary, Error> {
        let options = vec![("to", Some(notation.name().to_owned()))];
        self.run(&Command { options, ..Command::new("export", Export(notation)) })
    }

    /// Writes each proper puzzle's [rating](Rate) and hardest technique, and any other's verdict.
    pub fn rate(self) -> Result<Summary, Error> {
        self.run(&Command::new("rate", Rate))
    }

    /// Like [`Self::rate`], going on through [nested chains](RateNested).
    pub fn rate_nested(self) -> Result<Summary, Error> {
        self.run(&Command {
            options: vec![("nested", given(true))],
            ..Command::new("rate", RateNested)
        })
    }

    /// Writes each proper puzzle's [steps](Explain), and any other's verdict.
    pub fn explain(self, options: &ExplainOptions) -> Result<Summary, Error> {
        let mut task = Explain::default();
        task.extent = if options.hint { Extent::Step } else { Extent::Solution };
        task.boards = options.boards || self.batch.format == Format::Grid;
        task.nested = options.nested;
        let options = vec![
            ("hint", given(options.hint)),
            ("boards", given(options.boards)),
            ("nested", given(task.nested)),
        ];
        self.run(&Command { options, is_numbered: true, ..Command::new("explain", task) })
    }

    /// Writes a [minimal puzzle](Minimize) for each proper one, and any other's verdict.
    pub fn minimize(self) -> Result<Summary, Error> {
        self.run(&Command::new("minimize", Minimize))
    }

    /// Writes each proper puzzle's [redundant clues](Redundant), and any other's verdict.
    pub fn redundant(self) -> Result<Summary, Error> {
        let options = vec![("check", given(true))];
        self.run(&Command { options, ..Command::new("minimize", Redundant) })
    }
}

impl fmt::Debug for Dataset<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dataset").field("batch", self.batch).finish_non_exhaustive()
    }
}
