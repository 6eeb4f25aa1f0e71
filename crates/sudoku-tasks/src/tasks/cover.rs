//! `cover`: the engines of `dlx` behind one interface.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{self, Break, Continue};

use dlx::{
    Count, Engine, Estimate, Interrupted, Learner, OptionId, Problem, Progress, Settings, Solver,
};
use sudoku_solve::Strategy;

use crate::Workers;

/// Lists, counts or estimates the solutions of an exact-cover problem, within the workers' timeout.
pub struct Cover<'a> {
    workers: &'a Workers<'a>,
    progress: &'a Progress,
    engine: Search,
}

enum Search {
    Tree(Box<Solver>),
    Learn(Box<Learner>),
}

/// The strategy that was asked for cannot do the task, for this reason.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StrategyError(pub String);

impl<'a> Cover<'a> {
    /// Prepares a search with the workers' strategy, which keeps `progress` up to date.
    ///
    /// # Errors
    /// The strategy cannot take the problem.
    pub fn new(
        workers: &'a Workers<'a>,
        problem: &Problem,
        progress: &'a Progress,
    ) -> Result<Self, StrategyError> {
        let tree = |engine| {
            let solver = Solver::with_settings(problem, Settings::default().with_engine(engine));
            solver.map(|solver| Search::Tree(solver.into())).map_err(|cause| cause.to_string())
        };
        let engine = match workers.settings.strategy {
            Strategy::Auto => tree(Engine::Auto),
            Strategy::Links => tree(Engine::Links),
            Strategy::Bitset => tree(Engine::Bitset),
            Strategy::Learn => Learner::new(problem)
                .map(|learner| Search::Learn(learner.into()))
                .map_err(|cause| cause.to_string()),
            other => Err(format!("{other} is for Sudoku only; use auto, links, bitset or learn")),
        };
        Ok(Self { workers, progress, engine: engine.map_err(StrategyError)? })
    }

    /// Hands each solution to `visit` until it breaks or `limit` is reached, and counts them.
    ///
    /// # Errors
    /// The time ran out.
    pub fn list(
        &mut self,
        limit: u128,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()> + Send,
    ) -> Result<Count, Interrupted> {
        let (deadline, is_parallel) = (self.workers.deadline(), self.workers.pool.is_some());
        let (budget, mut count) = (deadline.budget(), 0);
        let mut visit = |solution: &[OptionId]| {
            count += 1;
            visit(solution)?;
            if count < limit { Continue(()) } else { Break(()) }
        };
        let is_cut_short = self.workers.install(|| match &mut self.engine {
            Search::Tree(solver) => {
                let mut search = solver.search(budget).with_progress(self.progress);
                if is_parallel {
                    return Ok(matches!(search.par_for_each(&mut visit)?, Count::AtLeast(_)));
                }
                until_break(|| Ok(search.next_solution()?.map(&mut visit)))
            }
            Search::Learn(learner) => until_break(|| {
                Ok(learner.par_next_solution(budget, &|| is_parallel)?.map(&mut visit))
            }),
        })?;
        Ok(if is_cut_short { Count::AtLeast(count) } else { Count::Exactly(count) })
    }

    /// Counts the solutions, up to `limit`.
    ///
    /// # Errors
    /// The time ran out.
    pub fn count(&mut self, limit: u128) -> Result<Count, Interrupted> {
        let Search::Tree(solver) = &mut self.engine else {
            return self.list(limit, |_| Continue(()));
        };
        let (deadline, is_parallel) = (self.workers.deadline(), self.workers.pool.is_some());
        self.workers.install(|| {
            let mut search = solver.search(deadline.budget()).with_progress(self.progress);
            if is_parallel { search.par_count_up_to(limit) } else { search.count_up_to(limit) }
        })
    }

    /// Knuth's estimate of a whole search, unless the time runs out.
    ///
    /// # Errors
    /// The strategy has no search tree.
    pub fn estimate(
        &mut self,
        probes: NonZeroU64,
        seed: u64,
    ) -> Result<Result<Estimate, Interrupted>, StrategyError> {
        let Search::Tree(solver) = &mut self.engine else {
            return Err(StrategyError("learn has no search tree to estimate".into()));
        };
        Ok(solver.estimate(probes, seed, self.workers.deadline().budget()))
    }
}

/// Visits solutions one by one. True if a visit broke off, and false if they ran out.
fn until_break(
    mut visit_next: impl FnMut() -> Result<Option<ControlFlow<()>>, Interrupted>,
) -> Result<bool, Interrupted> {
    let end = std::iter::from_fn(|| visit_next().transpose()).find(|v| *v != Ok(Continue(())));
    Ok(end.transpose()?.is_some())
}
