//! Solving Sudoku and proving solutions unique, with every [`Strategy`] behind one [`Solver`].
//!
//! ```
//! use sudoku_model::{Board, Rules, Shape};
//! use sudoku_solve::{Solver, Strategy, Verdict};
//!
//! let puzzle: Board =
//!     "..3..8....6..59...1......64.5.834...6.4.2....9...........1...8.....961.57.....6..".parse()?;
//! let mut solver = Solver::new(&Rules::new(Shape::CLASSIC), Strategy::Auto);
//! let Verdict::Unique(solution) = solver.solve(&puzzle)? else { panic!("not a proper puzzle") };
//! assert!(solution.to_string().starts_with("473618259"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The fastest strategy works on many puzzles at once, so hand a corpus to [`Solver::solve_all`]
//! rather than one puzzle at a time. A puzzle's answer never depends on the others beside it.

mod algorithm_x;
mod auto;
mod backtrack;
mod bands;
mod certificate;
mod effort;
mod engine;
mod lanes;
mod learn;
mod local;
mod long_count;
mod narrow;
mod prospects;
mod solver;
mod strategy;
mod turns;
mod unit_table;
mod variant_auto;
mod verdict;

pub use certificate::{Certificate, Rejection, Verified};
pub use dlx::{Budget, Count, Interrupted, Rule, Stop};
pub use effort::Effort;
pub use lanes::instruction_set;
pub use long_count::PartialCount;
pub use prospects::Prospects;
pub use solver::Solver;
pub use strategy::{Strategy, UnknownStrategy};
pub use verdict::{Goal, Refusal, Verdict};
