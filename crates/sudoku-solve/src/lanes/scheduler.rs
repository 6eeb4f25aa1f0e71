//! Keeping every lane busy: backtracking, handing out puzzles, and sharing the last of the work.
//!
//! Each lane does a depth-first search with its own stack. Once no puzzles are left, an idle lane
//! borrows the oldest untried branch of a busy one, so that a few hard puzzles, or just one, still
//! use the whole vector.
//!
//! Borrowing must not change which solutions count as first. So each lane owns a range of *ranks*,
//! and lends the upper half with the branch, which it would have searched last. Ordering solutions
//! by rank then gives the order in which one lane alone would have found them.

use std::ops::Range;

use dlx::Interrupted;
use fearless_simd::Simd;

use super::cells::{GROUP, LaneCells, Piece};
use super::logic::{Guess, Logic};
use super::sets::{LaneSet, Sets, lanes_in};
use crate::engine::{Found, Job};

/// The stop signal is checked once in this many rounds.
const POLL_INTERVAL: u64 = 16;

#[derive(Default)]
pub(super) struct Lane {
    puzzle: usize,
    ranks: Range<u64>,

    /// The positions of the branches not yet tried, one after another, the oldest first.
    untried: Vec<Piece>,
}

pub(super) struct Scheduler<'a> {
    job: Job<'a>,
    lanes: &'a mut [Lane],
    /// The lanes that are in the middle of a branch.
    busy: LaneSet,
    rounds: u64,
    /// How many of the puzzles have been handed out.
    started: usize,
    found: Vec<Found>,
    /// For each puzzle, the ranks of its solutions in `found`, and the nodes spent on it.
    progress: Vec<([u64; 2], u64)>,
    lends: bool,
    has_lent: bool,
}

impl<'a> Scheduler<'a> {
    pub fn new(lanes: &'a mut [Lane], job: Job<'a>, lends: bool) -> Self {
        lanes.iter_mut().for_each(|lane| lane.untried.clear());
        let found = job.puzzles.iter().map(|_| Found::default()).collect();
        let progress = vec![([0; 2], 0); job.puzzles.len()];
        Self { job, lanes, busy: 0, rounds: 0, started: 0, found, progress, lends, has_lent: false }
    }

    pub fn busy(&self) -> LaneSet {
        self.busy
    }

    fn idle(&self) -> LaneSet {
        !self.busy & ((1 << self.lanes.len()) - 1)
    }

    pub fn into_found(self) -> Vec<Found> {
        let nodes = self.progress.iter().map(|(_, nodes)| nodes).sum();
        self.job.add_effort(nodes, nodes / 2);
        self.found
    }

    /// Gives each idle lane something to do, and says whether the search goes on.
    #[inline(always)]
    pub fn refill<S: Simd, V: Sets<S>>(
        &mut self,
        cells: &mut LaneCells<'_, S, V, impl Logic>,
    ) -> bool {
        for index in lanes_in(self.idle()) {
            let lane = &mut self.lanes[index];
            if let Some(top) = lane.untried.len().checked_sub(cells.groups()) {
                cells.set_lane(index, &lane.untried[top..]);
                lane.untried.truncate(top);
            } else if let Some(puzzle) = self.job.puzzles.get(self.started) {
                cells.load(index, puzzle);
                (lane.puzzle, lane.ranks) = (self.started, 0..u64::MAX);
                self.started += 1;
            } else {
                continue;
            }
            self.busy |= 1 << index;
        }
        if self.lends && self.idle() != 0 {
            self.lend(cells);
        }
        self.rounds += 1;
        if self.rounds % POLL_INTERVAL == 2 && self.job.budget.is_stopped() {
            self.stop();
        }
        self.busy != 0
    }

