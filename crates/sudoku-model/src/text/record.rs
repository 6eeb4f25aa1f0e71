//! What the reader makes of one puzzle's text.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Alphabet, Malformed};
use crate::{Board, OptionNames, Regions, RuleOptions};

/// A puzzle, or why its text could not be read.
pub(super) type Reading = Result<Puzzle, Malformed>;

/// A board as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The board.
    pub board: Board,
    /// The alphabet that it was written in, for writing answers the same way.
    pub alphabet: Alphabet,
    /// Set if the text could have meant another board. The user should be told.
    pub doubt: Option<Doubt>,
    /// The jigsaw regions among [`Self::rules`].
    pub regions: Option<Arc<Regions>>,
    /// The rules that came with the board, in fields such as `rules` and `regions`.
    pub rules: Option<Arc<RuleOptions>>,
}

impl Puzzle {
    /// A board that brings no rules of its own.
    #[inline]
    pub fn new(board: Board, alphabet: Alphabet) -> Self {
        Self { board, alphabet, doubt: None, regions: None, rules: None }
    }

    /// No value may be above 9.
    #[inline(always)]
    pub(super) fn classic(values: &[u8; 81]) -> Self {
        Self::new(Board::new(9, values, None), Alphabet::STANDARD)
    }
}

/// A less likely reading that a puzzle's text does not rule out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Doubt {
    /// `0` was read as a blank, and could be a symbol.
    ZeroAsBlank,
    /// `0` was read as a symbol, and could be a blank.
    ZeroAsSymbol,
    /// An 8x8 board among 9x9 boards could be one of them that has lost its leading zeros.
    Shortened,
    /// The record holds a second puzzle, which was not read.
    SecondPuzzle,
    /// A field such as `rules` holds words, which may state rules that were not applied.
    RulesInWords,
    /// A list of answers beside a list of puzzles does not have an entry for each, and was not read.
    UnevenLists,
    /// The puzzle has drawings, which may stand for rules that were not applied.
    Drawings,
}

impl Doubt {
    /// The doubt in words, with the option that settles it.
    pub fn describe(self, names: OptionNames) -> String {
        let zero = |reading: &str, alphabets: &str| {
            let advice = format!("settle it with {}, such as {alphabets}", names.of("alphabet"));
            format!(
                "0 could be a blank or a symbol, and was read as a {reading}{}",
                names.advice(advice)
            )
        };
        match self {
            Self::ZeroAsBlank => zero("blank", "1-9A-G or 0-9A-F"),
            Self::ZeroAsSymbol => zero("symbol", "0-9A-F or 1-9A-G"),
            Self::SecondPuzzle => format!(
                "the record holds a second puzzle, which was not read{}",
                names.advice(format!("give each its own line, or choose a field with {}", names.of("column")))
            ),
            Self::Shortened => format!(
                "64 digits were read as an 8x8 board, but a spreadsheet may have dropped the \
                 leading zeros of a 9x9{}",
                names.advice(format!("{} refuses other sizes", names.with_value("box", "3x3")))
            ),
            Self::RulesInWords => format!(
                "a field states rules in words, which were not applied{}",
                names.advice(format!(
                    "xdoku reads an object such as {{\"diagonals\": true}}, and {} drops this warning",
                    names.of("ignore field")
                ))
            ),
            Self::Drawings => {
                "the puzzle has drawings that belong to none of its rules; if they stand \
                for a rule that only its text explains, that was not applied"
                    .into()
            }
            Self::UnevenLists => "the list of answers was not read, since its entries do not \
                match those of the list of puzzles"
                .into(),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(OptionNames::default()))
    }
}

/// One puzzle of the input, which may be malformed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which the record starts, or its row of a typed table, from 1.
    pub line: u64,
    /// The puzzle, or why it could not be read.
    pub puzzle: Result<Puzzle, Malformed>,
    /// Where it is in its block: the bytes of a line or a table's row, or a typed row's index.
    pub(super) row: Range<u32>,
    /// Its fields as JSON, if the block has them nowhere in one piece.
    pub(super) text: Option<Arc<String>>,
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, puzzle: Reading) -> Self {
        Self::at(line, puzzle, 0..0)
    }

    #[inline]
    pub(super) fn at(line: u64, puzzle: Reading, row: Range<usize>) -> Self {
        Self { line, puzzle, row: row.start as u32..row.end as u32, text: None }
    }

    pub(super) fn with_text(self, text: String) -> Self {
        Self { text: Some(text.into()), ..self }
    }
}
