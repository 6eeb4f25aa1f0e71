//! Relations between two cells, narrowed by looking up which digits a cell's candidates allow.

use fearless_simd::prelude::*;
use sudoku_model::Relation;

use super::digits::{Grid, Vector, is_empty, look_up};
use crate::lanes::MAX_SIDE;
use crate::lanes::sets::Sets;

/// A set is looked up three digits at a time. The eight results' low bytes and high bytes fill one table.
const PARTS: usize = MAX_SIDE.div_ceil(3);

type Tables = [[u8; 16]; PARTS];

/// Every relation, in both directions.
#[derive(Clone, Default)]
pub(super) struct Pairs {
    /// Each different relation, with its tables and those of its converse.
    relations: Vec<(Relation, [Tables; 2])>,
    /// Ordered by their sources, once all are added.
    arcs: Vec<Arc>,
}

/// One direction of a relation: what the source's candidates allow the target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arc {
    pub source: u8,
    pub target: u8,
    relation: u32,
    is_converse: bool,
}

impl Pairs {
    pub fn add(&mut self, [first, second]: [u8; 2], relation: &Relation) {
        /// A puzzle has few different relations, and one that has many is not searched through.
        const REMEMBERED: usize = 8;
        let mut recent = self.relations.iter().enumerate().rev().take(REMEMBERED);
        let known = recent.find(|(_, known)| known.0 == *relation).map(|(index, _)| index);
        let index = known.unwrap_or_else(|| {
            let before =
                |digit| (0..MAX_SIDE).fold(0, |set, it| set | (relation[it] >> digit & 1) << it);
            self.relations
                .push((*relation, [tables(relation), tables(&std::array::from_fn(before))]));
            self.relations.len() - 1
        });
        let arc = |source, target, is_converse| Arc {
            source,
            target,
            relation: index as u32,
            is_converse,
        };
        self.arcs.extend([arc(first, second, false), arc(second, first, true)]);
    }

    pub fn sort(&mut self) {
        self.arcs.sort_by_key(|arc| arc.source);
    }

    /// The arcs of each source.
    #[inline(always)]
    pub fn by_source(&self) -> impl Iterator<Item = &[Arc]> {
        self.arcs.chunk_by(|a, b| a.source == b.source)
    }

    /// Narrows the targets of one source's arcs. Returns a vector that is not empty in the lanes that fail.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, arcs: &[Arc], grid: &mut Grid<S>, side: usize) -> Vector<S> {
        if side <= 9 {
            self.narrow_by::<S, 3>(arcs, grid)
        } else {
            self.narrow_by::<S, PARTS>(arcs, grid)
        }
    }

    #[inline(always)]
    fn narrow_by<S: Simd, const USED: usize>(&self, arcs: &[Arc], grid: &mut Grid<S>) -> Vector<S> {
        let source = grid[usize::from(arcs[0].source)];
        let (mut indices, mut failed) = ([source; USED], source.none());
        for (part, index) in (0..).zip(&mut indices) {
            *index = ((source >> (3 * part as u32)) & 7) * 0x0101 + 0x0800;
        }
        for arc in arcs {
            let tables = &self.relations[arc.relation as usize].1[usize::from(arc.is_converse)];
            let mut allowed = source.none();
            for part in 0..USED {
                allowed |= look_up(&tables[part], indices[part]);
            }
            grid[usize::from(arc.target)] &= allowed;
            failed |= is_empty(grid[usize::from(arc.target)]);
        }
        failed
    }
}

fn tables(relation: &Relation) -> Tables {
    let mut tables = [[0; 16]; PARTS];
    for (table, rows) in tables.iter_mut().zip(relation.chunks(3)) {
        for digits in 0..8 {
            let held = rows.iter().enumerate().filter(|(digit, _)| digits >> digit & 1 == 1);
            [table[digits], table[digits + 8]] = held.fold(0, |set, it| set | it.1).to_le_bytes();
        }
    }
    tables
}