    #[inline(always)]
    fn lend<S: Simd, V: Sets<S>>(&mut self, cells: &mut LaneCells<'_, S, V, impl Logic>) {
        let is_ordered = self.job.goal.keeps_solutions();
        let mut borrowers = lanes_in(self.idle());
        for lender in lanes_in(self.busy) {
            let Lane { puzzle, ranks, untried, .. } = &mut self.lanes[lender];
            if untried.is_empty() || (is_ordered && ranks.end - ranks.start < 2) {
                continue;
            }
            let Some(borrower) = borrowers.next() else { return };
            cells.set_lane(borrower, untried);
            untried.drain(..cells.groups());
            let middle = ranks.start.midpoint(ranks.end);
            let (puzzle, upper) = (*puzzle, middle..std::mem::replace(&mut ranks.end, middle));
            (self.lanes[borrower].puzzle, self.lanes[borrower].ranks) = (puzzle, upper);
            self.busy |= 1 << borrower;
            self.has_lent = true;
        }
    }

    /// Ends the current branch of these lanes.
    #[inline(always)]
    pub fn end_branch(&mut self, lanes: LaneSet) {
        self.busy &= !lanes;
    }

    /// Sends a lane down the first branch of a guess, and stacks the second.
    #[inline(always)]
    pub fn guess<S: Simd, V: Sets<S>>(
        &mut self,
        index: usize,
        cells: &mut LaneCells<'_, S, V, impl Logic>,
        guess: Guess,
    ) {
        let lane = &mut self.lanes[index];
        if self.busy & (1 << index) == 0 {
            return;
        }
        let (puzzle, (_, nodes)) = (lane.puzzle, &mut self.progress[lane.puzzle]);
        *nodes += 2;
        if *nodes > self.job.budget.nodes() {
            self.found[puzzle].interrupted = Some(Interrupted::OutOfWork);
            return self.cancel_from(puzzle, 0, index);
        }
        let top = lane.untried.len();
        lane.untried.extend(cells.lane(index));
        let other = &mut lane.untried[top..];
        cells.logic.split(
            guess,
            |cell, mask| *cells.cell_mut(index, cell) &= mask,
            |cell, mask| other[cell / GROUP][cell % GROUP] &= mask,
        );
    }

    /// Records the solution that a lane holds, and cancels the lanes that are no longer needed.
    #[inline(always)]
    pub fn record_solution<S: Simd, V: Sets<S>>(
        &mut self,
        index: usize,
        cells: &LaneCells<'_, S, V, impl Logic>,
    ) {
        if self.busy & (1 << index) == 0 {
            return;
        }
        self.end_branch(1 << index);
        let (puzzle, rank) = (self.lanes[index].puzzle, self.lanes[index].ranks.start);
        let (found, ranks, limit) =
            (&mut self.found[puzzle], &mut self.progress[puzzle].0, self.job.goal.limit());
        let mut last_needed = 0;
        if self.job.goal.keeps_solutions() {
            // Any lane that could not improve on the solutions so far has been cancelled.
            let solution = cells.solution(index);
            if found.count > 0 && rank >= ranks[0] {
                (found.second, ranks[1]) = (solution.map(Box::new), rank);
            } else {
                if found.count > 0 && limit > 1 {
                    (found.second, ranks[1]) = (found.first.take().map(Box::new), ranks[0]);
                }
                (found.first, ranks[0]) = (solution, rank);
            }
            last_needed = ranks[limit as usize - 1];
        }
        found.count = limit.min(found.count + 1);
        if found.count == limit {
            self.cancel_from(puzzle, last_needed, index);
        }
    }

    /// Cancels the lanes that search a puzzle at `rank` or later. Unless branches have been lent,
    /// only the `finder` searches it.
    fn cancel_from(&mut self, puzzle: usize, rank: u64, finder: usize) {
        for index in if self.has_lent { 0..self.lanes.len() } else { finder..finder + 1 } {
            if self.lanes[index].puzzle == puzzle && self.lanes[index].ranks.start >= rank {
                self.cancel(index);
            }
        }
    }

    fn cancel(&mut self, index: usize) {
        self.lanes[index].untried.clear();
        self.end_branch(1 << index);
    }

    /// Gives up on every puzzle that is unfinished or not yet started.
    #[cold]
    fn stop(&mut self) {
        let interrupted = Some(Interrupted::Stopped);
        for index in lanes_in(std::mem::take(&mut self.busy)) {
            self.found[self.lanes[index].puzzle].interrupted = interrupted;
        }
        self.found[self.started..].iter_mut().for_each(|found| found.interrupted = interrupted);
    }
}
