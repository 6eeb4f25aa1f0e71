//! The pieces of a reason.
//!
//! A reason never writes `r1c2=3`. That form is kept for effects, which are true, while a reason
//! may suppose what is false.

use itertools::Itertools;
use sudoku_model::text::Alphabet;
use sudoku_model::{Cell, Symbol, UnitName};

use crate::bits::Bits;
use crate::geometry::Geometry;

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub geometry: &'a Geometry,
    pub alphabet: Alphabet,
}

impl Words<'_> {
    pub fn cell(self, cell: usize) -> Cell {
        let side = self.geometry.side;
        Cell { row: (cell / side) as u8, column: (cell % side) as u8 }
    }

    pub fn unit(self, unit: usize) -> UnitName {
        self.geometry.units[unit].name
    }

    pub fn symbol(self, symbol: usize) -> String {
        self.alphabet.spell(symbol_at(symbol))
    }

    /// Such as `r1c1, r1c2 and r1c3`, if the `conjunction` is "and".
    pub fn cells(self, cells: impl IntoIterator<Item = usize>, conjunction: &str) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), conjunction)
    }

    pub fn symbols(self, symbols: Bits, conjunction: &str) -> String {
        list(symbols.iter().map(|symbol| self.symbol(symbol)), conjunction)
    }
}

pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {conjunction} {last}", earlier.join(", ")),
    }
}

pub(crate) fn symbol_at(index: usize) -> Symbol {
    Symbol::new(index as u8 + 1).expect("a candidate is one of the board's symbols")
}
