//! The eight rotations and reflections of a square.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::layout::{Layout, Order, mirror};
use crate::{Cell, Rules, Unit};

pub(super) type Motions = SmallVec<[Motion; 8]>;

/// A rotation or reflection: transpose or not, then flip about neither axis, one or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Motion {
    /// Whether rows become columns.
    pub(super) transposed: bool,
    upside_down: bool,
    backwards: bool,
}

impl Motion {
    pub(super) const IDENTITY: Self = Self::numbered(0b000);
    pub(super) const LEFT_TO_RIGHT: Self = Self::numbered(0b001);
    pub(super) const ABOUT_MAIN_DIAGONAL: Self = Self::numbered(0b100);
    pub(super) const QUARTER_TURN: Self = Self::numbered(0b101);
    pub(super) const ABOUT_ANTI_DIAGONAL: Self = Self::numbered(0b111);

    const fn numbered(bits: u8) -> Self {
        Self { transposed: bits & 4 != 0, upside_down: bits & 2 != 0, backwards: bits & 1 != 0 }
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    /// Whether every unit is mapped to a unit, and every primitive to a primitive.
    pub(super) fn keeps(self, rules: &Rules) -> bool {
        let side = rules.side();
        // Rows and columns, which come first, are kept by every motion.
        let mut others = rules.units()[2 * side..].iter();
        let is_unit = |cells: &[Cell]| rules.units().iter().any(|unit| unit.cells() == cells);
        let primitives = |motion: Self| {
            let to = |cell: u8| motion.place(Cell::at(cell.into(), side), side).index(side) as u8;
            rules.primitives().iter().map(|it| it.moved(to)).collect::<BTreeSet<_>>()
        };
        self == Self::IDENTITY
            || others.all(|unit| is_unit(&self.image(unit, side)))
                && primitives(self) == primitives(Self::IDENTITY)
    }

    /// Where a cell goes.
    fn place(self, Cell { row, column }: Cell, side: usize) -> Cell {
        let flip = |line: u8, flips: bool| if flips { side as u8 - 1 - line } else { line };
        let (row, column) = if self.transposed { (column, row) } else { (row, column) };
        Cell { row: flip(row, self.upside_down), column: flip(column, self.backwards) }
    }

    /// The cells that a unit's cells go to, in reading order.
    fn image(self, unit: &Unit, side: usize) -> SmallVec<[Cell; 16]> {
        let mut cells: SmallVec<_> = unit.cells().iter().map(|&it| self.place(it, side)).collect();
        cells.sort_unstable();
        cells
    }

    /// The layout that makes this motion, and then puts the lines in these orders.
    #[inline]
    pub(super) fn then(self, mut rows: Order, mut columns: Order) -> Layout {
        if self.upside_down {
            mirror(&mut rows);
        }
        if self.backwards {
            mirror(&mut columns);
        }
        Layout { transposed: self.transposed, rows, columns }
    }
}
