//! Sets of symbols.

use std::ops::{BitAnd, BitOr, Sub};

use crate::Symbol;

/// A set of symbols, such as a cell's candidates. Iterating gives them in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolSet(u128);

impl SymbolSet {
    /// The set with no symbols.
    pub const EMPTY: Self = Self(0);

    /// Every symbol of a board of this side.
    pub const fn all(side: usize) -> Self {
        Self(if side >= u128::BITS as usize { u128::MAX } else { (1 << side) - 1 })
    }

    /// The set as a number, in which bit [`Symbol::index`] stands for each symbol.
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The number of symbols.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no symbols.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the symbol is in the set.
    pub fn contains(self, symbol: Symbol) -> bool {
        !(self & symbol.into()).is_empty()
    }

    /// The symbols, in rising order.
    pub fn iter(self) -> impl Iterator<Item = Symbol> {
        let rests = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rests.take_while(|&bits| bits != 0).map(|bits| Symbol::at(bits.trailing_zeros() as usize))
    }
}

impl From<Symbol> for SymbolSet {
    #[inline]
    fn from(symbol: Symbol) -> Self {
        Self(1 << symbol.index())
    }
}

impl FromIterator<Symbol> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        symbols.into_iter().fold(Self::EMPTY, |set, symbol| set | symbol.into())
    }
}

impl BitOr for SymbolSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SymbolSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for SymbolSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
