//! `solve`.

use std::iter::zip;

use sudoku_solve::{Goal, Interrupted, Strategy, Verdict};

use crate::{Answer, Context, Row, Task};

/// Finds each puzzle's solution and, unless the goal says otherwise, proves it unique.
#[derive(Clone, Copy, Debug)]
pub struct Solve(pub Goal);

impl Task for Solve {
    type Output = ();

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<()> {
        self.answer_all(&[*row], context).swap_remove(0)
    }

    fn answer_all(&self, rows: &[Row<'_>], context: &mut Context<'_>) -> Vec<Answer<()>> {
        self.verdicts(rows, context)
    }

    /// Enough to keep the SIMD lanes full, if the strategy has any for the side.
    fn batch_size(&self, side: usize, strategy: Strategy) -> usize {
        match (strategy, side) {
            (Strategy::Auto | Strategy::Lanes, ..=16) => 192,
            _ => 1,
        }
    }
}

impl Solve {
    /// The answers with no output yet, for the tasks that start by solving.
    pub(super) fn verdicts<T>(self, rows: &[Row<'_>], context: &mut Context<'_>) -> Vec<Answer<T>> {
        let verdicts = context.search_together(
            rows,
            |solver, boards, budget| solver.solve_all(boards, self.0, budget),
            |verdict| matches!(verdict, Verdict::Unknown(Interrupted::Stopped)),
        );
        zip(verdicts, rows).map(|(verdict, row)| Answer::of_verdict(verdict, row.puzzle)).collect()
    }
}
