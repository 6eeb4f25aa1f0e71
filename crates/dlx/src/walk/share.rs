//! Handing parts of a walk to other walks over copies of the same tree.

use fearless_simd::dispatch;

use super::Walk;
use crate::OptionId;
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
    pub floor: usize,
    pub end: u32,
    /// The fraction of the tree that it is, if all the branches of a fork are the same size.
    pub size: f64,
}

impl Share {
    pub const WHOLE_TREE: Self = Self { start: Vec::new(), floor: 0, end: 0, size: 1.0 };
}

/// A subtree in terms that need no tree: the solutions with some options and without others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cube {
    pub chosen: Vec<OptionId>,
    /// With no multiplicities, each of these clashes with a chosen option anyway.
    pub excluded: Vec<OptionId>,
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
        shares.sort_by(|a, b| a.start.cmp(&b.start));
        shares.extend(self.pending.iter().rev().cloned());
        shares
    }

    pub(super) fn start_next_share(&mut self) {
        let share = self.pending.pop().expect("a share is pending");
        self.go_to(&share.start).expect("every copy of a tree has the same forks");
        for frame in &mut self.frames {
            (frame.end, frame.is_whole) = (frame.branches, false);
        }
        if let Some(frame) = self.frames.get_mut(share.floor) {
            frame.end = share.end;
            // Only the last step reaches a node that no walk has counted.
            self.stats.nodes += 1;
        }
        (self.floor, self.arrived) = (share.floor, true);
        self.tree.take_updates();
    }

    /// Takes these branches from the root, if the tree has them.
    fn go_to(&mut self, path: &[u32]) -> Option<()> {
        // The forks near the root cost the most to open, and are the likeliest to be on the way.
        let on_the_way = (self.frames.iter().zip(path))
            .take_while(|&(frame, &branch)| frame.below && frame.taken - 1 == branch)
            .count();
        self.unwind_to(on_the_way);
        for &branch in &path[on_the_way..] {
            self.open_with_branch(branch)?;
            self.enter_once(branch);
        }
        Some(())
    }

    /// Opens the current node, and says whether it is a fork that has this branch.
    fn open_with_branch(&mut self, branch: u32) -> Option<()> {
        let Node::Fork(branches, fork) = self.open_once() else { return None };
        self.push(branches, fork);
        (branch < branches).then_some(())
    }

    pub(super) fn cube_of(&mut self, share: &Share) -> Option<Cube> {
        self.unwind_to(0);
        let mut excluded = Vec::new();
        for &branch in &share.start {
            self.open_with_branch(branch)?;
            let frame = self.frames.last_mut()?;
            for _ in 0..branch {
                let fork = &mut frame.fork;
                excluded
                    .extend(dispatch!(self.instructions, simd => self.tree.advance(simd, fork)));
                frame.taken += 1;
            }
            self.enter_once(0);
        }
        Some(Cube { chosen: self.path().collect(), excluded })
    }

    pub(super) fn size_of(&mut self, share: &Share) -> Option<f64> {
        self.go_to(&share.start)?;
        let Some(frame) = self.frames.get(share.floor) else {
            return (share.start.is_empty() && share.floor == 0).then_some(1.0);
        };
        let branches = (frame.taken..=frame.branches).contains(&share.end);
        let branch_size: f64 =
            self.frames[..=share.floor].iter().map(|it| f64::from(it.branches).recip()).product();
        branches.then(|| branch_size * f64::from(share.end - frame.taken + 1))
    }
}
