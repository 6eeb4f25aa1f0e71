//! A stretch of the input that can be parsed with no knowledge of the rest.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::options::Dialect;
use super::row::RowText;
use super::table::Table;
use super::typed::{TypedRows, TypedTable};
use super::window::{Text, line_at};
use super::{Puzzle, Record, Row, grid, json};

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
    let (mut line, mut next) = (text.first_line, 0);
    while next < text.bytes.len() {
        let start = next;
        if let Some((cells, [b'\n', ..])) = text.bytes[start..].split_first_chunk()
            && let Some(values) = dialect.classic_values(cells)
        {
            // Made only once there is room, the usual record is built in its place and not copied.
            let record = || Record::at(line, Ok(Puzzle::classic(&values)), start..start + 81);
            records.extend(std::iter::once_with(record));
            next += 82;
        } else {
            let bytes;
            (bytes, next) = line_at(&text.bytes, start);
            let puzzle = dialect.read_classic_line(bytes).map(Ok).or_else(|| {
                is_classic = false;
                dialect.read_line(bytes)
            });
            records.extend(puzzle.map(|it| Record::at(line, it, start..start + bytes.len())));
        }
        line += 1;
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
