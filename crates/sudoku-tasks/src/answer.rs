//! What a task gives for a row.

use std::sync::Arc;

use itertools::Itertools;
use sudoku_model::text::{Notation, Puzzle};
use sudoku_model::{Board, Clash, RuleOptions};
use sudoku_solve::{Interrupted, Refusal, Verdict};

use crate::{Outcome, Row, Text};

/// What a task found out about one row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer<T> {
    /// The verdict on the puzzle.
    pub outcome: Outcome,
    /// The task's own result, if it has one for such a puzzle.
    pub output: Option<T>,
    /// The solution, or one of several, if the task gives it.
    pub solution: Option<Board>,
    /// A second solution.
    pub other_solution: Option<Box<Board>>,
    /// What is wrong, where the outcome does not say all.
    pub error: Option<String>,
    /// What the user should know.
    pub warnings: Vec<Warning>,
    /// The rules that applied, unless they are the usual ones for the board's size.
    pub rules: Option<Arc<RuleOptions>>,
    /// Whether the puzzle came with constraints, or had rules drawn for it, which no flag could give back.
    pub(crate) needs_rules: bool,
}

/// Something that the user should know. Only the first on each topic needs to be shown.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Warning {
    /// What warnings of one kind share.
    pub topic: String,
    /// The message.
    pub text: String,
}

impl<T> Answer<T> {
    /// An answer with only an outcome and an output.
    #[inline]
    pub fn new(outcome: Outcome, output: Option<T>) -> Self {
        let error = (outcome == Outcome::Unknown).then(|| "timed out".to_owned());
        let (solution, other_solution, warnings, rules) = Default::default();
        Self {
            outcome,
            output,
            solution,
            other_solution,
            error,
            warnings,
            rules,
            needs_rules: false,
        }
    }

    /// The answer that a verdict gives.
    #[inline]
    pub fn of_verdict(verdict: Verdict, puzzle: &Puzzle) -> Self {
        let solved = |outcome, solution, other_solution| Self {
            solution: Some(solution),
            other_solution,
            ..Self::new(outcome, None)
        };
        match verdict {
            Verdict::Unique(only) => solved(Outcome::Unique, only, None),
            Verdict::Solved(first) => solved(Outcome::Solved, first, None),
            Verdict::Multiple(first, second) => solved(Outcome::Multiple, first, Some(second)),
            Verdict::Unsolvable => Self::new(Outcome::Unsolvable, None),
            Verdict::Invalid(clashes) => Self::invalid(&clashes, puzzle),
            Verdict::Unknown(reason) => Self::unknown(reason),
            _ => Self::new(Outcome::Unknown, None),
        }
    }

    /// The answer of a task that needs exactly one solution: its output, or else the verdict.
    pub fn if_unique(output: Result<T, Refusal>, row: &Row<'_>) -> Self {
        match output {
            Ok(output) => Self::new(Outcome::Unique, Some(output)),
            Err(Refusal::Improper(verdict)) => Self::of_verdict(*verdict, row.puzzle),
            Err(refusal @ Refusal::Constraint(_)) => {
                Self::new(Outcome::Malformed, None).with_error(row.locate(refusal))
            }
            Err(_) => Self::new(Outcome::Unknown, None),
        }
    }

    /// No task limits a search's nodes, so only local search runs out of work.
    pub(crate) fn unknown(reason: Interrupted) -> Self {
        let answer = Self::new(Outcome::Unknown, None);
        match reason {
            Interrupted::OutOfWork => {
                answer.with_error("local search gave up, which proves nothing".into())
            }
            _ => answer,
        }
    }

    pub(crate) fn invalid(clashes: &[Clash], puzzle: &Puzzle) -> Self {
        let error = clashes.iter().map(|clash| clash.describe(puzzle.alphabet)).join("; ");
        Self::new(Outcome::Invalid, None).with_error(error)
    }

    pub(crate) fn with_output(self, output: T) -> Self {
        Self { output: Some(output), ..self }
    }

    pub(crate) fn with_error(self, error: String) -> Self {
        Self { error: Some(error), ..self }
    }

    pub(crate) fn add_error(&mut self, more: String) {
        self.error = self.error.take().into_iter().chain([more]).reduce(|a, b| a + "; " + &b);
    }

    pub(crate) fn warn(&mut self, topic: &str, text: String) {
        self.warnings.push(Warning { topic: topic.to_owned(), text });
    }

    /// Writes a puzzle under the answer's rules: as ISS text if it is nothing without those.
    pub(crate) fn describe_puzzle(&self, board: &Board, text: &mut dyn Text) {
        let rules = self
            .rules
            .as_ref()
            .filter(|_| self.needs_rules)
            .and_then(|it| it.sorted().rules(board.side()).ok());
        match rules.and_then(|rules| Notation::Iss.write(board, &rules).ok()) {
            Some(line) => text.words(&line),
            None => text.board(board),
        }
    }

    /// Writes the only solution, or else the verdict and any solutions.
    #[inline]
    pub fn describe(&self, text: &mut dyn Text) {
        if self.solution.is_none() || self.other_solution.is_some() {
            self.describe_verdict(text);
        }
        self.solution.iter().chain(self.other_solution.as_deref()).for_each(|b| text.board(b));
    }

    /// Writes the verdict, with what is wrong if the puzzle is invalid or malformed.
    pub(crate) fn describe_verdict(&self, text: &mut dyn Text) {
        text.words(self.outcome.name());
        if let (Outcome::Invalid | Outcome::Malformed, Some(error)) = (self.outcome, &self.error) {
            text.words(error);
        }
    }
}
