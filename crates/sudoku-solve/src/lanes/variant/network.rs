//! A puzzle's units and primitives, sorted by the method that narrows each best.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use itertools::Itertools;
use sudoku_model::{Automaton, Primitive, Rules, Unit};

use super::automaton;
use super::cage::Cage;
use super::cell_set::CellSet;
use super::digits::{Grid, Vector};
use super::guess::{self, Weights};
use super::pairs::Pairs;
use super::sum::Sum;
use crate::lanes::logic::Flags;
use crate::lanes::segments::Segments;
use crate::lanes::sets::{LaneSet, Sets, lanes_in};
use crate::lanes::units::narrow_unit;

#[derive(Clone)]
pub(super) struct Network {
    pub side: usize,
    /// By cell: what the primitives that are about it alone allow.
    pub allowed: Vec<u16>,
    /// The cells of every unit, one unit after another.
    pub unit_cells: Vec<u8>,
    pub units: Vec<CellSet>,
    /// By cell: the others that must differ from it.
    pub peers: Vec<CellSet>,
    /// Each cell that has peers which no unit accounts for, with those.
    other_peers: Vec<(u8, Vec<u8>)>,
    segments: Vec<Segments>,
    pairs: Pairs,
    cages: Vec<Cage>,
    sums: Vec<Sum>,
    automata: Vec<Automaton>,
}

impl Network {
    pub fn new(rules: &Rules) -> Self {
        let (side, primitives) = (rules.side(), rules.primitives());
        let mut unit_cells = Vec::with_capacity(rules.units().len() * side);
        for unit in rules.units().iter().map(Unit::cells) {
            unit_cells.extend(unit.iter().map(|cell| cell.index(side) as u8));
        }
        for primitive in primitives {
            if let Primitive::Different(cells) = primitive
                && cells.len() == side
            {
                unit_cells.extend(cells);
            }
        }
        let (other_peers, pairs, cages, sums, automata) = Default::default();
        let mut network = Self {
            side,
            allowed: vec![u16::MAX; side * side],
            units: unit_cells.chunks(side).map(CellSet::of).collect(),
            unit_cells,
            peers: vec![CellSet::default(); side * side],
            other_peers,
            segments: rules.shape().map_or(Vec::new(), Segments::of),
            pairs,
            cages,
            sums,
            automata,
        };
        network.find_peers(primitives);
        primitives.iter().for_each(|primitive| network.add(primitive));
        network.pairs.sort();
        network
    }

    fn find_peers(&mut self, primitives: &[Primitive]) {
        let link = |peers: &mut [CellSet], cells: &[u8]| {
            let all = CellSet::of(cells);
            cells
                .iter()
                .for_each(|&cell| peers[usize::from(cell)] = peers[usize::from(cell)] | all);
        };
        self.unit_cells.chunks(self.side).for_each(|unit| link(&mut self.peers, unit));
        let in_units = self.peers.clone();
        for primitive in primitives {
            if let Primitive::Different(cells) = primitive {
                link(&mut self.peers, cells);
            }
        }
        let others = self.peers.iter().zip(in_units).map(|(&all, in_units)| all - in_units);
        let others = (0..=u8::MAX).zip(others).filter(|(_, others)| !others.is_empty());
        self.other_peers = others.map(|(cell, others)| (cell, others.iter().collect())).collect();
        // These keep their own cells apart, and only the sums need to know.
        for primitive in primitives {
            match primitive {
                Primitive::Sets { cells, .. } => link(&mut self.peers, cells),
                Primitive::Pair(cells, relation)
                    if relation
                        .iter()
                        .enumerate()
                        .all(|(digit, after)| after >> digit & 1 == 0) =>
                {
                    link(&mut self.peers, cells)
                }
                _ => {}
            }
        }
        for (cell, peers) in (0..=u8::MAX).zip(&mut self.peers) {
            *peers = *peers - CellSet::of(&[cell]);
        }
    }

