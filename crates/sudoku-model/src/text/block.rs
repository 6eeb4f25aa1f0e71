//! A stretch of the input that can be parsed with no knowledge of the rest.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memchr::memmem;

use super::options::Dialect;
use super::row::RowText;
use super::table::Table;
use super::window::{Text, lines};
use super::{Record, Row, json};

/// Whole records, cut from the input but for the most part not yet parsed.
pub struct Block {
    payload: Payload,
    dialect: Arc<Dialect>,
    /// The text of each JSON record, which few callers need.
    json_rows: OnceLock<Vec<String>>,
}

pub(super) enum Payload {
    Lines(Text),
    Rows(Text, Arc<Table>),
    JsonLines(Text),
    Json(Vec<json::Fragment>),
    /// Records that had to be parsed to find where they end.
    Parsed(Vec<Record>),
}

impl Block {
    pub(super) fn new(payload: Payload, dialect: Arc<Dialect>) -> Self {
        Self { payload, dialect, json_rows: OnceLock::new() }
    }

    /// Parses the block.
    pub fn records(&self) -> Vec<Record> {
        let (dialect, mut records) = (&*self.dialect, Vec::new());
        match &self.payload {
            Payload::Lines(text) => {
                records.reserve(text.bytes.len() / 82 + 1);
                for (line, (start, bytes)) in (text.first_line..).zip(lines(&text.bytes)) {
                    let row = start as u32..(start + bytes.len()) as u32;
                    let record = |puzzle| Record { line, puzzle, row };
                    // Kept apart from the other kinds, the usual puzzle is built in its place.
                    match dialect.read_classic_line(bytes) {
                        Some(puzzle) => records.push(record(Ok(puzzle))),
                        None => records.extend(dialect.read_line(bytes).map(record)),
                    }
                }
            }
            Payload::Rows(text, table) => {
                records.reserve(text.bytes.len() / 82 + 1);
                table.read(text, dialect, &mut records);
            }
            Payload::JsonLines(_) | Payload::Json(_) => {
                records = self.read_json(false).records;
                (0..).zip(&mut records).for_each(|(number, record)| record.row = number..number);
            }
            Payload::Parsed(parsed) => records.clone_from(parsed),
        }
        for cause in records.iter_mut().filter_map(|record| record.puzzle.as_mut().err()) {
            *cause = cause.clone().named(dialect.options.names);
        }
        records
    }

    fn read_json(&self, wants_rows: bool) -> json::Output {
        let mut out = json::Output { wants_rows, ..json::Output::default() };
        match &self.payload {
            Payload::JsonLines(text) => out.read_lines(text, &self.dialect),
            Payload::Json(fragments) => out.read_fragments(fragments, &self.dialect),
            _ => {}
        }
        out
    }

    /// The row that one of the block's records was read from.
    pub fn row(&self, record: &Record) -> Row<'_> {
        let written = match &self.payload {
            Payload::Rows(text, table) => {
                let (text, ending) = written_at(&text.bytes, &record.row);
                RowText::Table(table, text, ending)
            }
            Payload::Lines(text) => {
                let (text, ending) = written_at(&text.bytes, &record.row);
                RowText::Line(text, ending)
            }
            Payload::JsonLines(_) | Payload::Json(_) => {
                let rows = self.json_rows.get_or_init(|| self.read_json(true).rows);
                rows.get(record.row.start as usize)
                    .map_or(RowText::NotKept, |text| RowText::Json(text))
            }
            Payload::Parsed(_) => RowText::NotKept,
        };
        Row { dialect: &self.dialect, written }
    }

    /// Whether a record brings [rules](super::Puzzle::rules). The block is parsed only if it has the
    /// name of such a field.
    pub fn has_rules(&self) -> bool {
        let has_name = |bytes: &[u8]| {
            let text = bytes.to_ascii_lowercase();
            ["rules", "regions"].iter().any(|name| memmem::find(&text, name.as_bytes()).is_some())
        };
        let may_have = match &self.payload {
            Payload::Lines(_) => false,
            Payload::Rows(_, table) => table.rule_columns.any(),
            Payload::JsonLines(text) => has_name(&text.bytes),
            Payload::Json(fragments) => fragments.iter().any(|fragment| has_name(&fragment.bytes)),
            Payload::Parsed(_) => true,
        };
        may_have && self.records().iter().flat_map(|r| &r.puzzle).any(|p| p.rules.is_some())
    }
}

/// The text in a span, and the line ending after it.
fn written_at<'a>(bytes: &'a [u8], span: &Range<u32>) -> (&'a [u8], &'a [u8]) {
    let (before, after) = bytes.split_at_checked(span.end as usize).unwrap_or_default();
    let ending = match after {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    };
    (before.get(span.start as usize..).unwrap_or_default(), &after[..ending])
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Block").finish_non_exhaustive()
    }
}
