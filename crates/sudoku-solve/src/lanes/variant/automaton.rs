//! Automata, narrowed to the digits that lie on a path from the start to acceptance.

use fearless_simd::prelude::*;
use sudoku_model::Automaton;

use super::digits::{Grid, Vector, is_empty};
use crate::lanes::sets::Sets;

pub(super) fn scratch_length(automaton: &Automaton) -> usize {
    2 * automaton.states
}

/// Returns a vector that is not empty in the lanes that fail.
#[inline(always)]
pub(super) fn narrow<S: Simd>(
    automaton: &Automaton,
    grid: &mut Grid<S>,
    scratch: &mut [Vector<S>],
) -> Vector<S> {
    let (none, last) = (grid[0].none(), automaton.states - 1);
    let scratch = &mut scratch[..scratch_length(automaton)];
    scratch.fill(none);
    // By state, all ones in the lanes where it is reached from the start, and where it also leads to the end.
    let (reached, useful) = scratch.split_at_mut(automaton.states);
    reached[0] = !none;
    for (&cell, layer) in automaton.cells.iter().zip(&automaton.layers) {
        let candidates = grid[usize::from(cell)];
        for it in layer {
            reached[it.to as usize] |=
                reached[it.from as usize] & !is_empty(candidates & it.digits);
        }
    }
    useful[last] = reached[last];
    for (&cell, layer) in automaton.cells.iter().zip(&automaton.layers).rev() {
        let (candidates, mut kept) = (grid[usize::from(cell)], none);
        for it in layer {
            let digits =
                candidates & it.digits & reached[it.from as usize] & useful[it.to as usize];
            useful[it.from as usize] |= !is_empty(digits);
            kept |= digits;
        }
        grid[usize::from(cell)] = kept;
    }
    !reached[last]
}
