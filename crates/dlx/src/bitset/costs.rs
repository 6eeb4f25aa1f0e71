//! Whether to renumber at a node, and whether to sweep below it.
//!
//! Both depend on the size of the subtree, which is guessed from the latest ones at that depth.
//! Neither changes the shape of the tree, so a bad guess costs time and nothing else.

use super::claims::Claims;
use super::line::{LANES, Line};
use super::masks::{Masks, Shape};

/// Masks of this area are so small that the rest of a node's work outweighs them.
const SMALL: usize = 8;

/// The fixed cost of new masks. Costs are in the time that it takes to count one line.
const OVERHEAD: usize = 100;

/// The most nodes in a sweep, which cannot be paused or stopped.
const MAX_SWEEP: u64 = 1 << 14;

/// Masks of this area are cheap enough to count every item's options at every node.
pub(super) const CHEAP_AREA: usize = 16;

/// A sweep does not renumber, so with larger masks it is kept to about this many lines in all.
const SWEEP_WORK: u64 = 1 << 14;

#[derive(Clone, Debug, Default)]
pub(super) struct SubtreeSizes {
    /// A running mean of the nodes in a branch, for each depth.
    branch_sizes: Vec<f32>,
}

impl SubtreeSizes {
    /// The branch size that is assumed at a depth that has not been seen.
    const UNSEEN: f32 = 32.0;

    #[inline(always)]
    pub fn record(&mut self, depth: usize, branches: u32, nodes: u64) {
        if self.branch_sizes.len() <= depth {
            self.branch_sizes.resize(depth + 1, Self::UNSEEN);
        }
        // Taking at least one node keeps the mean away from the slow, subnormal floats.
        let (mean, nodes) = (&mut self.branch_sizes[depth], nodes.clamp(1, 1 << 24) as u32);
        *mean += (nodes as f32 / branches as f32 - *mean) / 8.0;
    }

    /// The nodes to expect below a fork.
    #[inline(always)]
    pub fn nodes(&self, depth: usize, branches: u32) -> u64 {
        let branch_size = self.branch_sizes.get(depth).copied().unwrap_or(Self::UNSEEN);
        u64::from((branch_size * branches as f32) as u32)
    }
}

/// The nodes, of at most `allowed`, to risk on a sweep, if one is likely to finish.
#[inline(always)]
pub(super) fn sweep_limit(nodes: u64, shape: Shape, allowed: u64) -> Option<u64> {
    let (limit, area) = (allowed.min(MAX_SWEEP), shape.area() as u64);
    let is_cheap = area <= CHEAP_AREA as u64 || nodes * area <= SWEEP_WORK;
    (shape.width == 1 && is_cheap && 8 * nodes < limit).then_some(limit)
}

/// Whether a sweep of so many `nodes` would repay gathering each option's conflicts first.
#[inline(always)]
pub(super) fn is_worth_gathering(nodes: u64, masks: &Masks) -> bool {
    nodes > 4 * masks.options.len() as u64
}

/// Whether renumbering into smaller masks would repay its cost over the `nodes` below a state.
#[inline(always)]
pub(super) fn is_worth_narrowing(
    nodes: u64,
    masks: &Masks,
    state: &[Line],
    claims: &Claims,
) -> bool {
    let area = masks.shape.area();
    if area <= SMALL || nodes * (area as u64) < 4 * OVERHEAD as u64 {
        return false;
    }
    let (shape, options) = masks.narrowed(state);
    let cost = OVERHEAD
        + 2 * options * (claims.per_option() + 1)
        + (claims.count() + 4 * claims.coloured.len()) * shape.width
        + shape.area() * LANES;
    2 * shape.area() <= area && nodes * (area - shape.area()) as u64 > cost as u64
}
