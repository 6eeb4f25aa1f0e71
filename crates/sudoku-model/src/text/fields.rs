//! Reading puzzles that come already apart: one text, or the values of a column.

use std::str::FromStr;

use itertools::Itertools;

use super::detect::SAMPLED_LINES;
use super::error::Fault;
use super::names::Purpose;
use super::options::Dialect;
use super::own_rules::StatedRules;
use super::{Malformed, Puzzle, ReadError, ReadOptions, read_all};
use crate::Board;

/// Reads the one puzzle of a text in any layout.
///
/// # Errors
/// The text holds no readable puzzle, or several.
pub fn read_one(text: &str, options: &ReadOptions) -> Result<Puzzle, Malformed> {
    let dialect = Dialect::new(options);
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
        let mut dialect = Dialect::new(options);
        let sample = values.into_iter().take(SAMPLED_LINES);
        let puzzles =
            sample.filter_map(|value| dialect.read_field(value.as_ref()).ok()).collect_vec();
        dialect.infer_from(&puzzles);
        Self(dialect)
    }

    /// The puzzle that a value is, or the one that it has in a sentence.
    ///
    /// # Errors
    /// It is not one readable puzzle.
    #[inline]
    pub fn read(&self, value: &str) -> Result<Puzzle, Malformed> {
        self.0.read_field(value).map_err(|cause| cause.named(self.0.options.names))
    }

    /// The [answer](super::Row::answer) in a model's response to a puzzle of this side.
    ///
    /// # Errors
    /// It has none that can be read.
    pub fn read_answer(&self, response: &str, side: usize) -> Result<Puzzle, Malformed> {
        self.0
            .any_side()
            .read_response(response, side)
            .map_err(|cause| cause.named(self.0.options.names))
    }

    /// Also reads boards whose side does not divide into boxes, for rows that have rules of their own.
    #[must_use]
    pub fn for_any_side(self) -> Self {
        Self(self.0.any_side().clone())
    }

    /// A puzzle with the rules that the other fields of its row state. Each is a name and a text.
    ///
    /// # Errors
    /// They cannot be read, or do not suit the board.
    pub fn add_rules<'a>(
        &'a self,
        puzzle: Puzzle,
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Puzzle, Malformed> {
        let (mut stated, options) = (StatedRules::new(puzzle, &self.0), &self.0.options);
        (fields.into_iter().filter(|(_, text)| !text.is_empty()))
            .try_for_each(|(name, text)| stated.add(name, Purpose::of(name, options), text))
            .and_then(|()| stated.finish())
            .map_err(|cause| cause.named(options.names))
    }
}
