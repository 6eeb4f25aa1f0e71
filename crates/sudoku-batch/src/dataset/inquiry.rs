//! Tasks that have an answer only for a proper puzzle, and give any other its verdict.

use std::iter::repeat_n;
use std::rc::Rc;

use serde::Serialize;
use serde_json::value::RawValue;
use sudoku_logic::Refusal;
use sudoku_model::text::Puzzle;
use sudoku_model::{Board, Rules};
use sudoku_solve::{Budget, Goal, Verdict};

use super::Dataset;
use super::desk::Desk;
use super::drive::{Job, drive};
use super::printer::Value;
use super::rulebook::Law;
use crate::finding::{Answer, Finding};
use crate::{Error, Summary, Task};

pub(super) trait Inquiry: Sync {
    /// What does the work, under one set of rules.
    type Tool;

    /// `verdict`, the task's own fields, and then `solution` and `other_solution`.
    const FIELDS: &[&str];

    fn tool(&self, rules: &Rules) -> Self::Tool;

    /// The answer as values for the fields from the second on if the format `has_fields`, and
    /// otherwise as one value for people to read.
    fn ask(
        &self,
        tool: &mut Self::Tool,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        has_fields: bool,
    ) -> Result<Vec<Reply>, Refusal>;
}

/// A [`Value`] that owns its contents.
pub(super) enum Reply {
    Text(String),
    Json(Box<RawValue>),
    Board(Board),
    Absent,
}

impl Reply {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn json(value: &impl Serialize) -> Self {
        Self::Json(
            serde_json::value::to_raw_value(value).expect("a reply has only strings for keys"),
        )
    }

    fn value(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Word(text),
            Self::Json(json) => Value::Json(json),
            Self::Board(board) => Value::Board(Some(board)),
            Self::Absent => Value::Absent,
        }
    }
}

impl Dataset<'_> {
    pub(super) fn inquire(self, inquiry: impl Inquiry) -> Result<Summary, Error> {
        self.open(&[], |batch, sink, progress| {
            drive(&Inquiring(inquiry), batch, Summary::default(), sink, progress, |_, (), _| {})
        })
    }
}

struct Inquiring<I>(I);

impl<I: Inquiry> Job for Inquiring<I> {
    type Notes = ();
    const FIELDS: &[&str] = I::FIELDS;
    const TASK: Task = Task::Solve(Goal::Prove);

    fn grain(&self) -> Option<impl Fn(usize) -> usize> {
        Some(|side| if side <= 9 { 32 } else { 1 })
    }

    fn work(&self, desk: &mut Desk<'_>) {
        let (mut findings, mut kept) = (desk.read(), None::<(Rc<Law>, I::Tool)>);
        for (index, finding) in findings.iter_mut().enumerate() {
            let replies = desk.puzzle(index).and_then(|(puzzle, law)| {
                kept.take_if(|(known, _)| !Rc::ptr_eq(known, &law));
                let (_, tool) =
                    kept.get_or_insert_with(|| (Rc::clone(&law), self.0.tool(&law.rules)));
                let answer = desk
                    .within_timeout(|budget| self.0.ask(tool, puzzle, budget, desk.has_fields()));
                *finding = finding_of(desk, index, answer.as_ref().err());
                answer.ok()
            });
            print::<I>(desk, index, finding, replies.as_deref());
        }
        desk.tally(&findings);
    }
}

fn finding_of(desk: &Desk<'_>, index: usize, refusal: Option<&Refusal>) -> Finding {
    match refusal {
        None => Answer::Proper.into(),
        Some(Refusal::Interrupted(reason)) => Answer::Verdict(Verdict::Unknown(*reason)).into(),
        Some(Refusal::Improper(verdict)) if verdict.solution().is_some() => {
            Answer::Verdict((**verdict).clone()).into()
        }
        // The judge also knows whether another box shape would suit the board.
        Some(_) => desk.judge(&desk.piece.records()[index..=index]).swap_remove(0),
    }
}

fn print<I: Inquiry>(
    desk: &mut Desk<'_>,
    index: usize,
    finding: &Finding,
    replies: Option<&[Reply]>,
) {
    let own = replies.unwrap_or_default().iter().map(Reply::value);
    let values: Vec<Value<'_>> = match (desk.has_fields(), replies) {
        (false, None) => return desk.print_verdict(index, finding),
        (false, Some(_)) => own.collect(),
        (true, _) => {
            let solutions = finding.solutions().map(Value::Detail);
            let rest =
                repeat_n(Value::Absent, I::FIELDS.len() - 1 - solutions.len()).chain(solutions);
            let rest = rest.skip(own.len());
            [Value::Word(finding.outcome().name())].into_iter().chain(own).chain(rest).collect()
        }
    };
    desk.print(index, &values, desk.error(index, finding));
}
