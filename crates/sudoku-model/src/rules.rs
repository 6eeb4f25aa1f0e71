//! The rules of a puzzle, as a list of units.

use std::fmt;

use crate::{Board, Cell, Shape};

/// What a unit is called. Numbers count from 0 here and from 1 when shown: `row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitName {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// The diagonal from the top left.
    MainDiagonal,
    /// The diagonal from the top right.
    AntiDiagonal,
}

impl fmt::Display for UnitName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
        }
    }
}

/// A set of cells that must hold each symbol once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    name: UnitName,
    cells: Vec<Cell>,
}

impl Unit {
    /// A unit whose `k`th cell is at the row and column `place(k)`.
    fn new(name: UnitName, side: usize, place: impl Fn(usize) -> (usize, usize)) -> Self {
        let cells = (0..side).map(place).map(|(row, column)| Cell::at(row * side + column, side));
        Self { name, cells: cells.collect() }
    }

    /// What the unit is called.
    pub fn name(&self) -> UnitName {
        self.name
    }

    /// The unit's cells, in reading order. There are as many as the board has symbols.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// A board was given to rules that are for boards of another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is {board}x{board}, but the rules are for {rules}x{rules}")]
pub struct SideMismatch {
    board: usize,
    rules: usize,
}

/// The units that a solution must fill, for boards of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    diagonals: bool,
    units: Vec<Unit>,
}

impl Rules {
    /// The usual rules: rows, columns, and boxes of this shape.
    pub fn new(shape: Shape) -> Self {
        let (side, height, width) = (shape.side(), shape.rows(), shape.columns());
        let rows = (0..side).map(|r| Unit::new(UnitName::Row(r), side, |k| (r, k)));
        let columns = (0..side).map(|c| Unit::new(UnitName::Column(c), side, |k| (k, c)));
        let boxes = (0..side).map(|b| {
            // A box of `height` rows fits `height` times across the board.
            let (top, left) = (b / height * height, b % height * width);
            Unit::new(UnitName::Box(b), side, |k| (top + k / width, left + k % width))
        });
        Self { shape, diagonals: false, units: rows.chain(columns).chain(boxes).collect() }
    }

    /// These rules, and both long diagonals as units too: Sudoku X.
    #[must_use]
    pub fn with_diagonals(mut self) -> Self {
        if !std::mem::replace(&mut self.diagonals, true) {
            let side = self.side();
            self.units.push(Unit::new(UnitName::MainDiagonal, side, |k| (k, k)));
            self.units.push(Unit::new(UnitName::AntiDiagonal, side, |k| (k, side - 1 - k)));
        }
        self
    }

    /// The shape of the boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The side of the boards that these rules are for.
    pub fn side(&self) -> usize {
        self.shape.side()
    }

    /// Whether these are the rules of the classic puzzle: 9x9, with no further units.
    pub fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && !self.diagonals
    }

    /// Every unit: the rows, the columns, the boxes, then any others.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// For each cell in reading order, the positions in [`Self::units`] of the units that it is in.
    pub fn units_by_cell(&self) -> Vec<Vec<usize>> {
        let side = self.side();
        let mut units_of = vec![Vec::new(); side * side];
        for (position, unit) in self.units.iter().enumerate() {
            unit.cells.iter().for_each(|cell| units_of[cell.index(side)].push(position));
        }
        units_of
    }

    /// Checks that these rules are for boards of this size.
    ///
    /// # Errors
    /// They are not.
    #[inline]
    pub fn check_side(&self, board: &Board) -> Result<(), SideMismatch> {
        if board.side() == self.side() {
            Ok(())
        } else {
            Err(SideMismatch { board: board.side(), rules: self.side() })
        }
    }
}
