//! What the kernel needs to know of the rules.

use fearless_simd::Simd;

use super::sets::{LaneSet, Sets};
use super::triads::Band;

/// Inference and guessing under some rules. What happens in one lane must not depend on another.
pub(super) trait Logic {
    fn side(&self) -> usize;

    /// Does one round of inference in every lane, and reports on the `busy` ones. The `bands` are room
    /// to work in, which would otherwise have to be cleared in each round.
    fn narrow<S: Simd, V: Sets<S>>(
        &self,
        simd: S,
        cells: &mut [V],
        bands: &mut [Band<V>; 6],
        busy: LaneSet,
    ) -> Outcome<V>;

    /// Splits a position in two at a guess, by calling `keep(cell, mask)` for the branch to try
    /// first and `postpone(cell, mask)` for the other. Each keeps only the candidates in `mask`.
    fn split(&self, guess: Guess, keep: impl FnMut(usize, u16), postpone: impl FnMut(usize, u16));
}

/// Whether a symbol is at some place. What a place is depends on the [`Logic`].
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub place: usize,
    pub symbol: u16,
}

pub(super) struct Outcome<V> {
    /// Lanes that have no solution.
    pub failed: LaneSet,
    /// Lanes that have not failed, and in which inference makes no more progress.
    pub stalled: LaneSet,
    /// For each stalled lane, the guess to make; no symbol if the lane is solved.
    pub places: V,
    pub symbols: V,
}

impl<V> Outcome<V> {
    /// The guess for a stalled lane; `None` if it is solved.
    #[inline(always)]
    pub fn guess<S: Simd>(&self, lane: usize) -> Option<Guess>
    where
        V: Sets<S>,
    {
        let (place, symbol) = (self.places[lane].into(), self.symbols[lane]);
        (symbol != 0).then_some(Guess { place, symbol })
    }
}

/// What a sweep over the cells found. A flag holds for a lane if any of the lane's bits is set.
#[derive(Clone, Copy)]
pub(super) struct Flags<V> {
    pub changed: V,
    pub failed: V,
}

impl<V> Flags<V> {
    /// The outcome for the `busy` lanes, with no guesses yet.
    #[inline(always)]
    pub fn outcome<S: Simd>(self, busy: LaneSet) -> Outcome<V>
    where
        V: Sets<S>,
    {
        let alive = busy & self.failed.empty_lanes();
        let none = self.failed.none();
        Outcome {
            failed: busy & !alive,
            stalled: alive & self.changed.empty_lanes(),
            places: none,
            symbols: none,
        }
    }
}
