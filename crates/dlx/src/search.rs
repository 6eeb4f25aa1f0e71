//! A search in progress: its solutions, their count, and the work it has done.

use std::iter::FusedIterator;

use num_bigint::BigUint;

use crate::walk::{Halt, Memo, Tally};
use crate::{Budget, Interrupted, OptionId, Progress, Solver};

/// Nodes between two updates of the [`Progress`], besides one for each level of depth.
const REPORT_INTERVAL: u64 = 1024;

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Options tried.
    pub nodes: u64,
    /// Items chosen that left more than one option to try.
    pub guesses: u64,
    /// Nodes and items unlinked: Knuth's measure of running time. The bitset engine has none.
    pub updates: u64,
}

impl Stats {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            guesses: self.guesses + other.guesses,
            updates: self.updates + other.updates,
        }
    }
}

/// The result of counting solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are this many and no more.
    Exactly(u128),
    /// Counting ended at this limit; there may be more.
    AtLeast(u128),
}

impl Count {
    pub(crate) fn new(found: &BigUint, limit: u128) -> Self {
        let below_limit = u128::try_from(found).ok().filter(|&found| found < limit);
        below_limit.map_or(Self::AtLeast(limit), Self::Exactly)
    }
}

/// A search in progress: a lazy iterator over solutions. Dropping it restores the [`Solver`].
///
/// Each solution lists the selected options first, then the others in the order they were chosen.
/// Solutions come in depth-first order, with each item's options tried in the order they were
/// added. If the budget runs out, the last item is an error.
#[derive(Debug)]
pub struct Search<'a> {
    pub(crate) solver: &'a mut Solver,
    pub(crate) budget: Budget<'a>,
    pub(crate) progress: Option<&'a Progress>,
    pub(crate) state: State,
    /// The work of other threads.
    pub(crate) shared_out: Stats,
    pub(crate) counted: BigUint,
    /// The total of nodes up to which the budget need not be asked.
    allowed: u64,
    next_report: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum State {
    Running,
    Exhausted,
    Interrupted(Interrupted),
}

impl<'a> Search<'a> {
    pub(crate) fn new(solver: &'a mut Solver, budget: Budget<'a>) -> Self {
        let (state, shared_out) = (State::Running, Stats::default());
        Self {
            solver,
            budget,
            progress: None,
            state,
            shared_out,
            counted: BigUint::ZERO,
            allowed: 0,
            next_report: 0,
        }
    }

    /// Sets `progress` to 0, and keeps it up to date from now on.
    #[must_use]
    pub fn with_progress(mut self, progress: &'a Progress) -> Self {
        progress.reset();
        self.progress = Some(progress);
        self
    }

    /// The next solution, with no allocation; `None` when there are no more.
    ///
    /// # Errors
    /// The budget ran out, now or at an earlier call.
    pub fn next_solution(&mut self) -> Result<Option<&[OptionId]>, Interrupted> {
        let halt = self.run(u64::MAX, &mut Tally::for_next_solution())?;
        Ok((halt == Halt::Limit).then(|| self.solution()))
    }

    /// Counts the solutions that remain, and stops at `limit` of them. With a limit of
    /// [`u128::MAX`], a count that is too large for its type comes out as [`Count::AtLeast`]; a
    /// [`Counter`](crate::Counter) has no such bound.
    ///
    /// # Errors
    /// The budget ran out first.
    pub fn count_up_to(&mut self, limit: u128) -> Result<Count, Interrupted> {
        let mut tally = self.tally(limit);
        let ending = self.run(u64::MAX, &mut tally);
        self.counted = tally.found();
        ending.map(|_| Count::new(&self.counted, limit))
    }

    /// The solutions that the latest count had come to, even if its budget ran out.
    pub fn counted(&self) -> u128 {
        (&self.counted).try_into().unwrap_or(u128::MAX)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.solver.walker.stats().plus(self.shared_out)
    }

    pub(crate) fn tally(&self, limit: u128) -> Tally {
        Tally::new(
            Some(limit.into()),
            Memo::new(&self.solver.problem, self.solver.settings.memo_bytes),
        )
    }

    /// The solution that the walk stands at.
    pub(crate) fn solution(&mut self) -> &[OptionId] {
        let Solver { walker, selection, solution, .. } = &mut *self.solver;
        solution.clear();
        solution.extend_from_slice(selection.options());
        walker.extend_with_path(solution);
        solution
    }

    /// Walks on within the budget, and pauses once it has visited `pause_at` nodes or so in all.
    pub(crate) fn run(&mut self, pause_at: u64, tally: &mut Tally) -> Result<Halt, Interrupted> {
        match self.state {
            _ if tally.room() == 0 => return Ok(Halt::Limit),
            State::Running => {}
            State::Exhausted => return Ok(Halt::Finished),
            State::Interrupted(reason) => return Err(reason),
        }
        tally.max_nodes = self.budget.nodes();
        loop {
            match self.solver.walker.run(self.allowed, tally) {
                Halt::Paused if self.allowed < pause_at => self.report(),
                Halt::Finished => {
                    self.finish();
                    return Ok(Halt::Finished);
                }
                halt => return Ok(halt),
            }
            self.allowed = (self.budget.allow_run(self.solver.walker.stats().nodes))
                .inspect_err(|&reason| self.state = State::Interrupted(reason))?;
        }
    }

    pub(crate) fn finish(&mut self) {
        self.state = State::Exhausted;
        if let Some(progress) = self.progress {
            progress.raise_to(1.0);
        }
    }

    fn report(&mut self) {
        if let Some(progress) = self.progress.filter(|_| self.allowed >= self.next_report) {
            progress.raise_to(self.solver.walker.position());
            self.next_report = self.allowed + REPORT_INTERVAL + self.solver.walker.depth() as u64;
        }
    }
}

impl Iterator for Search<'_> {
    type Item = Result<Vec<OptionId>, Interrupted>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.state, State::Interrupted(_)) {
            return None;
        }
        self.next_solution().map(|solution| solution.map(<[_]>::to_vec)).transpose()
    }
}

impl FusedIterator for Search<'_> {}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.solver.walker.restart();
    }
}
