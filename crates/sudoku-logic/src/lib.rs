//! Solving Sudoku as a person would: explanations, and ratings on the scale of Nicolas Juillerat's
//! Sudoku Explainer 1.2.1.
//!
//! An [`Explainer`] always takes the lowest-rated [`Step`] that it can find, and a puzzle's
//! [`Rating`] is that of its hardest step. Each [`Technique`] is written over the rules' units, so
//! it serves every size, diagonals and jigsaws.
//!
//! ```
//! use sudoku_logic::{Explainer, Grade};
//! use sudoku_model::{Board, Rules, Shape, text::Alphabet};
//! use sudoku_solve::Budget;
//!
//! let puzzle: Board = "1.3. .4.. 2..3 ..2.".parse()?;
//! let mut explainer = Explainer::new(&Rules::new(Shape::new(2, 2)?));
//! assert_eq!(explainer.rate(&puzzle, Budget::UNLIMITED)?.rating.grade(), Grade::Easy);
//!
//! let hint = explainer.explain(&puzzle, Alphabet::STANDARD, Budget::UNLIMITED)?.next().unwrap()?;
//! assert_eq!(hint.reason, "In box 1, only r1c2 can hold 2.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod chains;
mod changes;
mod deduction;
mod explainer;
mod explanation;
mod families;
mod finders;
mod geometry;
mod position;
mod rating;
mod step;
mod technique;
#[cfg(test)]
#[path = "../tests/unit/techniques.rs"]
mod tests;
mod wording;

pub use explainer::Explainer;
pub use explanation::Explanation;
pub use rating::{Difficulty, Grade, Rating, UnknownGrade};
pub use step::{Effect, Step};
pub use sudoku_solve::Refusal;
pub use technique::Technique;
