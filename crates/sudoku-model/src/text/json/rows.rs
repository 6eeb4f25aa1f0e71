//! A JSON value as a row with fields.

use std::ops::Range;

use serde_json::value::RawValue;

use super::kind::{Fields, Kind, kind_of, list_of, scalar_of};
use crate::text::MAX_NESTING;
use crate::text::marks::span_of;
use crate::text::options::Dialect;
use crate::text::own_rules::holds_rules;
use crate::text::row::Field;

/// No string holds a line break, so only space between values is lost.
pub(super) fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).collect()
}

/// For each of the values in `text` that a record came from, adds the largest value around it that
/// holds no other. A list of just one row is still a list of rows.
pub(super) fn add_rows(text: &str, records: &[&str], rows: &mut Vec<String>) {
    let parts = serde_json::from_str(text).map(parts_of).unwrap_or_default();
    match (records, &parts[..]) {
        ([], _) => {}
        ([record], [(_, only)]) if text.starts_with('[') && record.len() < text.len() => {
            add_rows(only.get(), records, rows)
        }
        ([_], _) => rows.push(on_one_line(text)),
        _ => {
            let mut rest = records;
            for (_, part) in parts {
                let bounds = part.get().as_bytes().as_ptr_range();
                let inside =
                    rest.iter().take_while(|record| bounds.contains(&record.as_ptr())).count();
                add_rows(part.get(), rest.split_off(..inside).unwrap_or_default(), rows);
            }
            rows.extend(rest.iter().map(|record| on_one_line(record)));
        }
    }
}

/// An object's values with their names, or a list's with their numbers.
fn parts_of(value: &RawValue) -> Fields<'_> {
    match value.get().starts_with('{').then(|| kind_of(value, &Dialect::default())) {
        Some(Kind::Object(fields)) => fields,
        _ => {
            let numbers = (1_usize..).map(|number| number.to_string().into());
            numbers.zip(list_of(value).unwrap_or_default()).collect()
        }
    }
}

/// The fields of a row, and where their values are. Nested ones have names such as `metadata.solution`.
/// Strings are unquoted, a list that is a board is put on one line, and `null` is nothing.
pub(in crate::text) fn fields<'a>(
    text: &'a str,
    dialect: &Dialect,
) -> (Vec<Field<'a>>, Vec<Range<usize>>) {
    let mut leaves = Vec::new();
    if let Ok(value) = serde_json::from_str(text) {
        flatten(String::new(), value, 0, dialect, &mut leaves);
    }
    leaves.into_iter().map(|(field, value)| (field, span_of(value.get(), text))).unzip()
}

fn flatten<'a>(
    name: String,
    value: &'a RawValue,
    depth: usize,
    dialect: &Dialect,
    out: &mut Vec<(Field<'a>, &'a RawValue)>,
) {
    let written = value.get();
    let is_nested = written.starts_with(['{', '[']) && !holds_rules(&name);
    let text = match is_nested.then(|| kind_of(value, dialect)) {
        None => scalar_of(value).unwrap_or(written.into()),
        Some(Kind::Puzzle(Ok(puzzle))) => puzzle.alphabet.line(&puzzle.board).into(),
        Some(Kind::Object(_) | Kind::List(_)) if depth < MAX_NESTING => {
            for (inner, part) in parts_of(value) {
                let name = if depth == 0 { inner.into_owned() } else { format!("{name}.{inner}") };
                flatten(name, part, depth + 1, dialect, out);
            }
            return;
        }
        Some(_) => written.into(),
    };
    out.push(((name.into(), text), value));
}
