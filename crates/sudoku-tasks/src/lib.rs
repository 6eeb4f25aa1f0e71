//! What each xdoku command computes: typed rows in, named and typed results out.
//!
//! A [`Task`] gives an [`Answer`] for each [`Row`], and names the answer's [`Field`]s. It knows no
//! file and no format. [`Workers`] run tasks: they apply each row's rules and the timeout, keep
//! solvers for the next rows, and share work among threads.
//!
//! ```
//! use sudoku_model::text::{ReadOptions, read_one};
//! use sudoku_tasks::{Outcome, Rate, Row, Settings, Workers};
//!
//! let puzzle = read_one("1.3..4..2..3..2.", &ReadOptions::default())?;
//! let answer = Workers::new(Settings::default())?.answer(&Rate, Row::new(Ok(&puzzle)));
//! assert_eq!(answer.outcome, Outcome::Unique);
//! assert_eq!(answer.output.unwrap().to_string(), "1.2 hidden single");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod context;
mod field;
mod outcome;
mod pipeline;
mod row;
mod task;
mod tasks;
mod workers;

pub use answer::{Answer, Warning};
pub use context::{Context, Deadline};
pub use field::{Field, Text, Value};
pub use outcome::Outcome;
pub use pipeline::Step;
pub use row::{Grid, InputRow, Row};
pub use task::Task;
pub use tasks::*;
pub use workers::{Settings, ThreadsError, Workers};
