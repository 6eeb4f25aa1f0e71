//! What can be wrong with a text. Names are quoted, with control characters escaped.

use std::{fmt, io};

use super::{MAX_LINE, MAX_NAME, MAX_NAMES, MAX_SIZE};
use crate::ModelError;

/// Why a text could not be read, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: u64,
    /// What is wrong there.
    pub fault: Fault,
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line is binary data, or text in an encoding such as UTF-16.
    #[error("this is not UTF-8 text; decompress or convert the file first")]
    NotUtf8,
    /// The text has only comments.
    #[error("no items; the first line that is not a comment must name them")]
    NoItems,
    /// The line of items has two bars.
    #[error("a second `|`; one bar parts the primary items from the secondary ones")]
    SecondBar,
    /// The word has bounds or a colour, but no item; or a colon, but no colour.
    #[error("{0:?} has an empty name")]
    EmptyName(String),
    /// The name of an item or a colour, of which this is the start, is not allowed.
    #[error("{0:?} is not a name: it has a control character or more than {MAX_NAME} bytes")]
    BadName(String),
    /// An item is declared with `:` or `|` in its name.
    #[error("item {0:?} has `:` or `|` in its name; colours belong in the options")]
    ReservedCharacter(String),
    /// What comes before the bar in this word is not a multiplicity.
    #[error("{0:?} has malformed bounds; write `u:v|name` or `v|name`, or a space before the bar")]
    MalformedBounds(String),
    /// A secondary item has a multiplicity.
    #[error("{0:?} gives bounds to a secondary item; only primary items take them")]
    BoundsOnSecondary(String),
    /// The word has the form `name:u:v`.
    #[error("{0:?} has its bounds as miniexact writes them, `name:u:v`; write `u:v|name`")]
    MiniexactBounds(String),
    /// A word of an option has a bar, but is not a bar and a whole number.
    #[error(
        "{0:?} is not a cost; write a space, a bar and a whole number from 0 up, such as `|25`"
    )]
    MalformedCost(String),
    /// An option's costs add up to more than [`u64::MAX`].
    #[error("the option costs more than the limit of {}", u64::MAX)]
    CostTooLarge,
    /// A cell of a matrix is something else.
    #[error("the matrix has {0:?}, which is neither 0 nor 1")]
    NotZeroOrOne(String),
    /// A matrix in brackets ends within a row.
    #[error("the last row of the matrix has no closing bracket")]
    UnclosedRow,
    /// A row of a matrix is not as long as the first line.
    #[error("this row of the matrix has {found} columns, and the first line has {expected}")]
    #[non_exhaustive]
    RowLength {
        /// The columns of this row.
        found: usize,
        /// The columns of the first row, or of the header.
        expected: usize,
    },
    /// The items or the option are well written, but make no sense.
    #[error(transparent)]
    Model(#[from] ModelError<String>),
    /// The line is longer than [`MAX_LINE`].
    #[error("the line is longer than the limit of {MAX_LINE} bytes")]
    LineTooLong,
    /// There are more items or colours than [`MAX_NAMES`].
    #[error("more items or colours than the limit of {MAX_NAMES}")]
    TooManyNames,
    /// The problem is larger than [`MAX_SIZE`].
    #[error("the items, the options and their lengths add up to more than the limit of {MAX_SIZE}")]
    TooLarge,
}

/// Something in a text that was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// An option has secondary items alone, and was dropped.
    NoPrimaryItem {
        /// The option's line, from 1.
        line: u64,
    },
    /// The text was read in Knuth's format, and would also make a matrix of 0s and 1s.
    MayBeMatrix,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPrimaryItem { line } => {
                write!(f, "line {line}: the option has no primary item, so it is dropped")
            }
            Self::MayBeMatrix => f.write_str(
                "the first line is taken to name the items; if this is a matrix of 0s and 1s, put a \
                 line of column names above it",
            ),
        }
    }
}

/// Why a model could not be written. Unless the writer failed, nothing was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line of items would be taken for a comment.
    #[error("the format cannot hold a problem with no primary item")]
    NoPrimaryItem,
    /// The name would not be read back as it is.
    #[error(
        "{0:?} cannot be written: a name has 1 to {MAX_NAME} bytes with no space or control \
         character, and an item's has no `:` or `|`"
    )]
    BadName(String),
    /// Two items, or two colours, are displayed alike.
    #[error("two items or two colours would both be written {0:?}")]
    AmbiguousName(String),
}
