//! What every command that answers rows has.

use sudoku_solve::Strategy;

use crate::{Answer, Context, Field, InputRow, Outcome, Row, Text};

/// What a command computes for each row. [`Workers`](crate::Workers) run it.
pub trait Task: Sync {
    /// Its result, beside what every [`Answer`] has.
    type Output: Send;

    /// Whether it looks for solutions. If so, a board that has none is worth trying with other boxes.
    const SEARCHES: bool = true;

    /// The answer for a row that has the context's rules.
    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Self::Output>;

    /// The answer's fields, in order. By default: `verdict`, `solution`, `other_solution` and `error`.
    fn fields(&self) -> Vec<Field<Self::Output>> {
        Field::with_verdict([])
    }

    /// Writes the answer for people.
    fn describe(&self, answer: &Answer<Self::Output>, text: &mut dyn Text) {
        answer.describe(text);
    }

    /// The answers for rows that share their rules, if they are quicker to find together. A row on
    /// which the deadline ended any work must be [`Outcome::Unknown`].
    fn answer_all(&self, rows: &[Row<'_>], context: &mut Context<'_>) -> Vec<Answer<Self::Output>> {
        let mut in_time = 0;
        let answer = |row| {
            in_time += usize::from(!context.is_cut_off());
            self.answer(row, context)
        };
        let mut answers: Vec<_> = rows.iter().map(answer).collect();
        if context.is_cut_off() {
            // The last row that was started in time is the first that did not end in time.
            answers
                .iter_mut()
                .skip(in_time.saturating_sub(1))
                .for_each(|a| a.outcome = Outcome::Unknown);
        }
        answers
    }

    /// The output for a row whose puzzle is malformed.
    fn output_if_malformed(&self, _row: &InputRow<'_>) -> Option<Self::Output> {
        None
    }

    /// How many boards of a side are worth giving to one thread at once. 1 suits slow work.
    fn batch_size(&self, side: usize, _strategy: Strategy) -> usize {
        if side <= 9 { 32 } else { 1 }
    }
}
