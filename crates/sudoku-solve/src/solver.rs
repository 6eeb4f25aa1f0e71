//! The one interface to every strategy.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use dlx::{Budget, Count, Interrupted, Progress, Rule};
use itertools::{Either, Itertools};
use sudoku_model::{Board, Rules, SideMismatch};

use crate::algorithm_x::AlgorithmX;
use crate::auto::Auto;
use crate::backtrack::Backtrack;
use crate::engine::{Engine, Found, Job, SearchGoal};
use crate::lanes::{self, Lanes, VariantLanes};
use crate::learn::{Learn, LearnSearch};
use crate::local::Local;
use crate::variant_auto::VariantAuto;
use crate::{Effort, Goal, PartialCount, Refusal, Strategy, Verdict};

/// Solves puzzles under one set of rules. Making one does the work that all such puzzles share,
/// so keep it for the next.
pub struct Solver {
    rules: Rules,
    engine: Box<dyn Engine>,
    pub(crate) strategy: Strategy,
    enumerator: Option<AlgorithmX>,
    pub(crate) has_spare_threads: Option<Box<dyn Fn() -> bool + Send>>,
    pub(crate) progress: Option<Arc<Progress>>,
    effort: Cell<Effort>,
}

impl Solver {
    /// A solver for these rules.
    pub fn new(rules: &Rules, strategy: Strategy) -> Self {
        let is_variant = !rules.constraints().is_empty();
        let engine: Box<dyn Engine> = match strategy {
            Strategy::Auto if is_variant => Box::new(VariantAuto::new(rules)),
            Strategy::Lanes if is_variant => Box::new(VariantLanes::new(rules)),
            Strategy::Backtrack | Strategy::Local if is_variant => {
                Box::new(AlgorithmX::new(rules, dlx::Engine::Links))
            }
            Strategy::Auto => Box::new(Auto::new(rules)),
            Strategy::Lanes if rules.side() <= lanes::MAX_SIDE => Box::new(Lanes::new(rules)),
            Strategy::Lanes | Strategy::Links => {
                Box::new(AlgorithmX::new(rules, dlx::Engine::Links))
            }
            Strategy::Bitset => Box::new(AlgorithmX::new(rules, dlx::Engine::Bitset)),
            Strategy::Learn => Box::new(Learn(rules.clone())),
            Strategy::Backtrack => Box::new(Backtrack::new(rules)),
            Strategy::Local => Box::new(Local::new(rules)),
        };
        Self::with_engine(rules, strategy, engine)
    }

    /// [`Strategy::Links`] with this rule for choosing an item, to compare with its usual one.
    pub fn links(rules: &Rules, rule: Rule) -> Self {
        let mut engine = AlgorithmX::new(rules, dlx::Engine::Links);
        engine.rule = rule;
        Self::with_engine(rules, Strategy::Links, Box::new(engine))
    }

    fn with_engine(rules: &Rules, strategy: Strategy, engine: Box<dyn Engine>) -> Self {
        let (rules, effort) = (rules.clone(), Cell::default());
        Self {
            rules,
            engine,
            strategy,
            enumerator: None,
            has_spare_threads: None,
            progress: None,
            effort,
        }
    }

    /// Lets clause learning use the other threads of the current rayon pool on a hard puzzle,
    /// whenever `has_spare_threads` says that they are idle. The results are the same.
    #[must_use]
    pub fn with_spare_threads(self, has_spare_threads: impl Fn() -> bool + Send + 'static) -> Self {
        Self { has_spare_threads: Some(Box::new(has_spare_threads)), ..self }
    }

    /// Lets a [long count](Self::par_count_all) show how far it has come.
    #[must_use]
    pub fn with_progress(self, progress: Arc<Progress>) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The rules that the solver is for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether the solver is faster when it is given many puzzles at once.
    pub fn works_in_bulk(&self) -> bool {
        self.rules.side() <= lanes::MAX_SIDE
            && matches!(self.strategy, Strategy::Auto | Strategy::Lanes)
    }

    /// The effort of the last call that solved or counted, over all its puzzles. Idle SIMD lanes
    /// work ahead on branches that may not be needed, so it can vary with the processor.
    pub fn effort(&self) -> Effort {
        self.effort.get()
    }

