//! Knuth's Algorithm X as a walk over any [`Tree`], which can pause anywhere and go on later.

mod memo;
mod probe;
#[cfg(feature = "rayon")]
mod share;

use fearless_simd::{Level, Simd, dispatch};
use rand_chacha::ChaCha8Rng;

pub(crate) use self::memo::Memo;
pub(crate) use self::probe::Probe;
#[cfg(feature = "rayon")]
pub(crate) use self::share::Share;
use crate::tree::{Node, Tree};
use crate::{Budget, Interrupted, OptionId, Stats};

/// Why a walk handed control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// It stands at the solution that brought the tally to its limit.
    Limit,
    /// It needs more nodes than it was allowed.
    Paused,
    /// Nothing is left.
    Finished,
}

/// A count of solutions in progress.
pub(crate) struct Tally<'a> {
    pub found: u128,
    /// Above `found` whenever a walk is asked to run.
    pub limit: u128,
    /// The total of nodes that a sweep may not take the walk past.
    pub max_nodes: u64,
    pub memo: Option<&'a mut Memo>,
}

impl<'a> Tally<'a> {
    pub fn new(limit: u128, mut memo: Option<&'a mut Memo>) -> Self {
        if let Some(memo) = &mut memo {
            memo.abandon_open_nodes();
        }
        Self { found: 0, limit, max_nodes: u64::MAX, memo }
    }
}

/// A [`Walk`] over whichever engine was chosen. Each call does enough to outweigh its dispatch.
pub(crate) trait Walker: Send + Sync {
    fn select(&mut self, option: OptionId);
    fn release(&mut self, option: OptionId);
    /// Returns to the root and forgets the statistics.
    fn restart(&mut self);
    /// Walks on, and pauses once the nodes visited since the restart number `until` or more.
    fn run(&mut self, until: u64, tally: &mut Tally<'_>) -> Halt;
    /// Appends the options on the way from the root to the current node.
    fn extend_with_path(&self, options: &mut Vec<OptionId>);
    /// The share of the tree that lies before the current position, if all the branches of a fork
    /// are taken to be the same size.
    fn position(&self) -> f64;
    fn depth(&self) -> usize;
    fn stats(&self) -> Stats;
    /// Follows random branches from the root to a leaf.
    fn probe(&mut self, rng: &mut ChaCha8Rng, budget: Budget<'_>) -> Result<Probe, Interrupted>;
    fn duplicate(&self) -> Box<dyn Walker>;
    /// Divides what a paused walk has left to do, in order.
    #[cfg(feature = "rayon")]
    fn divide(&self) -> Vec<Share>;
    /// Goes to the start of a share, and will finish at its end.
    #[cfg(feature = "rayon")]
    fn start_share(&mut self, share: &Share);
}

#[derive(Clone)]
pub(crate) struct Walk<T: Tree> {
    tree: T,
    instructions: Level,
    frames: Vec<Frame<T::Fork>>,
    /// How many frames at the root are not this walk's to advance.
    floor: usize,
    /// Whether the current node is yet to be examined.
    arrived: bool,
    stats: Stats,
}

/// An open fork.
#[derive(Clone)]
struct Frame<F> {
    fork: F,
    branches: u32,
    /// How many branches have been turned to.
    taken: u32,
    /// The branches from this one on are not this walk's.
    end: u32,
    /// Whether the walk is somewhere below the latest branch.
    below: bool,
    /// Whether all of the fork's subtree is this walk's.
    is_whole: bool,
    option: Option<OptionId>,
}

impl<T: Tree> Walk<T> {
    pub fn new(tree: T) -> Self {
        let (instructions, stats) = (Level::new(), Stats::default());
        Self { tree, instructions, frames: Vec::new(), floor: 0, arrived: true, stats }
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, until: u64, tally: &mut Tally<'_>) -> Halt {
        let mut arrived = std::mem::take(&mut self.arrived);
        loop {
            if arrived {
                match self.tree.open(simd, self.frames.len()) {
                    Node::DeadEnd => {}
                    Node::Solution => {
                        tally.found += 1;
                        if tally.found == tally.limit {
                            return Halt::Limit;
                        }
                    }
                    Node::Fork(branches, fork) if branches > 1 && self.recall(tally) => {
                        self.tree.close(&fork, self.frames.len(), true);
                    }
                    Node::Fork(branches, fork) => {
                        self.stats.guesses += u64::from(branches > 1);
                        self.push(branches, fork);
                        if branches > 1 && tally.limit > 1 {
                            self.try_sweep(simd, tally);
                        }
                    }
                }
            }
            if !self.back_up(tally) {
                return Halt::Finished;
            }
            if self.stats.nodes >= until {
                return Halt::Paused;
            }
            self.stats.nodes += 1;
            self.enter(simd, 0);
            arrived = true;
        }
    }

    #[inline(always)]
    fn push(&mut self, branches: u32, fork: T::Fork) {
        let frame = Frame {
            fork,
            branches,
            taken: 0,
            end: branches,
            below: false,
            is_whole: true,
            option: None,
        };
        self.frames.push(frame);
    }

    /// Passes over `skipped` branches of the deepest fork, and goes down the next.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, skipped: u32) {
        let frame = self.frames.last_mut().expect("a fork is open");
        for _ in 0..=skipped {
            frame.option = self.tree.advance(simd, &mut frame.fork);
        }
        self.tree.descend(simd, &mut frame.fork);
        frame.taken += skipped + 1;
        frame.below = true;
    }

    /// Examines the current node from outside the main loop.
    fn open_once(&mut self) -> Node<T::Fork> {
        dispatch!(self.instructions, simd => self.tree.open(simd, self.frames.len()))
    }

    /// Goes down a branch from outside the main loop.
    fn enter_once(&mut self, skipped: u32) {
        dispatch!(self.instructions, simd => self.enter(simd, skipped));
    }

    /// Climbs to the deepest fork that has a branch left, and says whether there is one.
    #[inline(always)]
    fn back_up(&mut self, tally: &mut Tally<'_>) -> bool {
        while self.frames.len() > self.floor {
            let depth = self.frames.len() - 1;
            let frame = &mut self.frames[depth];
            if std::mem::take(&mut frame.below) {
                self.tree.ascend(&frame.fork);
            }
            if frame.taken < frame.end {
                return true;
            }
            self.tree.close(&frame.fork, depth, frame.is_whole);
            self.frames.truncate(depth);
            if let Some(memo) = &mut tally.memo {
                memo.leave(depth, self.stats.nodes, tally.found);
            }
        }
        false
    }

    /// Adds the current node's solutions to the tally if they are known, and says whether they are.
    #[inline(always)]
    fn recall(&self, tally: &mut Tally<'_>) -> bool {
        let (depth, nodes) = (self.frames.len(), self.stats.nodes);
        let Some(memo) = &mut tally.memo else { return false };
        if !memo.is_worth_asking(depth, nodes) {
            return false;
        }
        // A subtree that holds the limit is searched after all, so that the walk stops at the very
        // solution and the tally cannot overflow.
        let known = memo.enter(self.path(), depth, nodes, tally.found);
        let known = known.filter(|&count| count < tally.limit - tally.found);
        tally.found += known.unwrap_or(0);
        known.is_some()
    }

    /// Finishes the fork that has just been opened in one sweep, if the engine can.
    #[inline(always)]
    fn try_sweep<S: Simd>(&mut self, simd: S, tally: &mut Tally<'_>) {
        let (depth, nodes) = (self.frames.len() - 1, self.stats.nodes);
        if tally.memo.as_ref().is_some_and(|memo| memo.needs_every_fork(nodes)) {
            return;
        }
        // A subtree has no more solutions than nodes, so this one cannot hold the limit.
        let room = u64::try_from(tally.limit - tally.found - 1).unwrap_or(u64::MAX);
        let node_limit = room.min(tally.max_nodes.saturating_sub(nodes));
        let frame = &mut self.frames[depth];
        if let Some(below) = self.tree.sweep(simd, &frame.fork, depth, node_limit) {
            frame.taken = frame.end;
            self.stats.nodes += below.nodes;
            self.stats.guesses += below.guesses;
            tally.found += u128::from(below.solutions);
        }
    }

    fn path(&self) -> impl Iterator<Item = OptionId> {
        self.frames.iter().filter_map(|frame| frame.option)
    }

    /// Closes all but the first `depth` forks.
    fn unwind_to(&mut self, depth: usize) {
        for (at, frame) in self.frames.drain(depth..).enumerate().rev() {
            if frame.below {
                self.tree.ascend(&frame.fork);
            }
            self.tree.close(&frame.fork, depth + at, false);
        }
    }

    #[cfg(test)]
    pub fn tree(&self) -> &T {
        &self.tree
    }
}

impl<T: Tree> Walker for Walk<T> {
    fn select(&mut self, option: OptionId) {
        self.unwind_to(0);
        self.tree.select(option);
    }

