//! A place on a board, and what it can hold.

use std::fmt;
use std::num::NonZeroU8;

/// A place on a board. Rows and columns count from 0 here and from 1 when shown: `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: u8,
    /// The column, from the left.
    pub column: u8,
}

impl Cell {
    /// The cell's position when a board of this side is read row by row.
    pub const fn index(self, side: usize) -> usize {
        self.row as usize * side + self.column as usize
    }

    /// The inverse of [`Self::index`].
    ///
    /// # Panics
    /// If the side is 0.
    pub const fn at(index: usize, side: usize) -> Self {
        // Dividing in 32 bits is much the quicker.
        let (index, side) = (index as u32, side as u32);
        Self { row: (index / side) as u8, column: (index % side) as u8 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", usize::from(self.row) + 1, usize::from(self.column) + 1)
    }
}

/// One of a board's symbols, numbered from 1 to the board's side however they are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(NonZeroU8);

impl Symbol {
    /// The symbol with this number; `None` for 0, which stands for a blank, and above the largest side.
    #[inline]
    pub fn new(value: u8) -> Option<Self> {
        NonZeroU8::new(value).filter(|_| usize::from(value) <= crate::MAX_SIDE).map(Self)
    }

    /// The symbol's number, from 1.
    pub const fn value(self) -> u8 {
        self.0.get()
    }

    /// The symbol's number, from 0.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub(crate) fn at(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }
}
