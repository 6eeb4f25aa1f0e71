//! `count`.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Mutex;

use sudoku_model::Board;
use sudoku_solve::Count::{AtLeast, Exactly};
use sudoku_solve::{Count as Total, Goal, PartialCount, Strategy};

use crate::context::same_side;
use crate::pipeline::lock;
use crate::{Answer, Context, Field, InputRow, Outcome, Row, Solve, Task, Text, Workers};

/// Counts each puzzle's solutions, up to a limit if there is one. A long count uses idle threads.
/// One that times out is [`Outcome::Unknown`], with any solutions so far as a lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Count(pub Option<NonZeroU64>);

impl Task for Count {
    type Output = Total;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Total> {
        self.answer_all(&[*row], context).swap_remove(0)
    }

    fn answer_all(&self, rows: &[Row<'_>], context: &mut Context<'_>) -> Vec<Answer<Total>> {
        let limit = self.0.map_or(u64::MAX, u64::from);
        let counts = context.search_together(
            rows,
            |solver, boards, budget| solver.par_count_all(boards, limit, budget),
            Result::is_err,
        );
        counts.into_iter().zip(rows).map(|(count, row)| answer_of(count, row, context)).collect()
    }

    fn fields(&self) -> Vec<Field<Total>> {
        vec![
            Field::VERDICT,
            Field::Integer("count", |a| a.output.map(|(Exactly(count) | AtLeast(count))| count)),
            Field::Flag("exact", |a| a.output.map(|count| matches!(count, Exactly(_)))),
            Field::ERROR,
        ]
    }

    fn describe(&self, answer: &Answer<Total>, text: &mut dyn Text) {
        match answer.output {
            Some(Exactly(count)) => text.words(&count.to_string()),
            Some(AtLeast(count)) if answer.outcome == Outcome::Unknown => {
                answer.describe(text);
                text.words(&format!(">={count}"));
            }
            Some(AtLeast(count)) => text.words(&format!(">={count}")),
            None => answer.describe(text),
        }
    }

    /// A count can take long, so few are kept from other threads.
    fn batch_size(&self, side: usize, strategy: Strategy) -> usize {
        Solve(Goal::Prove).batch_size(side, strategy).min(4)
    }
}

impl Count {
    /// Counts a row's solutions by handing each to `visit`, which may end the count.
    pub fn list(
        self,
        workers: &Workers<'_>,
        row: InputRow<'_>,
        visit: impl FnMut(&Board) -> ControlFlow<()> + Send,
    ) -> Answer<Total> {
        workers.answer(&List(self, Mutex::new(visit)), row)
    }
}

struct List<F>(Count, Mutex<F>);

impl<F: FnMut(&Board) -> ControlFlow<()> + Send> Task for List<F> {
    type Output = Total;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Total> {
        let (deadline, mut visit, limit) = (context.deadline(), lock(&self.1), self.0.0);
        let solutions = same_side(context.solver().solutions(&row.puzzle.board, deadline.budget()));
        let mut count = Ok(Exactly(0));
        for (found, solution) in (1..).zip(solutions) {
            let is_last = solution.map(|s| visit(&s).is_break() || limit == NonZeroU64::new(found));
            count = match is_last {
                Ok(is_last) => Ok(if is_last { AtLeast } else { Exactly }(found.into())),
                Err(reason) => Err(PartialCount { found: (found - 1).into(), reason }),
            };
            if !matches!(count, Ok(Exactly(_))) {
                break;
            }
        }
        answer_of(count, row, context)
    }
}

fn answer_of(
    count: Result<Total, PartialCount>,
    row: &Row<'_>,
    context: &Context<'_>,
) -> Answer<Total> {
    let outcome = match count {
        Ok(Exactly(0)) => match same_side(context.rules().clashes(&row.puzzle.board)) {
            clashes if clashes.is_empty() => Outcome::Unsolvable,
            clashes => return Answer::invalid(&clashes, row.puzzle).with_output(Exactly(0)),
        },
        Ok(Exactly(1)) => Outcome::Unique,
        Ok(AtLeast(1)) => Outcome::Solved,
        Ok(_) => Outcome::Multiple,
        Err(PartialCount { found: 0, reason }) => return Answer::unknown(reason),
        Err(PartialCount { found, reason }) => {
            return Answer::unknown(reason).with_output(AtLeast(found));
        }
    };
    Answer::new(outcome, count.ok())
}
