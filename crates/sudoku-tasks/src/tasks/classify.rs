//! What `dedupe` and `split` compare rows by.

use sudoku_model::Flaw;
use sudoku_solve::{Goal, Strategy};

use crate::{Answer, Canon, Class, Context, Field, Outcome, Row, Solve, Task};

/// Finds the classes that a row shares with the rows that would leak it.
#[derive(Clone, Copy, Debug)]
pub struct Classify {
    /// Whether rows are also alike if their solutions are isomorphs.
    pub by_solution: bool,
}

/// The output of [`Classify`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Classes {
    /// That of the puzzle, or of its solution if that counts and is the only one. Isomorphs then have
    /// isomorphic solutions, so the puzzle's own class would add nothing.
    pub class: Class,
    /// That of the label, if solutions count and it is one of several.
    pub label: Option<Class>,
}

impl Task for Classify {
    type Output = Classes;

    const SEARCHES: bool = false;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Classes> {
        self.answer_all(&[*row], context).swap_remove(0)
    }

    fn answer_all(&self, rows: &[Row<'_>], context: &mut Context<'_>) -> Vec<Answer<Classes>> {
        let solved = match self.by_solution {
            true => Solve(Goal::Prove).verdicts(rows, context),
            false => rows.iter().map(|_| Answer::new(Outcome::Read, None)).collect(),
        };
        let classify = |(solved, row): (Answer<Classes>, &Row<'_>)| {
            let board = match (solved.outcome, &solved.solution) {
                (Outcome::Unknown, _) => return solved,
                (Outcome::Unique, Some(solution)) => solution,
                _ => &row.puzzle.board,
            };
            let Answer { outcome, output, warnings, .. } = Canon::of(board, row, context);
            let label = row.label.and_then(|label| label.as_ref().ok()).filter(|label| {
                solved.outcome == Outcome::Multiple
                    && Flaw::of(label, board, context.rules()).is_none()
            });
            let classes = match label.map(|label| Canon::of(label, row, context).output) {
                Some(None) => return Answer::new(Outcome::Unknown, None),
                label => output.map(|class| Classes { class, label: label.flatten() }),
            };
            Answer { warnings, ..Answer::new(outcome, classes) }
        };
        solved.into_iter().zip(rows).map(classify).collect()
    }

    fn fields(&self) -> Vec<Field<Classes>> {
        vec![Field::ERROR]
    }

    fn batch_size(&self, side: usize, strategy: Strategy) -> usize {
        match self.by_solution {
            true => Solve(Goal::Prove).batch_size(side, strategy),
            false => Canon.batch_size(side, strategy),
        }
    }
}
