//! A stretch of the input that can be parsed with no knowledge of the rest.

use std::borrow::Cow;
use std::sync::Arc;

use super::options::Dialect;
use super::table::Table;
use super::window::{Text, lines};
use super::{Record, json};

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
                for (line, (_, bytes)) in (text.first_line..).zip(lines(&text.bytes)) {
                    // Kept apart from the other kinds, the usual puzzle is built in its place.
                    match dialect.read_classic_line(bytes) {
                        Some(puzzle) => records.push(Record::new(line, Ok(puzzle))),
                        None => {
                            records.extend(dialect.read_line(bytes).map(|p| Record::new(line, p)))
                        }
                    }
                }
            }
            Content::Rows(text, table) => {
                records.reserve(text.bytes.len() / 82 + 1);
                table.read(text, dialect, &mut records);
            }
            Content::JsonLines(text) => {
                for (line, (_, bytes)) in (text.first_line..).zip(lines(&text.bytes)) {
                    json::read_line(bytes, line, dialect, &mut records);
                }
            }
            Content::Json(pieces) => {
                pieces.iter().for_each(|piece| piece.read(dialect, &mut records))
            }
            Content::Parsed(parsed) => records.clone_from(parsed),
        }
        records
    }

    /// For each of these records of the block, the fields of its row; none unless the input is a
    /// table. A row may have more or fewer fields than the table has columns.
    pub fn fields<'a>(&'a self, records: &'a [Record]) -> impl Iterator<Item = Vec<Cow<'a, str>>> {
        let rows = match &self.content {
            Content::Rows(text, table) => Some(table.split(records.iter().map(|record| {
                text.bytes
                    .get(record.row.start as usize..record.row.end as usize)
                    .unwrap_or_default()
            }))),
            _ => None,
        };
        rows.into_iter().flatten().chain(std::iter::repeat_with(Vec::new)).take(records.len())
    }
}
