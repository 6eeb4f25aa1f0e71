//! The rules as tables: which cells share a unit, and where units cross.
//!
//! Cells are numbered in reading order. A *slot* is a cell's position within a unit.

use std::ops::Range;

use itertools::Itertools;
use sudoku_model::{Cell, Rules, UnitName};

use crate::bits::Bits;

pub(crate) struct Geometry {
    pub side: usize,
    /// The boxes, the rows, the columns, and then any others: the order in which people look.
    pub units: Vec<Unit>,
    /// Whether a cell can see several cells of a unit without sharing one other unit with them all.
    pub is_irregular: bool,
    /// For each cell, the units that it is in.
    homes: Vec<Vec<Home>>,
    /// For each cell, the others that share a unit with it, in reading order.
    peers: Vec<Vec<usize>>,
    /// A bit for each pair of cells that are peers.
    sight: Vec<u64>,
}

pub(crate) struct Unit {
    pub name: UnitName,
    is_box: bool,
    pub cells: Vec<usize>,
    /// The other units that share at least two cells with this one.
    pub crossings: Vec<Crossing>,
}

#[derive(Clone, Copy)]
pub(crate) struct Home {
    pub unit: usize,
    pub slot: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub unit: usize,
    /// The shared cells, as slots of the unit that has the crossing and of the crossing `unit`.
    pub here: Bits,
    pub there: Bits,
}

impl Unit {
    pub fn is_box(&self) -> bool {
        self.is_box
    }

    pub fn cells_at(&self, slots: Bits) -> impl Iterator<Item = usize> + Clone {
        slots.iter().map(|slot| self.cells[slot])
    }
}

impl Geometry {
    pub fn new(rules: &Rules) -> Self {
        let side = rules.side();
        let unit = |unit: &sudoku_model::Unit| Unit {
            // A Latin square's boxes are its lines over again.
            name: match (unit.name(), rules.shape().map(|shape| (shape.rows(), shape.columns()))) {
                (UnitName::Box(index), Some((1, _))) => UnitName::Row(index),
                (UnitName::Box(index), Some((_, 1))) => UnitName::Column(index),
                (name, _) => name,
            },
            is_box: matches!(
                unit.name(),
                UnitName::Box(_) | UnitName::Region(_) | UnitName::ExtraRegion(_)
            ),
            cells: unit.cells().iter().map(|cell| cell.index(side)).collect(),
            crossings: Vec::new(),
        };
        let mut units = rules.units().iter().map(unit).collect_vec();
        units[..3 * side].rotate_right(side);

        let mut homes = vec![Vec::new(); side * side];
        for (unit, Unit { cells, .. }) in units.iter().enumerate() {
            cells.iter().enumerate().for_each(|(slot, &c)| homes[c].push(Home { unit, slot }));
        }
        for (index, unit) in units.iter_mut().enumerate() {
            unit.crossings = crossings(index, &unit.cells, &homes);
        }
        let peers_of = |(cell, homes): (usize, &Vec<Home>)| {
            let others = homes.iter().map(|home| units[home.unit].cells.iter().copied()).kmerge();
            others.dedup().filter(|&other| other != cell).collect_vec()
        };
        let peers = homes.iter().enumerate().map(peers_of).collect_vec();
        let mut sight = vec![0; side.pow(4).div_ceil(64)];
        for (cell, peers) in peers.iter().enumerate() {
            let bits = peers.iter().map(|peer| cell * side * side + peer);
            bits.for_each(|bit| sight[bit / 64] |= 1 << (bit % 64));
        }
        let is_irregular = rules.shape().is_none() || !rules.extra_units().is_empty();
        Self { side, units, is_irregular, homes, peers, sight }
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.homes.len()
    }

    /// Their slots are columns.
    pub fn rows(&self) -> Range<usize> {
        self.side..2 * self.side
    }

    /// Their slots are rows.
    pub fn columns(&self) -> Range<usize> {
        2 * self.side..3 * self.side
    }

    pub fn homes(&self, cell: usize) -> &[Home] {
        &self.homes[cell]
    }

    pub fn peers(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }

    /// Whether two different cells share a unit.
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        let bit = cell * self.homes.len() + other;
        self.sight[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The units that hold all of these cells, each with the cells' slots in it.
    pub fn units_holding(&self, cells: &[usize]) -> impl Iterator<Item = (usize, Bits)> {
        let slot = |unit: usize, cell: usize| {
            self.homes[cell].iter().find(|home| home.unit == unit).map(|home| home.slot)
        };
        self.homes[cells[0]].iter().filter_map(move |&Home { unit, .. }| {
            Some((unit, cells.iter().map(|&cell| slot(unit, cell)).collect::<Option<Bits>>()?))
        })
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell { row: (index / self.side) as u8, column: (index % self.side) as u8 }
    }
}

fn crossings(own: usize, cells: &[usize], homes: &[Vec<Home>]) -> Vec<Crossing> {
    let meetings = cells.iter().enumerate().flat_map(|(here, &cell)| {
        homes[cell].iter().filter(|home| home.unit != own).map(move |home| Crossing {
            unit: home.unit,
            here: Bits::of(here),
            there: Bits::of(home.slot),
        })
    });
    let join = |a: Crossing, b: Crossing| match a.unit == b.unit {
        true => Ok(Crossing { unit: a.unit, here: a.here | b.here, there: a.there | b.there }),
        false => Err((a, b)),
    };
    let joined = meetings.sorted_by_key(|meeting| meeting.unit).coalesce(join);
    joined.filter(|crossing| crossing.here.has_several()).collect()
}
