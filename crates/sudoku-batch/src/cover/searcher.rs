//! The engines of `dlx` behind one interface, each on the current rayon pool.

use std::ops::ControlFlow;

use dlx::{
    Budget, Count, Engine, Interrupted, Learner, OptionId, Problem, Progress, Settings, Solver,
};
use sudoku_solve::Strategy;

use crate::Error;

pub(super) type Visitor<'a> = &'a mut (dyn FnMut(&[OptionId]) -> ControlFlow<()> + Send);

pub(super) enum Searcher {
    Tree(Box<Solver>),
    Learn(Box<Learner>),
}

impl Searcher {
    pub fn new(problem: &Problem, strategy: Strategy) -> Result<Self, Error> {
        let refusal = |cause: &dyn std::fmt::Display| Error::Strategy(cause.to_string());
        let engine = match strategy {
            Strategy::Auto => Engine::Auto,
            Strategy::Links => Engine::Links,
            Strategy::Bitset => Engine::Bitset,
            Strategy::Learn => {
                return Ok(Self::Learn(Learner::new(problem).map_err(|e| refusal(&e))?.into()));
            }
            other => {
                return Err(refusal(&format!(
                    "{other} is for Sudoku only; use auto, links, bitset or learn"
                )));
            }
        };
        let solver = Solver::with_settings(problem, Settings::default().with_engine(engine));
        Ok(Self::Tree(solver.map_err(|e| refusal(&e))?.into()))
    }

    /// Visits solutions until there are no more or the visitor breaks, and counts them.
    pub fn for_each(
        &mut self,
        budget: Budget<'_>,
        progress: &Progress,
        visit: Visitor<'_>,
    ) -> Result<Count, Interrupted> {
        let learner = match self {
            Self::Tree(solver) => {
                return solver.search(budget).with_progress(progress).par_for_each(visit);
            }
            Self::Learn(learner) => learner,
        };
        let mut count = 0;
        while let Some(solution) = learner.par_next_solution(budget, &|| true)? {
            count += 1;
            if visit(solution).is_break() {
                return Ok(Count::AtLeast(count));
            }
        }
        Ok(Count::Exactly(count))
    }

    pub fn count(
        &mut self,
        budget: Budget<'_>,
        progress: &Progress,
        limit: u128,
    ) -> Result<Count, Interrupted> {
        if let Self::Tree(solver) = self {
            return solver.search(budget).with_progress(progress).par_count_up_to(limit);
        }
        let mut wanted = limit;
        self.for_each(budget, progress, &mut |_| {
            wanted = wanted.saturating_sub(1);
            if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}
