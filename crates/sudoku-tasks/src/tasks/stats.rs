//! `solve --stats`.

use sudoku_solve::{Effort, Goal, Interrupted, Solver, Strategy, Verdict};

use crate::context::same_side;
use crate::{Answer, Context, Field, Outcome, Row, Solve, Task, Text};

/// On a large board Algorithm X may never end where clause learning takes a moment, so it has a limit.
const MOST_NODES: u64 = 10_000_000;

/// Like [`Solve`], and also measures each puzzle.
#[derive(Clone, Copy, Debug)]
pub struct SolveWithStats(pub Goal);

/// The output of [`SolveWithStats`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The filled cells.
    pub clues: usize,
    /// What [`Strategy::Links`] takes to reach the goal, whatever strategy solved the puzzle. Unlike the
    /// faster ones it takes each puzzle alone, in the same way on every processor. `None` past its limit.
    pub effort: Option<Effort>,
}

/// A type of its own, since a context keeps one value of each type.
struct Reference(Solver);

impl Task for SolveWithStats {
    type Output = Stats;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Stats> {
        let (answer, board) =
            (Solve(self.0).verdicts(&[*row], context).swap_remove(0), &row.puzzle.board);
        let stats = Stats { clues: board.filled().count(), effort: None };
        if answer.outcome == Outcome::Unknown {
            return answer.with_output(stats);
        }
        let deadline = context.deadline();
        let Reference(solver) =
            context.cached(|rules| Reference(Solver::new(rules, Strategy::Links)));
        let effort = match same_side(solver.solve_all(
            &[board],
            self.0,
            deadline.budget().with_nodes(MOST_NODES),
        ))[0]
        {
            Verdict::Unknown(Interrupted::OutOfWork) => None,
            Verdict::Unknown(reason) => return Answer::unknown(reason).with_output(stats),
            _ => Some(solver.effort()),
        };
        answer.with_output(Stats { effort, ..stats })
    }

    fn fields(&self) -> Vec<Field<Stats>> {
        let mut fields = Field::with_verdict([]);
        fields.extend([
            Field::<Stats>::Integer("clues", |a| Some(a.output?.clues as u128)),
            Field::<Stats>::Integer("guesses", |a| Some(a.output?.effort?.guesses.into())),
            Field::<Stats>::Integer("nodes", |a| Some(a.output?.effort?.nodes.into())),
        ]);
        fields
    }

    fn describe(&self, answer: &Answer<Stats>, text: &mut dyn Text) {
        answer.describe(text);
        if let Some(Stats { clues, effort }) = answer.output {
            text.tab();
            text.words(&format!("clues={clues}"));
            effort
                .iter()
                .for_each(|it| text.words(&format!("guesses={} nodes={}", it.guesses, it.nodes)));
        }
    }
}
