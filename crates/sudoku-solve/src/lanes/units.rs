//! Inference for any rules up to 16x16: naked and hidden singles in each unit, and on the larger
//! boards locked candidates too.

use fearless_simd::prelude::*;
use sudoku_model::Unit;

use super::logic::{Flags, Guess, Logic, Outcome};
use super::segments::Segments;
use super::sets::{LaneSet, Sets};
use super::triads::Band;

pub(super) struct Units {
    side: usize,
    /// The cells of every unit, one unit after another.
    cells: Vec<u8>,
    pub segments: Vec<Segments>,
    /// Whether to spend time on segments and pair scores, for a smaller search.
    pub is_thorough: bool,
}

impl Units {
    pub fn new(side: usize, units: &[Unit]) -> Self {
        let cells = units.iter().flat_map(Unit::cells);
        Self {
            side,
            cells: cells.map(|cell| cell.index(side) as u8).collect(),
            segments: Vec::new(),
            is_thorough: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline(always)]
    pub fn sweep<S: Simd, V: Sets<S>>(&self, cells: &mut [V], flags: &mut Flags<V>) {
        for unit in self.cells.chunks_exact(self.side) {
            narrow_unit(cells, unit, flags);
        }
    }

    /// A *pair* is a cell with two candidates. A cell scores one for each of its candidates that two pairs in
    /// one of its units share, and a guess at a cell with a high score forces the most.
    #[inline(always)]
    fn pair_scores<S: Simd, V: Sets<S>>(&self, cells: &[V]) -> [V; 256] {
        let none = cells[0].none();
        let (mut pairs, mut scores) = ([none; 256], [none; 256]);
        for (pair, &cell) in pairs.iter_mut().zip(cells) {
            *pair = cell.where_empty(cell.without_lowest().without_lowest());
        }
        for unit in self.cells.chunks_exact(self.side) {
            let (mut present, mut repeated) = (none, none);
            for &cell in unit {
                repeated |= present & pairs[usize::from(cell)];
                present |= pairs[usize::from(cell)];
            }
            for &cell in unit {
                scores[usize::from(cell)] += (cells[usize::from(cell)] & repeated).count_ones();
            }
        }
        scores
    }
}

impl Logic for Units {
    #[inline(always)]
    fn side(&self) -> usize {
        self.side
    }

    #[inline(always)]
    fn narrow<S: Simd, V: Sets<S>>(
        &self,
        simd: S,
        cells: &mut [V],
        _: &mut [Band<V>; 6],
        busy: LaneSet,
    ) -> Outcome<V> {
        let none = V::splat(simd, 0);
        let mut flags = Flags { changed: none, failed: none };
        self.sweep(cells, &mut flags);
        if self.is_thorough {
            for segments in &self.segments {
                segments.sweep(cells, &mut flags);
            }
        }
        let mut outcome = flags.outcome(busy);
        if outcome.stalled != 0 {
            let cells = &cells[..self.side * self.side];
            (outcome.places, outcome.symbols) = if self.is_thorough {
                // Pairs only break ties. A solved cell shares with none, so it still costs the most.
                let scores = self.pair_scores(cells);
                choose(
                    cells,
                    #[inline(always)]
                    |cell, size| (size << 8) | (!scores[cell] & 0xFF),
                )
            } else {
                choose(
                    cells,
                    #[inline(always)]
                    |_, size| size,
                )
            };
        }
        outcome
    }

    /// First the cell holds the symbol; then it does not.
    #[inline(always)]
    fn split(
        &self,
        guess: Guess,
        mut keep: impl FnMut(usize, u16),
        mut postpone: impl FnMut(usize, u16),
    ) {
        keep(guess.place, guess.symbol);
        postpone(guess.place, !guess.symbol);
    }
}

#[inline(always)]
pub(super) fn narrow_unit<S: Simd, V: Sets<S>>(cells: &mut [V], unit: &[u8], flags: &mut Flags<V>) {
    let none = flags.failed.none();
    let (mut present, mut repeated, mut solved) = (none, none, none);
    for &cell in unit {
        let candidates = cells[usize::from(cell)];
        let single = candidates.if_single();
        flags.failed |= solved & single;
        solved |= single;
        repeated |= present & candidates;
        present |= candidates;
    }
    let mut least = !none;
    for &cell in unit {
        let cell = &mut cells[usize::from(cell)];
        let open = cell.if_single() | (*cell & !solved);
        let narrowed = (open & !repeated).or_if_empty(open);
        flags.changed |= *cell ^ narrowed;
        least = least.min(narrowed);
        *cell = narrowed;
    }
    let missing = present ^ (u16::MAX >> (16 - unit.len()));
    flags.failed |= missing | (!none).where_empty(least);
}

/// Where to guess in each lane: the lowest candidate of the first cell with the least `cost`, which
/// receives the cell's index, and its number of candidates less two.
#[inline(always)]
fn choose<S: Simd, V: Sets<S>>(cells: &[V], cost: impl Fn(usize, V) -> V) -> (V, V) {
    let none = cells[0].none();
    let (mut least, mut place, mut candidates) = (!none, none, none);
    for (index, &cell) in cells.iter().enumerate() {
        // A solved cell's number wraps round to the greatest, which is never better.
        let cost = cost(index, cell.count_ones() - 2);
        let is_better = cost.simd_lt(least);
        least = least.min(cost);
        place = is_better.select(none + index as u16, place);
        candidates = is_better.select(cell, candidates);
    }
    (place, candidates.lowest())
}
