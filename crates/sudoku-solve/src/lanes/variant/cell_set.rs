//! Sets and short lists of the cells of a board up to 16x16.

use std::ops::{BitAnd, BitOr, Deref, Sub};

use crate::lanes::MAX_SIDE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellSet([u64; 4]);

impl CellSet {
    pub fn of(cells: &[u8]) -> Self {
        cells.iter().fold(Self::default(), |set, &cell| set.with(cell))
    }

    pub fn with(mut self, cell: u8) -> Self {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
        self
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = u8> + use<> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let cell = 64 * word as u8 + self.0[word].trailing_zeros() as u8;
            self.0[word] &= self.0[word] - 1;
            Some(cell)
        })
    }

    fn combined(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, u64::bitor)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, u64::bitand)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }
}

/// Cells that hold different digits, of which there cannot be more than 16. It needs no allocation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellList {
    cells: [u8; MAX_SIDE],
    length: u8,
}

impl FromIterator<u8> for CellList {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Self {
        let mut list = Self::default();
        for (place, cell) in list.cells.iter_mut().zip(cells) {
            *place = cell;
            list.length += 1;
        }
        list
    }
}

impl Deref for CellList {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.cells[..usize::from(self.length).min(MAX_SIDE)]
    }
}
