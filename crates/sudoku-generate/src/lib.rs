//! Making Sudoku puzzles that have one solution, and minimising given ones.
//!
//! ```
//! use sudoku_generate::{Generator, Minimizer, Options, Pattern};
//! use sudoku_model::{Rules, Shape};
//! use sudoku_solve::Budget;
//!
//! let rules = Rules::new(Shape::CLASSIC);
//! let mut options = Options::default();
//! options.symmetry = Pattern::Rotate180;
//! options.clues = Some(30..=30);
//! for puzzle in Generator::new(&rules, &options)?.generate(7, 0..3, Budget::UNLIMITED) {
//!     let puzzle = puzzle?;
//!     assert_eq!(puzzle.board.filled().count(), 30);
//!     let minimal = Minimizer::new(&rules).minimize(&puzzle.board, Budget::UNLIMITED)?;
//!     assert!(minimal.filled().count() <= 30);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A puzzle starts as a random full grid and is *dug*: each *orbit*, a set of cells that the
//! [`Pattern`] ties together, is blanked in turn, and put back if that lets in a second solution or
//! makes the puzzle too hard. A clue that is needed stays needed as others go, so one pass leaves a
//! minimal puzzle. Small boards are dug many at a time, which keeps the solver's SIMD lanes full.
//! If the first dig misses the grade or the number of clues, a local search puts a few clues back
//! and digs again, for a fixed amount of work. A [`Variant`]'s marks, such as cages, are drawn on the full
//! grid before it is dug.

mod attempt;
mod dig;
mod digger;
mod failure;
mod generator;
mod grader;
mod grids;
mod jigsaw;
mod marks;
mod minimizer;
mod node_limit;
mod options;
mod order;
mod pattern;
mod request;
mod retry;
mod setter;
mod singles;
mod uniqueness;
mod variant;

pub use failure::Failure;
pub use generator::{Generator, Puzzle};
pub use minimizer::Minimizer;
pub use options::{Impossible, Options};
pub use pattern::{Pattern, UnknownPattern};
pub use request::resolve;
pub use sudoku_solve::Refusal;
pub use variant::{UnknownVariant, Variant};
