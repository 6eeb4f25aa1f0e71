//! A square of cells, each blank or holding a symbol.

use std::fmt;
use std::num::NonZeroU8;
use std::sync::Arc;

use crate::{Cell, MAX_SIDE, MIN_SIDE, Symbol, SymbolSet};

/// A partly or wholly filled board. Its size and symbols are always in range; whether it keeps the
/// rules is for [`Rules::clashes`](crate::Rules::clashes) to say.
///
/// A blank cell may be restricted to some [candidates](Self::from_candidates), as in Sukaku.
///
/// It parses from any [text form](crate::text) that holds one puzzle, and displays as one line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Board {
    /// `None` up to 9x9 with no candidates, so that a corpus of those costs no allocation for each.
    spill: Option<Box<Spill>>,
    /// The values, unless they have spilt, and then zeros. As a plain array at a round offset they
    /// are moved in a few vectors; within an enum they would be taken apart byte by byte.
    inline: [u8; INLINE_CELLS],
    side: NonZeroU8,
}

const INLINE_CELLS: usize = 81;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Spill {
    values: Box<[u8]>,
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
            MIN_SIDE..=MAX_SIDE => Ok(Self::new(side, &vec![0; side * side], None)),
            _ => Err(BoardError::CellCount(side.saturating_mul(side))),
        }
    }

    /// A board from its cells' values, row by row, with 0 for a blank.
    ///
    /// # Errors
    /// The values do not fill a square, or one is too large for it.
    #[inline(always)]
    pub fn from_values(values: &[u8]) -> Result<Self, BoardError> {
        let side = Self::side_for(values.len()).ok_or(BoardError::CellCount(values.len()))?;
        let is_too_large = |&value: &u8| value > side as u8;
        if values.iter().fold(false, |any, value| any | is_too_large(value)) {
            let index = values.iter().take_while(|value| !is_too_large(value)).count();
            let (cell, value) = (Cell::at(index, side), values[index]);
            return Err(BoardError::Value { cell, value, side });
        }
        Ok(Self::new(side, values, None))
    }

    /// The values must suit the side. Where this is inlined with a known side, a small board is made in a
    /// few vector moves.
    #[inline(always)]
    pub(crate) fn new(side: usize, values: &[u8], candidates: Option<Arc<[SymbolSet]>>) -> Self {
        let side = NonZeroU8::new(side as u8).expect("the side is in range");
        let mut board = Self { spill: None, inline: [0; INLINE_CELLS], side };
        match (board.inline.get_mut(..values.len()), candidates) {
            (Some(room), None) => room.copy_from_slice(values),
            (_, candidates) => {
                board.spill = Some(Box::new(Spill { values: values.into(), candidates }))
            }
        }
        board
    }

    /// A board from each cell's candidates, row by row. A cell with just one is filled with it.
    ///
    /// # Errors
    /// The sets do not fill a square, or a symbol is too large for it.
    pub fn from_candidates(sets: &[SymbolSet]) -> Result<Self, BoardError> {
        let last = |set: &SymbolSet| set.iter().last().map_or(0, Symbol::value);
        let mut board = Self::from_values(&sets.iter().map(last).collect::<Vec<u8>>())?;
        let all = SymbolSet::all(board.side());
        for (value, set) in board.values_mut().iter_mut().zip(sets) {
            *value *= u8::from(set.len() == 1);
        }
        let while_blank = || sets.iter().map(|&set| if set.len() == 1 { all } else { set });
        let is_restricted = while_blank().any(|set| set != all);
        Ok(board.with_while_blank(is_restricted.then(|| while_blank().collect())))
    }

    /// The side of the board that has this many cells.
    #[inline]
    pub(crate) fn side_for(cells: usize) -> Option<usize> {
        let side = if cells == 81 { 9 } else { cells.isqrt() };
        (side * side == cells && (MIN_SIDE..=MAX_SIDE).contains(&side)).then_some(side)
    }

    /// The number of rows, which is also the number of columns and of symbols.
    #[inline]
    pub fn side(&self) -> usize {
        self.side.get().into()
    }

    /// The cells' values, row by row, with 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        self.spill
            .as_ref()
            .map_or_else(|| &self.inline[..self.side().pow(2)], |spill| &spill.values)
    }

    fn values_mut(&mut self) -> &mut [u8] {
        let cells = self.side().pow(2);
        self.spill.as_mut().map_or_else(|| &mut self.inline[..cells], |spill| &mut spill.values)
    }

    /// The symbol in a cell; `None` if the cell is blank or outside the board.
    pub fn get(&self, cell: Cell) -> Option<Symbol> {
        Symbol::new(self.values()[self.index_of(cell)?])
    }

    /// Fills or clears a cell.
    ///
    /// # Errors
    /// The cell or the symbol is out of range for this board.
    pub fn set(&mut self, cell: Cell, symbol: Option<Symbol>) -> Result<(), BoardError> {
        let index = self.index_of(cell).ok_or(BoardError::Outside(cell))?;
        let value = symbol.map_or(0, Symbol::value);
        if usize::from(value) > self.side() {
            return Err(BoardError::Value { cell, value, side: self.side() });
        }
        self.values_mut()[index] = value;
        Ok(())
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        (usize::from(cell.row.max(cell.column)) < self.side()).then(|| cell.index(self.side()))
    }

    /// The filled cells and their symbols, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Symbol)> {
        let values = self.values().iter().enumerate();
        values.filter_map(|(index, &value)| {
            Symbol::new(value).map(|symbol| (Cell::at(index, self.side()), symbol))
        })
    }

    /// What each cell may hold, row by row: a filled cell's symbol, or a blank cell's candidates.
    /// This is what the puzzle states, with nothing inferred from the rules.
    pub fn candidates(&self) -> impl Iterator<Item = SymbolSet> {
        let all = SymbolSet::all(self.side());
        let while_blank = move |index: usize| self.while_blank().map_or(all, |sets| sets[index]);
        let values = self.values().iter().enumerate();
        values.map(move |(index, &value)| {
            Symbol::new(value).map_or_else(|| while_blank(index), SymbolSet::from)
        })
    }

    /// Whether some cell was given fewer candidates than all, yet not just one.
    #[inline]
    pub fn has_candidates(&self) -> bool {
        self.while_blank().is_some()
    }

    /// For each cell, filled or not, the symbols that it may hold while it is blank.
    #[inline]
    pub(crate) fn while_blank(&self) -> Option<&[SymbolSet]> {
        self.spill.as_ref()?.candidates.as_deref()
    }

    /// This board with other sets for [`Self::while_blank`], which must be as well formed.
    pub(crate) fn with_while_blank(self, candidates: Option<Arc<[SymbolSet]>>) -> Self {
        Self::new(self.side(), self.values(), candidates)
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.values().contains(&0)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
