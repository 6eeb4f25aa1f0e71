//! `cover`: the methods of `dlx` behind one interface.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow::{self, Break, Continue};

use dlx::{
    BigUint, Budget, Cheapest, Checkpoint, CheckpointError, Counter, Engine, Estimate, Interrupted,
    Learner, Lister, OptionId, Part, Portfolio, Problem, Progress, Settings, Solver,
};
use sudoku_solve::Strategy;

use crate::{Deadline, Workers};

/// Answers one question about an exact-cover problem, with the workers' strategy and timeout.
#[derive(Clone, Copy)]
pub struct Cover<'a> {
    /// The threads and the settings.
    pub workers: &'a Workers<'a>,
    /// The problem.
    pub problem: &'a Problem,
    /// The part of the search to keep to.
    pub part: Part,
    /// A gauge to keep up to date.
    pub progress: &'a Progress,
}

/// How many solutions were found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Covers {
    /// A lower bound, unless the search is complete.
    pub found: BigUint,
    /// Whether the search came to its end and not to a limit, or else why it ended early.
    pub is_complete: Result<bool, Interrupted>,
}

impl Covers {
    /// Of a search that has not begun.
    pub const NONE: Self = Self { found: BigUint::ZERO, is_complete: Ok(false) };
}

/// The solutions of a problem, found one at a time on the calling thread.
#[derive(Debug)]
pub struct CoverSolutions(Source);

