//! What a strategy must do to be raced.

use sudoku_model::Board;
use sudoku_solve::{Budget, Effort, Goal, Solver, Verdict};

use super::same_side;

/// A solver for the puzzles of one set of rules, on one thread. [`Entrant::new`](super::Entrant::new)
/// enters it in a race.
pub trait Contender {
    /// The verdict on one puzzle. Under [`Goal::Prove`], [`Verdict::Solved`] counts as wrong,
    /// and some of the puzzles are planted ones with several solutions or none.
    ///
    /// A long search should ask [`Budget::is_stopped`] now and then, and give [`Verdict::Unknown`]
    /// once it is. Nothing else can end it.
    fn solve(&mut self, puzzle: &Board, goal: Goal, budget: Budget<'_>) -> Verdict;

    /// A verdict for each puzzle, in order. It is given several only if it
    /// [works in bulk](Self::works_in_bulk).
    fn solve_all(&mut self, puzzles: &[&Board], goal: Goal, budget: Budget<'_>) -> Vec<Verdict> {
        puzzles.iter().map(|puzzle| self.solve(puzzle, goal, budget)).collect()
    }

    /// Whether it is faster when it is given many puzzles at once.
    fn works_in_bulk(&self) -> bool {
        false
    }

    /// The work that the last call to [`Self::solve`] took, if it keeps count.
    fn effort(&self) -> Option<Effort> {
        None
    }
}

/// The [`Solver`], on boards that are known to be of its size.
pub(super) struct BuiltIn(pub Solver);

impl Contender for BuiltIn {
    fn solve(&mut self, puzzle: &Board, goal: Goal, budget: Budget<'_>) -> Verdict {
        self.solve_all(&[puzzle], goal, budget).swap_remove(0)
    }

    fn solve_all(&mut self, puzzles: &[&Board], goal: Goal, budget: Budget<'_>) -> Vec<Verdict> {
        same_side(self.0.solve_all(puzzles, goal, budget))
    }

    fn works_in_bulk(&self) -> bool {
        self.0.works_in_bulk()
    }

    fn effort(&self) -> Option<Effort> {
        Some(self.0.effort())
    }
}
