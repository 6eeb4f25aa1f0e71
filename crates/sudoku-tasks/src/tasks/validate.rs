//! `validate`.

use sudoku_model::Clash;
use sudoku_solve::Strategy;

use crate::context::same_side;
use crate::{Answer, Context, Outcome, Row, Task};

/// Checks each board's filled cells against the rules. The output is the clashes, if there are any.
#[derive(Clone, Copy, Debug)]
pub struct Validate;

impl Task for Validate {
    type Output = Vec<Clash>;
    const SEARCHES: bool = false;

    #[inline(always)]
    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Vec<Clash>> {
        match same_side(context.rules().clashes(&row.puzzle.board)) {
            clashes if clashes.is_empty() => Answer::new(Outcome::Valid, None),
            clashes => Answer::invalid(&clashes, row.puzzle).with_output(clashes),
        }
    }

    fn batch_size(&self, _: usize, _: Strategy) -> usize {
        1024
    }
}
