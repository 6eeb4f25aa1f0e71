//! Other ways to find solutions, for problems on which the tree search is stuck below an early choice.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::budget::{MILLISECOND, Work};
use crate::walk::{Halt, Tally, Walker};
use crate::{Budget, Interrupted, Learner, OptionId, Solver};

/// The nodes in a turn.
const TURN: u64 = 64;

/// A method that finds each solution at most once. It works in short turns, and is built at its first.
pub(super) struct Rival {
    build: fn(&Solver) -> RivalSearch,
    pub search: Option<RivalSearch>,
    setup_work: Work,
    pub found: u64,
}

pub(super) enum RivalSearch {
    Learning(Box<Learner>),
    Restarts(Box<Restarts>),
}

/// What came of a turn.
pub(super) enum Turn {
    Unfinished,
    Found(Vec<OptionId>),
    /// It has found every solution.
    Exhausted,
    /// It will find no more, though there may be some.
    GaveUp,
}

impl Rival {
    /// Clause learning, if it can take the problem.
    pub fn learning(solver: &Solver) -> Option<Self> {
        let build = |solver: &Solver| {
            RivalSearch::Learning(
                Learner::tuned(&solver.problem, false).expect("it is plain").into(),
            )
        };
        solver.problem.is_plain().then(|| Self::new(build, 64 * solver.problem.size() as Work))
    }

    /// The solver's own search, from random places in its tree.
    pub fn restarts(solver: &Solver) -> Self {
        Self::new(
            |solver| RivalSearch::Restarts(Restarts::new(solver).into()),
            8 * solver.problem.size() as Work,
        )
    }

    fn new(build: fn(&Solver) -> RivalSearch, setup_work: Work) -> Self {
        Self { build, search: None, setup_work, found: 0 }
    }

    /// The work so far. That of building is counted in advance, so a short search builds nothing.
    pub fn work(&self) -> Work {
        self.setup_work
            + match &self.search {
                None => 0,
                Some(RivalSearch::Learning(learner)) => learner.work(),
                Some(RivalSearch::Restarts(restarts)) => restarts.walker.work(),
            }
    }

    /// Only the budget's stop signal is heeded.
    pub fn take_turn(&mut self, solver: &Solver, budget: Budget<'_>) -> Result<Turn, Interrupted> {
        let turn = match self.search.get_or_insert_with(|| (self.build)(solver)) {
            RivalSearch::Learning(learner) => {
                match learner.next_solution(budget.with_nodes(learner.stats().nodes + TURN)) {
                    Ok(solution) => solution.map_or(Turn::Exhausted, |it| Turn::Found(it.to_vec())),
                    Err(Interrupted::OutOfWork) => Turn::Unfinished,
                    Err(reason) => return Err(reason),
                }
            }
            RivalSearch::Restarts(restarts) => restarts.take_turn(budget.with_nodes(u64::MAX))?,
        };
        self.found += u64::from(matches!(turn, Turn::Found(_)));
        Ok(turn)
    }
}

/// Goes down a random path, and searches on from its end for a while before it tries another. Once
/// it has found a solution it stays there, and goes on to the end of the tree.
pub(super) struct Restarts {
    pub walker: Box<dyn Walker>,
    tally: Tally,
    rng: ChaCha8Rng,
    attempts: u64,
    /// The work at which the current attempt ends.
    attempt_end: Work,
}

impl Restarts {
    fn new(solver: &Solver) -> Self {
        let (mut walker, rng) = (solver.walker.duplicate(), ChaCha8Rng::seed_from_u64(0));
        walker.restart();
        Self { walker, tally: Tally::for_next_solution(), rng, attempts: 0, attempt_end: 0 }
    }

    fn take_turn(&mut self, budget: Budget<'_>) -> Result<Turn, Interrupted> {
        if self.tally.visited == 0 && self.walker.work() >= self.attempt_end {
            self.restart(budget)?;
        }
        self.tally.want_next_solution();
        let pause_at = self.walker.stats().nodes + TURN;
        Ok(match self.walker.run_within(budget, pause_at, &mut self.tally)? {
            Halt::Limit => {
                let mut solution = Vec::new();
                self.walker.extend_with_path(&mut solution);
                Turn::Found(solution)
            }
            Halt::Finished if self.tally.visited > 0 => Turn::GaveUp,
            Halt::Finished => {
                self.attempt_end = 0;
                Turn::Unfinished
            }
            Halt::Paused => Turn::Unfinished,
        })
    }

    fn restart(&mut self, budget: Budget<'_>) -> Result<(), Interrupted> {
        let before = self.walker.work();
        self.walker.probe(&mut self.rng, budget)?;
        // An attempt is at least as long as the way down. Lengths go 1, 2, 1, 4, 1, 2, 1, 8, ..., so
        // that each length gets the same share of the work, as in Luby's sequence.
        let unit = (self.walker.work() - before).max(MILLISECOND / 16);
        self.attempts += 1;
        self.attempt_end = self.walker.work() + (unit << self.attempts.trailing_zeros());
        Ok(())
    }
}
