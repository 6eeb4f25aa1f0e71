//! What a field holds, going by its text.

use itertools::Itertools;

use super::error::Fault;
use super::marks::{Mark, Marks};
use super::options::Dialect;
use super::resemble::resembles_puzzle;
use super::{Reading, sentence};
use crate::{Board, MIN_SIDE};

/// The length of the shortest puzzle.
pub(super) const SHORTEST: usize = MIN_SIDE * MIN_SIDE;

/// What a field or a column holds. The earlier kinds are the likelier to be the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Content {
    /// A board with blanks.
    Puzzle,
    Damaged,
    /// A puzzle inside a sentence or an address.
    Quoted,
    /// A full grid.
    Full,
    /// A jigsaw's layout, which may also read as a board.
    Layout,
    Other,
}

impl Content {
    pub fn of(reading: &Reading) -> Self {
        match reading {
            Ok(puzzle) if puzzle.board.is_full() => Self::Full,
            Ok(_) => Self::Puzzle,
            Err(malformed) => match malformed.fault() {
                Fault::RowCount { found: 3.., .. }
                | Fault::RowWidth { .. }
                | Fault::Side { .. }
                | Fault::InField { .. }
                | Fault::UnnamedLayout(_)
                | Fault::Unsupported(_)
                | Fault::Notation(..)
                | Fault::Zero(_)
                | Fault::AlphabetSize { .. } => Self::Damaged,
                _ if resembles_puzzle(malformed.text()) => Self::Damaged,
                _ => Self::Other,
            },
        }
    }

    /// What a column holds, given its fields.
    pub fn of_column(fields: impl Iterator<Item = Self>) -> Self {
        let counts = fields.counts();
        let count = |content| counts.get(&content).copied().unwrap_or(0);
        let boards = counts.values().sum::<usize>() - count(Self::Other);
        let kinds = [Self::Damaged, Self::Quoted, Self::Full, Self::Layout];
        match count(Self::Puzzle) {
            _ if boards == 0 || boards * 4 < count(Self::Other) => Self::Other,
            unsolved if unsolved > 0 && unsolved * 4 >= count(Self::Full) => Self::Puzzle,
            _ => kinds.into_iter().max_by_key(|&kind| count(kind)).unwrap_or(Self::Other),
        }
    }

    pub fn is_readable(self) -> bool {
        matches!(self, Self::Puzzle | Self::Quoted | Self::Full)
    }
}

impl Dialect {
    /// The board that a field is, or else the one that it quotes.
    #[inline]
    pub fn read_field(&self, text: &str) -> Reading {
        self.read_value(text).or_else(|cause| self.read_quoted(text).unwrap_or(Err(cause)))
    }

    /// A board within a notation, such as its solution or its layout, is not the puzzle.
    pub fn read_quoted(&self, text: &str) -> Option<Reading> {
        sentence::board_in(text, self)
            .filter(|_| !self.is_notation(text))
            .map(|span| self.read_value(&text[span]))
    }

    /// Like [`Self::read_field`], with what the field holds.
    pub fn examine(&self, text: &str) -> (Content, Reading) {
        let reading = self.read_value(text);
        match Content::of(&reading) {
            _ if reading.as_ref().is_ok_and(|p| !has_patches(p.board.values(), &0)) => {
                (Content::of(&reading), reading)
            }
            _ if is_layout(text) => (Content::Layout, reading),
            content => match reading.is_err().then(|| self.read_quoted(text)).flatten() {
                Some(full) if Content::of(&full) == Content::Full => (Content::Full, full),
                Some(quoted) => (Content::Quoted, quoted),
                None => (content, reading),
            },
        }
    }

    /// What a field holds. Most that are no boards are too short to need reading.
    pub fn content(&self, text: &str) -> Content {
        if text.len() < 7 { Content::Other } else { self.examine(text).0 }
    }
}

/// Whether a text has a label for each cell of a board, in patches as a jigsaw's regions are.
pub(super) fn is_layout(text: &str) -> bool {
    (SHORTEST..=Marks::MAX_BYTES).contains(&text.len()) && {
        let labels = Marks::of_labels(text);
        let kinds = || labels.iter().unique().count().abs_diff(labels.len().isqrt());
        has_patches(&labels, &Mark::Number(0))
            && !labels.iter().any(|label| label.is_blank())
            && kinds() <= 1
    }
}

/// Whether many cells equal a neighbour, which in a sound board only `blank` ones do.
#[inline(always)]
pub(super) fn has_patches<T: PartialEq>(cells: &[T], blank: &T) -> bool {
    let Some(side) = Board::side_for(cells.len()) else { return false };
    let mut pairs = 0;
    for step in [1, side] {
        let equal = cells.iter().zip(&cells[step..]).map(|(a, b)| (a == b) & (a != blank));
        pairs += equal.map(u16::from).sum::<u16>();
    }
    usize::from(pairs) * 2 >= side * (side - 1)
}
