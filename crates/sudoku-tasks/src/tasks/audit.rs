//! `audit`.

use serde::{Deserialize, Serialize};
use sudoku_model::Flaw;
use sudoku_solve::{Goal, Strategy};

use crate::{Answer, Canon, Class, Context, Field, InputRow, Outcome, Row, Solve, Task, Text};

/// Solves each puzzle, and checks the row's label.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Audit {
    /// Whether to find the canonical form of each puzzle, and of its only solution. Each gets a timeout
    /// of its own.
    pub isomorphs: bool,
}

/// The output of [`Audit`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audited {
    /// How the label fits.
    pub label: Label,
    /// The puzzle's canonical form, if that was asked for and found.
    pub class: Option<Box<Class>>,
    /// That of its solution, if it has just one.
    pub solution_class: Option<Box<Class>>,
    /// The puzzle as it is, if its own rules set it apart from the same board with none.
    pub variant: Option<Box<Class>>,
}

/// How a row's label fits its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Label {
    /// It is a solution, though perhaps not the only one.
    Correct,
    /// It changes a given.
    BreaksGivens,
    /// It keeps the givens, and breaks a rule.
    BreaksRules,
    /// It is no full grid of the puzzle's size, or the puzzle is malformed.
    Malformed,
    /// The row has none.
    Absent,
}

impl Label {
    /// The label's state in one word, as records spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::BreaksGivens => "breaks-givens",
            Self::BreaksRules => "breaks-rules",
            Self::Malformed => "malformed",
            Self::Absent => "absent",
        }
    }

    /// Whether the label is bad.
    pub const fn is_finding(self) -> bool {
        !matches!(self, Self::Correct | Self::Absent)
    }
}

impl Task for Audit {
    type Output = Audited;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Audited> {
        self.answer_all(&[*row], context).swap_remove(0)
    }

    fn answer_all(&self, rows: &[Row<'_>], context: &mut Context<'_>) -> Vec<Answer<Audited>> {
        let mut answers = Solve(Goal::Prove).verdicts(rows, context);
        for (answer, row) in answers.iter_mut().zip(rows) {
            let (mut class, mut solution_class) = (None, None);
            if self.isomorphs {
                let canon = Canon.answer(row, context);
                let only = answer.solution.as_ref().filter(|_| answer.outcome == Outcome::Unique);
                let solved = only.map(|solution| Canon::of(solution, row, context).output);
                if canon.outcome == Outcome::Unknown || solved == Some(None) {
                    *answer = Answer::new(Outcome::Unknown, None);
                }
                solution_class = solved.flatten().map(Box::new);
                (class, answer.warnings) = (canon.output.map(Box::new), canon.warnings);
            }
            let (label, puzzle) = (check_label(answer, row, context), row.puzzle);
            let as_it_is = |_| Class::new(puzzle.board.clone(), puzzle, context);
            let variant = puzzle.rules.as_ref().map(as_it_is);
            let variant = variant.filter(|variant| variant.rules.is_some()).map(Box::new);
            answer.output = Some(Audited { label, class, solution_class, variant });
        }
        answers
    }

    fn output_if_malformed(&self, row: &InputRow<'_>) -> Option<Audited> {
        let label = if row.label.is_some() { Label::Malformed } else { Label::Absent };
        Some(Audited { label, class: None, solution_class: None, variant: None })
    }

    fn fields(&self) -> Vec<Field<Audited>> {
        Field::with_verdict([Field::<Audited>::Text("label", |a| {
            Some(a.output.as_ref()?.label.name().into())
        })])
    }

    fn describe(&self, answer: &Answer<Audited>, text: &mut dyn Text) {
        text.words(answer.outcome.name());
        answer.output.iter().for_each(|output| text.words(output.label.name()));
        answer.error.iter().for_each(|error| text.words(error));
    }

    fn batch_size(&self, side: usize, strategy: Strategy) -> usize {
        Solve(Goal::Prove).batch_size(side, strategy)
    }
}

/// The state of a row's label. If it is malformed, the answer's error says why.
fn check_label(answer: &mut Answer<Audited>, row: &Row<'_>, context: &Context<'_>) -> Label {
    let fault = match row.label.map(|label| row.check("label", label)) {
        None => return Label::Absent,
        Some(Ok(label)) if answer.solution.as_ref() == Some(label) => return Label::Correct,
        Some(Ok(label)) => match Flaw::of(label, &row.puzzle.board, context.rules()) {
            None => return Label::Correct,
            Some(Flaw::Givens) => return Label::BreaksGivens,
            Some(Flaw::Rules) => return Label::BreaksRules,
            Some(flaw) => row.locate(format_args!("the label {}", flaw.words())),
        },
        Some(Err(fault)) => fault,
    };
    answer.add_error(fault);
    Label::Malformed
}