    fn add(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Different(cells) if cells.len() > self.side => self.allowed.fill(0),
            // It is among the units or the peers.
            Primitive::Different(_) => {}
            Primitive::Sets { cells, sets } => self.add_cage(cells, sets.clone()),
            Primitive::Sum { terms, total } => self.add_sum(terms, *total),
            Primitive::Pair(cells, relation) => self.pairs.add(*cells, relation),
            Primitive::Automaton(automaton) => self.automata.push(automaton.clone()),
        }
    }

    fn add_cage(&mut self, cells: &[u8], sets: Cow<'static, [u16]>) {
        let digits = sets.iter().fold(0, |digits, set| digits | set);
        cells.iter().for_each(|&cell| self.allowed[usize::from(cell)] &= digits);
        if cells.len() > 1 && digits != 0 {
            self.cages.push(Cage::new(cells, sets, &self.units));
        }
    }

    pub fn add_sum(&mut self, terms: &[(u8, i32)], total: i32) {
        let (cells, weight) = (terms.iter().map(|it| it.0).collect_vec(), terms[0].1);
        if terms.iter().all(|it| it.1 == weight)
            && total % weight == 0
            && self.are_peers(CellSet::of(&cells))
        {
            self.add(&Primitive::cage(self.side, cells, total / weight));
        } else if let &[(first, a), (second, b)] = terms {
            let digits = || 1..self.side as i32 + 1;
            let after =
                |x: i32| digits().filter(|y| a * x + b * y == total).fold(0, |_, y| 1 << (y - 1));
            self.pairs.add([first, second], &std::array::from_fn(|index| after(index as i32 + 1)));
        } else if let Some(sum) = Sum::new(terms, total, self) {
            self.sums.push(sum);
        } else {
            self.allowed.fill(0);
        }
    }

    pub fn are_peers(&self, cells: CellSet) -> bool {
        cells.iter().all(|cell| (cells - self.peers[usize::from(cell)].with(cell)).is_empty())
    }

    /// This network, and sums that follow from it.
    pub fn with_derived_sums(&self, rules: &Rules) -> Self {
        let mut network = self.clone();
        for (terms, total) in super::derive::sums(self, rules) {
            network.add_sum(&terms, total);
        }
        for (terms, total) in super::derive::combined_sums(rules) {
            match Sum::new(&terms, total, self) {
                // So loose a bound would cost more than it cuts off.
                Some(sum) if sum.slack() > terms.len() as i32 => {}
                Some(sum) => network.sums.push(sum),
                None => network.allowed.fill(0),
            }
        }
        network.pairs.sort();
        network
    }

    /// Gives weight to the cells of short primitives with few sets, where a guess decides the most.
    pub fn favour_tight_cells(&self, weights: &mut Weights) {
        for cage in &self.cages {
            weights
                .add(cage.cells.iter().copied(), 300 / (cage.cells.len() + cage.sets.len()) as u32);
        }
        for sum in &self.sums {
            weights.add(sum.cells.iter().copied(), 50 / sum.cells.len() as u32);
        }
        weights.rank();
    }

    pub fn scratch_length(&self) -> usize {
        let of_automata = self.automata.iter().map(automaton::scratch_length);
        self.sums.iter().map(Sum::scratch_length).chain(of_automata).max().unwrap_or(0)
    }

    /// One sweep. Returns those of the `busy` lanes that have not failed.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        grid: &mut Grid<S>,
        scratch: &mut [Vector<S>],
        busy: LaneSet,
        weights: &mut Weights,
    ) -> LaneSet {
        let (side, none, mut lanes) =
            (self.side, grid[0].none(), Survivors { alive: busy, weights });
        for (cell, &allowed) in grid.iter_mut().zip(&self.allowed) {
            *cell &= allowed;
        }
        for arcs in self.pairs.by_source() {
            let cells = arcs.iter().map(|arc| arc.target).chain([arcs[0].source]);
            lanes.blame(self.pairs.narrow(arcs, grid, side), cells);
        }
        for cage in &self.cages {
            let failed = cage.narrow(grid, u16::MAX >> (16 - side), lanes.alive);
            lanes.blame(failed, cage.cells.iter().copied());
        }
        for sum in &self.sums {
            lanes.blame(sum.narrow(grid, side, scratch), sum.cells.iter().copied());
        }
        for automaton in &self.automata {
            lanes.blame(
                automaton::narrow(automaton, grid, scratch),
                automaton.cells.iter().copied(),
            );
        }
        for (cell, peers) in &self.other_peers {
            let solved = grid[usize::from(*cell)].if_single();
            peers.iter().for_each(|&peer| grid[usize::from(peer)] &= !solved);
        }
        for segments in &self.segments {
            segments.sweep(grid, &mut Flags { changed: none, failed: none });
        }
        // The units come last, since they are what notices a cell with no candidates.
        for (number, unit) in self.unit_cells.chunks_exact(side).enumerate() {
            let mut flags = Flags { changed: none, failed: none };
            match unit.first_chunk::<9>().filter(|_| side == 9) {
                Some(unit) => narrow_unit(grid, unit, &mut flags),
                None => narrow_unit(grid, unit, &mut flags),
            }
            lanes.blame_unit(flags.failed, number, unit);
        }
        lanes.alive
    }
}

/// The lanes that have not failed so far in a sweep.
struct Survivors<'a> {
    alive: LaneSet,
    weights: &'a mut Weights,
}

impl Survivors<'_> {
    /// Ends the lanes in which `failed` is not empty, and holds that against some cells.
    #[inline(always)]
    fn blame<S: Simd>(&mut self, failed: Vector<S>, cells: impl IntoIterator<Item = u8>) {
        let ended = self.alive & !failed.empty_lanes();
        if ended != 0 {
            self.alive ^= ended;
            self.weights.add(cells, ended.count_ones() * guess::OF_PRIMITIVE);
        }
    }

    /// The same for a unit. `failed` has the digits that are at fault, or all bits if a cell has none.
    #[inline(always)]
    fn blame_unit<S: Simd>(&mut self, failed: Vector<S>, number: usize, cells: &[u8]) {
        for lane in lanes_in(self.alive & !failed.empty_lanes()) {
            self.alive ^= 1 << lane;
            self.weights.add(cells.iter().copied(), guess::OF_UNIT);
            if failed[lane] != u16::MAX {
                self.weights.blame_digits(number, failed[lane]);
            }
        }
    }
}