    fn release(&mut self, option: OptionId) {
        self.unwind_to(0);
        self.tree.release(option);
    }

    fn restart(&mut self) {
        self.unwind_to(0);
        self.tree.take_updates();
        (self.floor, self.arrived, self.stats) = (0, true, Stats::default());
    }

    fn run(&mut self, until: u64, tally: &mut Tally<'_>) -> Halt {
        let halt = dispatch!(self.instructions, simd => self.run_with(simd, until, tally));
        self.stats.updates += self.tree.take_updates();
        halt
    }

    fn extend_with_path(&self, options: &mut Vec<OptionId>) {
        options.extend(self.path());
    }

    fn position(&self) -> f64 {
        let (mut before, mut share) = (0.0, 1.0);
        for frame in self.frames.iter().filter(|frame| frame.branches > 1) {
            share /= f64::from(frame.branches);
            before += share * f64::from(frame.taken - u32::from(frame.below));
            if share < f64::EPSILON {
                break;
            }
        }
        before
    }

    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn probe(&mut self, rng: &mut ChaCha8Rng, budget: Budget<'_>) -> Result<Probe, Interrupted> {
        self.dive(rng, budget)
    }

    fn duplicate(&self) -> Box<dyn Walker> {
        Box::new(self.clone())
    }

    #[cfg(feature = "rayon")]
    fn divide(&self) -> Vec<Share> {
        self.shares()
    }

    #[cfg(feature = "rayon")]
    fn start_share(&mut self, share: &Share) {
        self.seek(share);
    }
}
