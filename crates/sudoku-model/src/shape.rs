//! The shape of a board's boxes.

use std::fmt;
use std::str::FromStr;

use crate::{MAX_SIDE, MIN_SIDE};

/// The shape of a box, in rows by columns. The board's side is their product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The board would be too small or too large.
    #[error("a board's side must be from {MIN_SIDE} to {MAX_SIDE}, not {0}")]
    Side(usize),
    /// The side is a prime number.
    #[error("a {0}x{0} board cannot be divided into boxes")]
    NoBoxes(usize),
    /// The text is not of the form `RxC`.
    #[error("expected a box's rows and columns, such as 2x3")]
    Syntax,
}

impl Shape {
    /// The 3x3 boxes of the classic 9x9 board.
    pub const CLASSIC: Self = Self { rows: 3, columns: 3 };

    /// Boxes of `rows` by `columns` cells. With one row or column, the board is a Latin square.
    ///
    /// # Errors
    /// The board's side would be out of range.
    pub fn new(rows: usize, columns: usize) -> Result<Self, ShapeError> {
        match rows.saturating_mul(columns) {
            MIN_SIDE..=MAX_SIDE => Ok(Self { rows: rows as u8, columns: columns as u8 }),
            side => Err(ShapeError::Side(side)),
        }
    }

    /// The usual shape for a side: the most nearly square one that is not taller than it is wide.
    ///
    /// # Errors
    /// The side is out of range or prime.
    pub fn for_side(side: usize) -> Result<Self, ShapeError> {
        Self::new(1, side)?;
        Self::all_for_side(side).next().ok_or(ShapeError::NoBoxes(side))
    }

    /// Every shape for a side that has at least two rows and two columns, the most usual first.
    pub fn all_for_side(side: usize) -> impl Iterator<Item = Self> {
        let shorter =
            (2..=side.min(MAX_SIDE).isqrt()).rev().filter(move |&n| side.is_multiple_of(n));
        shorter.flat_map(move |short| {
            let long = side / short;
            let tall = Self::new(long, short).ok().filter(|_| long != short);
            Self::new(short, long).into_iter().chain(tall)
        })
    }

    /// The rows of one box.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The columns of one box.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The side of the board, which is also the number of its symbols.
    pub const fn side(self) -> usize {
        self.rows() * self.columns()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(number(rows)?, number(columns)?)
    }
}
