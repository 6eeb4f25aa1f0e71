//! The `csv` format: the input's own columns, unchanged, and then the added ones.

use std::sync::Arc;

use itertools::{Itertools, chain};
use sudoku_model::Board;
use sudoku_model::text::Alphabet;
use sudoku_tasks::Value;

use super::{Record, Schema, Source, Writer, alphabet_of, jsonl};
use crate::Error;
use crate::error::printable;
use crate::input::InputInfo;

pub(super) struct Csv {
    schema: Schema,
    /// The columns of all inputs together; those of the same name are one.
    own: Vec<String>,
    /// For each input and each of `own`, which of the input's columns that is.
    positions: Vec<Vec<Option<usize>>>,
    /// These are false if the input's own column of that name would only be repeated.
    adds_puzzle: bool,
    adds_rules: bool,
}

impl Csv {
    pub fn new(schema: Schema) -> Self {
        // A name that one table has twice stands for two columns.
        let keys = |input: &Arc<InputInfo>| {
            let earlier =
                |index, name: &String| input.columns[..index].iter().filter(|&n| n == name).count();
            let key = |(index, name): (usize, &String)| (name.clone(), earlier(index, name));
            input.columns.iter().enumerate().map(key).collect_vec()
        };
        let (inputs, keys) = (&schema.inputs, schema.inputs.iter().map(keys).collect_vec());
        let own = keys.iter().flatten().unique().collect_vec();
        let positions =
            |keys: &Vec<_>| own.iter().map(|&key| keys.iter().position(|k| k == key)).collect();
        let has_puzzle = |input: &Arc<InputInfo>| {
            input.puzzle_column.is_some_and(|c| input.columns[c] == "puzzle")
        };
        let lacks_rules = match &inputs[..] {
            [only] if only.columns.iter().any(|name| name == "rules") => false,
            _ => inputs.iter().any(|input| input.has_rules),
        };
        Self {
            positions: keys.iter().map(positions).collect(),
            own: own.iter().map(|(name, _)| name.clone()).collect(),
            adds_puzzle: inputs.is_empty() || !inputs.iter().all(has_puzzle),
            adds_rules: (schema.has_shared_rules || lacks_rules) && !schema.omits_rules,
            schema,
        }
    }
}

impl Writer for Csv {
    fn header(&self, _: Option<&InputInfo>) -> Vec<u8> {
        let Schema { fields, list, has_sources, names_file, .. } = &self.schema;
        let first = [("line", true), ("file", *names_file), ("puzzle", self.adds_puzzle)];
        let first = first.into_iter().filter(|&(_, is_added)| is_added && *has_sources);
        // The rules come last, so that the other columns have the same places with and without them.
        let (last, mut out) = (self.adds_rules.then_some("rules"), Vec::new());
        self.own.iter().for_each(|name| write_field(name, &mut out));
        for name in chain!(first.map(|(name, _)| name), *list, fields.iter().copied(), last) {
            let mut name = name.to_owned();
            while self.own.iter().any(|own| own.trim() == name) {
                name.insert_str(0, "xdoku_");
            }
            write_field(&name, &mut out);
        }
        end_row(&mut out);
        out
    }

    fn begin(&self, source: &Source<'_>, out: &mut Vec<u8>) {
        if let Some(input) = source.input().filter(|_| !self.own.is_empty()) {
            let fields = if input.columns.is_empty() { Vec::new() } else { source.fields() };
            let text = |at: &Option<usize>| at.and_then(|at| fields.get(at)).map_or("", |f| &f.1);
            self.positions[input.index].iter().for_each(|at| write_field(text(at), out));
        }
        let (line, alphabet) = (Value::Integer(source.line.into()), alphabet_of(Some(source)));
        let file = source.input().filter(|_| self.schema.names_file);
        let file = file.map(|input| Value::Text((&input.name).into()));
        for value in chain!([line], file, self.adds_puzzle.then(|| source.value())) {
            write_value(Some(value), alphabet, out);
        }
        out.extend(self.schema.list.map(|_| b'"'));
    }

    fn list_item(&self, source: &Source<'_>, before: u64, board: &Board, out: &mut Vec<u8>) {
        out.extend((before > 0).then_some(b' '));
        alphabet_of(Some(source)).write_line(board, out);
    }

    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let Record { source, results } = record;
        self.schema.list.iter().for_each(|_| out.extend_from_slice(b"\","));
        (0..self.schema.fields.len())
            .for_each(|field| write_value(results.value(field), alphabet_of(source), out));
        let rules = source.and_then(|source| source.rules).filter(|_| !self.schema.omits_rules);
        if self.adds_rules {
            write_field(&rules.map(ToString::to_string).unwrap_or_default(), out);
        }
        match source.and_then(|source| Some((source, source.input()?))) {
            Some((source, input)) if !input.columns.is_empty() => write_unnamed(source, input, out),
            Some((source, input)) if rules.is_some() && !self.adds_rules => {
                return Err(Error::LateRules(format!("{}:{}", input.name, source.line)));
            }
            _ => {}
        }
        end_row(out);
        Ok(())
    }
}

/// Writes the fields that a table's header has no name for. At the end of the row they shift nothing.
fn write_unnamed(source: &Source<'_>, input: &InputInfo, out: &mut Vec<u8>) {
    let text = source.row().and_then(|row| row.text()).unwrap_or_default();
    let separators = text.iter().filter(|byte| matches!(byte, b',' | b';' | b'\t')).count();
    if separators >= input.columns.len() {
        let fields = source.fields();
        let filled =
            fields.iter().rposition(|(_, text)| !text.is_empty()).map_or(0, |last| last + 1);
        let unnamed = fields.get(input.columns.len()..filled).unwrap_or_default();
        unnamed.iter().for_each(|(_, text)| write_field(text, out));
    }
}

fn write_value(value: Option<Value<'_>>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match value {
        // Added text may come from the input, and no spreadsheet must run it as a formula.
        Some(Value::Text(text)) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            write_field(&format!("'{}", printable(&text)), out)
        }
        Some(Value::Text(text)) if text.contains(char::is_control) => {
            write_field(&printable(&text), out)
        }
        Some(Value::Text(text)) => write_field(&text, out),
        Some(Value::Json(json)) => write_field(&json, out),
        Some(Value::Board(board)) => {
            let start = out.len();
            alphabet.write_line(board, out);
            if out[start..].contains(&b',') {
                out.insert(start, b'"');
                out.push(b'"');
            }
            out.push(b',');
        }
        number => {
            number.iter().for_each(|number| jsonl::write_value(number, alphabet, out));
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
