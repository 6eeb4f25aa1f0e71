//! Irregular sets of cells: a jigsaw's regions, or extra ones such as Windoku's.

use std::fmt;

use itertools::Itertools;

use crate::{Board, Cell, Shape};

/// Regions of a board that do not overlap, each with as many cells as the board has symbols. They
/// need not cover the board, nor be connected.
///
/// They parse from a label for each cell, row by row: a letter, a digit or a number, in any of the
/// ways that a board can be written. A `.` is a cell in no region.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    side: usize,
    /// In the order of their first cells.
    regions: Vec<Vec<Cell>>,
}

/// Why there are no such [`Regions`], or why they or other rules do not suit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegionsError {
    /// The number of labels is not that of a board.
    #[error("the regions have {0} cells in all, which do not make a square board")]
    CellCount(usize),
    /// A region has too many or too few cells.
    #[error("region {label}, which starts at {first}, has {cells} cells; each needs {side}")]
    Size {
        /// The region's label.
        label: String,
        /// Its first cell.
        first: Cell,
        /// How many cells it has.
        cells: usize,
        /// How many it should have.
        side: usize,
    },
    /// A jigsaw leaves a cell out.
    #[error("{0} is in no region, and a jigsaw's regions must cover the board")]
    Uncovered(Cell),
    /// The regions are for boards of another size than the rules.
    #[error("the regions are for {regions}x{regions} boards, not {rules}x{rules}")]
    Side {
        /// The side that the regions are for.
        regions: usize,
        /// The side that the rules are for.
        rules: usize,
    },
    /// Windoku was asked for on a board whose boxes are not square.
    #[error("Windoku needs square boxes, as on a 9x9 or 16x16 board")]
    NoWindows,
    /// A [`Constraint`](crate::Constraint) is not sound. The text names it and the cause.
    #[error("{0}")]
    Constraint(String),
}

impl Regions {
    /// The regions that a label for each cell describes; `None` for a cell in no region.
    ///
    /// # Errors
    /// The labels do not fill a board, or a region is of the wrong size.
    pub fn from_labels<L: Eq + fmt::Display>(labels: &[Option<L>]) -> Result<Self, RegionsError> {
        let side = Board::side_for(labels.len()).ok_or(RegionsError::CellCount(labels.len()))?;
        let mut regions: Vec<(&L, Vec<Cell>)> = Vec::new();
        for (index, label) in labels.iter().enumerate() {
            let (Some(label), cell) = (label, Cell::at(index, side)) else { continue };
            match regions.iter_mut().find(|(known, _)| *known == label) {
                Some((_, cells)) => cells.push(cell),
                None => regions.push((label, vec![cell])),
            }
        }
        if let Some((label, cells)) = regions.iter().find(|(_, cells)| cells.len() != side) {
            let label = label.to_string().escape_debug().to_string();
            return Err(RegionsError::Size { label, first: cells[0], cells: cells.len(), side });
        }
        Ok(Self { side, regions: regions.into_iter().map(|(_, cells)| cells).collect() })
    }

    /// Windoku's windows: box-sized squares with a line between each two, and all round them.
    ///
    /// # Errors
    /// The side is not a square number.
    pub fn windoku(side: usize) -> Result<Self, RegionsError> {
        let size = side.isqrt();
        if Shape::new(size, size).map(Shape::side) != Ok(side) {
            return Err(RegionsError::NoWindows);
        }
        let window =
            |line: usize| Some(line / (size + 1)).filter(|_| !line.is_multiple_of(size + 1));
        let label = |(row, column)| Some(window(row)? * size + window(column)?);
        Self::from_labels(&(0..side).cartesian_product(0..side).map(label).collect_vec())
    }

    /// The side of the boards that the regions are for.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The cells of each region, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.regions.iter().map(Vec::as_slice)
    }

    /// Checks that every cell is in a region, as a jigsaw needs.
    ///
    /// # Errors
    /// One is not.
    pub fn check_cover(&self) -> Result<(), RegionsError> {
        let uncovered = self.labels().iter().position(Option::is_none);
        uncovered.map_or(Ok(()), |index| Err(RegionsError::Uncovered(Cell::at(index, self.side))))
    }

    /// For each cell, the number of its region.
    pub(crate) fn labels(&self) -> Vec<Option<usize>> {
        let mut labels = vec![None; self.side * self.side];
        for (number, cells) in self.regions.iter().enumerate() {
            cells.iter().for_each(|cell| labels[cell.index(self.side)] = Some(number));
        }
        labels
    }
}

impl fmt::Display for Regions {
    /// Letters from `a`, or numbers with commas between them if there are too few letters.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_letters = self.side <= 26;
        let spell = |label: Option<usize>| match label {
            None => ".".to_owned(),
            Some(number) if in_letters => char::from(b'a' + number as u8).to_string(),
            Some(number) => (number + 1).to_string(),
        };
        self.labels().into_iter().map(spell).format(if in_letters { "" } else { "," }).fmt(f)
    }
}
