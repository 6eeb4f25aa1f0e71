//! The units of some rules as plain numbers, for the engines of large boards.

use sudoku_model::Rules;

/// Some cells of a unit, or some symbols. Bit 0 is the first.
pub(crate) type Bits = u128;

/// The indices of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

/// A unit that a cell is in, and where the cell is among the unit's own.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    unit: u32,
    position: u8,
}

impl Place {
    #[inline(always)]
    pub fn unit(self) -> usize {
        self.unit as usize
    }

    /// The cell alone, as a set of the unit's cells.
    #[inline(always)]
    pub fn bit(self) -> Bits {
        1 << (self.position % Bits::BITS as u8)
    }
}

/// Cells are numbered in reading order, and units as in [`Rules::units`].
pub(crate) struct UnitTable {
    pub side: usize,
    pub units: usize,
    /// The cells of every unit, one unit after another.
    cells: Vec<u16>,
    /// The places of every cell, one cell after another, and where each cell's begin.
    places: Vec<Place>,
    starts: Vec<u32>,
    /// For each two different units, the cells of the first that are in the second.
    overlaps: Vec<Bits>,
}

impl UnitTable {
    pub fn new(rules: &Rules) -> Self {
        let (side, units) = (rules.side(), rules.units().len());
        let cells = rules.units().iter().flat_map(|unit| unit.cells());
        let cells: Vec<u16> = cells.map(|cell| cell.index(side) as u16).collect();
        let mut by_cell = vec![Vec::new(); side * side];
        for (index, &cell) in cells.iter().enumerate() {
            let place = Place { unit: (index / side) as u32, position: (index % side) as u8 };
            by_cell[usize::from(cell)].push(place);
        }
        let (mut starts, mut overlaps) = (vec![0], vec![0; units * units]);
        for places in &by_cell {
            starts.push(starts[starts.len() - 1] + places.len() as u32);
            for (first, second) in itertools::iproduct!(places, places) {
                if first.unit != second.unit {
                    overlaps[first.unit() * units + second.unit()] |= first.bit();
                }
            }
        }
        Self { side, units, cells, places: by_cell.concat(), starts, overlaps }
    }

    #[inline(always)]
    pub fn cell_at(&self, unit: usize, position: usize) -> usize {
        self.cells[unit * self.side + position].into()
    }

    #[inline(always)]
    pub fn places_of(&self, cell: usize) -> &[Place] {
        let bounds = &self.starts[cell..][..2];
        &self.places[bounds[0] as usize..bounds[1] as usize]
    }

    /// For each other unit, the cells of this one that are in it.
    #[inline(always)]
    pub fn overlaps_of(&self, unit: usize) -> &[Bits] {
        &self.overlaps[unit * self.units..][..self.units]
    }

    /// Every symbol, or every cell of a unit.
    pub fn all(&self) -> Bits {
        Bits::MAX >> (Bits::BITS as usize - self.side)
    }
}
