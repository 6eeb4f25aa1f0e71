//! A square of cells, each blank or holding a symbol.

use std::fmt;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::{Cell, MAX_SIDE, MIN_SIDE, Symbol, SymbolSet};

/// A partly or wholly filled board. Its size and symbols are always in range; whether it keeps the
/// rules is for [`Rules::clashes`](crate::Rules::clashes) to say.
///
/// A blank cell may be restricted to some [candidates](Self::from_candidates), as in Sukaku.
///
/// It parses from any [text form](crate::text) that holds one puzzle, and displays as one line.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    side: u8,
    /// Boards up to 9x9 live inline, so that a corpus of them costs no allocation for each.
    values: SmallVec<[u8; 81]>,
    /// For each cell, the symbols that it may hold while it is blank; `None` if that is all for all.
    candidates: Option<Arc<[SymbolSet]>>,
}

/// Why there is no such [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The number of cells is not the square of a side in range.
    #[error("{0} cells do not make a square board of side {MIN_SIDE} to {MAX_SIDE}")]
    CellCount(usize),
    /// A value is greater than the board's side.
    #[error("{cell} holds {value}, which is not a symbol of a {side}x{side} board")]
    Value {
        /// Where the value is.
        cell: Cell,
        /// The value.
        value: u8,
        /// The board's side.
        side: usize,
    },
    /// A cell lies outside the board.
    #[error("the board has no cell {0}")]
    Outside(Cell),
}

impl Board {
    /// A board with every cell blank.
    ///
    /// # Errors
    /// The side is out of range.
    pub fn empty(side: usize) -> Result<Self, BoardError> {
        match side {
            MIN_SIDE..=MAX_SIDE => {
                Ok(Self { side: side as u8, values: smallvec![0; side * side], candidates: None })
            }
            _ => Err(BoardError::CellCount(side.saturating_mul(side))),
        }
    }

    /// A board from its cells' values, row by row, with 0 for a blank.
    ///
    /// # Errors
    /// The values do not fill a square, or one is too large for it.
    #[inline]
    pub fn from_values(values: &[u8]) -> Result<Self, BoardError> {
        let side = Self::side_for(values.len()).ok_or(BoardError::CellCount(values.len()))?;
        let value = values.iter().fold(0, |largest, &value| value.max(largest));
        if usize::from(value) > side {
            let index = values.iter().take_while(|&&other| other != value).count();
            return Err(BoardError::Value { cell: Cell::at(index, side), value, side });
        }
        Ok(Self { side: side as u8, values: SmallVec::from_slice(values), candidates: None })
    }

    /// A board from each cell's candidates, row by row. A cell with just one is filled with it.
    ///
    /// # Errors
    /// The sets do not fill a square, or a symbol is too large for it.
    pub fn from_candidates(sets: &[SymbolSet]) -> Result<Self, BoardError> {
        let last = |set: &SymbolSet| set.iter().last().map_or(0, Symbol::value);
        let mut board = Self::from_values(&sets.iter().map(last).collect::<Vec<u8>>())?;
        let all = SymbolSet::all(board.side());
        board
            .values
            .iter_mut()
            .zip(sets)
            .for_each(|(value, set)| *value *= u8::from(set.len() == 1));
        let while_blank = || sets.iter().map(|&set| if set.len() == 1 { all } else { set });
        board.candidates = while_blank().any(|set| set != all).then(|| while_blank().collect());
        Ok(board)
    }

    /// The side of the board that has this many cells.
    #[inline]
    pub(crate) fn side_for(cells: usize) -> Option<usize> {
        let side = if cells == 81 { 9 } else { cells.isqrt() };
        (side * side == cells && (MIN_SIDE..=MAX_SIDE).contains(&side)).then_some(side)
    }

    /// The number of rows, which is also the number of columns and of symbols.
    pub fn side(&self) -> usize {
        usize::from(self.side)
    }

    /// The cells' values, row by row, with 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The symbol in a cell; `None` if the cell is blank or outside the board.
    pub fn get(&self, cell: Cell) -> Option<Symbol> {
        Symbol::new(self.values[self.index_of(cell)?])
    }

    /// Fills or clears a cell.
    ///
    /// # Errors
    /// The cell or the symbol is out of range for this board.
    pub fn set(&mut self, cell: Cell, symbol: Option<Symbol>) -> Result<(), BoardError> {
        let index = self.index_of(cell).ok_or(BoardError::Outside(cell))?;
        let value = symbol.map_or(0, Symbol::value);
        if value > self.side {
            return Err(BoardError::Value { cell, value, side: self.side() });
        }
        self.values[index] = value;
        Ok(())
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.side && cell.column < self.side).then(|| cell.index(self.side()))
    }

    /// The filled cells and their symbols, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Symbol)> {
        let values = self.values.iter().enumerate();
        values.filter_map(|(index, &value)| {
            Symbol::new(value).map(|symbol| (Cell::at(index, self.side()), symbol))
        })
    }

    /// What each cell may hold, row by row: a filled cell's symbol, or a blank cell's candidates.
    /// This is what the puzzle states, with nothing inferred from the rules.
    pub fn candidates(&self) -> impl Iterator<Item = SymbolSet> {
        let all = SymbolSet::all(self.side());
        let while_blank =
            move |index: usize| self.candidates.as_ref().map_or(all, |sets| sets[index]);
        let values = self.values.iter().enumerate();
        values.map(move |(index, &value)| {
            Symbol::new(value).map_or_else(|| while_blank(index), SymbolSet::from)
        })
    }

    /// Whether some cell was given fewer candidates than all, yet not just one.
    #[inline]
    pub fn has_candidates(&self) -> bool {
        self.candidates.is_some()
    }

    /// For each cell, filled or not, the symbols that it may hold while it is blank.
    pub(crate) fn while_blank(&self) -> Option<&[SymbolSet]> {
        self.candidates.as_deref()
    }

    /// This board with other sets for [`Self::while_blank`], which must be as well formed.
    pub(crate) fn with_while_blank(self, candidates: Option<Arc<[SymbolSet]>>) -> Self {
        Self { candidates, ..self }
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.values.contains(&0)
    }
}

impl Clone for Board {
    /// Copies the values in one move, where a derived clone would take them one at a time.
    #[inline]
    fn clone(&self) -> Self {
        Self {
            side: self.side,
            values: SmallVec::from_slice(&self.values),
            candidates: self.candidates.clone(),
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
