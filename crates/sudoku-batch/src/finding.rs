//! What a task found out about one record.

use itertools::Itertools;
use sudoku_model::text::Record;
use sudoku_model::{Board, Clash, RegionsError, Shape};
use sudoku_solve::{Certificate, Count, Interrupted, Verdict};

use crate::Outcome;

pub(crate) struct Finding {
    pub answer: Answer,
    /// A box shape under which a board that fails under the assumed one does not.
    pub better_shape: Option<Shape>,
    pub certificate: Option<Box<Certificate>>,
}

pub(crate) enum Answer {
    Verdict(Verdict),
    /// Unique, for a task that does not give the solution.
    Proper,
    Valid,
    Read,
    /// The clashes are those that explain a count of 0, if any do.
    Count(Result<Count, Interrupted>, Vec<Clash>),
    Malformed,
    /// The rules cannot be applied to a board of this size.
    Unfit(Box<RegionsError>),
}

impl From<Answer> for Finding {
    #[inline]
    fn from(answer: Answer) -> Self {
        Self { answer, better_shape: None, certificate: None }
    }
}

impl Finding {
    #[inline]
    pub fn outcome(&self) -> Outcome {
        match &self.answer {
            Answer::Verdict(Verdict::Unique(_)) | Answer::Proper => Outcome::Unique,
            Answer::Verdict(Verdict::Solved(_)) => Outcome::Solved,
            Answer::Verdict(Verdict::Multiple(..)) => Outcome::Multiple,
            Answer::Verdict(Verdict::Unsolvable) => Outcome::Unsolvable,
            Answer::Verdict(Verdict::Invalid(_)) => Outcome::Invalid,
            Answer::Verdict(_) => Outcome::Unknown,
            Answer::Valid => Outcome::Valid,
            Answer::Read => Outcome::Read,
            Answer::Count(_, clashes) if !clashes.is_empty() => Outcome::Invalid,
            Answer::Count(Ok(Count::Exactly(0)), _) => Outcome::Unsolvable,
            Answer::Count(Ok(Count::Exactly(1)), _) => Outcome::Unique,
            Answer::Count(Ok(Count::AtLeast(1)), _) => Outcome::Solved,
            Answer::Count(Ok(_), _) => Outcome::Multiple,
            Answer::Count(Err(_), _) => Outcome::Unknown,
            Answer::Malformed | Answer::Unfit(_) => Outcome::Malformed,
        }
    }

    /// The solution, and a second one.
    #[inline]
    pub fn solutions(&self) -> [Option<&Board>; 2] {
        match &self.answer {
            Answer::Verdict(Verdict::Multiple(first, second)) => [Some(first), Some(second)],
            Answer::Verdict(verdict) => [verdict.solution(), None],
            _ => [None, None],
        }
    }

    pub fn count(&self) -> Option<Count> {
        match self.answer {
            Answer::Count(count, _) => count.ok(),
            _ => None,
        }
    }

    /// What is wrong with a record of the named input, in words, where its outcome does not say all.
    pub fn error(&self, input: &str, record: &Record) -> Option<String> {
        let fault = match (&record.puzzle, &self.answer) {
            (Err(malformed), _) => Some(format!("{input}:{}: {malformed}", record.line)),
            (_, Answer::Unfit(cause)) => Some(format!("{input}:{}: {cause}", record.line)),
            (
                Ok(puzzle),
                Answer::Verdict(Verdict::Invalid(clashes)) | Answer::Count(_, clashes),
            ) if !clashes.is_empty() => {
                Some(clashes.iter().map(|clash| clash.describe(puzzle.alphabet)).join("; "))
            }
            _ => (self.outcome() == Outcome::Unknown).then(|| "timed out".to_owned()),
        };
        fault.into_iter().chain(self.advice()).reduce(|fault, advice| format!("{fault}; {advice}"))
    }

    pub fn advice(&self) -> Option<String> {
        self.better_shape
            .map(|shape| format!("the board works with {shape} boxes: try --box {shape}"))
    }
}
