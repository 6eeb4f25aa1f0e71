//! What a caller can tell the reader.

use super::Alphabet;
use crate::OptionNames;

/// How puzzles are laid out in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One puzzle on each line, perhaps among other fields.
    Lines,
    /// A column of a table whose fields are separated by commas, semicolons or tabs.
    Table,
    /// One row of a puzzle on each line.
    Grids,
    /// A JSON document.
    Json,
    /// One JSON value on each line.
    JsonLines,
    /// An XML document, such as OpenSudoku's.
    Xml,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] =
        &[Self::Lines, Self::Table, Self::Grids, Self::Json, Self::JsonLines, Self::Xml];

    /// The layout's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lines => "line",
            Self::Table => "csv",
            Self::Grids => "grid",
            Self::Json => "json",
            Self::JsonLines => "jsonl",
            Self::Xml => "xml",
        }
    }
}

/// Overrides for what the reader otherwise works out from its input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub layout: Option<Layout>,
    /// The alphabet of every puzzle.
    pub alphabet: Option<Alphabet>,
    /// The table column, JSON field or XML attribute that holds the puzzle, by its name in any
    /// letter case. A table's column can also be given by its number, from 1.
    pub column: Option<String>,
    /// The side of every puzzle. One of another size is malformed.
    pub side: Option<usize>,
    /// What messages call these options and the others that they suggest.
    pub names: OptionNames,
}

/// The caller's options, and what the start of the input shows about the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Dialect {
    pub options: ReadOptions,
    /// The commonest side, which says how long a damaged puzzle should have been.
    pub usual_side: Option<usize>,
    /// Some puzzle above 9x9 uses 0 as a symbol, so one that could be read either way does too.
    pub counts_from_zero: bool,
    /// Puzzles may come with rules of their own, so a side need not divide into boxes.
    pub has_rules: bool,
}
