//! Counting a small subtree in no particular order.
//!
//! A depth-first walk is one long chain: each node waits for its parent, and then the processor
//! mispredicts whether it is a dead end. A count does not care about order, so a sweep keeps a
//! stack of unfinished forks, and takes one branch of each of the top few at a time. Their work
//! overlaps, and what a node turns out to be only changes where the next one is written.

use fearless_simd::prelude::*;

use super::Bitset;
use super::choice::Rank;
use super::line::{Line, without};
use crate::tree::Subtotal;

/// The forks that are worked on together.
const BATCH: usize = 32;

/// The unfinished forks of a sweep, whose sets are all one line wide.
#[derive(Clone, Debug, Default)]
pub(super) struct ForkStack {
    /// Each fork's state, less the options it has tried.
    states: Vec<Line>,
    /// Each fork's item, and the branches it has left.
    forks: Vec<(u32, u32)>,
    /// The nodes that the latest batch led to.
    children: Vec<Line>,
}

impl ForkStack {
    #[inline(always)]
    fn reserve(&mut self, len: usize) {
        if self.states.len() < len {
            self.states.resize(2 * len, Line::default());
            self.forks.resize(2 * len, (0, 0));
            self.children.resize(BATCH, Line::default());
        }
    }
}

impl<const BOUNDED: bool> Bitset<BOUNDED> {
    /// Visits the same nodes below a fork at the current node as a walk would, unless they are
    /// more than `limit`.
    #[inline(always)]
    pub(super) fn sweep_below<S: Simd>(
        &self,
        simd: S,
        stack: &mut ForkStack,
        fork: (u32, u32),
        limit: u64,
    ) -> Option<Subtotal> {
        stack.reserve(1);
        (stack.states[0], stack.forks[0]) = (self.states[self.top], fork);
        let (rivals, items) = (self.masks.rivals.as_slice(), self.masks.items.as_slice());
        let (mut height, mut total) = (1, Subtotal::default());
        let (mut bits, mut ranks) = ([0; BATCH], [Rank::default(); BATCH]);
        while height > 0 {
            let batch = BATCH.min(height);
            total.nodes += batch as u64;
            if total.nodes > limit {
                return None;
            }
            stack.reserve(height + batch);
            let (states, forks) =
                (&mut stack.states[..height + batch], &mut stack.forks[..height + batch]);
            let children = &mut stack.children[..batch];
            height -= batch;
            // Each step is a loop of its own, short enough for several iterations to overlap.
            for ((bit, state), &(item, _)) in
                bits.iter_mut().zip(&states[height..][..batch]).zip(&forks[height..])
            {
                *bit = state.first_shared_bit(simd, &rivals[item as usize]);
            }
            for (at, (child, &bit)) in (height..).zip(children.iter_mut().zip(&bits)) {
                let (state, (item, branches)) = (states[at].load(simd), forks[at]);
                child.store(state & !self.masks.conflicts_of(simd, bit, &self.claims));
                states[height].store(without(state, bit));
                forks[height] = (item, branches - 1);
                height += usize::from(branches > 1);
            }
            for (rank, child) in ranks.iter_mut().zip(&*children) {
                *rank = self.least_rank(simd, std::slice::from_ref(child));
            }
            for (rank, child) in ranks.iter().zip(&*children) {
                let branches = if rank.is_solution() { 0 } else { rank.branches() };
                states[height] = *child;
                forks[height] = (items[rank.lane().min(items.len() - 1)], branches);
                height += usize::from(branches > 0);
                total.guesses += u64::from(branches > 1);
                total.solutions += u64::from(rank.is_solution());
            }
        }
        Some(total)
    }
}