#[derive(Debug)]
enum Source {
    Portfolio(Box<Lister<'static>>),
    Learner(Box<Learner>),
}

/// The strategy that was asked for cannot do the task, for this reason.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StrategyError(pub String);

/// Why a count could not start.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CountError {
    /// The strategy cannot do it.
    #[error(transparent)]
    Strategy(#[from] StrategyError),
    /// The checkpoint is not of this count.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}

impl<'a> Cover<'a> {
    /// Hands each solution to `visit` until it breaks or any `limit` is reached.
    ///
    /// # Errors
    /// The strategy cannot take the problem.
    pub fn list(
        self,
        limit: Option<u128>,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()> + Send,
    ) -> Result<Covers, StrategyError> {
        let (deadline, mut found) = (self.workers.deadline(), 0);
        let mut visit = |solution: &[OptionId]| {
            found += 1;
            visit(solution)?;
            if Some(found) == limit { Break(()) } else { Continue(()) }
        };
        let flow = match self.learner()? {
            Some(mut learner) => self.workers.install(|| {
                let has_threads = || self.workers.pool.is_some();
                while let Some(solution) =
                    learner.par_next_solution(deadline.budget(), &has_threads)?
                {
                    if visit(solution).is_break() {
                        return Ok(Break(()));
                    }
                }
                Ok(Continue(()))
            }),
            None => self
                .run("list", &deadline, |it| it.list().for_each(deadline.budget(), &mut visit))?
                .flatten(),
        };
        Ok(Covers { found: found.into(), is_complete: flow.map(|flow| flow.is_continue()) })
    }

    /// The solutions for a caller that asks for each in turn, unless the time to start runs out.
    ///
    /// # Errors
    /// The strategy cannot take the problem.
    pub fn solutions(self) -> Result<Result<CoverSolutions, Interrupted>, StrategyError> {
        if let Some(learner) = self.learner()? {
            return Ok(Ok(CoverSolutions(Source::Learner(learner.into()))));
        }
        let portfolio =
            self.portfolio("list")?.with_part(self.part, self.workers.deadline().budget());
        Ok(portfolio.map(|it| CoverSolutions(Source::Portfolio(it.list().into()))))
    }

    /// Counts the solutions up to any `limit`, from any `earlier` count's checkpoint. `watch` is shown
    /// the counter many times a second, and with `true` a last time if the time runs out. It may end the count.
    ///
    /// # Errors
    /// See [`CountError`].
    pub fn count(
        self,
        limit: Option<u128>,
        earlier: Option<&Checkpoint>,
        mut watch: impl FnMut(&Counter<'_>, bool) -> ControlFlow<()> + Send,
    ) -> Result<Covers, CountError> {
        if self.workers.settings.strategy == Strategy::Learn && earlier.is_none() {
            return Ok(self.list(limit, |_| Continue(()))?);
        }
        let (deadline, limit) = (self.workers.deadline(), limit.map(BigUint::from));
        let counted = self.run("carry on in", &deadline, |portfolio| {
            let mut counter = match earlier {
                Some(checkpoint) => portfolio.resume_count(limit.clone(), checkpoint)?,
                None => portfolio.count(limit.clone()),
            };
            let ending = loop {
                match counter.advance(deadline.budget()) {
                    Ok(true) => break Ok(()),
                    Ok(false) if watch(&counter, false).is_continue() => {}
                    Ok(false) => break Err(Interrupted::Stopped),
                    Err(reason) => {
                        let _ = watch(&counter, true);
                        break Err(reason);
                    }
                }
            };
            let found = counter.found();
            Ok(Covers { is_complete: ending.map(|()| limit.as_ref() != Some(&found)), found })
        })?;
        counted.unwrap_or_else(|reason| Ok(Covers { is_complete: Err(reason), ..Covers::NONE }))
    }

    /// Hands `visit` so many uniform samples, until it breaks. Returns the number of solutions that
    /// they were drawn from, unless the time runs out.
    ///
    /// # Errors
    /// The strategy cannot take the problem, or has no search tree.
    pub fn sample(
        self,
        samples: u64,
        seed: u64,
        visit: impl FnMut(&[OptionId]) -> ControlFlow<()> + Send,
    ) -> Result<Result<BigUint, Interrupted>, StrategyError> {
        let deadline = self.workers.deadline();
        Ok(self
            .run("sample", &deadline, |it| it.sample(samples, seed, deadline.budget(), visit))?
            .flatten())
    }

    /// The cheapest solutions, or the best so far if the time runs out.
    ///
    /// # Errors
    /// The strategy cannot take the problem, or has no search tree.
    pub fn cheapest(
        self,
        wanted: NonZeroUsize,
    ) -> Result<Result<Cheapest, Interrupted>, StrategyError> {
        let deadline = self.workers.deadline();
        self.run("search by cost", &deadline, |it| it.cheapest(wanted, deadline.budget()))
    }

    /// Knuth's estimate of a whole search, unless the time runs out.
    ///
    /// # Errors
    /// The strategy cannot take the problem or has no search tree, or a part is asked for.
    pub fn estimate(
        self,
        probes: NonZeroU64,
        seed: u64,
    ) -> Result<Result<Estimate, Interrupted>, StrategyError> {
        if self.part != Part::WHOLE {
            return Err(StrategyError(
                "an estimate is of the whole search, and takes no part".into(),
            ));
        }
        let mut solver =
            Solver::with_settings(self.problem, self.settings("estimate")?).map_err(refusal)?;
        Ok(solver.estimate(probes, seed, self.workers.deadline().budget()))
    }

    /// Does some work with a portfolio on the workers' threads, unless the time runs out first.
    fn run<T: Send>(
        self,
        verb: &str,
        deadline: &Deadline<'_>,
        work: impl FnOnce(Portfolio<'a>) -> T + Send,
    ) -> Result<Result<T, Interrupted>, StrategyError> {
        let portfolio = self.portfolio(verb)?.with_progress(self.progress);
        Ok(portfolio.with_part(self.part, deadline.budget()).map(|portfolio| {
            match &self.workers.pool {
                Some(pool) => pool.install(|| work(portfolio.in_parallel())),
                None => work(portfolio),
            }
        }))
    }

    fn portfolio(self, verb: &str) -> Result<Portfolio<'static>, StrategyError> {
        Portfolio::new(self.problem, self.settings(verb)?).map_err(refusal)
    }

    /// The settings of a tree search, which is needed to do what the verb says.
    fn settings(self, verb: &str) -> Result<Settings, StrategyError> {
        Ok(Settings::default().with_engine(match self.workers.settings.strategy {
            Strategy::Auto => Engine::Auto,
            Strategy::Links => Engine::Links,
            Strategy::Bitset => Engine::Bitset,
            Strategy::Learn => Err(refusal(format!("learn has no search tree to {verb}")))?,
            other => Err(refusal(format!(
                "{other} is for Sudoku only; use auto, links, bitset or learn"
            )))?,
        }))
    }

    /// A learner, if that is the strategy.
    fn learner(self) -> Result<Option<Learner>, StrategyError> {
        match self.workers.settings.strategy {
            Strategy::Learn if self.part == Part::WHOLE => {
                Learner::new(self.problem).map(Some).map_err(refusal)
            }
            Strategy::Learn => self.settings("cut into parts").map(|_| None),
            _ => Ok(None),
        }
    }
}

impl CoverSolutions {
    /// The next solution; `None` when there are no more.
    ///
    /// # Errors
    /// The budget ran out. Another call carries on from there.
    pub fn next_solution(
        &mut self,
        budget: Budget<'_>,
    ) -> Result<Option<&[OptionId]>, Interrupted> {
        match &mut self.0 {
            Source::Portfolio(lister) => lister.next_solution(budget),
            Source::Learner(learner) => learner.next_solution(budget),
        }
    }
}

fn refusal(cause: impl ToString) -> StrategyError {
    StrategyError(cause.to_string())
}
