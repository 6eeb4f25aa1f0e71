//! One search on all the threads of a rayon pool.
//!
//! A thread takes the earliest [`Share`] of the tree that is waiting, and works on it for one
//! turn. What it does not finish it divides and puts back. So no split has to be guessed in
//! advance, the threads stay close together in the depth-first order, and few solutions wait for
//! earlier ones.

mod queue;

use std::ops::ControlFlow;

use num_bigint::BigUint;

pub(crate) use self::queue::{Event, Goal, Outcome};
use self::queue::{TurnResult, WorkQueue};
use crate::search::State;
use crate::walk::{Halt, Tally, Worker, WorkerPool};
use crate::{Budget, Count, Interrupted, OptionId, Search, Solver, Stats};

/// The nodes in a turn, and how many more for each level that a thread must descend to start it.
const TURN: u64 = 1 << 14;
const TURN_PER_LEVEL: u64 = 32;

/// The calling thread works alone for this many nodes, so a short search copies nothing.
const SOLO: u64 = TURN / 4;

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
        let mut tally = self.tally(limit);
        let halt = self.run(self.solo_node_limit(), &mut tally);
        self.counted = tally.found();
        drop(tally);
        if halt? == Halt::Paused {
            self.share_out(
                Goal::Count(Some(limit - &self.counted)),
                self.solver.settings.memo_bytes,
            )?;
        }
        self.end();
        Ok(Count::new(&self.counted, limit))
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
            let halt = self.run(pause_at, &mut Tally::for_next_solution())?;
            if halt != Halt::Limit || visit(self.solution()).is_break() {
                break halt;
            }
        };
        if halt == Halt::Paused {
            let mut visit = |event: Event<'_>| match event {
                Event::Solution(solution) => visit(solution),
                Event::Passed(_) => ControlFlow::Continue(()),
            };
            self.share_out(Goal::List(&mut visit), 0)?;
        }
        self.end();
        Ok(if flow.is_break() { Count::AtLeast(visited) } else { Count::Exactly(visited) })
    }

    fn solo_node_limit(&self) -> u64 {
        if rayon::current_num_threads() > 1 { self.stats().nodes + SOLO } else { u64::MAX }
    }

    fn end(&mut self) {
        if matches!(self.state, State::Running) {
            self.state = State::Interrupted(Interrupted::Stopped);
        }
    }

    /// Does the rest of a paused walk on all threads.
    fn share_out(&mut self, goal: Goal<'_>, memo_bytes: usize) -> Result<(), Interrupted> {
        let workers = WorkerPool::new(memo_bytes / rayon::current_num_threads());
        let report = |left: f64| self.progress.iter().for_each(|gauge| gauge.raise_to(1.0 - left));
        let budget = self.budget.after(self.solver.walker.stats().nodes);
        let outcome = share_out(self.solver, &workers, goal, budget, &report);
        self.shared_out = outcome.stats;
        self.counted += outcome.found;
        let halt = outcome.ending.inspect_err(|&reason| self.state = State::Interrupted(reason))?;
        if halt == Halt::Finished {
            self.finish();
        }
        Ok(())
    }
}

/// Does what the solver's walk has left to do on all threads, and leaves that walk as it is.
/// `report` is told the size of what remains.
pub(crate) fn share_out(
    solver: &Solver,
    workers: &WorkerPool,
    goal: Goal<'_>,
    budget: Budget<'_>,
    report: &(dyn Fn(f64) + Sync),
) -> Outcome {
    let selected = matches!(goal, Goal::List(_)).then_some(solver.selection.options());
    let queue = WorkQueue::new(solver.walker.divide(), goal, budget.nodes(), report);
    // The queue keeps count of all threads' nodes.
    let budget = budget.with_nodes(u64::MAX);
    rayon::scope(|scope| {
        for _ in 0..rayon::current_num_threads() {
            scope.spawn(|_| {
                queue.work(|share, limit| {
                    let nodes = TURN + TURN_PER_LEVEL * share.start.len() as u64;
                    workers.with_share(solver, share, |it| {
                        take_turn(it, nodes, limit, selected, budget)
                    })
                });
            });
        }
    });
    queue.into_outcome()
}

/// Works on a share for a turn of so many nodes. Solutions are listed if there are `selected` options to list
/// them with, and otherwise counted.
fn take_turn(
    Worker { walker, tally }: &mut Worker,
    nodes: u64,
    limit: Option<BigUint>,
    selected: Option<&[OptionId]>,
    budget: Budget<'_>,
) -> TurnResult {
    let (before, mut result) = (walker.stats(), TurnResult::default());
    tally.set_limit(limit);
    let ending = loop {
        if selected.is_some() {
            tally.want_next_solution();
        }
        let ending = walker.run_within(budget, before.nodes + nodes, tally);
        if result.solutions.size() == 0 {
            result.solutions.nodes_before = walker.stats().nodes - before.nodes;
        }
        let (Ok(Halt::Limit), Some(selected)) = (ending, selected) else { break ending };
        result.solutions.push(selected, &**walker);
        if result.solutions.size() >= TURN_OUTPUT {
            break ending;
        }
    };
    let after = walker.stats();
    let stats = Stats {
        nodes: after.nodes - before.nodes,
        guesses: after.guesses - before.guesses,
        updates: after.updates - before.updates,
    };
    TurnResult {
        found: tally.found(),
        rest: walker.divide(),
        interrupted: ending.err(),
        stats,
        ..result
    }
}
