//! The rules as tables: which cells share a unit, and where units cross.
//!
//! Cells are numbered in reading order. A *slot* is a cell's position within a unit.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use sudoku_model::{Rules, UnitName};

use crate::bits::Bits;

pub(crate) struct Geometry {
    pub side: usize,
    /// The boxes, the rows, the columns, and then any others: the order in which people search.
    pub units: Vec<Unit>,
    /// Whether a cell can see several cells of a unit without sharing one other unit with them all.
    pub is_irregular: bool,
    /// For each cell, the units that it is in, and its slot in each.
    pub slots_of: Vec<Vec<UnitSlot>>,
    /// For each cell, the others that share a unit with it, in reading order.
    pub peers: Vec<Vec<usize>>,
    /// A bit for each pair of cells that are peers.
    peer_bits: Vec<u64>,
}

pub(crate) struct Unit {
    pub name: UnitName,
    pub kind: UnitKind,
    pub cells: Vec<usize>,
    /// The other units that share at least two cells with this one.
    pub crossings: Vec<Crossing>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnitKind {
    Box,
    Line,
}

#[derive(Clone, Copy)]
pub(crate) struct UnitSlot {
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
            kind: match unit.name() {
                UnitName::Box(_) | UnitName::Region(_) | UnitName::ExtraRegion(_) => UnitKind::Box,
                _ => UnitKind::Line,
            },
            cells: unit.cells().iter().map(|cell| cell.index(side)).collect(),
            crossings: Vec::new(),
        };
        let mut units = rules.units().iter().map(unit).collect_vec();
        units[..3 * side].rotate_right(side);

        let mut slots_of = vec![Vec::new(); side * side];
        for (unit, Unit { cells, .. }) in units.iter().enumerate() {
            for (slot, &cell) in cells.iter().enumerate() {
                slots_of[cell].push(UnitSlot { unit, slot });
            }
        }
        for (index, unit) in units.iter_mut().enumerate() {
            unit.crossings = crossings(index, &unit.cells, &slots_of);
        }
        let peers_of = |(cell, slots_of): (usize, &Vec<UnitSlot>)| {
            let others = slots_of.iter().map(|at| units[at.unit].cells.iter().copied()).kmerge();
            others.dedup().filter(|&other| other != cell).collect_vec()
        };
        let peers = slots_of.iter().enumerate().map(peers_of).collect_vec();
        let mut peer_bits = vec![0; side.pow(4).div_ceil(64)];
        for (cell, peers) in peers.iter().enumerate() {
            let bits = peers.iter().map(|peer| cell * side * side + peer);
            bits.for_each(|bit| peer_bits[bit / 64] |= 1 << (bit % 64));
        }
        let is_irregular = rules.shape().is_none() || !rules.extra_units().is_empty();
        Self { side, units, is_irregular, slots_of, peers, peer_bits }
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.slots_of.len()
    }

    /// Their slots are columns.
    pub fn rows(&self) -> Range<usize> {
        self.side..2 * self.side
    }

    /// Their slots are rows.
    pub fn columns(&self) -> Range<usize> {
        2 * self.side..3 * self.side
    }

    /// Whether two different cells share a unit.
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        let bit = cell * self.slots_of.len() + other;
        self.peer_bits[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The units that hold all of these cells, each with the cells' slots in it.
    pub fn units_holding(&self, cells: &[usize]) -> impl Iterator<Item = (usize, Bits)> {
        let slot = |unit: usize, cell: usize| {
            self.slots_of[cell].iter().find(|at| at.unit == unit).map(|at| at.slot)
        };
        self.slots_of[cells[0]].iter().filter_map(move |&UnitSlot { unit, .. }| {
            Some((unit, cells.iter().map(|&cell| slot(unit, cell)).collect::<Option<Bits>>()?))
        })
    }
}

fn crossings(own: usize, cells: &[usize], slots_of: &[Vec<UnitSlot>]) -> Vec<Crossing> {
    let mut shared = BTreeMap::<usize, (Bits, Bits)>::new();
    for (slot, &cell) in cells.iter().enumerate() {
        for at in slots_of[cell].iter().filter(|at| at.unit != own) {
            let (here, there) = shared.entry(at.unit).or_default();
            (*here, *there) = (*here | Bits::of(slot), *there | Bits::of(at.slot));
        }
    }
    let all = shared.into_iter().map(|(unit, (here, there))| Crossing { unit, here, there });
    all.filter(|crossing| crossing.here.has_several()).collect()
}
