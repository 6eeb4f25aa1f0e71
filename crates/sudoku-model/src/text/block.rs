//! A stretch of the input that can be parsed with no knowledge of the rest.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::options::Dialect;
use super::row::Form;
use super::table::Table;
use super::window::{Text, lines};
use super::{Record, Row, json};

/// Whole records, cut from the input but for the most part not yet parsed.
pub struct Block {
    pub(super) content: Content,
    pub(super) dialect: Arc<Dialect>,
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
    /// Parses the block.
    pub fn records(&self) -> Vec<Record> {
        let (dialect, mut records) = (&*self.dialect, Vec::new());
        match &self.content {
            Content::Lines(text) => {
                records.reserve(text.bytes.len() / 82 + 1);
                for (line, (start, bytes)) in (text.first_line..).zip(lines(&text.bytes)) {
                    let record = |puzzle| Record {
                        line,
                        puzzle,
                        row: start as u32..(start + bytes.len()) as u32,
                    };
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
                self.read_json(&mut json::Out { records: &mut records, rows: None })
            }
            Content::Parsed(parsed) => records.clone_from(parsed),
        }
        records
    }

    fn read_json(&self, out: &mut json::Out<'_>) {
        match &self.content {
            Content::JsonLines(text) => {
                for (line, (_, bytes)) in (text.first_line..).zip(lines(&text.bytes)) {
                    json::read_line(bytes, line, &self.dialect, out);
                }
            }
            Content::Json(pieces) => pieces.iter().for_each(|piece| piece.read(&self.dialect, out)),
            _ => {}
        }
    }

    /// The rows of a range of the block's `records`, which must be all that it has.
    #[doc(hidden)]
    pub fn rows(&self, records: &[Record], range: Range<usize>) -> Vec<Row<'_>> {
        let row = |form| Row { dialect: &self.dialect, form };
        let records = records.get(range.clone()).unwrap_or_default().iter();
        match &self.content {
            Content::Rows(text, table) => {
                let written = records.map(|record| written_at(&text.bytes, &record.row));
                written.map(|(text, ending)| row(Form::Table(table, text, ending))).collect()
            }
            Content::Lines(text) => {
                let written = records.map(|record| written_at(&text.bytes, &record.row));
                written.map(|(text, ending)| row(Form::Line(text, ending))).collect()
            }
            Content::JsonLines(_) | Content::Json(_) => {
                let mut rows = Vec::new();
                self.read_json(&mut json::Out { records: &mut Vec::new(), rows: Some(&mut rows) });
                rows.into_iter()
                    .take(range.end)
                    .skip(range.start)
                    .map(Form::Json)
                    .map(row)
                    .collect()
            }
            Content::Parsed(_) => records.map(|_| row(Form::Lost)).collect(),
        }
    }

    /// For each of these records of the block, the fields of its row; none unless the input is a
    /// table. A row may have more or fewer fields than the table has columns.
    #[doc(hidden)]
    pub fn fields<'a>(&'a self, records: &'a [Record]) -> impl Iterator<Item = Vec<Cow<'a, str>>> {
        let rows = match &self.content {
            Content::Rows(text, table) => Some(
                table.split(records.iter().map(|record| written_at(&text.bytes, &record.row).0)),
            ),
            _ => None,
        };
        rows.into_iter().flatten().chain(std::iter::repeat_with(Vec::new)).take(records.len())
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
