//! A record as it was written, for those who need more of it than its puzzle.

use std::borrow::Cow;
use std::ops::Range;

use super::columns::joined;
use super::encoding::text_of;
use super::header::Header;
use super::marks::is_wrapping;
use super::notation::fpuzzles;
use super::options::Dialect;
use super::table::Table;
use super::typed::{TypedRows, TypedTable, classic_board};
use super::{Column, Malformed, Reading, json, line};
use crate::Board;

/// The text of a record, with all its fields. [`Block::row`](super::Block::row) gives these.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) written: RowText<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum RowText<'a> {
    /// The text, and the ending of its last line.
    Table(&'a Table, &'a [u8], &'a [u8]),
    Line(&'a [u8], &'a [u8]),
    /// A JSON value, on one line.
    Json(&'a str),
    /// The fields of an XML element, as a JSON object.
    Xml(&'a str),
    Typed(&'a TypedTable, &'a dyn TypedRows, usize),
    /// The text of a grid is not kept.
    NotKept,
}

/// A field's name and its value.
pub(super) type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

impl<'a> Row<'a> {
    /// The row as it was written, without its line ending; `None` for a grid, XML or a typed table.
    /// A JSON value is put on one line.
    pub fn text(&self) -> Option<&'a [u8]> {
        match self.written {
            RowText::Table(_, text, _) | RowText::Line(text, _) => Some(text),
            RowText::Json(text) => Some(text.as_bytes()),
            RowText::Xml(_) | RowText::Typed(..) | RowText::NotKept => None,
        }
    }

    /// Appends the row and its line ending, with new text in the [fields](Self::fields) at these
    /// places. A typed row of several fields becomes a JSON object. Returns whether there was a row
    /// to write.
    pub fn write(&self, changes: &[(usize, String)], out: &mut Vec<u8>) -> bool {
        let text: Cow<'_, [u8]> = match (self.written, self.text()) {
            (_, Some(text)) if changes.is_empty() => text.into(),
            (RowText::Table(table, text, _), _) => {
                let values: Vec<_> = self.changed(changes).into_iter().map(|it| it.1).collect();
                debug_assert_eq!(values.len(), table.fields(text).len());
                table.join(&values).into_bytes().into()
            }
            (RowText::Line(text, _), _) => {
                let text = text_of(text);
                let spans = line::field_spans(&text, self.dialect);
                spliced(&text, &spans, changes, |_, new| new.to_owned()).into()
            }
            // Its puzzle is the whole object, which the other fields lie within.
            (RowText::Json(text), _) if fpuzzles::is_puzzle(text) => {
                json::row::object(&self.changed(changes)).into_bytes().into()
            }
            (RowText::Json(text), _) => {
                let spans = json::row::spans(text, self.dialect);
                spliced(text, &spans, changes, json::row::like).into()
            }
            (RowText::Typed(table, ..), _) if table.header.names.len() > 1 => {
                json::row::object(&self.changed(changes)).into_bytes().into()
            }
            _ => return false,
        };
        out.extend_from_slice(&text);
        out.extend_from_slice(self.ending());
        true
    }

    /// The row's own line ending, or else a line feed.
    pub fn ending(&self) -> &'a [u8] {
        match self.written {
            RowText::Table(.., ending) | RowText::Line(_, ending) if !ending.is_empty() => ending,
            _ => b"\n",
        }
    }

    /// The text in a column; `None` if the row has nothing there.
    pub fn get(&self, column: &Column) -> Option<Cow<'a, str>> {
        let text = match self.written {
            RowText::Typed(_, rows, row) => column.text(|at| rows.text(row, at)),
            _ => {
                let mut fields = self.raw_fields();
                joined(
                    column.places(&fields)?.into_iter().map(|at| std::mem::take(&mut fields[at].1)),
                )
            }
        };
        (!text.chars().all(is_wrapping)).then_some(text)
    }

    /// The board in a column; `None` if the row has nothing there.
    pub fn board(&self, column: &Column) -> Option<Result<Board, Malformed>> {
        self.read(column, Dialect::read_field)
    }

    /// Like [`Self::board`], for a model's response to a puzzle of this side. Its answer is the last
    /// one that is marked as such, or else the last board.
    pub fn answer(&self, column: &Column, side: usize) -> Option<Result<Board, Malformed>> {
        self.read(column, |dialect, text| dialect.read_response(text, side))
    }

    fn read(
        &self,
        column: &Column,
        read: impl Fn(&Dialect, &str) -> Reading,
    ) -> Option<Result<Board, Malformed>> {
        let classic = match (self.written, &column.fields[..]) {
            (RowText::Table(table, text, _), &[(index, _)]) => {
                let field = table.plain_field(text, index);
                field.and_then(|field| Some(self.dialect.decode_classic(field)?.board))
            }
            (RowText::Typed(_, rows, row), &[(at, _)]) => {
                classic_board(rows, row, at, self.dialect)
            }
            _ => None,
        };
        classic.map(Ok).or_else(|| {
            // A field is read without the rules beside it, so any square may be a board.
            let read = read(self.dialect.any_side(), &self.get(column)?);
            Some(read.map(|it| it.board).map_err(|cause| cause.named(self.dialect.options.names)))
        })
    }

    /// Each field's name and text. Nested JSON has names such as `metadata.solution`, and a list
    /// there that is a board is given as a line.
    pub fn fields(&self) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
        match self.written {
            RowText::Json(text) => json::row::fields_for_people(text, self.dialect),
            _ => self.raw_fields(),
        }
    }

    /// [`Self::fields`], with new text at these places.
    pub fn changed(&self, changes: &'a [(usize, String)]) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
        let mut fields = self.fields();
        changes.iter().for_each(|(index, text)| fields[*index].1 = text.into());
        fields
    }

    pub(super) fn raw_fields(&self) -> Vec<Field<'a>> {
        let named = |names: &'a [String], values: Vec<Cow<'a, str>>| {
            let name = |at: usize| names.get(at).map_or_else(|| numbered(at).into(), Cow::from);
            values.into_iter().enumerate().map(|(at, value)| (name(at), value)).collect()
        };
        match self.written {
            RowText::Table(table, text, _) => named(&table.header.names, table.fields(text)),
            RowText::Typed(TypedTable { header, .. }, rows, row) => {
                named(&header.names, (0..header.names.len()).map(|at| rows.text(row, at)).collect())
            }
            RowText::Line(text, _) => {
                let text = text_of(text);
                let spans = line::field_spans(&text, self.dialect).into_iter();
                named(&[], spans.map(|span| text[span].to_owned().into()).collect())
            }
            RowText::Json(text) | RowText::Xml(text) => json::row::fields(text, self.dialect),
            RowText::NotKept => Vec::new(),
        }
    }

    /// The header and the column of puzzles, if all rows of the input share those.
    pub(super) fn table(&self) -> Option<(&'a Header, usize)> {
        match self.written {
            RowText::Table(table, ..) => Some((&table.header, table.column)),
            RowText::Typed(table, ..) => Some((&table.header, table.column)),
            _ => None,
        }
    }
}

/// The name of a field that has none.
pub(super) fn numbered(index: usize) -> String {
    format!("column{}", index + 1)
}

/// The text with new values in some of its spans. `spell` gets the old value and the new.
fn spliced(
    text: &str,
    spans: &[Range<usize>],
    changes: &[(usize, String)],
    spell: fn(&str, &str) -> String,
) -> Vec<u8> {
    let mut changes: Vec<_> = changes.iter().map(|(index, new)| (&spans[*index], new)).collect();
    changes.sort_by_key(|(span, _)| span.start);
    let (mut out, mut copied) = (String::new(), 0);
    for (span, new) in changes {
        out += &text[copied..span.start];
        out += &spell(&text[span.clone()], new);
        copied = span.end;
    }
    (out + &text[copied..]).into_bytes()
}
