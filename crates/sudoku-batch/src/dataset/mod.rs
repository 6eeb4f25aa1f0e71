//! Work on datasets of puzzles: auditing, scoring, deduplicating and augmenting them, and rating,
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

mod audit;
mod augment;
mod canon;
mod dedupe;
mod desk;
mod drive;
mod explain;
mod inquiry;
mod minimize;
mod place;
mod printer;
mod rate;
mod render;
mod rulebook;
mod score;
mod seen;

use std::fmt;
use std::io::Write;
use std::path::Path;

pub use self::audit::{Audit, AuditOptions, Duplicates, Label};
pub use self::augment::AugmentOptions;
pub use self::dedupe::Deduplication;
pub use self::explain::ExplainOptions;
pub use self::render::{Medium, RenderOptions};
pub use self::score::{Accuracy, Score, ScoreOptions};
use crate::output::{Sink, Stream};
use crate::{Batch, Error, Input, Progress, file};

type Listener<'a> = dyn FnMut(Progress<'_>) + Send + 'a;

/// The puzzles of a [`Batch`], and where the records go. One of its methods stands in for the batch's task.
///
/// Where a method writes rows, [`Format::Line`](crate::Format::Line) means as they were written,
/// under the input's header.
pub struct Dataset<'a> {
    batch: &'a Batch,
    destination: Destination<'a>,
    progress: Box<Listener<'a>>,
}

enum Destination<'a> {
    Stream(Box<dyn Write + Send + 'a>),
    File(&'a Path),
}

impl<'a> Dataset<'a> {
    /// The records go to `out`.
    pub fn new(batch: &'a Batch, out: impl Write + Send + 'a) -> Self {
        Self { batch, destination: Destination::Stream(Box::new(out)), progress: Box::new(|_| {}) }
    }

    /// The records go to a file that appears or changes only when they are complete.
    pub fn to_file(batch: &'a Batch, path: &'a Path) -> Self {
        Self { batch, destination: Destination::File(path), progress: Box::new(|_| {}) }
    }

    /// Calls `progress` after each piece of the work.
    #[must_use]
    pub fn with_progress(self, progress: impl FnMut(Progress<'_>) + Send + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Opens the destination for work that reads the batch's inputs, and `more`.
    fn open<T>(
        mut self,
        more: &[Input],
        work: impl FnOnce(&Batch, &mut (dyn Sink + Send), &mut Listener<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let inputs = [&self.batch.inputs, more].concat();
        match self.destination {
            Destination::Stream(out) => {
                work(self.batch, &mut Stream(out, "the output"), &mut self.progress)
            }
            Destination::File(path) => {
                file::write_whole(path, &inputs, |sink| work(self.batch, sink, &mut self.progress))
            }
        }
    }
}

impl fmt::Debug for Dataset<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dataset").field("batch", self.batch).finish_non_exhaustive()
    }
}
