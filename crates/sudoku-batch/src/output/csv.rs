//! The `csv` format: the input's own columns, unchanged, and then the added ones.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use sudoku_model::Board;
use sudoku_solve::Count;

use super::{Entry, Writer};
use crate::error::printable;
use crate::finding::Finding;
use crate::input::Origin;
use crate::{Batch, Task};

pub(crate) struct Csv {
    /// The columns of all inputs together; those of the same name are one.
    own: Vec<String>,
    /// For each input and each of `own`, which of the input's columns that is.
    positions: Vec<Vec<Option<usize>>>,
    names_file: bool,
    /// False if the input's own `puzzle` column would only be repeated.
    adds_puzzle: bool,
    task: Task,
}

impl Csv {
    pub fn new(batch: &Batch, origins: &[Arc<Origin>]) -> Self {
        // A name that one table has twice stands for two columns.
        let keys = |origin: &Arc<Origin>| {
            let key = |(index, name): (usize, &String)| {
                (
                    name.clone(),
                    origin.columns[..index].iter().filter(|other| *other == name).count(),
                )
            };
            origin.columns.iter().enumerate().map(key).collect_vec()
        };
        let keys = origins.iter().map(keys).collect_vec();
        let own = keys.iter().flatten().unique().collect_vec();
        let positions =
            |keys: &Vec<_>| own.iter().map(|&key| keys.iter().position(|k| k == key)).collect();
        let has_puzzle = |origin: &Arc<Origin>| {
            origin.puzzle_column.is_some_and(|c| origin.columns[c] == "puzzle")
        };
        Self {
            positions: keys.iter().map(positions).collect(),
            own: own.iter().map(|(name, _)| name.clone()).collect(),
            names_file: origins.len() > 1,
            adds_puzzle: !origins.iter().all(has_puzzle),
            task: batch.task.clone(),
        }
    }

    fn lists(&self) -> bool {
        matches!(self.task, Task::List(_))
    }

    fn counts(&self) -> bool {
        matches!(self.task, Task::Count(_) | Task::List(_))
    }

    /// The header, with these fields after those that [`Writer::begin`] writes.
    pub fn header_with<'a>(&self, fields: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
        let first = [("line", true), ("file", self.names_file), ("puzzle", self.adds_puzzle)];
        let mut out = Vec::new();
        self.own.iter().for_each(|name| write_field(name, &mut out));
        for name in added(first).chain(fields).chain(["error"]) {
            let mut name = name.to_owned();
            while self.own.iter().any(|own| own.trim() == name) {
                name.insert_str(0, "xdoku_");
            }
            write_field(&name, &mut out);
        }
        end_row(&mut out);
        out
    }

    /// Ends a row with these fields and its error.
    pub fn end_with(
        entry: Entry<'_>,
        fields: impl IntoIterator<Item = impl AsRef<str>>,
        error: Option<String>,
        out: &mut Vec<u8>,
    ) {
        fields.into_iter().for_each(|field| write_field(field.as_ref(), out));
        write_text(&error.unwrap_or_default(), out);
        // Fields that the input's header has no name for come last, where they shift nothing.
        let unnamed = entry.fields.get(entry.origin.columns.len()..).unwrap_or_default();
        let filled = unnamed.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        unnamed[..filled].iter().for_each(|field| write_field(field, out));
        end_row(out);
    }
}

fn added<'a>(names: impl IntoIterator<Item = (&'a str, bool)>) -> impl Iterator<Item = &'a str> {
    names.into_iter().filter_map(|(name, is_added)| is_added.then_some(name))
}

impl Writer for Csv {
    fn header(&self) -> Vec<u8> {
        self.header_with(added([
            ("solutions", self.lists()),
            ("verdict", true),
            ("solution", !self.counts()),
            ("other_solution", !self.counts()),
            ("count", self.counts()),
            ("exact", self.counts()),
            ("certificate", matches!(self.task, Task::Prove(_))),
        ]))
    }

    fn keeps_columns(&self) -> bool {
        true
    }

    fn begin(&self, entry: Entry<'_>, out: &mut Vec<u8>) {
        for position in &self.positions[entry.origin.index] {
            write_field(
                position.and_then(|at| entry.fields.get(at)).map_or("", |field| field),
                out,
            );
        }
        write_field(&entry.record.line.to_string(), out);
        if self.names_file {
            write_text(&entry.origin.name, out);
        }
        if self.adds_puzzle {
            write_text(&entry.puzzle(), out);
        }
        if self.lists() {
            out.push(b'"');
        }
    }

    fn listed(&self, entry: Entry<'_>, before: u64, solution: &Board, out: &mut Vec<u8>) {
        if before > 0 {
            out.push(b' ');
        }
        entry.alphabet().write_line(solution, out);
    }

    fn end(&self, entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>) {
        if self.lists() {
            out.extend_from_slice(b"\",");
        }
        write_field(finding.outcome().name(), out);
        let details = match finding.count() {
            Some(Count::Exactly(count)) => [count.to_string(), true.to_string()],
            Some(Count::AtLeast(count)) => [count.to_string(), false.to_string()],
            None => finding
                .solutions()
                .map(|s| s.map(|board| entry.alphabet().line(board)).unwrap_or_default()),
        };
        let proves = matches!(self.task, Task::Prove(_));
        let certificate = proves.then(|| entry.certificate(finding).unwrap_or_default());
        Self::end_with(entry, details.into_iter().chain(certificate), entry.error(finding), out);
    }
}

/// Text from the input as an added field, which no spreadsheet will run as a formula.
pub(crate) fn defused(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    match is_formula || text.contains(char::is_control) {
        true => format!("{}{}", if is_formula { "'" } else { "" }, printable(text)).into(),
        false => text.into(),
    }
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    write_field(&defused(text), out);
}

/// Writes a field and the comma after it.
fn write_field(text: &str, out: &mut Vec<u8>) {
    // A semicolon is quoted too, since some spreadsheets split at it.
    let is_special = |byte: u8| matches!(byte, b',' | b';' | b'"' | b'\n' | b'\r');
    if text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        out.push(b'"');
        let start = out.len();
        out.resize(start + 2 * text.len(), 0);
        let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
        out.truncate(start + written);
        out.push(b'"');
    } else {
        out.extend_from_slice(text.as_bytes());
    }
    out.push(b',');
}

fn end_row(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}
