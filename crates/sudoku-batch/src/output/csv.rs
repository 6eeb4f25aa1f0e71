//! The `csv` format: the input's own columns, unchanged, and then the added ones.

use sudoku_model::Board;
use sudoku_model::text::Alphabet;
use sudoku_tasks::Value;

use super::columns::Columns;
use super::{Record, Schema, Source, Writer, alphabet_of, jsonl};
use crate::Error;
use crate::error::printable;
use crate::input::InputInfo;

pub(super) struct Csv(Columns);

impl Csv {
    pub fn new(schema: Schema) -> Self {
        Self(Columns::new(schema, |input| input.columns.clone()))
    }
}

impl Writer for Csv {
    fn header(&self, _: Option<&InputInfo>) -> Vec<u8> {
        let (added, mut out) = (self.0.added().into_iter().map(|(name, _)| name), Vec::new());
        self.0.own.iter().cloned().chain(added).for_each(|name| write_field(&name, &mut out));
        end_row(&mut out);
        out
    }

    fn begin(&self, source: &Source<'_>, out: &mut Vec<u8>) {
        if let Some(input) = source.input().filter(|_| !self.0.own.is_empty()) {
            let fields = if input.columns.is_empty() { Vec::new() } else { source.fields() };
            let text = |at: &Option<usize>| at.and_then(|at| fields.get(at)).map_or("", |f| &f.1);
            self.0.positions[input.index].iter().for_each(|at| write_field(text(at), out));
        }
        self.0.place(source, |value| write_value(value, alphabet_of(Some(source)), out));
        out.extend(self.0.schema.list.map(|_| b'"'));
    }

    fn list_item(&self, source: &Source<'_>, before: u64, board: &Board, out: &mut Vec<u8>) {
        out.extend((before > 0).then_some(b' '));
        alphabet_of(Some(source)).write_line(board, out);
    }

    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let (Record { source, results }, alphabet) = (record, alphabet_of(record.source));
        self.0.schema.list.iter().for_each(|_| out.extend_from_slice(b"\","));
        for field in 0..self.0.schema.fields.len() {
            match results.value(field) {
                None => out.push(b','),
                Some(value) => write_value(value, alphabet, out),
            }
        }
        match self.0.rules(source)? {
            Some(Some(rules)) => write_value(rules, alphabet, out),
            Some(None) => out.push(b','),
            None => {}
        }
        // At the end of the row these shift nothing.
        if let Some(source) = source.filter(|_| !self.0.own.is_empty()) {
            unnamed_fields(source).iter().for_each(|text| write_field(text, out));
        }
        end_row(out);
        Ok(())
    }
}

/// The fields of a table's row that its header has no name for.
pub(super) fn unnamed_fields(source: &Source<'_>) -> Vec<String> {
    let names = source.input().map_or(0, |input| input.columns.len());
    let text = source.row().filter(|_| names > 0).and_then(|row| row.text()).unwrap_or_default();
    if names == 0 || text.iter().filter(|byte| matches!(byte, b',' | b';' | b'\t')).count() < names
    {
        return Vec::new();
    }
    let fields = source.fields();
    let filled = fields.iter().rposition(|(_, text)| !text.is_empty()).map_or(0, |last| last + 1);
    fields.get(names..filled).unwrap_or_default().iter().map(|(_, text)| text.to_string()).collect()
}

#[inline(always)]
fn write_value(value: Value<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match value {
        Value::Text(text)
            if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic()) =>
        {
            out.extend_from_slice(text.as_bytes());
            out.push(b',');
        }
        // Added text may come from the input, and no spreadsheet must run it as a formula.
        Value::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            write_field(&format!("'{}", printable(&text)), out)
        }
        Value::Text(text) if text.contains(char::is_control) => write_field(&printable(&text), out),
        Value::Text(text) => write_field(&text, out),
        Value::Json(json) => write_field(&json, out),
        Value::Board(board) => {
            let start = out.len();
            alphabet.write_line(board, out);
            if matches!(out[start], b'+' | b'@') {
                out.insert(start, b'\'');
            } else if board.side() > 9 && out[start..].contains(&b',') || out[start + 1] == b',' {
                out.insert(start, b'"');
                out.push(b'"');
            }
            out.push(b',');
        }
        number => {
            jsonl::write_value(&number, alphabet, out);
            out.push(b',');
        }
    }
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
