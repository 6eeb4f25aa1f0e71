//! A board with its pencil marks.

use sudoku_model::Board;

use crate::bits::Bits;
use crate::changes::{Changes, Moment};
use crate::geometry::{Geometry, UnitSlot};

/// A symbol, counted from 0, that a cell might hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Candidate {
    pub cell: usize,
    pub symbol: usize,
}

/// A choice that a solution makes exactly once. These are the items of the exact cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Choice {
    /// Which symbol a cell holds.
    Cell(usize),
    /// Where a unit holds a symbol.
    Place { unit: usize, symbol: usize },
}

/// The candidates are kept twice, by cell and by unit, and the two always agree. A filled cell has none.
#[derive(Clone)]
pub(crate) struct Position<'a> {
    pub geometry: &'a Geometry,
    /// As in a [`Board`]: 0 for a blank.
    values: Vec<u8>,
    symbols: Vec<Bits>,
    places: Vec<Bits>,
    blanks: Vec<Bits>,
    pub changes: Changes,
}

impl<'a> Position<'a> {
    /// The marks that the givens leave; `None` if they clash. The board must be of the right size.
    pub fn new(geometry: &'a Geometry, board: &Board) -> Option<Self> {
        let (side, values) = (geometry.side, board.values().to_vec());
        let stated = board.candidates().zip(&values);
        let mut symbols: Vec<Bits> =
            stated.map(|(set, &value)| Bits(if value == 0 { set.bits() } else { 0 })).collect();
        let mut blanks = Vec::with_capacity(geometry.units.len());
        for unit in &geometry.units {
            let blank: Bits = (0..side).filter(|&slot| values[unit.cells[slot]] == 0).collect();
            let filled = unit.cells_at(Bits::below(side) - blank);
            let taken: Bits = filled.map(|cell| usize::from(values[cell]) - 1).collect();
            if taken.size() + blank.size() != side {
                return None;
            }
            unit.cells_at(blank).for_each(|cell| symbols[cell] -= taken);
            blanks.push(blank);
        }
        let mut places = vec![Bits::EMPTY; geometry.units.len() * side];
        for (cell, symbols) in symbols.iter().enumerate() {
            for &UnitSlot { unit, slot } in &geometry.slots_of[cell] {
                symbols.iter().for_each(|symbol| places[unit * side + symbol] |= Bits::of(slot));
            }
        }
        Some(Self { geometry, values, symbols, places, blanks, changes: Changes::new(geometry) })
    }

    pub fn values(&self) -> &[u8] {
        &self.values
    }

    pub fn is_full(&self) -> bool {
        self.blanks.iter().all(|blanks| blanks.is_empty())
    }

    /// The units that have lost a candidate since a moment.
    pub fn changed_units(&self, since: Moment) -> impl Iterator<Item = usize> + Clone {
        (0..self.changes.units.len()).filter(move |&unit| self.changes.units[unit] > since)
    }

    /// A cell's candidates.
    pub fn symbols(&self, cell: usize) -> Bits {
        self.symbols[cell]
    }

    /// For each symbol, the slots of a unit where it is a candidate.
    pub fn places(&self, unit: usize) -> &[Bits] {
        &self.places[unit * self.geometry.side..][..self.geometry.side]
    }

    /// The blank slots of a unit.
    pub fn blanks(&self, unit: usize) -> Bits {
        self.blanks[unit]
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.symbols[candidate.cell].has(candidate.symbol)
    }

    /// The candidates among which a choice is still open.
    pub fn options(&self, choice: Choice) -> impl Iterator<Item = Candidate> + Clone {
        let members = match choice {
            Choice::Cell(cell) => self.symbols(cell),
            Choice::Place { unit, symbol } => self.places(unit)[symbol],
        };
        members.iter().map(move |member| match choice {
            Choice::Cell(cell) => Candidate { cell, symbol: member },
            Choice::Place { unit, symbol } => {
                Candidate { cell: self.geometry.units[unit].cells[member], symbol }
            }
        })
    }

    /// The candidates that are one of these symbols in one of these cells.
    pub fn among(
        &self,
        cells: impl IntoIterator<Item = usize>,
        symbols: Bits,
    ) -> impl Iterator<Item = Candidate> {
        cells.into_iter().flat_map(move |cell| {
            (self.symbols[cell] & symbols).iter().map(move |symbol| Candidate { cell, symbol })
        })
    }

    /// Every candidate of these cells.
    pub fn all_in(
        &self,
        cells: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = Candidate> {
        self.among(cells, Bits::below(self.geometry.side))
    }

    /// The candidates of a symbol that share a unit with each of these cells.
    pub fn seen_by_all(&self, cells: &[usize], symbol: usize) -> Vec<Candidate> {
        let sees_all = |&peer: &usize| cells[1..].iter().all(|&c| self.geometry.sees(c, peer));
        let peers = self.geometry.peers[cells[0]].iter().copied();
        self.among(peers.filter(sees_all), Bits::of(symbol)).collect()
    }

    pub fn remove(&mut self, Candidate { cell, symbol }: Candidate) {
        self.changes.note(self.geometry, Candidate { cell, symbol });
        self.symbols[cell] -= Bits::of(symbol);
        for &UnitSlot { unit, slot } in &self.geometry.slots_of[cell] {
            self.places[unit * self.geometry.side + symbol] -= Bits::of(slot);
        }
    }

    /// Fills a cell, and removes the candidates that this rules out.
    pub fn place(&mut self, Candidate { cell, symbol }: Candidate) {
        self.values[cell] = symbol as u8 + 1;
        self.symbols[cell].iter().for_each(|symbol| self.remove(Candidate { cell, symbol }));
        for &UnitSlot { unit, slot } in &self.geometry.slots_of[cell] {
            self.blanks[unit] -= Bits::of(slot);
            let others = self.geometry.units[unit].cells_at(self.places(unit)[symbol]);
            others.for_each(|cell| self.remove(Candidate { cell, symbol }));
        }
    }
}
