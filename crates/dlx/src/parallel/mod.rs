//! One search on all the threads of a rayon pool.
//!
//! A thread takes the earliest [`Share`] of the tree that is waiting, and works on it for one
//! turn. What it does not finish it divides and puts back. So no split has to be guessed in
//! advance, the threads stay close together in the depth-first order, and few solutions wait for
//! earlier ones.

mod queue;

use std::ops::ControlFlow;

use self::queue::{TurnResult, Visitor, WorkQueue};
use crate::search::State;
use crate::walk::{Halt, Memo, Share, Tally, Walker};
use crate::{Budget, Count, Interrupted, OptionId, Search, Solver, Stats};

/// The nodes in a turn, and how many more for each level that a thread must descend to start it.
const TURN: u64 = 1 << 14;
const TURN_PER_LEVEL: u64 = 32;

/// A turn also ends when its solutions hold this many options.
const TURN_OUTPUT: usize = 1 << 17;

impl Search<'_> {
    /// Like [`count_up_to`](Self::count_up_to), on all the threads of the current rayon pool.
    ///
    /// This ends the search: unless it counted every solution, later calls give an error. The
    /// budget's nodes may be overrun by one turn of work on each thread.
    ///
    /// # Errors
    /// The budget ran out first.
    pub fn par_count_up_to(&mut self, limit: u128) -> Result<Count, Interrupted> {
        let mut memo = Memo::new(&self.solver.problem, self.solver.memo_bytes);
        let mut tally = Tally::new(limit, memo.as_mut());
        let halt = self.run(self.solo_node_limit(), &mut tally)?;
        let mut found = tally.found;
        drop(memo);
        if halt == Halt::Paused {
            found += self.share_out(limit - found, None)?;
        }
        self.end();
        Ok(Count::new(found, limit))
    }

    /// Hands `visit` each solution that remains, in the iterator's own order whatever the number
    /// of threads, until it breaks. Returns how many it was given: [`Count::AtLeast`] if it broke.
    ///
    /// The threads of the current rayon pool take turns to call `visit`, and the search waits for
    /// it, so it must not itself wait for that pool. The search ends, and may overrun its budget,
    /// as with [`par_count_up_to`](Self::par_count_up_to).
    ///
    /// # Errors
    /// The budget ran out first. The solutions that were visited are then the first ones.
    pub fn par_for_each(
        &mut self,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()> + Send,
    ) -> Result<Count, Interrupted> {
        let (mut visited, mut flow) = (0, ControlFlow::Continue(()));
        let mut visit = |solution: &[OptionId]| {
            (visited, flow) = (visited + 1, visit(solution));
            flow
        };
        let pause_at = self.solo_node_limit();
        let halt = loop {
            let halt = self.run(pause_at, &mut Tally::new(1, None))?;
            if halt != Halt::Limit || visit(self.solution()).is_break() {
                break halt;
            }
        };
        if halt == Halt::Paused {
            self.share_out(u128::MAX, Some(&mut visit))?;
        }
        self.end();
        Ok(if flow.is_break() { Count::AtLeast(visited) } else { Count::Exactly(visited) })
    }

    /// The calling thread works alone up to this many nodes, so a short search copies nothing.
    fn solo_node_limit(&self) -> u64 {
        if rayon::current_num_threads() > 1 { self.stats().nodes + TURN / 4 } else { u64::MAX }
    }

    fn end(&mut self) {
        if matches!(self.state, State::Running) {
            self.state = State::Interrupted(Interrupted::Stopped);
        }
    }

    /// Does the rest of a paused walk on all threads, and returns the solutions found, up to `limit`.
    fn share_out(&mut self, limit: u128, visit: Option<Visitor<'_>>) -> Result<u128, Interrupted> {
        let threads = rayon::current_num_threads();
        let (solver, budget, listing) = (&*self.solver, self.budget, visit.is_some());
        let queue = WorkQueue::new(self, limit, visit);
        rayon::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|_| {
                    let mut worker = None;
                    queue.work(|share, limit| {
                        let new = || Worker::new(solver, budget, listing, threads);
                        worker.get_or_insert_with(new).take_turn(share, limit)
                    });
                });
            }
        });
        let (ending, found, stats) = queue.into_result();
        self.shared_out = stats;
        let halt = ending.inspect_err(|&reason| self.state = State::Interrupted(reason))?;
        if halt == Halt::Finished {
            self.finish();
        }
        Ok(found.min(limit))
    }
}

/// One thread's copy of the search.
struct Worker<'a> {
    walker: Box<dyn Walker>,
    memo: Option<Memo>,
    budget: Budget<'a>,
    /// The selected options, if solutions are to be listed.
    listing: Option<&'a [OptionId]>,
}

impl<'a> Worker<'a> {
    fn new(solver: &'a Solver, budget: Budget<'a>, listing: bool, threads: usize) -> Self {
        Self {
            walker: solver.walker.duplicate(),
            memo: Memo::new(&solver.problem, solver.memo_bytes / threads).filter(|_| !listing),
            // The queue keeps count of all threads' nodes.
            budget: budget.with_nodes(u64::MAX),
            listing: listing.then_some(solver.selection.options()),
        }
    }

    fn take_turn(&mut self, share: &Share, limit: u128) -> TurnResult {
        let Self { walker, memo, budget, listing } = self;
        let before = walker.stats();
        walker.start_share(share);
        let mut result = TurnResult::default();
        let end = before.nodes + TURN + TURN_PER_LEVEL * share.start.len() as u64;
        let mut tally = Tally::new(if listing.is_some() { 1 } else { limit }, memo.as_mut());
        let mut allowed = walker.stats().nodes;
        loop {
            let halt = walker.run(allowed, &mut tally);
            if let (Halt::Limit, Some(selected)) = (halt, *listing) {
                result.solutions.push(selected, &**walker);
                tally.limit += 1;
                if result.solutions.size() >= TURN_OUTPUT {
                    allowed = 0;
                }
            } else if halt != Halt::Paused {
                break;
            } else if walker.stats().nodes >= end || result.solutions.size() >= TURN_OUTPUT {
                result.rest = walker.divide();
                break;
            } else {
                match budget.allow_run(walker.stats().nodes) {
                    Ok(more) => allowed = more,
                    Err(reason) => {
                        result.interrupted = Some(reason);
                        break;
                    }
                }
            }
        }
        let after = walker.stats();
        let stats = Stats {
            nodes: after.nodes - before.nodes,
            guesses: after.guesses - before.guesses,
            updates: after.updates - before.updates,
        };
        TurnResult { found: tally.found, stats, ..result }
    }
}
