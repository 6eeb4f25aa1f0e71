//! A stretch of the input that can be parsed with no knowledge of the rest.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memchr::memmem;

use super::options::Dialect;
use super::row::Form;
use super::table::Table;
use super::window::{Text, lines};
use super::{Record, Row, json};

/// Whole records, cut from the input but for the most part not yet parsed.
pub struct Block {
    content: Content,
    dialect: Arc<Dialect>,
    /// The text of each JSON record, which few callers need.
    json_rows: OnceLock<Vec<String>>,
}

pub(super) enum Content {
    Lines(Text),
    Rows(Text, Arc<Table>),
    JsonLines(Text),
    Json(Vec<json::Piece>),
    /// Records that had to be parsed to find where they end.
    Parsed(Vec<Record>),
}

impl Block {
    pub(super) fn new(content: Content, dialect: Arc<Dialect>) -> Self {
        Self { content, dialect, json_rows: OnceLock::new() }
    }

    /// Parses the block.
    pub fn records(&self) -> Vec<Record> {
        let (dialect, mut records) = (&*self.dialect, Vec::new());
        match &self.content {
            Content::Lines(text) => {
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
            Content::Rows(text, table) => {
                records.reserve(text.bytes.len() / 82 + 1);
                table.read(text, dialect, &mut records);
            }
            Content::JsonLines(_) | Content::Json(_) => {
                records = self.read_json(false).records;
                (0..).zip(&mut records).for_each(|(number, record)| record.row = number..number);
            }
            Content::Parsed(parsed) => records.clone_from(parsed),
        }
        for cause in records.iter_mut().filter_map(|record| record.puzzle.as_mut().err()) {
            *cause = cause.clone().named(dialect.options.names);
        }
        records
    }

    fn read_json(&self, wants_rows: bool) -> json::Output {
        let mut out = json::Output { wants_rows, ..json::Output::default() };
        match &self.content {
            Content::JsonLines(text) => out.read_lines(text, &self.dialect),
            Content::Json(pieces) => out.read_values(pieces, &self.dialect),
            _ => {}
        }
        out
    }

    /// The row that one of the block's records was read from.
    pub fn row(&self, record: &Record) -> Row<'_> {
        let form = match &self.content {
            Content::Rows(text, table) => {
                let (text, ending) = written_at(&text.bytes, &record.row);
                Form::Table(table, text, ending)
            }
            Content::Lines(text) => {
                let (text, ending) = written_at(&text.bytes, &record.row);
                Form::Line(text, ending)
            }
            Content::JsonLines(_) | Content::Json(_) => {
                let rows = self.json_rows.get_or_init(|| self.read_json(true).rows);
                rows.get(record.row.start as usize).map_or(Form::Lost, |text| Form::Json(text))
            }
            Content::Parsed(_) => Form::Lost,
        };
        Row { dialect: &self.dialect, form }
    }

    /// Whether a record brings [rules](super::Puzzle::rules). The block is parsed only if it has the
    /// name of such a field.
    pub fn has_rules(&self) -> bool {
        let has_name = |bytes: &[u8]| {
            let text = bytes.to_ascii_lowercase();
            ["rules", "regions"].iter().any(|name| memmem::find(&text, name.as_bytes()).is_some())
        };
        let may_have = match &self.content {
            Content::Lines(_) => false,
            Content::Rows(_, table) => table.rule_columns.any(),
            Content::JsonLines(text) => has_name(&text.bytes),
            Content::Json(pieces) => pieces.iter().any(|piece| has_name(&piece.bytes)),
            Content::Parsed(_) => true,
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
