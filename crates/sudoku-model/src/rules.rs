//! The rules of a puzzle, as a list of units and any constraints.

use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::variant::Variant;
use crate::{Board, Cell, Regions, RegionsError, Shape};

/// One of the two long diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Diagonal {
    /// From the top left.
    Main,
    /// From the top right.
    Anti,
}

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
    /// A jigsaw's region, in the order of their first cells.
    Region(usize),
    /// A diagonal.
    Diagonal(Diagonal),
    /// An extra region, in the order they were added.
    ExtraRegion(usize),
}

impl fmt::Display for UnitName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::Region(index) => write!(f, "region {}", index + 1),
            Self::ExtraRegion(index) => write!(f, "extra region {}", index + 1),
            Self::Diagonal(Diagonal::Main) => f.write_str("the main diagonal"),
            Self::Diagonal(Diagonal::Anti) => f.write_str("the anti-diagonal"),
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

impl SideMismatch {
    /// Checks that the board has the side that some rules are for.
    #[inline]
    pub(crate) fn check(board: &Board, rules: usize) -> Result<(), Self> {
        if board.side() == rules { Ok(()) } else { Err(Self { board: board.side(), rules }) }
    }
}

/// The units that a solution must fill and the constraints that it must keep, for boards of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    side: usize,
    /// `None` for a jigsaw.
    shape: Option<Shape>,
    units: Arc<[Unit]>,
    variant: Option<Arc<Variant>>,
}

impl Rules {
    /// The usual rules: rows, columns, and boxes of this shape.
    pub fn new(shape: Shape) -> Self {
        // Each puzzle of a corpus of variants has rules of its own, and most start from these.
        static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Rules::of_boxes(Shape::CLASSIC));
        if shape == Shape::CLASSIC { CLASSIC.clone() } else { Self::of_boxes(shape) }
    }

    fn of_boxes(shape: Shape) -> Self {
        let (side, height, width) = (shape.side(), shape.rows(), shape.columns());
        let boxes = (0..side).map(|b| {
            // A box of `height` rows fits `height` times across the board.
            let (top, left) = (b / height * height, b % height * width);
            Unit::new(UnitName::Box(b), side, |k| (top + k / width, left + k % width))
        });
        Self { side, shape: Some(shape), units: lines(side).chain(boxes).collect(), variant: None }
    }

    /// The rules of a jigsaw: rows, columns, and these regions in place of boxes.
    ///
    /// # Errors
    /// The regions do not cover the board.
    pub fn jigsaw(regions: &Regions) -> Result<Self, RegionsError> {
        regions.check_cover()?;
        let units = lines(regions.side()).chain(units_of(regions, UnitName::Region));
        Ok(Self { side: regions.side(), shape: None, units: units.collect(), variant: None })
    }

    /// These rules, and both long diagonals as units too: Sudoku X.
    #[must_use]
    pub fn with_diagonals(self) -> Self {
        self.with_diagonal(Diagonal::Main).with_diagonal(Diagonal::Anti)
    }

    /// These rules, and one long diagonal as a unit too.
    #[must_use]
    pub fn with_diagonal(mut self, diagonal: Diagonal) -> Self {
        let (side, name) = (self.side, UnitName::Diagonal(diagonal));
        if self.units.iter().all(|unit| unit.name != name) {
            let column = |k| if diagonal == Diagonal::Main { k } else { side - 1 - k };
            self.add_units([Unit::new(name, side, |k| (k, column(k)))]);
        }
        self
    }

    /// These rules, and each of the regions as a unit too. Regions that overlap take a call each.
    ///
    /// # Errors
    /// The regions are for boards of another size.
    pub fn with_extra_regions(mut self, regions: &Regions) -> Result<Self, RegionsError> {
        if regions.side() != self.side {
            return Err(RegionsError::Side { regions: regions.side(), rules: self.side });
        }
        let earlier =
            self.units.iter().filter(|unit| matches!(unit.name, UnitName::ExtraRegion(_))).count();
        self.add_units(units_of(regions, |index| UnitName::ExtraRegion(earlier + index)));
        Ok(self)
    }

    fn add_units(&mut self, more: impl IntoIterator<Item = Unit>) {
        self.units = self.units.iter().cloned().chain(more).collect();
    }

    pub(crate) fn with_variant(self, variant: Variant) -> Self {
        Self { variant: Some(variant.into()), ..self }
    }

    #[inline]
    pub(crate) fn variant(&self) -> Option<&Variant> {
        self.variant.as_deref()
    }

    /// Whether the boxes, rows and columns are all that there is.
    pub fn is_plain(&self) -> bool {
        self.shape.is_some() && self.extra_units().is_empty() && self.variant.is_none()
    }

    /// The shape of the boxes; `None` for a jigsaw.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// The side of the boards that these rules are for.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Every unit: the rows, the columns, the boxes or regions, then the [extra](Self::extra_units).
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The boxes or the jigsaw's regions. A Latin square has none.
    pub(crate) fn regions(&self) -> &[Unit] {
        let is_latin = self.shape.is_some_and(|shape| shape.rows().min(shape.columns()) == 1);
        if is_latin { &[] } else { &self.units[2 * self.side..3 * self.side] }
    }

    /// The diagonals and extra regions, in the order they were added.
    pub fn extra_units(&self) -> &[Unit] {
        &self.units[3 * self.side..]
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
        SideMismatch::check(board, self.side())
    }
}

/// The rows and then the columns.
fn lines(side: usize) -> impl Iterator<Item = Unit> {
    let rows = (0..side).map(move |r| Unit::new(UnitName::Row(r), side, |k| (r, k)));
    rows.chain((0..side).map(move |c| Unit::new(UnitName::Column(c), side, |k| (k, c))))
}

fn units_of(regions: &Regions, name: impl Fn(usize) -> UnitName) -> impl Iterator<Item = Unit> {
    regions
        .cells()
        .enumerate()
        .map(move |(index, cells)| Unit { name: name(index), cells: cells.to_vec() })
}
