//! `render`.

use std::sync::Arc;

use sudoku_logic::Grade;
use sudoku_render::Entry;
use sudoku_solve::Goal;

use super::rate::explainer;
use crate::context::same_side;
use crate::{Answer, Context, Outcome, Row, Solve, Task};

/// Makes each puzzle an entry of a booklet, with its grade. One that is not proper has its verdict
/// instead, and no solution.
#[derive(Clone, Copy, Debug)]
pub struct Render {
    /// Whether the entries have their solutions.
    pub solutions: bool,
}

impl Task for Render {
    type Output = Entry;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Entry> {
        let mut answer = Solve(Goal::Prove).verdicts(&[*row], context).swap_remove(0);
        let entry = Entry::new(row.puzzle.board.clone(), Arc::clone(context.rules()));
        let mut entry = same_side(entry).with_alphabet(row.puzzle.alphabet);
        let (Outcome::Unique, Some(solution)) = (answer.outcome, &answer.solution) else {
            let caption = match answer.outcome {
                Outcome::Multiple => "several solutions",
                Outcome::Unsolvable => "no solution",
                Outcome::Invalid => "clues clash",
                _ => "not proved unique",
            };
            let warning = format!("{caption}; it is drawn with no grade or answer");
            answer.warn(caption, row.locate(warning));
            return answer.with_output(entry.with_caption(caption));
        };
        if self.solutions {
            entry = same_side(entry.with_solution(solution.clone()));
        }
        let (board, deadline) = (&row.puzzle.board, context.deadline());
        let grade = explainer(context, false).grade(board, Grade::Diabolical, deadline.budget());
        let grade = grade.ok().flatten().filter(|_| !board.is_full());
        answer.with_output(entry.with_caption(grade.map_or("", Grade::name)))
    }
}
