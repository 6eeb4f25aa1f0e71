//! Human solving techniques for Sudoku.

mod rating;

pub use rating::{Grade, Rating, UnknownGrade};
