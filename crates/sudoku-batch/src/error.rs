//! Why a run could not finish.

use std::io;
use std::path::Path;

use sudoku_model::text::ReadError;
use sudoku_tasks::{StrategyError, ThreadsError};

/// Why a run could not finish. Names of inputs and outputs have their control characters escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be opened, or read to its end.
    #[error("{}", describe_read(.input, .cause))]
    #[non_exhaustive]
    Read {
        /// The input's name.
        input: String,
        /// What went wrong.
        cause: ReadError,
    },
    /// No input holds a puzzle, not even a damaged one.
    #[error("found no puzzle in {0}")]
    NoPuzzle(String),
    /// The inputs hold several puzzles, where one is wanted.
    #[error("{0} has more than one puzzle, and only one can be exported at a time")]
    SeveralPuzzles(String),
    /// There is nothing to verify.
    #[error("found no certificate in {0}")]
    NoCertificate(String),
    /// The rules contradict each other.
    #[error(transparent)]
    Rules(#[from] sudoku_model::RegionsError),
    /// An input is not an exact-cover problem.
    #[error("{input}: {cause}")]
    #[non_exhaustive]
    Problem {
        /// The input's name.
        input: String,
        /// What is wrong, and on which line.
        cause: dlx::text::ReadError,
    },
    /// The strategy that was asked for cannot do the task, for this reason.
    #[error("{0}")]
    Strategy(String),
    /// A dataset cannot be split as was asked, for this reason.
    #[error("{0}")]
    Split(String),
    /// A benchmark cannot be run or compared, for this reason.
    #[error("{0}")]
    Bench(String),
    /// A column that the task needs is missing from an input, or cannot be told from another.
    #[error("{input}: {cause}")]
    #[non_exhaustive]
    Column {
        /// The input's name.
        input: String,
        /// What is wrong, and the columns to choose from.
        cause: sudoku_model::text::ColumnError,
    },
    /// Rows were to be written as they are, but this input's layout or header is not that of the first.
    #[error("{0} has another layout or header than the input before it")]
    Headers(String),
    /// The puzzle at this place of a stream brings rules, but none before the header was written did.
    #[error(
        "{0}: this puzzle brings rules, and the header has no column for them since the first \
         puzzles had none; write JSON Lines, or put a puzzle with rules first"
    )]
    LateRules(String),
    /// The output could not be written.
    #[error("cannot write {output}: {cause}")]
    Write {
        /// The output's name.
        output: String,
        /// What went wrong.
        cause: io::Error,
    },
    /// An earlier run cannot be carried on.
    #[error("cannot resume {output}: {reason}")]
    #[non_exhaustive]
    Resume {
        /// The output's name.
        output: String,
        /// Why not.
        reason: String,
    },
    /// No puzzles are as a [`Generation`](crate::Generation) asks.
    #[error(transparent)]
    Impossible(#[from] sudoku_generate::Impossible),

    /// A puzzle could not be generated. Those before it were written.
    #[error("{}", describe_shortfall(*.made, .cause))]
    #[non_exhaustive]
    Shortfall {
        /// How many were made.
        made: u64,
        /// Why the next was not.
        cause: sudoku_generate::Failure,
    },
    /// A booklet cannot have so many puzzles on a page.
    #[error(transparent)]
    PerPage(#[from] sudoku_render::PerPageError),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

impl Error {
    /// Whether the reader of the output went away, as `head` does once it has enough.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Whether an input failed for a reason outside its contents.
    pub(crate) fn is_system_read_failure(&self) -> bool {
        matches!(self, Self::Read { cause: ReadError::Io(cause), .. } if cause.raw_os_error().is_some())
    }
}

impl From<ThreadsError> for Error {
    fn from(ThreadsError(cause): ThreadsError) -> Self {
        Self::Threads(cause)
    }
}

impl From<StrategyError> for Error {
    fn from(StrategyError(cause): StrategyError) -> Self {
        Self::Strategy(cause)
    }
}

fn describe_read(input: &str, cause: &ReadError) -> String {
    match cause {
        ReadError::Content { line, cause } => format!("{input}:{line}: {cause}"),
        _ => format!("cannot read {input}: {cause}"),
    }
}

fn describe_shortfall(made: u64, cause: &sudoku_generate::Failure) -> String {
    let cause = match cause {
        sudoku_generate::Failure::Interrupted(_) => "timed out".to_owned(),
        cause => cause.to_string(),
    };
    match made {
        0 => cause,
        _ => format!("puzzle {}: {cause}; those before it are kept", made + 1),
    }
}

/// A name as it is safe to show: with its control characters escaped.
pub(crate) fn printable(name: &str) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    name.chars().map(escape).collect()
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
