//! Finding the puzzles in one JSON value.

use serde_json::value::RawValue;

use super::kind::{Fields, Kind, kind_of, list_of, scalar_of};
use crate::text::columns::{Content, is_answer_name, is_puzzle_name, pick, same_name};
use crate::text::error::Fault;
use crate::text::marks::is_digits;
use crate::text::options::Dialect;
use crate::text::own_rules::{RuleFields, holds_rules, is_regions_name, is_rules_name};
use crate::text::{MAX_NESTING, Reading};

/// Puzzles, each after the value that it came from.
type Found<'a> = Vec<(&'a RawValue, Reading)>;

/// Adds the puzzles in `value`: at least one, readable or not, unless it is an empty list.
pub(super) fn find<'a>(value: &'a RawValue, depth: usize, dialect: &Dialect, out: &mut Found<'a>) {
    if depth > MAX_NESTING {
        return out.push((value, Err(Fault::TooDeep.about(value.get()))));
    }
    match kind_of(value, dialect) {
        Kind::Puzzle(puzzle) => out.push((value, puzzle)),
        Kind::List(values) => values.into_iter().for_each(|v| find(v, depth + 1, dialect, out)),
        Kind::Object(fields) => find_in_object(value, &fields, depth, dialect, out),
    }
}

fn find_in_object<'a>(
    object: &'a RawValue,
    fields: &Fields<'a>,
    depth: usize,
    dialect: &Dialect,
    out: &mut Found<'a>,
) {
    let rules = RuleFields::among(fields.iter().map(|(name, value)| (name, *value)));
    let dialect = &Dialect { has_rules: dialect.has_rules || rules.any(), ..dialect.clone() };
    let is_wanted = |name: &str| {
        dialect.options.column.as_ref().map_or(is_puzzle_name(name), |c| same_name(c, name))
    };
    let is_collection = |value: &RawValue| {
        value.get().starts_with(['[', '{']) && !matches!(kind_of(value, dialect), Kind::Puzzle(_))
    };
    let descend = |wanted: bool, out: &mut Found<'a>| {
        for (name, value) in fields {
            if is_wanted(name) == wanted && !holds_rules(name) && is_collection(value) {
                find_in_field(name, value, depth + 1, dialect, out);
            }
        }
    };
    let before = out.len();
    if let Some(rows) = table_rows(fields) {
        let read = |(row, fields)| find_in_object(row, &fields, depth + 1, dialect, out);
        rows.into_iter().for_each(read);
        return attach_rules(rules, &mut out[before..], dialect);
    } else if fields.len() > 1 && fields.iter().all(|(name, _)| is_digits(name)) {
        // Keys that are all numbers are a list's indices.
        return fields.iter().for_each(|(_, value)| find(value, depth + 1, dialect, out));
    }
    // A collection that is named for puzzles comes before a lone board, which may be anything.
    descend(true, out);
    if out.len() == before {
        let puzzle = field_of(fields, dialect);
        if matches!(&puzzle, Err(fault) if !matches!(fault, Fault::Ambiguous(_))) {
            descend(false, out);
        }
        if out.len() == before {
            out.push((object, puzzle.unwrap_or_else(|fault| Err(fault.about(object.get())))));
        }
    }
    attach_rules(rules, &mut out[before..], dialect);
}

/// The rows of a table that is written as `columns` and `data`, each with its named fields.
fn table_rows<'a>(fields: &Fields<'a>) -> Option<Vec<(&'a RawValue, Fields<'a>)>> {
    let list = |wanted: &str| list_of(fields.iter().find(|(name, _)| name == wanted)?.1);
    let names: Vec<_> = list("columns")?.into_iter().map(scalar_of).collect::<Option<_>>()?;
    let row = |row| Some((row, names.iter().cloned().zip(list_of(row)?).collect()));
    list("data")?.into_iter().map(row).collect()
}

/// Gives puzzles their rules. A field is one value for all, or a list with one for each.
fn attach_rules(
    fields: RuleFields<&RawValue>,
    found: &mut [(&RawValue, Reading)],
    dialect: &Dialect,
) {
    if !fields.any() {
        return;
    }
    let lists =
        fields.map(|&all| Some((all, list_of(all).filter(|each| each.len() == found.len()))));
    for (index, (_, reading)) in found.iter_mut().enumerate() {
        let texts = lists.map(|(all, each)| {
            let value = each.as_ref().map_or(*all, |each| each[index]);
            Some(scalar_of(value).unwrap_or(value.get().into()))
        });
        if let Ok(puzzle) = reading {
            *reading = dialect.with_rules(puzzle.clone(), &texts);
        }
    }
}

/// Adds the puzzles in a field of an object that wraps them. It may well be something else.
pub(super) fn find_in_field<'a>(
    name: &str,
    value: &'a RawValue,
    depth: usize,
    dialect: &Dialect,
    out: &mut Found<'a>,
) {
    let mut found = Vec::new();
    if is_regions_name(name) || is_rules_name(name) && value.get().starts_with('{') {
        let what = "a field of regions or rules in an object too large to hold at once";
        return out.push((value, Err(Fault::Unsupported(what).about(value.get()))));
    } else if !is_skipped(name, dialect) {
        find(value, depth, dialect, &mut found);
    }
    let counts = |(_, reading): &(_, Reading)| {
        Content::of(reading) != Content::Other
            || reading.as_ref().is_err_and(|malformed| *malformed.fault() == Fault::TooDeep)
    };
    if found.iter().any(counts) {
        out.append(&mut found);
    }
}

/// Whether a field holds answers that nobody asked for.
pub(super) fn is_skipped(name: &str, dialect: &Dialect) -> bool {
    is_answer_name(name) && !dialect.options.column.as_ref().is_some_and(|c| same_name(c, name))
}

/// The puzzle that is one of an object's own fields.
fn field_of(fields: &Fields<'_>, dialect: &Dialect) -> Result<Reading, Fault> {
    let names = || fields.iter().map(|(name, _)| name.to_string()).collect();
    let reading = |value| match kind_of(value, dialect) {
        Kind::Puzzle(reading) => Some(reading),
        _ => None,
    };
    if let Some(wanted) = &dialect.options.column {
        let named = fields.iter().find(|(name, _)| same_name(name, wanted));
        let puzzle = named.and_then(|(_, value)| reading(value));
        return puzzle.ok_or_else(|| Fault::NoSuchColumn(wanted.clone(), names()));
    }

    let fields = fields.iter().filter(|(name, _)| !is_answer_name(name));
    let readings = fields.filter_map(|(name, value)| Some((&**name, reading(value)?))).collect();
    pick(readings)?.ok_or_else(|| Fault::NoPuzzleField(names()))
}
