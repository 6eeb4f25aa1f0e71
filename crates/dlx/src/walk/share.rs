//! Handing parts of a walk to other walks over copies of the same tree.

use super::Walk;
use crate::tree::{Node, Tree};

/// The unfinished forks nearest the root hold most of the work, so this many are shared out apart.
/// All deeper ones make one share, which keeps the cost of dividing linear in the depth.
const FORKS_APART: usize = 4;

/// The most shares that one fork's branches are cut into.
const SHARES_PER_FORK: usize = 4;

/// A stretch of the depth-first order. Shares that do not overlap sort by their starts.
#[derive(Clone, Debug)]
pub(crate) struct Share {
    /// The branch to take at each depth to reach the first node.
    pub start: Vec<u32>,
    /// The stretch ends before branch `end` of the fork at depth `floor` on the way there.
    floor: usize,
    end: u32,
    /// The fraction of the tree that it is, if all the branches of a fork are the same size.
    pub size: f64,
}

impl<T: Tree> Walk<T> {
    pub(super) fn shares(&self) -> Vec<Share> {
        let start = |depth: usize, branch: u32| {
            self.frames[..depth].iter().map(|frame| frame.taken - 1).chain([branch]).collect()
        };
        let mut branch_size = 1.0;
        let mut unfinished = (self.frames.iter().enumerate())
            .map(|(depth, frame)| {
                branch_size /= f64::from(frame.branches);
                (depth, frame.taken..frame.end, branch_size)
            })
            .filter(|(depth, left, _)| *depth >= self.floor && !left.is_empty());
        let mut shares = Vec::new();
        for (floor, left, branch_size) in unfinished.by_ref().take(FORKS_APART) {
            let step = left.len().div_ceil(SHARES_PER_FORK);
            for first in left.clone().step_by(step) {
                let end = left.end.min(first + step as u32);
                let size = branch_size * f64::from(end - first);
                shares.push(Share { start: start(floor, first), floor, end, size });
            }
        }
        let deeper: Vec<_> = unfinished.collect();
        if let (Some((floor, highest, _)), Some((depth, left, _))) = (deeper.first(), deeper.last())
        {
            let size = deeper.iter().map(|(_, left, size)| size * left.len() as f64).sum();
            let start = start(*depth, left.start);
            shares.push(Share { start, floor: *floor, end: highest.end, size });
        }
        shares
    }

    pub(super) fn seek(&mut self, share: &Share) {
        // The forks near the root cost the most to open, and are the likeliest to be on the way.
        let on_the_way = (self.frames.iter().zip(&share.start))
            .take_while(|&(frame, &branch)| frame.below && frame.taken == branch + 1)
            .count();
        self.unwind_to(on_the_way);
        for &branch in &share.start[on_the_way..] {
            let Node::Fork(branches, fork) = self.open_once() else {
                unreachable!("every copy of a tree has the same forks");
            };
            self.push(branches, fork);
            self.enter_once(branch);
        }
        for frame in &mut self.frames {
            (frame.end, frame.is_whole) = (frame.branches, false);
        }
        self.frames[share.floor].end = share.end;
        (self.floor, self.arrived) = (share.floor, true);
        // Only the last step reaches a node that no walk has counted.
        self.stats.nodes += 1;
        self.tree.take_updates();
    }
}
