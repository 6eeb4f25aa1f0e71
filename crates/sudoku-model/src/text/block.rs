//! A stretch of the input that can be parsed with no knowledge of the rest.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::options::Dialect;
use super::row::RowText;
use super::table::Table;
use super::typed::{TypedRows, TypedTable};
use super::window::{Text, lines};
use super::{Record, Row, grid, json};

/// Whole records, cut from the input but for the most part not yet parsed.
pub struct Block {
    payload: Payload,
    dialect: Arc<Dialect>,
}

pub(super) enum Payload {
    Lines(Text),
    Rows(Text, Arc<Table>),
    JsonLines(Text),
    Json(Vec<json::Fragment>),
    /// With the number of the first row.
    Typed(Box<dyn TypedRows>, u64, Arc<TypedTable>),
    /// Records that had to be parsed to find where they end.
    Parsed(Vec<Record>),
}

impl Block {
    pub(super) fn new(payload: Payload, dialect: Arc<Dialect>) -> Self {
        Self { payload, dialect }
    }

    /// Parses the block.
    pub fn records(&self) -> Vec<Record> {
        let dialect = &*self.dialect;
        let mut records = match &self.payload {
            Payload::Lines(text) => read_lines(text, dialect),
            Payload::Rows(text, table) => table.read(text, dialect),
            Payload::JsonLines(text) => {
                let mut rows = json::Rows::new(dialect);
                rows.read_lines(&text.bytes, text.first_line);
                rows.records
            }
            Payload::Json(fragments) => {
                let mut rows = json::Rows::new(dialect);
                fragments.iter().for_each(|fragment| rows.read(fragment));
                rows.records
            }
            Payload::Typed(rows, first_row, table) => table.read(&**rows, *first_row, dialect),
            Payload::Parsed(parsed) => parsed.clone(),
        };
        for cause in records.iter_mut().filter_map(|record| record.puzzle.as_mut().err()) {
            *cause = cause.clone().named(dialect.options.names);
        }
        records
    }

    /// The row that one of the block's records was read from.
    pub fn row<'a>(&'a self, record: &'a Record) -> Row<'a> {
        let written = match (&self.payload, &record.text) {
            (Payload::Parsed(_), Some(text)) => RowText::Xml(text),
            (_, Some(text)) => RowText::Json(text),
            (Payload::Typed(rows, _, table), _) => {
                RowText::Typed(table, &**rows, record.row.start as usize)
            }
            _ if record.row.is_empty() => RowText::NotKept,
            (Payload::Rows(text, table), _) => {
                let (text, ending) = written_at(&text.bytes, &record.row);
                RowText::Table(table, text, ending)
            }
            (Payload::Lines(text), _) => {
                let (text, ending) = written_at(&text.bytes, &record.row);
                RowText::Line(text, ending)
            }
            (Payload::JsonLines(text), _) => str::from_utf8(written_at(&text.bytes, &record.row).0)
                .map_or(RowText::NotKept, RowText::Json),
            (Payload::Json(_) | Payload::Parsed(_), None) => RowText::NotKept,
        };
        Row { dialect: &self.dialect, written }
    }
}

fn read_lines(text: &Text, dialect: &Dialect) -> Vec<Record> {
    let (mut records, mut is_classic) = (Vec::with_capacity(text.bytes.len() / 82 + 1), true);
    for (line, (start, bytes)) in (text.first_line..).zip(lines(&text.bytes)) {
        let record = |puzzle| Record::at(line, puzzle, start..start + bytes.len());
        // Kept apart from the other kinds, the usual puzzle is built in its place.
        match dialect.read_classic_line(bytes) {
            Some(puzzle) => records.extend(std::iter::once_with(|| record(Ok(puzzle)))),
            None => {
                is_classic = false;
                records.extend(dialect.read_line(bytes).map(record));
            }
        }
    }
    if is_classic { records } else { grid::among_lines::with_grids(records, &text.bytes, dialect) }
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
