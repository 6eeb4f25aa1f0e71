//! Solving, validating and counting whole corpora: on every core, in input order, and in memory
//! that does not grow with the input.
//!
//! A [`Batch`] names the inputs and the [`Task`]. Running it writes one record for each puzzle and
//! returns a [`Summary`].
//!
//! ```
//! use sudoku_batch::{Batch, Input, Outcome, Task};
//!
//! let puzzles = "1.3..4..2..3..2.\n11..............\n";
//! let batch = Batch::new(Task::Validate, vec![Input::text("puzzles", puzzles)]);
//! let mut out = Vec::new();
//! let summary = batch.run(&mut out, |_progress| {})?;
//! assert_eq!(out, b"valid\ninvalid r1c1 r1c2 (1 in row 1 and box 1)\n");
//! assert_eq!(summary.count(Outcome::Invalid), 1);
//! # Ok::<(), sudoku_batch::Error>(())
//! ```

mod batch;
pub mod bench;
mod commands;
pub mod dataset;
mod error;
mod input;
mod output;
mod runner;
mod summary;

pub use batch::{Batch, Task};
pub use commands::cover::{Cover, CoverSummary, CoverTask};
pub use commands::generate::{Generated, Generation};
pub use commands::verify::{Verification, Verify};
pub use error::Error;
pub use input::Input;
pub use output::Format;
pub use sudoku_model::RuleOptions;
pub use sudoku_tasks::Outcome;
pub use summary::{Progress, Summary};
