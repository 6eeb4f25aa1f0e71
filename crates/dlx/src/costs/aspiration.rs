//! Hoping for a cheap solution before one is known.
//!
//! Branch and bound is good at finding solutions only when the cutoff is near the bound: then few
//! options are left, and a bad choice soon shows. So it first makes short passes with cutoffs of its
//! own, each twice as far above the bound as the last. Once the true cutoff is as low, the pass in hand
//! has ruled out nothing that is wanted, and goes on as the whole search.

use super::{Best, RootBound};
use crate::budget::Work;

pub(crate) struct Aspiration {
    bound: u128,
    margin: u128,
    /// No solution costs this much, so a cutoff beyond it is as good as none.
    beyond_all: u128,
    pass_work: Work,
    pass_end: Work,
    /// The most open branches that this pass has had.
    deepest: usize,
}

impl Aspiration {
    pub fn new(root: &RootBound) -> Self {
        Self {
            bound: root.least_cost(),
            margin: root.first_margin,
            beyond_all: root.total_cost + 1,
            pass_work: root.work,
            pass_end: root.work,
            deepest: 0,
        }
    }

    /// The cutoff of the pass in hand; `None` if that is the whole search.
    pub fn cutoff(&self, best: &Best) -> Option<u128> {
        Some(self.bound + self.margin)
            .filter(|&hope| hope < best.cutoff().unwrap_or(self.beyond_all))
    }

    /// Moves on to the next pass if this one has no `open` branches, or has had its work since it last
    /// got deeper. Says whether it did.
    pub fn gives_up(&mut self, best: &Best, open: usize, work: Work) -> bool {
        if open > self.deepest {
            (self.deepest, self.pass_end) = (open, work + self.pass_work);
        }
        let gives_up = self.cutoff(best).is_some() && (open == 0 || work >= self.pass_end);
        if gives_up {
            (self.margin, self.deepest) = (2 * self.margin, 0);
        }
        gives_up
    }
}
