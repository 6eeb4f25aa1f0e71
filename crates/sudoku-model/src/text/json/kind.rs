//! Telling a JSON value that is one puzzle from a list or an object that may hold some.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::text::Reading;
use crate::text::error::Fault;
use crate::text::grid::{GridRow, are_whole_puzzles, assemble};
use crate::text::marks::{Mark, Marks, Spacing};
use crate::text::options::Dialect;

pub(super) type Fields<'a> = Vec<(Cow<'a, str>, &'a RawValue)>;

/// What a value is, as far as can be told without going into its parts.
pub(super) enum Kind<'a> {
    Puzzle(Reading),
    List(Vec<&'a RawValue>),
    Object(Fields<'a>),
}

pub(super) fn kind_of<'a>(value: &'a RawValue, dialect: &Dialect) -> Kind<'a> {
    let text = value.get();
    if let Some(values) = list_of(value) {
        return board_of(&values, text, dialect).map_or(Kind::List(values), Kind::Puzzle);
    }
    match text.starts_with('{').then(|| serde_json::from_str(text)) {
        Some(Ok(InOrder(fields))) => Kind::Object(fields),
        Some(Err(error)) => Kind::Puzzle(Err(Fault::Syntax("JSON", error.to_string()).about(text))),
        None => Kind::Puzzle(dialect.read_value(&scalar_of(value).unwrap_or_default())),
    }
}

/// The board that a list is, if it is a list of cells or of rows and not a list of puzzles.
fn board_of(values: &[&RawValue], text: &str, dialect: &Dialect) -> Option<Reading> {
    if values.is_empty() || values.len() > crate::MAX_SIDE.pow(2) {
        return None;
    } else if let Some(cells) = cells_of(values) {
        return Some(dialect.decode(&cells, Spacing::Separated).map_err(|fault| fault.about(text)));
    }
    let row = |value: &&RawValue| {
        Some(GridRow::new(match list_of(value) {
            Some(values) => Marks { cells: cells_of(&values)?, spacing: Spacing::Separated },
            None => Marks::of(&scalar_of(value).filter(|row| row.len() <= Marks::MAX_BYTES)?),
        }))
    };
    let rows: Vec<GridRow> =
        values.iter().take(2 * crate::MAX_SIDE).map(row).collect::<Option<_>>()?;
    let has_cells = rows.iter().flat_map(|row| &row.marks.cells).any(|mark| mark.is_plain());
    let is_grid = rows.len() == values.len() && !are_whole_puzzles(&rows);
    let puzzle = is_grid.then(|| assemble(&rows, dialect))?;
    (has_cells || puzzle.is_ok()).then_some(puzzle)
}

fn cells_of(values: &[&RawValue]) -> Option<Vec<Mark>> {
    let mark = |value: &&RawValue| {
        let word = scalar_of(value)?;
        let word =
            if value.get().starts_with('"') { word.trim() } else { word.trim_end_matches(".0") };
        Mark::of_word(word).filter(|_| word.chars().count() <= 3)
    };
    values.iter().map(mark).collect()
}

pub(super) fn list_of(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

/// The text of a string or a number, and the empty text for `null`.
pub(super) fn scalar_of(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get() {
        "null" => Some("".into()),
        text if text.starts_with(['[', '{']) => None,
        text if text.starts_with('"') && text.contains('\\') => serde_json::from_str(text).ok(),
        text => Some(text.trim_matches('"').into()),
    }
}

/// An object's fields in their order, with none lost to a repeated name.
struct InOrder<'a>(Fields<'a>);

impl<'de> Deserialize<'de> for InOrder<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder(Vec::new()))
    }
}

impl<'de> Visitor<'de> for InOrder<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
