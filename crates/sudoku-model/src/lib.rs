//! Sudoku boards, their rules, their text forms, and their mapping to exact cover.
//!
//! A [`Board`] holds symbols and knows nothing of rules. [`Rules`] are a list of [`Unit`]s, the
//! sets of cells that must hold each symbol once, so that validation and the mapping to
//! [`ExactCover`] are each written once for rows, columns, boxes, diagonals and regions. Any other rule, such
//! as a cage or a thermometer, is a [`Constraint`].
//!
//! ```
//! use sudoku_model::{Board, Rules, Shape};
//!
//! let board: Board = "1... .1.. .... ....".parse()?;
//! let rules = Rules::new(Shape::for_side(board.side())?);
//! let clashes = rules.clashes(&board)?;
//! assert_eq!(clashes[0].to_string(), "r1c1 r2c2 (1 in box 1)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
mod clash;
mod cover;
mod flaw;
mod option_names;
mod regions;
mod rule_options;
mod rules;
mod shape;
mod symbol_set;
mod symmetry;
pub mod text;
mod variant;

pub use board::{Board, BoardError};
pub use cell::{Cell, Symbol};
pub use clash::Clash;
pub use cover::ExactCover;
pub use flaw::Flaw;
pub use option_names::OptionNames;
pub use regions::{Regions, RegionsError};
pub use rule_options::RuleOptions;
pub use rules::{Diagonal, Rules, SideMismatch, Unit, UnitName};
pub use shape::{Shape, ShapeError};
pub use symbol_set::SymbolSet;
pub use symmetry::{Minlex, SeededRng, Symmetries, Symmetry};
pub use variant::{Automaton, Constraint, ConstraintKind, Primitive, Relation, Transition};

/// The side of the smallest board.
pub const MIN_SIDE: usize = 4;

/// The side of the largest board.
pub const MAX_SIDE: usize = 128;
