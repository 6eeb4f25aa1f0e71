//! What each cell could still hold, for someone who is setting a puzzle.

use crate::context::same_side;
use crate::{Answer, Context, Field, Outcome, Row, Task};

/// Finds [the symbols that each cell holds](sudoku_solve::Solver::prospects) over all solutions.
#[derive(Clone, Copy, Debug)]
pub struct Prospects;

impl Task for Prospects {
    type Output = sudoku_solve::Prospects;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Self::Output> {
        let deadline = context.deadline();
        let prospects = context.solver().prospects(&row.puzzle.board, deadline.budget());
        Answer::new(Outcome::Read, Some(same_side(prospects)))
    }

    fn fields(&self) -> Vec<Field<Self::Output>> {
        vec![Field::ERROR]
    }
}
