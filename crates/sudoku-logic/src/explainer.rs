//! The entry point: explaining, rating and grading under one set of rules.

use std::fmt;

use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Rules};
use sudoku_solve::{Budget, Refusal, Solver, Strategy};

use crate::explanation::Walk;
use crate::geometry::Geometry;
use crate::position::Position;
use crate::{Difficulty, Explanation, Grade, Rating, finders};

/// Explains and rates puzzles under one set of rules. Making one does the work that all such
/// puzzles share, so keep it for the next.
///
/// A [`Budget`]'s nodes bound the proof of uniqueness, and its stop signal bounds everything.
pub struct Explainer {
    geometry: Geometry,
    solver: Solver,
    nests: bool,
}

impl Explainer {
    /// An explainer for these rules.
    pub fn new(rules: &Rules) -> Self {
        Self::with_strategy(rules, Strategy::Auto)
    }

    /// An explainer that proves uniqueness with this strategy. The steps are the same with each.
    pub fn with_strategy(rules: &Rules, strategy: Strategy) -> Self {
        Self { geometry: Geometry::new(rules), solver: Solver::new(rules, strategy), nests: false }
    }

    /// Lets [ratings](Self::rate) and [explanations](Self::explain) go on through nested chains, where they would
    /// split cases. From the first of those, a dynamic chain may be any that is no harder than an earlier step.
    #[must_use]
    pub fn with_nested_chains(self) -> Self {
        Self { nests: true, ..self }
    }

    /// The rules that the explainer is for.
    pub fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    /// Proves the puzzle unique, and starts a walk to its solution. Reasons use the `alphabet`.
    ///
    /// # Errors
    /// The puzzle was not proved to have exactly one solution under these rules, or those have constraints.
    pub fn explain<'a>(
        &'a mut self,
        puzzle: &Board,
        alphabet: Alphabet,
        budget: Budget<'a>,
    ) -> Result<Explanation<'a>, Refusal> {
        let (walk, solution) = self.start(puzzle, budget)?;
        Ok(Explanation::new(walk, solution, alphabet.for_side(puzzle.side())))
    }

    /// The hardest step of the puzzle's [explanation](Self::explain), found without the words.
    ///
    /// # Errors
    /// As for [`Self::explain`]; also if the stop signal is raised later.
    pub fn rate(&mut self, puzzle: &Board, budget: Budget<'_>) -> Result<Difficulty, Refusal> {
        let (mut walk, solution) = self.start(puzzle, budget)?;
        while !walk.position.is_full() && !walk.difficulty.rating.is_lower_bound() {
            walk.advance(solution.values(), None)?;
        }
        Ok(walk.difficulty)
    }

    /// The puzzle's grade; `None` if that is above `hardest`, or if the puzzle does not have exactly
    /// one solution. This is much quicker than a rating: it needs no chains, and no search where
    /// plain logic finishes the puzzle.
    ///
    /// # Errors
    /// The board is of another size than the rules, or the budget ran out.
    pub fn grade(
        &mut self,
        puzzle: &Board,
        hardest: Grade,
        budget: Budget<'_>,
    ) -> Result<Option<Grade>, Refusal> {
        match self.rate_up_to(puzzle, *hardest.min(Grade::Hard).tenths().end(), budget) {
            Ok(Some(rating)) => Ok(Some(rating.grade())),
            Ok(None) => Ok((hardest == Grade::Diabolical).then_some(hardest)),
            Err(Refusal::Improper(_)) => Ok(None),
            Err(refusal) => Err(refusal),
        }
    }

    /// The puzzle's rating; `None` if that is above so many `tenths`, which saves looking for harder steps.
    ///
    /// # Errors
    /// As for [`Self::rate`]. Below 4.5 no search is made, so an improper puzzle may give `None` instead.
    pub fn rate_up_to(
        &mut self,
        puzzle: &Board,
        tenths: u8,
        budget: Budget<'_>,
    ) -> Result<Option<Rating>, Refusal> {
        self.rules().check_side(puzzle)?;
        self.check_rules()?;
        let Some(position) = Position::new(&self.geometry, puzzle) else {
            return self.solver.only_solution(puzzle, budget).map(|_| None);
        };
        let mut walk = Walk::new(position, budget);
        let is_finished = walk.finish_under(tenths.min(finders::UNIQUENESS - 1), &[])?
            || tenths >= finders::UNIQUENESS
                && walk
                    .finish_under(tenths, self.solver.only_solution(puzzle, budget)?.values())?;
        Ok(is_finished.then_some(walk.difficulty.rating))
    }

    /// The techniques know units alone.
    fn check_rules(&self) -> Result<(), Refusal> {
        self.rules().constraints().first().map_or(Ok(()), |it| Err(Refusal::Constraint(it.kind)))
    }

    fn start<'a>(
        &'a mut self,
        puzzle: &Board,
        budget: Budget<'a>,
    ) -> Result<(Walk<'a>, Board), Refusal> {
        self.check_rules()?;
        let solution = self.solver.only_solution(puzzle, budget)?;
        let position =
            Position::new(&self.geometry, puzzle).expect("a solvable puzzle has no clash");
        Ok((Walk::new(position, budget).with_nested_chains(self.nests), solution))
    }
}

impl fmt::Debug for Explainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explainer").field("side", &self.geometry.side).finish_non_exhaustive()
    }
}