    /// Solves one puzzle and proves its solution unique, however long that takes.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn solve(&mut self, puzzle: &Board) -> Result<Verdict, SideMismatch> {
        Ok(self.solve_all(&[puzzle], Goal::Prove, Budget::UNLIMITED)?.swap_remove(0))
    }

    /// The solution of a puzzle that must have exactly one.
    ///
    /// # Errors
    /// That was not proved.
    pub fn only_solution(&mut self, puzzle: &Board, budget: Budget<'_>) -> Result<Board, Refusal> {
        match self.solve_all(&[puzzle], Goal::Prove, budget)?.swap_remove(0) {
            Verdict::Unique(solution) => Ok(solution),
            Verdict::Unknown(reason) => Err(reason.into()),
            verdict => Err(Refusal::Improper(Box::new(verdict))),
        }
    }

    /// A verdict for each puzzle. The budget's nodes are for each; its stop signal is for them all.
    ///
    /// # Errors
    /// A board is of another size than the rules.
    pub fn solve_all(
        &mut self,
        puzzles: &[&Board],
        goal: Goal,
        budget: Budget<'_>,
    ) -> Result<Vec<Verdict>, SideMismatch> {
        let wanted = if goal == Goal::Prove { SearchGoal::Two } else { SearchGoal::One };
        let found = self.search(puzzles, wanted, budget)?;
        let mut verdicts = Vec::with_capacity(found.len());
        for (found, puzzle) in found.into_iter().zip(puzzles) {
            // The usual verdict has an arm of its own, so that it is built in place, not copied.
            match found {
                Found { first: Some(only), second: None, interrupted: None, .. }
                    if goal == Goal::Prove =>
                {
                    verdicts.extend(std::iter::once_with(|| Verdict::Unique(only)))
                }
                found => verdicts.push(found.into_verdict(wanted, &self.rules, puzzle)),
            }
        }
        Ok(verdicts)
    }

    /// For each puzzle, its number of solutions up to `limit`, or why counting ended early. A limit of `u64::MAX` is
    /// none. [`Strategy::Auto`] counts many solutions by bands, without finding each, if the boxes are at most 3x3
    /// and the budget has no limit on nodes.
    ///
    /// # Errors
    /// A board is of another size than the rules.
    pub fn count_all(
        &mut self,
        puzzles: &[&Board],
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<Vec<Result<Count, Interrupted>>, SideMismatch> {
        let counts = self.count_long(puzzles, limit, budget, false)?.into_iter();
        Ok(counts.map(|count| count.map_err(|partial| partial.reason)).collect())
    }

    pub(crate) fn count_each(
        &mut self,
        puzzles: &[&Board],
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<Vec<Result<Count, PartialCount>>, SideMismatch> {
        let count = |found: Found| match found.interrupted {
            _ if found.count >= limit => Ok(Count::AtLeast(limit.into())),
            Some(reason) => Err(PartialCount { found: found.count.into(), reason }),
            None => Ok(Count::Exactly(found.count.into())),
        };
        let found = self.search(puzzles, SearchGoal::Count(limit.max(1)), budget)?;
        Ok(found.into_iter().map(count).collect())
    }

    /// A puzzle's solutions, found lazily and always in the same order. If the budget runs out, the
    /// last item is an error.
    ///
    /// They come from clause learning under [`Strategy::Learn`], and under [`Strategy::Auto`] if
    /// Dancing Links does not soon find two or prove that there are fewer. Under constraints, [`Strategy::Auto`]
    /// and [`Strategy::Lanes`] use the lanes. Otherwise they come from Dancing Links.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn solutions<'a>(
        &'a mut self,
        puzzle: &Board,
        budget: Budget<'a>,
    ) -> Result<impl Iterator<Item = Result<Board, Interrupted>> + use<'a>, SideMismatch> {
        /// Above 9x9, Dancing Links gets this many nodes before clause learning takes over.
        const TRIAL_NODES: u64 = 50_000;
        self.rules.check_side(puzzle)?;
        if !self.rules.constraints().is_empty() && self.works_in_bulk() {
            let mut lanes = VariantLanes::new(&self.rules);
            let mut search = lanes.start(puzzle);
            let next = move || lanes.next_solution(&mut search, budget).transpose();
            return Ok(Either::Left(std::iter::from_fn(next).take_while_inclusive(Result::is_ok)));
        }
        let links =
            self.enumerator.get_or_insert_with(|| AlgorithmX::new(&self.rules, dlx::Engine::Links));
        let mut is_hard = || {
            links.search(Job::new(&[puzzle], SearchGoal::Two, budget).within(TRIAL_NODES))[0]
                .is_out_of_work()
        };
        let learns = match self.strategy {
            Strategy::Auto => puzzle.side() > 9 && is_hard(),
            strategy => strategy == Strategy::Learn,
        };
        Ok(Either::Right(match learns {
            true => Either::Left(LearnSearch::new(&self.rules, puzzle, false).solutions(budget)),
            false => Either::Right(links.solutions(puzzle, budget)),
        }))
    }

    fn search(
        &mut self,
        puzzles: &[&Board],
        wanted: SearchGoal,
        budget: Budget<'_>,
    ) -> Result<Vec<Found>, SideMismatch> {
        puzzles.iter().try_for_each(|puzzle| self.rules.check_side(puzzle))?;
        self.effort.take();
        let mut job = Job { effort: Some(&self.effort), ..Job::new(puzzles, wanted, budget) };
        self.has_spare_threads.iter().for_each(|signal| job.has_spare_threads = signal);
        Ok(self.engine.search(job))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("strategy", &self.strategy).finish_non_exhaustive()
    }
}
