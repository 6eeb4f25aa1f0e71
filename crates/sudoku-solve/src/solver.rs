//! The one interface to every strategy.

use dlx::{Budget, Count, Interrupted};
use sudoku_model::{Board, Rules, SideMismatch};

use crate::backtrack::Backtrack;
use crate::engine::{Engine, Found, Quest};
use crate::lanes::{self, Lanes};
use crate::links::LinksEngine;
use crate::{Goal, Strategy, Verdict};

/// Solves puzzles under one set of rules. Making one does the work that all such puzzles share,
/// so keep it for the next.
pub struct Solver {
    rules: Rules,
    strategy: Strategy,
    /// `None` for [`Strategy::Links`].
    engine: Option<Box<dyn Engine>>,
    /// Built when it is first needed: it is large, and other strategies use it only for listing.
    links: Option<LinksEngine>,
}

impl Solver {
    /// A solver for these rules.
    pub fn new(rules: &Rules, strategy: Strategy) -> Self {
        let strategy = match strategy {
            Strategy::Auto | Strategy::Lanes if rules.side() <= lanes::MAX_SIDE => Strategy::Lanes,
            Strategy::Auto | Strategy::Lanes => Strategy::Links,
            other => other,
        };
        let engine: Option<Box<dyn Engine>> = match strategy {
            Strategy::Lanes => Some(Box::new(Lanes::new(rules))),
            Strategy::Backtrack => Some(Box::new(Backtrack::new(rules))),
            Strategy::Auto | Strategy::Links => None,
        };
        Self { rules: rules.clone(), strategy, engine, links: None }
    }

    /// The rules that the solver is for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The strategy that runs, which may not be the one that was asked for.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// Solves one puzzle and proves its solution unique, however long that takes.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn solve(&mut self, puzzle: &Board) -> Result<Verdict, SideMismatch> {
        Ok(self.solve_all(&[puzzle], Goal::Prove, Budget::UNLIMITED)?.swap_remove(0))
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
        let quest = if goal == Goal::Prove { Quest::Two } else { Quest::One };
        let found = self.search(puzzles, quest, budget)?;
        let verdict = |(found, puzzle): (Found, &&Board)| match (found.solutions, found.interrupted)
        {
            ([Some(first), Some(second)], None) => Verdict::Multiple(first, second),
            ([Some(only), None], None) if goal == Goal::Prove => Verdict::Unique(only),
            ([Some(first), None], None) => Verdict::Solved(first),
            // Looking for clashes only now costs the usual puzzle nothing.
            (_, interrupted) => match self.rules.clashes(puzzle) {
                Ok(clashes) if !clashes.is_empty() => Verdict::Invalid(clashes),
                _ => interrupted.map_or(Verdict::Unsolvable, Verdict::Unknown),
            },
        };
        Ok(found.into_iter().zip(puzzles).map(verdict).collect())
    }

    /// For each puzzle, its number of solutions up to `limit`, or why counting ended early.
    ///
    /// # Errors
    /// A board is of another size than the rules.
    pub fn count_all(
        &mut self,
        puzzles: &[&Board],
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<Vec<Result<Count, Interrupted>>, SideMismatch> {
        let count = |found: Found| match found.interrupted {
            _ if found.count >= limit => Ok(Count::AtLeast(limit.into())),
            Some(reason) => Err(reason),
            None => Ok(Count::Exactly(found.count.into())),
        };
        let found = self.search(puzzles, Quest::Count(limit.max(1)), budget)?;
        Ok(found.into_iter().map(count).collect())
    }

    /// A puzzle's solutions, found lazily. They come from Dancing Links whatever the strategy, so
    /// their order is always the same. If the budget runs out, the last item is an error.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn solutions<'a>(
        &'a mut self,
        puzzle: &Board,
        budget: Budget<'a>,
    ) -> Result<impl Iterator<Item = Result<Board, Interrupted>> + use<'a>, SideMismatch> {
        self.rules.check_side(puzzle)?;
        Ok(self.links().solutions(puzzle, budget))
    }

    fn search(
        &mut self,
        puzzles: &[&Board],
        quest: Quest,
        budget: Budget<'_>,
    ) -> Result<Vec<Found>, SideMismatch> {
        puzzles.iter().try_for_each(|puzzle| self.rules.check_side(puzzle))?;
        Ok(match &mut self.engine {
            Some(engine) => engine.search(puzzles, quest, budget),
            None => self.links().search(puzzles, quest, budget),
        })
    }

    fn links(&mut self) -> &mut LinksEngine {
        self.links.get_or_insert_with(|| LinksEngine::new(&self.rules))
    }
}
