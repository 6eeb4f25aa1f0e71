//! What can be wrong with a record, and with an input as a whole.

use std::{fmt, io};

use itertools::Itertools;

use super::{MAX_NESTING, MAX_RECORD_BYTES};
use crate::{Cell, MAX_SIDE, OptionNames, ShapeError};

/// Why a record could not be read. It displays as the cause and, if there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed(Box<(Fault, String, OptionNames)>);

impl Malformed {
    /// The most characters of the record's text that are kept: a 32x32 board's worth.
    pub(super) const KEPT: usize = 1024;

    /// The text that stood where a puzzle should have, cut short if it is very long.
    pub fn text(&self) -> &str {
        &self.0.1
    }

    pub(super) fn fault(&self) -> &Fault {
        &self.0.0
    }

    /// Makes the message call options by these names.
    pub(super) fn named(mut self, names: OptionNames) -> Self {
        self.0.2 = names;
        self
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fault, _, names) = &*self.0;
        let [alphabet, blank, column, regions, ignore, layout] =
            ["alphabet", "blank", "column", "regions column", "ignore field", "input format"]
                .map(|option| names.of(option));
        let advice = match fault {
            Fault::AlphabetSize { symbols, .. } => {
                return write!(f, "{fault}, but {alphabet} has {symbols} symbols");
            }
            Fault::NoColumns => return write!(f, "{column} was given, but {fault}"),
            Fault::Symbol { .. } | Fault::SizeOrSymbol { .. } => {
                format!("for other symbols give {alphabet}, and for other blanks {blank}")
            }
            Fault::Zero(which) => format!("say which with {alphabet}, such as {which}"),
            Fault::Ambiguous(_) => format!("choose one with {column}"),
            Fault::NoPuzzleField(_) => format!("name the right one with {column}"),
            Fault::NoSuchColumn(option, _, fields) => {
                format!("{} can be one of {}", names.of(option), Names(fields))
            }
            Fault::InField { .. } => format!("{ignore} reads the puzzle without it"),
            Fault::UnnamedLayout(_) => {
                format!("{regions} applies it, and {ignore} reads the puzzle without it")
            }
            Fault::UnknownLayout(_) => format!("name it with {layout}"),
            _ => return write!(f, "{fault}"),
        };
        write!(f, "{fault}{}", names.advice(advice))
    }
}

impl std::error::Error for Malformed {}

