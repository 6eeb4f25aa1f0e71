//! Reading puzzles that come already apart: one text, or the values of a column.

use std::str::FromStr;

use itertools::Itertools;

use super::detect::SAMPLED_LINES;
use super::error::Fault;
use super::options::Dialect;
use super::own_rules::RuleFields;
use super::{Malformed, Puzzle, ReadError, ReadOptions, read_all};
use crate::Board;

/// Reads the one puzzle of a text in any layout.
///
/// # Errors
/// The text holds no readable puzzle, or several.
pub fn read_one(text: &str, options: &ReadOptions) -> Result<Puzzle, Malformed> {
    let dialect = Dialect { options: options.clone(), ..Dialect::default() };
    let is_free = options.layout.is_none() && options.column.is_none();
    if let Some(puzzle) = dialect.decode_classic(text.as_bytes()).filter(|_| is_free) {
        return Ok(puzzle);
    }
    let mut records = match read_all(text.as_bytes(), options) {
        Ok(records) => records,
        Err(ReadError::Content { cause, .. }) => return Err(cause),
        Err(ReadError::Io(_)) => Vec::new(),
    };
    let puzzle = match records.len() {
        0 => dialect.read_value(text),
        1 => records.swap_remove(0).puzzle,
        count => Err(Fault::Several(count).about(text)),
    };
    puzzle.map_err(|cause| cause.named(options.names))
}

impl FromStr for Board {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        read_one(text, &ReadOptions::default()).map(|puzzle| puzzle.board)
    }
}

/// Reads the values of a column, just as a [`Reader`](super::Reader) reads a table's.
#[derive(Clone, Debug)]
pub struct FieldReader(Dialect);

impl FieldReader {
    /// The first few of the `values` show how to read one that could be taken in two ways.
    pub fn new(options: &ReadOptions, values: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut dialect = Dialect { options: options.clone(), ..Dialect::default() };
        let sample = values.into_iter().take(SAMPLED_LINES);
        let puzzles =
            sample.filter_map(|value| dialect.read_value(value.as_ref()).ok()).collect_vec();
        dialect.infer_from(&puzzles);
        Self(dialect)
    }

    /// The puzzle in a value that holds nothing else.
    ///
    /// # Errors
    /// It is not one readable puzzle.
    #[inline]
    pub fn read(&self, value: &str) -> Result<Puzzle, Malformed> {
        self.0.read_value(value).map_err(|cause| cause.named(self.0.options.names))
    }

    /// Also reads boards whose side does not divide into boxes, for rows that have rules of their own.
    #[must_use]
    pub fn for_any_side(self) -> Self {
        Self(Dialect { has_rules: true, ..self.0 })
    }

    /// A puzzle with the values of its row's columns `rules` and `regions`, which may be empty.
    ///
    /// # Errors
    /// They cannot be read, or do not suit the board.
    pub fn add_rules(
        &self,
        puzzle: Puzzle,
        rules: &str,
        regions: &str,
    ) -> Result<Puzzle, Malformed> {
        self.0.with_rules(puzzle, &RuleFields { rules: Some(rules), regions: Some(regions) })
    }
}
