//! The `jsonl` format.

use serde::{Serialize, Serializer};
use sudoku_model::Board;
use sudoku_model::text::Alphabet;
use sudoku_tasks::Value;

use super::{Record, Schema, Source, Writer, alphabet_of};
use crate::Error;

pub(super) struct Jsonl(pub Schema);

impl Writer for Jsonl {
    fn begin(&self, source: &Source<'_>, out: &mut Vec<u8>) {
        out.extend_from_slice(br#"{"line":"#);
        write_json(&source.line, out);
        if let Some(input) = source.input().filter(|_| self.0.names_file) {
            write_json(&input.name, key("file", out));
        }
        write_value(&source.value(), alphabet_of(Some(source)), key("puzzle", out));
        if let Some(regions) = source.puzzle.ok().and_then(|puzzle| puzzle.regions.as_ref()) {
            write_json(&regions.to_string(), key("regions", out));
        }
        let fields = if self.0.keeps_fields { source.fields() } else { Vec::new() };
        if fields.len() > 1 {
            write_json(&InOrder(&fields), key("fields", out));
        }
        self.0.list.iter().for_each(|name| key(name, out).push(b'['));
    }

    fn list_item(&self, source: &Source<'_>, before: u64, board: &Board, out: &mut Vec<u8>) {
        out.extend((before > 0).then_some(b','));
        write_value(&Value::Board(board), alphabet_of(Some(source)), out);
    }

    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let Record { source, results } = record;
        out.extend(source.map_or(Some(b'{'), |_| self.0.list.map(|_| b']')));
        for (index, (name, _)) in self.0.fields.iter().enumerate() {
            if let Some(value) = results.value(index) {
                write_value(&value, alphabet_of(source), key(name, out));
            }
        }
        let rules = source.and_then(|source| source.rules).filter(|_| !self.0.omits_rules);
        rules.iter().for_each(|rules| write_json(rules, key("rules", out)));
        out.extend_from_slice(b"}\n");
        Ok(())
    }
}

/// Starts a field, whose name needs no escapes.
#[inline(always)]
fn key<'a>(name: &str, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.extend((out.last() != Some(&b'{')).then_some(b','));
    out.push(b'"');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b"\":");
    out
}

#[inline(always)]
pub(super) fn write_value(value: &Value<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match value {
        Value::Text(text) => write_json(text, out),
        Value::Integer(number) => match u64::try_from(*number) {
            Ok(small) => out.extend_from_slice(itoa::Buffer::new().format(small).as_bytes()),
            Err(_) => write_json(number, out),
        },
        Value::Number(number) => write_json(number, out),
        Value::Flag(flag) => write_json(flag, out),
        Value::Json(json) => out.extend_from_slice(json.as_bytes()),
        // No character of a board needs an escape.
        Value::Board(board) => {
            out.push(b'"');
            alphabet.write_line(board, out);
            out.push(b'"');
        }
    }
}

pub(super) fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("plain data always serialises into memory");
    if out[start..].iter().any(|&byte| byte >= 0x7f) {
        let json = out.split_off(start);
        out.extend(escape_controls(&String::from_utf8_lossy(&json)).bytes());
    }
}

/// JSON with DEL and the C1 controls escaped too, since a terminal would obey them.
pub(crate) fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Pairs as an object.
struct InOrder<'a, T>(&'a [(T, T)]);

impl<T: Serialize> Serialize for InOrder<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
