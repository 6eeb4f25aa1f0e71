//! Knuth's Algorithm X as a walk over any [`Tree`], which can pause anywhere and go on later.

mod ceiling;
mod cut;
mod memo;
mod probe;
mod share;
mod tally;
mod worker;

use fearless_simd::{Level, Simd, dispatch};
use rand_chacha::ChaCha8Rng;

pub(crate) use self::ceiling::Ceiling;
pub(crate) use self::memo::Memo;
pub(crate) use self::probe::Probe;
pub(crate) use self::share::{Cube, Share};
pub(crate) use self::tally::Tally;
pub(crate) use self::worker::{Worker, WorkerPool};
use crate::budget::Work;
use crate::tree::{Node, Tree};
use crate::{Budget, Interrupted, OptionId, Part, Stats};

/// The work of unlinking a node and putting it back.
const UPDATE_WORK: Work = 6;

/// The work of asking the memo, apart from making the key.
const LOOKUP_WORK: Work = 256;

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

/// A [`Walk`] over whichever engine was chosen. Each call does enough to outweigh its dispatch.
pub(crate) trait Walker: Send + Sync {
    fn select(&mut self, option: OptionId);
    fn release(&mut self, option: OptionId);
    /// Returns to the root and forgets the statistics.
    fn restart(&mut self);
    /// Walks on, and pauses once the nodes visited since the restart number `until` or more.
    fn run(&mut self, until: u64, tally: &mut Tally) -> Halt;
    /// Appends the options on the way from the root to the current node.
    fn extend_with_path(&self, options: &mut Vec<OptionId>);
    /// The share of the tree that lies before the current position, if all the branches of a fork
    /// are taken to be the same size.
    fn position(&self) -> f64;
    fn depth(&self) -> usize;
    fn stats(&self) -> Stats;
    /// The work since the restart.
    fn work(&self) -> Work;
    /// Follows random branches from the root to a leaf. The walk can go on from there.
    fn probe(&mut self, rng: &mut ChaCha8Rng, budget: Budget<'_>) -> Result<Probe, Interrupted>;
    fn duplicate(&self) -> Box<dyn Walker>;
    /// Divides what a walk that has run or been assigned has left to do, in order.
    fn divide(&self) -> Vec<Share>;
    /// Makes these shares, which are in order, all that the walk has left to do.
    fn assign(&mut self, shares: Vec<Share>);
    /// The choices that lead to a share's first node. The walk must be assigned afresh after this.
    fn cube(&mut self, share: &Share) -> Cube;
    /// About the size of a share; `None` if this tree has no such share. The walk must be assigned
    /// afresh after this.
    fn measure(&mut self, share: &Share) -> Option<f64>;
    /// Cuts the whole tree into `wanted` subtrees or more, if it has so many, and returns those that
    /// are dealt to `part`. The walk must be assigned afresh after this.
    fn cut(
        &mut self,
        wanted: u64,
        part: Part,
        budget: Budget<'_>,
    ) -> Result<Vec<Share>, Interrupted>;
}

impl dyn Walker {
    /// Walks on within the budget, and pauses once it has visited `pause_at` nodes or so in all.
    pub fn run_within(
        &mut self,
        budget: Budget<'_>,
        pause_at: u64,
        tally: &mut Tally,
    ) -> Result<Halt, Interrupted> {
        tally.max_nodes = budget.nodes();
        loop {
            match self.run(tally.allowed.min(pause_at).min(budget.nodes()), tally) {
                Halt::Paused if self.stats().nodes < pause_at => {}
                halt => return Ok(halt),
            }
            tally.allowed = budget.allow_run(self.stats().nodes)?;
        }
    }

