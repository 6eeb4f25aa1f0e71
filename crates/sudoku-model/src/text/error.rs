//! What can be wrong with a record, and with an input as a whole.

use std::{fmt, io};

use itertools::Itertools;

use super::{MAX_NESTING, MAX_RECORD_BYTES};
use crate::{Cell, MAX_SIDE, OptionNames, RegionsError, ShapeError};

/// Why a record could not be read. It displays as the cause and, if there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed(Box<(Fault, String, OptionNames)>);

impl Malformed {
    /// The most characters of the record's text that are kept: a 32x32 board's worth.
    const KEPT: usize = 1024;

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
        f.write_str(&self.fault().describe(self.0.2))
    }
}

impl std::error::Error for Malformed {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Missing,
    NotAPuzzle(String),
    CellCount { found: usize, expected: usize },
    LostZeros { found: usize, expected: usize },
    Exponent,
    TooLarge,
    Shape { cells: usize, cause: ShapeError },
    Side { found: usize, expected: usize },
    AlphabetSize { side: usize, symbols: usize },
    Symbol { cell: Cell, found: String, first: String, last: String },
    SizeOrSymbol { found: usize, expected: usize, side: usize, cause: Box<Fault> },
    Zero(&'static str),
    RowCount { found: usize, expected: usize },
    RowWidth { row: usize, found: usize, expected: usize },
    Unaligned,
    Several(usize),
    Unsupported(&'static str),
    OpenQuote,
    FieldCount { found: usize, expected: usize },
    Ambiguous(Vec<String>),
    NoPuzzleField(Vec<String>),
    NoSuchColumn(String, Vec<String>),
    NoColumns,
    Regions(RegionsError),
    Rules(String),
    Candidate { cell: Cell, found: String, place: u8 },
    PencilMarks { cell: Cell, found: String },
    Syntax(&'static str, String),
    TooLong,
    TooDeep,
    UnknownLayout(u64),
}

impl Fault {
    fn describe(&self, names: OptionNames) -> String {
        let [alphabet, column, layout] =
            ["alphabet", "column", "input format"].map(|o| names.of(o));
        match self {
            Self::Missing => "the puzzle is missing".into(),
            Self::NotAPuzzle(text) => format!("\"{}\" is not a puzzle", Excerpt(text)),
            Self::CellCount { found, expected } => {
                format!("{found} cell{}, expected {expected}", plural(*found))
            }
            Self::LostZeros { found, expected } => format!(
                "{found} cells, expected {expected}; a spreadsheet may have dropped leading zeros: \
                 save the column as text"
            ),
            Self::Exponent => {
                "a spreadsheet wrote the puzzle as a number with an exponent, and its \
                digits are lost: export it again with the column as text"
                    .into()
            }
            Self::TooLarge => {
                format!("the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
            }
            Self::Shape { cells, cause } => format!("{cells} cells, but {cause}"),
            Self::Side { found, expected } => {
                format!("the board is {found}x{found}, but the rules are for {expected}x{expected}")
            }
            Self::AlphabetSize { side, symbols } => {
                format!("the board is {side}x{side}, but {alphabet} has {symbols} symbols")
            }
            Self::Symbol { cell, found, first, last } => format!(
                "{cell} holds '{}', which is neither a blank (. 0 _ * -) nor one of the symbols \
                 {first} to {last}; for other symbols give {alphabet}",
                Excerpt(found)
            ),
            Self::SizeOrSymbol { found, expected, side, cause } => format!(
                "{found} cells, expected {expected}; as a {side}x{side} board, {}",
                cause.describe(names)
            ),
            Self::Zero(choices) => format!(
                "0 could be a blank or a symbol here; say which with {alphabet}, such as {choices}"
            ),
            Self::RowCount { found, expected } => {
                format!("the grid has {found} row{}, expected {expected}", plural(*found))
            }
            Self::RowWidth { row, found, expected } => {
                format!("row {row} of the grid has {found} cells, expected {expected}")
            }
            Self::Unaligned => {
                "a grid near here has a missing or extra row, and nothing shows where \
                each grid ends; put an empty line between the grids"
                    .into()
            }
            Self::Several(count) => format!("{count} puzzles where one was expected"),
            Self::Unsupported(what) => format!("this is {what}, and cannot be read"),
            Self::OpenQuote => "a quote opens in this row and never closes properly".into(),
            Self::FieldCount { found, expected } => {
                format!("the row has {found} field{}, expected {expected}", plural(*found))
            }
            Self::Ambiguous(fields) => {
                format!("{} could each be the puzzle; choose one with {column}", Names(fields))
            }
            Self::NoPuzzleField(fields) => format!(
                "none of {} holds a puzzle; name the right one with {column}",
                Names(fields)
            ),
            Self::NoSuchColumn(wanted, fields) => format!(
                "there is no column \"{}\"; {column} can be one of {}",
                Excerpt(wanted),
                Names(fields)
            ),
            Self::NoColumns => {
                format!("{column} was given, but the input is not a table, JSON or XML")
            }
            Self::Regions(cause) => cause.to_string(),
            Self::Rules(cause) => {
                format!("the rules cannot be read: {}", cause.replace(char::is_control, " "))
            }
            Self::Candidate { cell, found, place } => format!(
                "{cell} of the Sukaku has '{}' in the place of the candidate {place}",
                Excerpt(found)
            ),
            Self::PencilMarks { cell, found } => {
                format!("{cell} holds '{}', which is not a set of candidates", Excerpt(found))
            }
            Self::Syntax(language, cause) => {
                format!("not valid {language}: {}", cause.escape_debug())
            }
            Self::TooLong => format!(
                "longer than the limit of {} MiB for one line or record",
                MAX_RECORD_BYTES >> 20
            ),
            Self::TooDeep => format!("nested more deeply than the limit of {MAX_NESTING} levels"),
            Self::UnknownLayout(lines) => format!(
                "no puzzle in the first {lines} lines, so the layout is unknown; name it with {layout}"
            ),
        }
    }

    /// This fault, as found in `text`.
    pub fn about(self, text: &str) -> Malformed {
        Malformed(Box::new((
            self,
            text.chars().take(Malformed::KEPT).collect(),
            OptionNames::default(),
        )))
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
pub(super) struct Excerpt<'a>(pub &'a str);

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
