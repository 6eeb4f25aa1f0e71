//! `score`.

use std::fmt;
use std::ops::AddAssign;

use itertools::izip;
use serde::{Deserialize, Serialize};
use sudoku_model::{Board, Flaw};
use sudoku_solve::Goal;

use crate::{Answer, Context, Field, InputRow, Outcome, Row, Solve, Task, Text};

/// Judges each row's prediction by the rules. The output is the accuracy of that one row, and the
/// answer's solution is the board that was judged.
#[derive(Clone, Copy, Debug)]
pub struct Score;

/// How some rows' predictions did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// Solutions that equal the label.
    pub exact: u64,
    /// Solutions that differ from the label, or have none to equal.
    pub valid: u64,
    /// Grids that are no solution.
    pub wrong: u64,
    /// Rows whose puzzle or prediction is missing or cannot be read.
    pub malformed: u64,
    /// The blank cells of the puzzles that could be read.
    pub blank_cells: u64,
    /// Those that were filled rightly: all of a solution's, and of a wrong grid's those that agree
    /// with the label. If the label is no solution, one that xdoku finds stands in for it.
    pub right_cells: u64,
}

impl Task for Score {
    type Output = Accuracy;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Accuracy> {
        let (puzzle, mut answer) = (&row.puzzle.board, Answer::new(Outcome::Read, None));
        let blank_cells = puzzle.values().iter().filter(|&&value| value == 0).count() as u64;
        let none = Accuracy { blank_cells, ..Accuracy::default() };
        let prediction = row.prediction.ok_or_else(|| row.locate("the prediction is missing"));
        let prediction = match prediction.and_then(|grid| row.check("prediction", grid)) {
            Ok(prediction) => prediction,
            Err(why) => {
                return answer.with_error(why).with_output(Accuracy { malformed: 1, ..none });
            }
        };
        answer.solution = Some(prediction.clone());
        let label = row.label.map(|label| row.check("label", label)).transpose();
        let label = label.unwrap_or_else(|fault| {
            answer.warn("label", fault + " (the first such row; they count as having none)");
            None
        });
        let flaw_of = |grid: &Board| Flaw::of(grid, puzzle, context.rules());
        let Some(flaw) = flaw_of(prediction) else {
            let (exact, right_cells) = (u64::from(label == Some(prediction)), blank_cells);
            return answer.with_output(Accuracy { exact, valid: 1 - exact, right_cells, ..none });
        };
        let truth = label.filter(|label| flaw_of(label).is_none()).cloned();
        let truth = truth.or_else(|| Solve(Goal::First).answer(row, context).solution);
        let right_cells = truth.map_or(0, |truth| {
            let cells = izip!(puzzle.values(), prediction.values(), truth.values());
            cells.filter(|&(given, guess, right)| *given == 0 && guess == right).count() as u64
        });
        let has_constraint = flaw == Flaw::Rules && !context.rules().constraints().is_empty();
        let clash =
            has_constraint.then(|| context.rules().clashes(prediction).ok()?.into_iter().next());
        let place = clash.flatten().map(|it| format!(" at {}", it.describe(row.puzzle.alphabet)));
        answer.add_error(format!("the prediction {}{}", flaw.words(), place.unwrap_or_default()));
        answer.with_output(Accuracy { wrong: 1, right_cells, ..none })
    }

    fn output_if_malformed(&self, _: &InputRow<'_>) -> Option<Accuracy> {
        Some(Accuracy { malformed: 1, ..Accuracy::default() })
    }

    fn fields(&self) -> Vec<Field<Accuracy>> {
        vec![
            Field::Text("outcome", |a| Some(a.output?.outcome()?.into())),
            Field::ERROR,
            Field::Board("prediction", |a| a.solution.as_ref()),
        ]
    }

    fn describe(&self, answer: &Answer<Accuracy>, text: &mut dyn Text) {
        let outcome = answer.output.and_then(Accuracy::outcome);
        outcome.into_iter().chain(answer.error.as_deref()).for_each(|words| text.words(words));
    }
}

impl Accuracy {
    fn outcomes(&self) -> [(&'static str, u64); 4] {
        let Self { exact, valid, wrong, malformed, .. } = *self;
        [("exact", exact), ("valid", valid), ("wrong", wrong), ("malformed", malformed)]
    }

    /// The outcome of the one row that this is for.
    fn outcome(self) -> Option<&'static str> {
        self.outcomes().into_iter().find_map(|(name, rows)| (rows > 0).then_some(name))
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        self.exact += other.exact;
        self.valid += other.valid;
        self.wrong += other.wrong;
        self.malformed += other.malformed;
        self.blank_cells += other.blank_cells;
        self.right_cells += other.right_cells;
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |part: u64, whole: u64| match whole {
            0 => "0 of 0".to_owned(),
            _ => format!("{part} of {whole} ({:.2}%)", 100.0 * part as f64 / whole as f64),
        };
        let outcomes = self.outcomes().map(|(name, count)| format!("{count} {name}")).join(", ");
        let rows = self.outcomes().iter().map(|(_, count)| count).sum();
        let solved = share(self.exact + self.valid, rows);
        let cells = share(self.right_cells, self.blank_cells);
        write!(f, "solved {solved}: {outcomes}; blank cells right: {cells}")
    }
}
