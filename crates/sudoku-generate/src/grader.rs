//! Grading a puzzle, up to the grade that is asked for.

use sudoku_logic::{Explainer, Grade, Refusal};
use sudoku_model::{Board, Rules};
use sudoku_solve::{Budget, Interrupted};

pub(crate) struct Grader {
    pub asked: Grade,
    explainer: Explainer,
}

impl Grader {
    pub fn new(rules: &Rules, asked: Grade) -> Self {
        Self { asked, explainer: Explainer::new(rules) }
    }

    /// The board's grade; `None` if that is above the one asked for, or the board is no puzzle.
    pub fn grade(
        &mut self,
        board: &Board,
        budget: Budget<'_>,
    ) -> Result<Option<Grade>, Interrupted> {
        self.explainer.grade(board, self.asked, budget).map_err(|refusal| match refusal {
            Refusal::Interrupted(reason) => reason,
            other => unreachable!("the board fits the rules, yet {other}"),
        })
    }
}
