//! Where to guess: the cell with the most weight for each candidate. A cell gains weight whenever a primitive
//! that it is in fails, as in Boussemart and others' dom/wdeg.

use fearless_simd::prelude::*;

use super::digits::{Vector, look_up};
use crate::lanes::sets::Sets;

/// Weights are halved after this many failures, so that recent ones count for more.
const HALF_LIFE: u32 = 4096;

/// By the number of candidates less one, about 508 divided by that number. A solved cell gets nothing.
const SHARES: [u8; 16] = [0, 254, 170, 127, 102, 85, 73, 64, 57, 51, 46, 42, 39, 36, 34, 32];

pub(super) struct Weights {
    of_cells: Vec<u32>,
    failures: u32,
}

/// For each lane.
pub(super) struct Choice<S: Simd> {
    cell: Vector<S>,
    score: Vector<S>,
    /// The number of candidates on the whole board.
    pub candidates: Vector<S>,
}

impl Weights {
    pub fn new(cells: usize) -> Self {
        Self { of_cells: vec![16; cells], failures: 0 }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = u8>, weight: u32) {
        cells.into_iter().for_each(|cell| self.of_cells[usize::from(cell)] += weight);
    }

    pub fn count_failures(&mut self, lanes: u32) {
        self.failures += lanes;
        if self.failures >= HALF_LIFE {
            self.failures = 0;
            self.of_cells.iter_mut().for_each(|weight| *weight = *weight / 2 + 1);
        }
    }

    #[inline(always)]
    pub fn choose<S: Simd>(&self, grid: &[Vector<S>]) -> Choice<S> {
        let none = grid[0].none();
        // A weight and a share each get eight bits of a score.
        let shift = self.of_cells.iter().fold(1, |any, weight| any | weight).leading_zeros();
        let mut best = Choice { cell: none, score: none, candidates: none };
        for (cell, (set, weight)) in (0..).zip(grid.iter().zip(&self.of_cells)) {
            let count = set.count_ones();
            let score =
                look_up(&SHARES, count.saturating_sub(1)) * ((weight << shift >> 24) as u16 + 1);
            best.cell = score.simd_gt(best.score).select(none + cell, best.cell);
            best.score = best.score.max(score);
            best.candidates += count;
        }
        best
    }
}

impl<S: Simd> Choice<S> {
    /// `None` if every cell is solved.
    #[inline(always)]
    pub fn cell(&self, lane: usize) -> Option<usize> {
        (self.score[lane] != 0).then_some(self.cell[lane].into())
    }
}