/// What is wrong. [`Malformed`] adds the part of a message that names an option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("the puzzle is missing")]
    Missing,
    #[error("\"{}\" is not a puzzle", Excerpt(.0))]
    NotAPuzzle(String),
    #[error("{found} cell{}, expected {expected}", plural(*.found))]
    CellCount { found: usize, expected: usize },
    #[error(
        "{found} cells, expected {expected}; a spreadsheet may have dropped leading zeros: \
         save the column as text"
    )]
    LostZeros { found: usize, expected: usize },
    #[error(
        "a spreadsheet wrote the puzzle as a number with an exponent, and its digits are lost: \
         export it again with the column as text"
    )]
    Exponent,
    #[error("the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge,
    #[error("{cells} cells, but {cause}")]
    Shape { cells: usize, cause: ShapeError },
    #[error("the board is {found}x{found}, but the rules are for {expected}x{expected}")]
    Side { found: usize, expected: usize },
    #[error("the board is {side}x{side}")]
    AlphabetSize { side: usize, symbols: usize },
    #[error(
        "{cell} holds '{}', which is neither a blank (. 0 _ * -) nor one of the symbols \
         {first} to {last}",
        Excerpt(.found)
    )]
    Symbol { cell: Cell, found: String, first: String, last: String },
    /// The cause is always a [`Self::Symbol`].
    #[error("{found} cells, expected {expected}; as a {side}x{side} board, {cause}")]
    SizeOrSymbol { found: usize, expected: usize, side: usize, cause: Box<Fault> },
    #[error("0 could be a blank or a symbol here")]
    Zero(&'static str),
    #[error("the grid has {found} row{}, expected {expected}", plural(*.found))]
    RowCount { found: usize, expected: usize },
    #[error("row {row} of the grid has {found} cells, expected {expected}")]
    RowWidth { row: usize, found: usize, expected: usize },
    #[error(
        "a grid near here has a missing or extra row, and nothing shows where each grid ends; \
         put an empty line between the grids"
    )]
    Unaligned,
    #[error("{0} puzzles where one was expected")]
    Several(usize),
    #[error("this is {0}, and cannot be read")]
    Unsupported(&'static str),
    #[error("the {0} cannot be read: {cause}", cause = .1.replace(char::is_control, " "))]
    Notation(&'static str, String),
    #[error("a quote opens in this row and never closes properly")]
    OpenQuote,
    #[error("the row has {found} field{}, expected {expected}", plural(*.found))]
    FieldCount { found: usize, expected: usize },
    #[error("{} could each be the puzzle", Names(.0))]
    Ambiguous(Vec<String>),
    #[error("none of {} holds a puzzle", Names(.0))]
    NoPuzzleField(Vec<String>),
    #[error("there is no column \"{}\"", Excerpt(.1))]
    NoSuchColumn(&'static str, String, Vec<String>),
    #[error("the input is not a table, JSON or XML")]
    NoColumns,
    #[error("the rules in \"{}\" cannot be read: {}", Excerpt(.name), .cause.replace(char::is_control, " "))]
    InField { name: String, cause: String },
    #[error("the field \"{}\" looks like a jigsaw's layout", Excerpt(.0))]
    UnnamedLayout(String),
    #[error("{cell} of the Sukaku has '{}' in the place of the candidate {place}", Excerpt(.found))]
    Candidate { cell: Cell, found: String, place: u8 },
    #[error("{cell} holds '{}', which is not a set of candidates", Excerpt(.found))]
    PencilMarks { cell: Cell, found: String },
    #[error("not valid {0}: {cause}", cause = .1.escape_debug())]
    Syntax(&'static str, String),
    #[error("longer than the limit of {} MiB for one line or record", MAX_RECORD_BYTES >> 20)]
    TooLong,
    #[error("nested more deeply than the limit of {MAX_NESTING} levels")]
    TooDeep,
    #[error("no puzzle in the first {0} lines, so the layout is unknown")]
    UnknownLayout(u64),
}

impl Fault {
    /// This fault, as found in `text`.
    pub fn about(self, text: &str) -> Malformed {
        let kept = text.chars().take(Malformed::KEPT).collect();
        Malformed(Box::new((self, kept, OptionNames::default())))
    }

    /// This fault, as one that ends the reading.
    pub fn at(self, line: u64) -> ReadError {
        ReadError::Content { line, cause: self.about("") }
    }

    pub fn not_a_puzzle(text: &str) -> Self {
        Self::NotAPuzzle(text.chars().take(Excerpt::SHOWN + 1).collect())
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Why an input could not be read to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is such that no later record can be trusted.
    #[error("line {line}: {cause}")]
    Content {
        /// Where the trouble is, from 1.
        line: u64,
        /// What it is.
        cause: Malformed,
    },
}

impl ReadError {
    pub(super) fn named(self, names: OptionNames) -> Self {
        match self {
            Self::Content { line, cause } => Self::Content { line, cause: cause.named(names) },
            other => other,
        }
    }
}

/// Text from the input as it is safe to show: short, and with control characters escaped.
pub(crate) struct Excerpt<'a>(pub &'a str);

impl Excerpt<'_> {
    const SHOWN: usize = 40;
}

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: String = self.0.chars().take(Self::SHOWN).collect();
        write!(f, "{}{}", shown.escape_debug(), if shown.len() < self.0.len() { "..." } else { "" })
    }
}

pub(super) struct Names<'a>(pub &'a [String]);

impl fmt::Display for Names<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 30;
        let names = self.0.iter().take(SHOWN).map(|name| format!("\"{}\"", Excerpt(name)));
        write!(f, "{}{}", names.format(", "), if self.0.len() > SHOWN { ", ..." } else { "" })
    }
}
