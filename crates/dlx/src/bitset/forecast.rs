//! Whether renumbering at a node will repay its cost.
//!
//! That depends on the size of the subtree, which is guessed from the latest ones at that depth.
//! Renumbering keeps the order of options and items, so a bad guess costs time and nothing else.

use super::claims::Claims;
use super::line::{LANES, Line};
use super::sheet::Sheet;

/// A sheet of this area is so small that the rest of a node's work hides it.
const SMALL: usize = 8;

/// The fixed cost of a new sheet. Costs are in the time that it takes to count one line.
const OVERHEAD: usize = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Forecast {
    /// A running mean of the nodes below a fork, for each depth.
    subtrees: Vec<u32>,
}

impl Forecast {
    /// What is expected of a depth that has not been seen.
    const UNSEEN: u32 = 64;

    #[inline(always)]
    pub fn record(&mut self, depth: usize, nodes: u64) {
        if self.subtrees.len() <= depth {
            self.subtrees.resize(depth + 1, Self::UNSEEN);
        }
        let mean = &mut self.subtrees[depth];
        *mean = (*mean * 3 + nodes.min(1 << 20) as u32) / 4;
    }

    #[inline(always)]
    pub fn favours_narrowing(
        &self,
        depth: usize,
        sheet: &Sheet,
        state: &[Line],
        claims: &Claims,
    ) -> bool {
        let nodes = u64::from(self.subtrees.get(depth).copied().unwrap_or(Self::UNSEEN));
        let area = sheet.shape.area();
        if area <= SMALL || nodes * (area as u64) < 4 * OVERHEAD as u64 {
            return false;
        }
        let (shape, options) = sheet.narrowed(state);
        let cost = OVERHEAD
            + 2 * options * (claims.per_option() + 1)
            + (claims.count() + 4 * claims.coloured.len()) * shape.width
            + shape.area() * LANES;
        2 * shape.area() <= area && nodes * (area - shape.area()) as u64 > cost as u64
    }
}
