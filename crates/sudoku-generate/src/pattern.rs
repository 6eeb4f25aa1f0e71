//! The symmetries that a puzzle's clues can be laid out in.

use std::fmt;
use std::iter::successors;
use std::ops::RangeInclusive;
use std::str::FromStr;

use sudoku_model::Cell;

/// Cells that are all clues or all blank.
pub(crate) type Orbit = Vec<Cell>;

/// A symmetry of the places where the clues are. It says nothing of their symbols.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// The clues may be anywhere.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The same on the left as on the right.
    Mirror,
    /// The same at the top as at the bottom.
    Flip,
    /// The same on both sides of the diagonal from the top left.
    Diagonal,
}

impl Pattern {
    /// Every pattern.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// The name that the pattern displays as and parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
        }
    }

    /// The orbits that make up a board, in reading order of their first cells.
    pub(crate) fn orbits(self, side: usize) -> Vec<Orbit> {
        let last = (side - 1) as u8;
        let orbit_of = |first: Cell| -> Orbit {
            let next = |&cell: &Cell| Some(self.image(cell, last)).filter(|&next| next != first);
            successors(Some(first), next).collect()
        };
        let cells = (0..=last).flat_map(|row| (0..=last).map(move |column| Cell { row, column }));
        cells.map(orbit_of).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    /// The centre cell and whether it is a clue, if only one choice lets a rotation have this many.
    pub(crate) fn forced_centre(
        self,
        side: usize,
        clues: &RangeInclusive<usize>,
    ) -> Option<(Cell, bool)> {
        let step = match self {
            Self::Rotate180 => 2,
            Self::Rotate90 => 4,
            _ => return None,
        };
        let allows = |rest: usize| clues.clone().any(|count| count % step == rest);
        let centre = Cell { row: (side / 2) as u8, column: (side / 2) as u8 };
        (side % 2 == 1 && allows(0) != allows(1)).then_some((centre, allows(1)))
    }

    fn image(self, Cell { row, column }: Cell, last: u8) -> Cell {
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        Cell { row, column }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// No [`Pattern`] has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no symmetry {0:?}; the symmetries are none, rotate180, rotate90, mirror, flip and diagonal"
)]
pub struct UnknownPattern(String);

impl FromStr for Pattern {
    type Err = UnknownPattern;

    fn from_str(name: &str) -> Result<Self, UnknownPattern> {
        let named = Self::ALL.iter().find(|pattern| pattern.name().eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| UnknownPattern(name.to_owned()))
    }
}
