//! The walk from the givens to the solution.

use std::cell::{Cell, OnceCell};
use std::fmt;

use sudoku_model::text::Alphabet;
use sudoku_model::{Board, SymbolSet};
use sudoku_solve::{Budget, Interrupted};

use crate::chains::{NestedSearch, forcing};
use crate::changes::Moment;
use crate::deduction::{Conclusion, Deduction, View};
use crate::families::split;
use crate::finders::StepFinder;
use crate::position::Position;
use crate::wording::{Words, symbol_at};
use crate::{Difficulty, Rating, Step, Technique};

/// A puzzle's steps, each found when it is asked for. If the budget's stop signal is raised, the
/// last item is an error.
pub struct Explanation<'a> {
    walk: Walk<'a>,
    solution: Board,
    alphabet: Alphabet,
    has_stopped: bool,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(walk: Walk<'a>, solution: Board, alphabet: Alphabet) -> Self {
        Self { walk, solution, alphabet, has_stopped: false }
    }

    /// The puzzle's only solution.
    pub fn solution(&self) -> &Board {
        &self.solution
    }

    /// The givens, and what the steps so far have placed.
    pub fn board(&self) -> Board {
        Board::from_values(self.walk.position.values()).expect("the values came from a board")
    }

    /// For each cell in reading order, the candidates that the steps so far have left. A filled
    /// cell has none.
    pub fn candidates(&self) -> Vec<SymbolSet> {
        let position = &self.walk.position;
        let set = |cell| position.symbols(cell).iter().map(symbol_at).collect();
        position.geometry.cells().map(set).collect()
    }

    /// The hardest of the steps so far. After the last, this is the puzzle's difficulty.
    pub fn difficulty(&self) -> Difficulty {
        self.walk.difficulty
    }
}

impl Iterator for Explanation<'_> {
    type Item = Result<Step, Interrupted>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_stopped || self.walk.position.is_full() {
            return None;
        }
        let advanced = self.walk.advance(self.solution.values(), Some(self.alphabet));
        self.has_stopped = advanced.is_err();
        let words = Words { geometry: self.walk.position.geometry, alphabet: self.alphabet };
        Some(advanced.map(|(deduction, rating)| Step::new(deduction, rating, words)))
    }
}

pub(crate) struct Walk<'a> {
    pub position: Position<'a>,
    pub difficulty: Difficulty,
    budget: Budget<'a>,
    work_left: Cell<u64>,
    finder: StepFinder,
    /// The search for nested chains, if those are wanted.
    nested: Option<NestedSearch>,
    has_placed: bool,
}

impl<'a> Walk<'a> {
    pub fn new(position: Position<'a>, budget: Budget<'a>) -> Self {
        let work_left = Cell::new(forcing::WORK_LIMIT);
        let (difficulty, finder) = (Difficulty::default(), StepFinder::new());
        Self { position, difficulty, budget, work_left, finder, nested: None, has_placed: false }
    }

    pub fn with_nested_chains(self, nests: bool) -> Self {
        Self { nested: nests.then(NestedSearch::default), ..self }
    }

    /// Takes steps that are rated at most `ceiling`, and says whether they fill the board.
    pub fn finish_under(&mut self, ceiling: u8, solution: &[u8]) -> Result<bool, Interrupted> {
        let easiest = |finder: &mut StepFinder, view: &View<'_>| finder.easiest(view, ceiling);
        while let Some(deduction) = self.look(solution, None, easiest)? {
            self.take(&deduction, Rating::exactly(deduction.tenths));
        }
        Ok(self.position.is_full())
    }

    /// Takes the easiest step, or else splits cases. The board must not be full.
    ///
    /// A split leaves an easier puzzle than the one that was set, so it settles the rating. Later
    /// steps are never rated above it: where they would be, another split is the easier step.
    pub fn advance(
        &mut self,
        solution: &[u8],
        alphabet: Option<Alphabet>,
    ) -> Result<(Deduction, Rating), Interrupted> {
        let so_far = self.difficulty.rating;
        let ceiling =
            if so_far.is_lower_bound() { so_far.tenths().min(split::RATING) } else { u8::MAX };
        let mut nested = self.nested.take().filter(|_| !so_far.is_lower_bound());
        let deduction = self.look(solution, alphabet, |finder, view| match &mut nested {
            Some(nested) => nested.next_step(finder, view, so_far.tenths()),
            None => {
                finder.easiest(view, ceiling).unwrap_or_else(|| split::split(view, split::RATING))
            }
        })?;
        self.nested = nested;
        let rating = match deduction.technique {
            Technique::CaseSplit => Rating::at_least(deduction.tenths),
            _ => Rating::exactly(deduction.tenths),
        };
        self.take(&deduction, rating);
        Ok((deduction, rating))
    }

    /// What is found while the stop signal is raised may be incomplete, and is dropped.
    fn look<T>(
        &mut self,
        solution: &[u8],
        alphabet: Option<Alphabet>,
        find: impl FnOnce(&mut StepFinder, &View<'_>) -> T,
    ) -> Result<T, Interrupted> {
        let Self { position, budget, work_left, finder, .. } = self;
        let (graph, since) = (&OnceCell::new(), Moment::default());
        let view = View { position, solution, alphabet, budget: *budget, work_left, graph, since };
        let found = find(finder, &view);
        if budget.is_stopped() { Err(Interrupted::Stopped) } else { Ok(found) }
    }

    fn take(&mut self, deduction: &Deduction, rating: Rating) {
        match &deduction.conclusion {
            Conclusion::Place(candidate) => self.position.place(*candidate),
            Conclusion::Remove(all) => all.iter().for_each(|&c| self.position.remove(c)),
        }
        let so_far = self.difficulty.rating;
        let rating = match rating.is_lower_bound() {
            true => Rating::at_least(rating.tenths().max(so_far.tenths())),
            false => rating,
        };
        if rating > so_far && !so_far.is_lower_bound() {
            (self.difficulty.rating, self.difficulty.technique) =
                (rating, Some(deduction.technique));
        }
        if so_far == Rating::default() {
            self.difficulty.diamond = rating;
        }
        if !self.has_placed {
            self.difficulty.pearl = self.difficulty.rating;
            self.has_placed = matches!(deduction.conclusion, Conclusion::Place(_));
        }
    }
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation").field("board", &self.board()).finish_non_exhaustive()
    }
}
