//! A job's records in each format.

use std::borrow::Cow;

use serde_json::value::RawValue;
use sudoku_model::Board;
use sudoku_model::text::Row;

use crate::finding::Finding;
use crate::input::{Blocks, Origin};
use crate::output::{Csv, Entry, Grids, Jsonl, Lines, Sink, Writer};
use crate::{Batch, Error, Format};

/// The value of one of a job's fields.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Word(&'a str),
    /// A number, a list or the like, which is left out of the `line` and `grid` formats.
    Json(&'a RawValue),
    /// A field that does not apply.
    Absent,
    Board(Option<&'a Board>),
    /// A board that is left out of the `line` and `grid` formats.
    Detail(Option<&'a Board>),
}

pub(super) struct Printer<'a> {
    style: Style<'a>,
    fields: &'static [&'static str],
}

enum Style<'a> {
    /// The job's words, boards and error on a line.
    Values,
    /// The same, with boards drawn.
    DrawnValues(Grids<'a>),
    Rows,
    /// Each row's puzzle, drawn.
    DrawnRows(Grids<'a>),
    Csv(Csv),
    Jsonl(Jsonl),
}

impl<'a> Printer<'a> {
    pub fn new(
        batch: &'a Batch,
        fields: &'static [&'static str],
        writes_rows: bool,
        blocks: &mut Blocks<'_>,
    ) -> Result<Self, Error> {
        let style = match (batch.format, writes_rows) {
            (Format::Csv, _) => Style::Csv(Csv::new(batch, &blocks.survey()?)),
            (Format::Jsonl, _) => Style::Jsonl(Jsonl::new(batch)),
            (Format::Grid, false) => Style::DrawnValues(Grids(batch)),
            (Format::Grid, true) => Style::DrawnRows(Grids(batch)),
            (Format::GridIfAlone, false) if blocks.has_one_record() => {
                Style::DrawnValues(Grids(batch))
            }
            (Format::Line | Format::GridIfAlone, false) => Style::Values,
            (Format::Line | Format::GridIfAlone, true) => Style::Rows,
        };
        Ok(Self { style, fields })
    }

    pub fn keeps_columns(&self) -> bool {
        matches!(self.style, Style::Csv(_))
    }

    pub fn has_fields(&self) -> bool {
        matches!(self.style, Style::Csv(_) | Style::Jsonl(_))
    }

    pub fn print_verdict(&self, entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>) {
        match &self.style {
            Style::DrawnValues(grids) => grids.end(entry, finding, out),
            _ => Lines.end(entry, finding, out),
        }
    }

    pub fn writes_rows(&self) -> bool {
        matches!(self.style, Style::Rows)
    }

    /// Writes the header for the `first` input, and sees that it serves each later one.
    pub fn write_header(
        &self,
        origin: &Origin,
        first: &mut Option<(Vec<u8>, bool)>,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let layout = (origin.header.trim_ascii().to_vec(), origin.is_json);
        match (&self.style, first.replace(layout)) {
            (Style::Csv(csv), None) => sink.write(&csv.header_with(self.fields.iter().copied())),
            (Style::Rows, None) => sink.write(&origin.header),
            (Style::Rows, before) if before != *first => Err(Error::Headers(origin.name.clone())),
            _ => Ok(()),
        }
    }

    pub fn print<'v>(
        &self,
        entry: Entry<'_>,
        row: &Row<'_>,
        changes: &[(usize, String)],
        values: &[Value<'v>],
        error: Option<String>,
        out: &mut Vec<u8>,
    ) {
        let texts = || values.iter().map(|value| value.text(entry));
        match &self.style {
            Style::Values => write_line(entry, values, error, out),
            Style::DrawnValues(grids) => match values {
                [Value::Board(Some(board))] => grids.listed(entry, 0, board, out),
                _ => {
                    write_line(entry, values, error, out);
                    out.push(b'\n');
                }
            },
            Style::Rows if !changes.is_empty() => row.write_with(changes, out),
            Style::Rows if row.write(out) => {}
            Style::Rows => out.extend(entry.puzzle().bytes().chain([b'\n'])),
            Style::DrawnRows(grids) => match &entry.record.puzzle {
                Ok(puzzle) => grids.listed(entry, 0, &puzzle.board, out),
                Err(_) => {
                    out.extend(format!("malformed {}\n\n", error.unwrap_or_default()).bytes())
                }
            },
            Style::Csv(csv) => {
                csv.begin(entry, out);
                Csv::end_with(entry, texts().map(Option::unwrap_or_default), error, out);
            }
            Style::Jsonl(jsonl) => {
                jsonl.begin(entry, out);
                write_fields(row, changes, out);
                let json = |value: &Value<'v>| match value {
                    Value::Json(raw) => Some(Field::Json(raw)),
                    _ => value.text(entry).map(Field::Text),
                };
                let error = error.map(|error| Field::Text(error.into()));
                let fields = self
                    .fields
                    .iter()
                    .copied()
                    .zip(values.iter().map(json))
                    .chain([("error", error)]);
                Jsonl::end_with(fields.filter_map(|(name, text)| Some((name, text?))), out);
            }
        }
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Field<'a> {
    Text(Cow<'a, str>),
    Json(&'a RawValue),
}

impl<'a> Value<'a> {
    fn text(self, entry: Entry<'_>) -> Option<Cow<'a, str>> {
        match self {
            Self::Json(raw) => Some(raw.get().into()),
            Self::Absent => None,
            Self::Word(word) => Some(word.into()),
            Self::Board(board) | Self::Detail(board) => {
                board.map(|board| entry.alphabet().line(board).into())
            }
        }
    }
}

fn write_line(entry: Entry<'_>, values: &[Value<'_>], error: Option<String>, out: &mut Vec<u8>) {
    for value in values {
        match value {
            Value::Word(word) => out.extend_from_slice(word.as_bytes()),
            Value::Board(Some(board)) => entry.alphabet().write_line(board, out),
            Value::Board(None) => out.extend_from_slice(b"malformed"),
            Value::Detail(_) | Value::Json(_) | Value::Absent => continue,
        }
        out.push(b' ');
    }
    match error {
        Some(error) => out.extend_from_slice(error.as_bytes()),
        None => _ = out.pop(),
    }
    out.push(b'\n');
}

/// The row's own fields as an object of strings, if it has more than its puzzle.
fn write_fields(row: &Row<'_>, changes: &[(usize, String)], out: &mut Vec<u8>) {
    let mut fields = row.fields();
    changes.iter().for_each(|(index, text)| fields[*index].1 = text.into());
    if fields.len() > 1 {
        out.extend_from_slice(br#","fields":"#);
        let written = serde::Serializer::collect_map(&mut serde_json::Serializer::new(out), fields);
        written.expect("strings always serialise into memory");
    }
}
