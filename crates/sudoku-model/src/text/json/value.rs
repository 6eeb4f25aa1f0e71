//! Finding the puzzles in one JSON value.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::text::columns::{
    Content, choose, is_answer_name, is_puzzle_name, is_regions_name, same_name,
};
use crate::text::error::Fault;
use crate::text::grid::{Row, are_whole_puzzles, assemble};
use crate::text::marks::{Mark, Marks, Spacing};
use crate::text::options::Dialect;
use crate::text::{MAX_NESTING, Malformed, Puzzle};

type Reading = Result<Puzzle, Malformed>;

/// A puzzle, and the value that it came from.
pub(super) type Found<'a> = (&'a RawValue, Reading);

/// What a value is, as far as can be told without going into its parts.
enum Shape<'a> {
    One(Reading),
    List(Vec<&'a RawValue>),
    Object(Vec<(Cow<'a, str>, &'a RawValue)>),
}

/// Adds the puzzles in `value`: at least one, sound or not, unless it is an empty list.
pub(super) fn find<'a>(
    value: &'a RawValue,
    depth: usize,
    dialect: &Dialect,
    out: &mut Vec<Found<'a>>,
) {
    if depth > MAX_NESTING {
        return out.push((value, Err(Fault::TooDeep.about(value.get()))));
    }
    match shape_of(value, dialect) {
        Shape::One(puzzle) => out.push((value, puzzle)),
        Shape::List(values) => values.into_iter().for_each(|v| find(v, depth + 1, dialect, out)),
        Shape::Object(fields) => match puzzle_of(&fields, dialect) {
            Ok(puzzle) => out.push((value, puzzle)),
            Err(fault @ Fault::Ambiguous(_)) => out.push((value, Err(fault.about(value.get())))),
            Err(fault) => {
                let before = out.len();
                for (name, value) in fields.iter().filter(|(_, v)| v.get().starts_with(['[', '{']))
                {
                    find_in_field(name, value, depth + 1, dialect, out);
                }
                if out.len() == before {
                    out.push((value, Err(fault.about(value.get()))));
                }
            }
        },
    }
}

/// Adds the puzzles in a field of an object that wraps them. It may well be something else.
pub(super) fn find_in_field<'a>(
    name: &str,
    value: &'a RawValue,
    depth: usize,
    dialect: &Dialect,
    out: &mut Vec<Found<'a>>,
) {
    let mut found = Vec::new();
    if !is_passed_over(name, dialect) {
        find(value, depth, dialect, &mut found);
    }
    let counts = |(_, reading): &Found<'_>| {
        Content::of(reading) != Content::Other
            || reading.as_ref().is_err_and(|malformed| *malformed.fault() == Fault::TooDeep)
    };
    if found.iter().any(counts) {
        out.append(&mut found);
    }
}

/// Whether a field holds answers that nobody asked for.
pub(super) fn is_passed_over(name: &str, dialect: &Dialect) -> bool {
    is_answer_name(name) && !dialect.options.column.as_ref().is_some_and(|c| same_name(c, name))
}

/// The puzzle that is one of an object's own fields, with the regions that may be another.
fn puzzle_of(fields: &[(Cow<'_, str>, &RawValue)], dialect: &Dialect) -> Result<Reading, Fault> {
    let Some((_, regions)) = fields.iter().find(|(name, _)| is_regions_name(name)) else {
        return field_of(fields, dialect);
    };
    let puzzle = field_of(fields, &Dialect { has_regions: true, ..dialect.clone() })?;
    let regions = scalar_of(regions).unwrap_or(regions.get().into());
    Ok(puzzle.and_then(|puzzle| dialect.with_regions(puzzle, &regions)))
}

fn field_of(fields: &[(Cow<'_, str>, &RawValue)], dialect: &Dialect) -> Result<Reading, Fault> {
    let names = || fields.iter().map(|(name, _)| name.to_string()).collect();
    let reading = |value| match shape_of(value, dialect) {
        Shape::One(reading) => Some(reading),
        _ => None,
    };
    if let Some(wanted) = &dialect.options.column {
        let named = fields.iter().find(|(name, _)| same_name(name, wanted));
        let puzzle = named.and_then(|(_, value)| reading(value));
        return puzzle.ok_or_else(|| Fault::NoSuchColumn(wanted.clone(), names()));
    }

    let fields = fields.iter().filter(|(name, _)| !is_answer_name(name));
    let mut readings = fields.filter_map(|(name, v)| Some((&**name, reading(v)?))).collect_vec();
    let contents = readings.iter().map(|(name, r)| (*name, Content::of(r))).collect_vec();
    let is_missing = |(name, reading): &(&str, Reading)| {
        is_puzzle_name(name) && reading.as_ref().is_err_and(|m| *m.fault() == Fault::Missing)
    };
    let index =
        choose(&contents)?.map(|choice| choice.index).or(readings.iter().position(is_missing));
    index.map(|index| readings.swap_remove(index).1).ok_or_else(|| Fault::NoPuzzleField(names()))
}

fn shape_of<'a>(value: &'a RawValue, dialect: &Dialect) -> Shape<'a> {
    let text = value.get();
    if let Some(values) = list_of(value) {
        return board_of(&values, text, dialect).map_or(Shape::List(values), Shape::One);
    }
    match text.starts_with('{').then(|| serde_json::from_str(text)) {
        Some(Ok(Fields(fields))) => Shape::Object(fields),
        Some(Err(error)) => Shape::One(Err(Fault::Syntax("JSON", error.to_string()).about(text))),
        None => Shape::One(dialect.read_value(&scalar_of(value).unwrap_or_default())),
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
        Some(Row::new(match list_of(value) {
            Some(values) => Marks { cells: cells_of(&values)?, spacing: Spacing::Separated },
            None => Marks::of(&scalar_of(value).filter(|row| row.len() <= Marks::MAX_BYTES)?),
        }))
    };
    let rows: Vec<Row> = values.iter().take(2 * crate::MAX_SIDE).map(row).collect::<Option<_>>()?;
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

fn list_of(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

/// The text of a string or a number, and the empty text for `null`.
fn scalar_of(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get() {
        "null" => Some("".into()),
        text if text.starts_with(['[', '{']) => None,
        text if text.starts_with('"') && text.contains('\\') => serde_json::from_str(text).ok(),
        text => Some(text.trim_matches('"').into()),
    }
}

/// An object's fields in their order, with none lost to a repeated name.
struct Fields<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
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