    /// The mean work of the nodes so far.
    pub fn node_work(&self) -> Work {
        (self.work() / self.stats().nodes.max(1)).max(1)
    }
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
    /// The shares that follow the current one, with the next last.
    pending: Vec<Share>,
    stats: Stats,
    /// The work since the restart, apart from the updates.
    work: Work,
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
        let (frames, pending) = (Vec::new(), Vec::new());
        Self { tree, instructions, frames, floor: 0, arrived: true, pending, stats, work: 0 }
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, until: u64, tally: &mut Tally) -> Halt {
        let mut arrived = std::mem::take(&mut self.arrived);
        loop {
            if arrived && !tally.ceiling.as_ref().is_some_and(|it| it.rules_out(self.path())) {
                match self.tree.open(simd, self.frames.len()) {
                    Node::DeadEnd => {}
                    Node::Solution => {
                        tally.visited += 1;
                        if tally.room() == 0 {
                            return Halt::Limit;
                        }
                    }
                    Node::Fork(branches, fork) if branches > 1 && self.recall(tally) => {
                        self.tree.close(&fork, self.frames.len(), true);
                    }
                    Node::Fork(branches, fork) => {
                        self.stats.guesses += u64::from(branches > 1);
                        self.push(branches, fork);
                        if branches > 1 && tally.room() > 1 {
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
    fn back_up(&mut self, tally: &mut Tally) -> bool {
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
            if tally.memo.as_ref().is_some_and(|memo| memo.is_open_at(depth)) {
                tally.remember(self.stats.nodes);
            }
        }
        false
    }

    /// Adds the current node's solutions to the tally if they are known, and says whether they are.
    #[inline(always)]
    fn recall(&mut self, tally: &mut Tally) -> bool {
        let (depth, nodes) = (self.frames.len(), self.stats.nodes);
        if !tally.memo.as_ref().is_some_and(|memo| memo.is_worth_asking(depth, nodes)) {
            return false;
        }
        self.work += LOOKUP_WORK + 4 * depth as Work;
        tally.recall(self.path(), depth, nodes)
    }

    /// Finishes the fork that has just been opened in one sweep, if the engine can.
    #[inline(always)]
    fn try_sweep<S: Simd>(&mut self, simd: S, tally: &mut Tally) {
        let (depth, nodes) = (self.frames.len() - 1, self.stats.nodes);
        if tally.memo.as_ref().is_some_and(|memo| memo.needs_every_fork(nodes)) {
            return;
        }
        // A subtree has no more solutions than nodes, so this one cannot hold the limit.
        let node_limit = (tally.room() - 1).min(tally.max_nodes.saturating_sub(nodes));
        let frame = &mut self.frames[depth];
        if let Some(below) = self.tree.sweep(simd, &frame.fork, depth, node_limit) {
            frame.taken = frame.end;
            self.stats.nodes += below.nodes;
            self.stats.guesses += below.guesses;
            tally.visited += below.solutions;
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
        self.pending.clear();
        (self.floor, self.arrived, self.stats, self.work) = (0, true, Stats::default(), 0);
    }

    fn run(&mut self, until: u64, tally: &mut Tally) -> Halt {
        loop {
            let nodes = self.stats.nodes;
            let halt = dispatch!(self.instructions, simd => self.run_with(simd, until, tally));
            self.stats.updates += self.tree.take_updates();
            self.work += (self.stats.nodes - nodes) * self.tree.node_work();
            if halt != Halt::Finished || self.pending.is_empty() {
                return halt;
            } else if self.stats.nodes >= until {
                return Halt::Paused;
            }
            self.start_next_share();
        }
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

    fn work(&self) -> Work {
        self.work + self.stats.updates * UPDATE_WORK
    }

    fn probe(&mut self, rng: &mut ChaCha8Rng, budget: Budget<'_>) -> Result<Probe, Interrupted> {
        self.dive(rng, budget)
    }

    fn duplicate(&self) -> Box<dyn Walker> {
        Box::new(self.clone())
    }

    fn divide(&self) -> Vec<Share> {
        self.shares()
    }

    fn assign(&mut self, mut shares: Vec<Share>) {
        shares.reverse();
        // The forks stay open, since they may well be on the way to the first share.
        (self.pending, self.floor, self.arrived) = (shares, self.frames.len(), false);
    }

    fn cube(&mut self, share: &Share) -> Cube {
        self.cube_of(share).expect("every copy of a tree has the same forks")
    }

    fn measure(&mut self, share: &Share) -> Option<f64> {
        self.size_of(share)
    }

    fn cut(
        &mut self,
        wanted: u64,
        part: Part,
        budget: Budget<'_>,
    ) -> Result<Vec<Share>, Interrupted> {
        self.cut_into(wanted, part, budget)
    }
}
