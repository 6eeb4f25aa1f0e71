//! A JSON value as a row with named fields.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use memchr::memchr;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::read_board;
use crate::text::MAX_NESTING;
use crate::text::marks::span_of;
use crate::text::names::Purpose;
use crate::text::notation::fpuzzles;
use crate::text::options::Dialect;
use crate::text::row::Field;

/// Values as they are written, with their names.
pub(super) type Leaves<'a> = Vec<(Cow<'a, str>, &'a str)>;

/// The values in a row. Nested ones have names such as `metadata.solution`, and a list's are numbered
/// from 1. A board, a field of rules, or an f-puzzles object is one value.
pub(super) fn leaves<'a>(row: &'a str, dialect: &Dialect) -> serde_json::Result<Leaves<'a>> {
    let is_whole = |name: &str, value: &str| {
        !value.starts_with(['{', '['])
            || matches!(Purpose::of(name, &dialect.options), Purpose::Rules(_) | Purpose::Ignored)
            || fpuzzles::is_puzzle(value)
            || value.starts_with('[') && read_board(value, dialect.any_side()).is_some()
    };
    if !row.starts_with('{') && is_whole("", row) {
        return serde_json::from_str(row).map(|value: &RawValue| vec![("".into(), value.get())]);
    }
    let mut parts = parts_of(row)?;
    if parts.iter().all(|(_, value)| !matches!(value.as_bytes(), [b'{' | b'[', ..])) {
        return Ok(parts);
    } else if fpuzzles::is_puzzle(row) {
        parts.retain(|(name, _)| fpuzzles::OTHER_FIELDS.contains(&&**name));
        parts.insert(0, (dialect.options.column.clone().map_or("puzzle".into(), Cow::from), row));
        return Ok(parts);
    }
    let mut pending = parts.drain(..).rev().map(|part| (part, 1)).collect_vec();
    while let Some(((name, value), depth)) = pending.pop() {
        if depth >= MAX_NESTING || is_whole(&name, value) {
            parts.push((name, value));
        } else {
            // Each inner field repeats the name, so a long one must not be taken whole.
            let outer: String = name.chars().take(256).collect();
            let inner = parts_of(value)?.into_iter().rev();
            pending.extend(
                inner.map(|(it, value)| ((format!("{outer}.{it}").into(), value), depth + 1)),
            );
        }
    }
    Ok(parts)
}

/// An object's values with their names, or a list's with their numbers.
fn parts_of(text: &str) -> serde_json::Result<Leaves<'_>> {
    if text.starts_with('{') {
        return serde_json::from_str(text).map(|InOrder(fields)| fields);
    }
    let values = serde_json::from_str::<Vec<&RawValue>>(text)?.into_iter().map(RawValue::get);
    Ok((1_usize..).map(|number| number.to_string().into()).zip(values).collect())
}

/// A row's fields, with strings unquoted and nothing for `null`.
pub(in crate::text) fn fields<'a>(row: &'a str, dialect: &Dialect) -> Vec<Field<'a>> {
    let leaves = leaves(row, dialect).unwrap_or_default().into_iter();
    leaves.map(|(name, value)| (name, text_of(value))).collect()
}

/// Like [`fields`], with a list that is a board put on one line.
pub(in crate::text) fn fields_for_people<'a>(row: &'a str, dialect: &Dialect) -> Vec<Field<'a>> {
    let field = |(name, value): (Cow<'a, str>, &'a str)| {
        let is_board = value.starts_with('[')
            && !matches!(Purpose::of(&name, &dialect.options), Purpose::Rules(_));
        match is_board.then(|| read_board(value, dialect.any_side())) {
            Some(Some(Ok(puzzle))) => (name, puzzle.alphabet.line(&puzzle.board).into()),
            _ => (name, text_of(value)),
        }
    };
    leaves(row, dialect).unwrap_or_default().into_iter().map(field).collect()
}

/// Where the values of a row's fields are.
pub(in crate::text) fn spans(row: &str, dialect: &Dialect) -> Vec<Range<usize>> {
    leaves(row, dialect).unwrap_or_default().iter().map(|(_, value)| span_of(value, row)).collect()
}

/// JSON for a text that takes the place of an `old` value: a number for a cell that was one.
pub(in crate::text) fn like(old: &str, text: &str) -> String {
    match text {
        _ if old.starts_with(['"', '[', '{']) || text.len() > 4 => quoted(text),
        "" => "null".to_owned(),
        _ if text.parse::<f64>().is_ok_and(f64::is_finite) => text.to_owned(),
        _ => quoted(text),
    }
}

/// An object with these fields as strings.
pub(in crate::text) fn object(fields: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let fields =
        fields.iter().map(|(name, text)| [name.as_ref(), text.as_ref()].map(quoted).join(":"));
    format!("{{{}}}", fields.format(","))
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// No string holds a line break, so only space between values is lost.
pub(super) fn on_one_line(text: &str) -> String {
    text.split(['\n', '\r']).map(str::trim).collect()
}

pub(super) fn list_of(text: &str) -> Option<Vec<&RawValue>> {
    text.starts_with('[').then(|| serde_json::from_str(text).ok())?
}

/// The text of a string or a number, and the empty text for `null`.
pub(super) fn scalar_of(value: &str) -> Option<Cow<'_, str>> {
    match value.as_bytes() {
        b"null" => Some("".into()),
        [b'[' | b'{', ..] => None,
        [b'"', text @ .., b'"'] if memchr(b'\\', text).is_none() => {
            Some(value[1..=text.len()].into())
        }
        [b'"', ..] => serde_json::from_str(value).ok(),
        _ => Some(value.into()),
    }
}

pub(super) fn text_of(value: &str) -> Cow<'_, str> {
    scalar_of(value).unwrap_or(value.into())
}

/// An object's fields in their order, with none lost to a repeated name.
struct InOrder<'a>(Leaves<'a>);

/// A name that is copied only if it has escapes.
#[derive(serde::Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for InOrder<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for InOrder<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Name(name), value)) = map.next_entry::<_, &RawValue>()? {
            self.0.push((name, value.get()));
        }
        Ok(self)
    }
}
