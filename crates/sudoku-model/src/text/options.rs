//! What a caller can tell the reader.

use std::borrow::Cow;
use std::sync::OnceLock;

use itertools::Itertools;

use super::marks::Marks;
use super::{Alphabet, Puzzle};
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
    /// The column or field that holds each puzzle's jigsaw layout, if its name does not say so.
    pub regions_column: Option<String>,
    /// Columns or fields that only look like rules or boards, and are not to be read as those.
    pub ignored_fields: Vec<String>,
    /// More characters that mean a blank, in any letter case.
    pub blanks: String,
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
    /// The JSON field that holds the first puzzles, if its name does not say so.
    pub usual_column: Option<String>,
    /// Puzzles may come with rules of their own, so a side need not divide into boxes.
    pub has_rules: bool,
    with_rules: OnceLock<Box<Self>>,
}

impl Dialect {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    /// This dialect for rows that have rules of their own.
    pub fn any_side(&self) -> &Self {
        let twin = || Self { has_rules: true, with_rules: OnceLock::new(), ..self.clone() }.into();
        if self.has_rules { self } else { self.with_rules.get_or_init(twin) }
    }

    /// Records what the first puzzles show about the rest.
    pub fn infer_from(&mut self, puzzles: &[Puzzle]) {
        let sides = puzzles.iter().map(|puzzle| puzzle.board.side()).counts();
        let usual = sides.into_iter().max_by_key(|&(side, count)| (count, side == 9, side));
        self.usual_side = usual.map(|(side, _)| side);
        let mut certain = puzzles.iter().filter(|puzzle| puzzle.doubt.is_none());
        self.counts_from_zero = certain.any(|puzzle| puzzle.alphabet.counts_from_zero());
        self.with_rules.take();
    }

    /// Whether the caller has made a character a blank or a symbol, so that it starts no comment.
    pub fn is_cell(&self, character: char) -> bool {
        self.is_blank(character) || self.options.alphabet.is_some_and(|it| it.has(character))
    }

    /// Whether the caller has made a character a blank.
    pub fn is_blank(&self, character: char) -> bool {
        self.options.blanks.chars().any(|blank| blank.eq_ignore_ascii_case(&character))
    }

    /// A text with dots for the caller's blanks. A digit stays, since it may be part of a number.
    pub fn with_dots<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.options.blanks.is_empty() {
            true => text.into(),
            false => text.replace(|c: char| !c.is_ascii_digit() && self.is_blank(c), ".").into(),
        }
    }

    pub fn marks(&self, text: &str) -> Marks {
        Marks::of(&self.with_dots(text))
    }
}
