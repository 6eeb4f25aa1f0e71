//! One random path from the root to a leaf.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Walk;
use crate::tree::{Node, Tree};
use crate::{Budget, Interrupted};

/// What the whole tree would hold if every node were like the one that the path met at its depth.
pub(crate) struct Probe {
    pub nodes: f64,
    pub solutions: f64,
}

impl<T: Tree> Walk<T> {
    pub(super) fn dive(
        &mut self,
        rng: &mut ChaCha8Rng,
        budget: Budget<'_>,
    ) -> Result<Probe, Interrupted> {
        self.unwind_to(0);
        self.pending.clear();
        (self.floor, self.arrived) = (0, true);
        let (mut nodes, mut breadth) = (0.0, 1.0);
        loop {
            match self.open_once() {
                Node::Solution => return Ok(Probe { nodes, solutions: breadth }),
                Node::DeadEnd => return Ok(Probe { nodes, solutions: 0.0 }),
                Node::Fork(branches, fork) => {
                    self.push(branches, fork);
                    budget.allow_node(self.stats.nodes)?;
                    self.stats.nodes += 1;
                    self.work += self.tree.node_work();
                    self.enter_once(rng.random_range(0..branches));
                    self.stats.updates += self.tree.take_updates();
                    breadth *= f64::from(branches);
                    nodes += breadth;
                }
            }
        }
    }
}
