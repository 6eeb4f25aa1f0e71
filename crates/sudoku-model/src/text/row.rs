//! A record as it was written, for those who need more of it than its puzzle.

use std::borrow::Cow;
use std::ops::Range;

use super::encoding::text_of;
use super::marks::is_wrapping;
use super::options::Dialect;
use super::own_rules::holds_rules;
use super::table::Table;
use super::{Column, Malformed, Puzzle, json, line};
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
    /// The text of a grid or of XML is not kept.
    NotKept,
}

/// A field's name and its value.
pub(super) type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

impl<'a> Row<'a> {
    /// The row as it was written, without its line ending; `None` for a grid or XML, whose text is
    /// not kept. A JSON value is put on one line.
    pub fn text(&self) -> Option<&'a [u8]> {
        match self.written {
            RowText::Table(_, text, _) | RowText::Line(text, _) => Some(text),
            RowText::Json(text) => Some(text.as_bytes()),
            RowText::NotKept => None,
        }
    }

    /// The fields that would go stale if the puzzle alone were moved, by their place among
    /// [`Self::fields`]: the `label`, and any full grid or board with the puzzle's givens.
    pub fn boards(&self, puzzle: &Puzzle, label: Option<&Column>) -> Vec<(usize, Board)> {
        let (fields, givens) = (self.fields(), puzzle.board.values());
        let label = label.and_then(|column| self.index_of(column, &fields));
        let read = |(index, (name, text)): (usize, &Field<'_>)| {
            let is_long = text.len() >= givens.len() && !holds_rules(name);
            let board = is_long.then(|| self.read(text))?.ok()?.board;
            let mut cells = givens.iter().zip(board.values());
            let has_givens = cells.all(|(&given, &value)| given == 0 || given == value);
            let goes_stale = has_givens || board.is_full() || label == Some(index);
            (goes_stale && board.side() == puzzle.board.side()).then_some((index, board))
        };
        fields.iter().enumerate().filter_map(read).collect()
    }

    /// Appends the row and its line ending, with new text in the [fields](Self::fields) at these places.
    pub fn write(&self, changes: &[(usize, String)], out: &mut Vec<u8>) {
        if changes.is_empty() {
            out.extend_from_slice(self.text().unwrap_or_default());
            return out.extend_from_slice(self.ending());
        }
        let text = match self.written {
            RowText::Table(table, text, _) => {
                let mut values = table.fields(text);
                for (index, text) in changes {
                    values.get_mut(*index).into_iter().for_each(|value| *value = text.into());
                }
                table.join(&values)
            }
            RowText::Line(text, _) => {
                let text = text_of(text);
                spliced(&text, &line::field_spans(&text), changes, "")
            }
            RowText::Json(text) => {
                let (_, spans) = json::rows::fields(text, &self.any_side());
                spliced(text, &spans, changes, "\"")
            }
            RowText::NotKept => String::new(),
        };
        out.extend_from_slice(text.as_bytes());
        out.extend_from_slice(self.ending());
    }

    /// The text in a column; `None` if the row has nothing there.
    pub fn get(&self, column: &Column) -> Option<Cow<'_, str>> {
        let text = match self.written {
            RowText::Table(table, text, _) => table.fields(text).into_iter().nth(column.index)?,
            _ => {
                let mut fields = self.fields();
                fields.swap_remove(self.index_of(column, &fields)?).1
            }
        };
        (!text.chars().all(is_wrapping)).then_some(text)
    }

    /// The board in a column; `None` if the row has nothing there.
    pub fn board(&self, column: &Column) -> Option<Result<Board, Malformed>> {
        if let RowText::Table(table, text, _) = self.written
            && let Some(field) = table.plain_field(text, column.index)
            && let Some(puzzle) = self.dialect.decode_classic(field)
        {
            return Some(Ok(puzzle.board));
        }
        let read = self.read(&self.get(column)?).map(|puzzle| puzzle.board);
        Some(read.map_err(|cause| cause.named(self.dialect.options.names)))
    }

    pub(super) fn read(&self, text: &str) -> Result<Puzzle, Malformed> {
        self.any_side().read_value(text)
    }

    /// A field is read without the rules beside it, so any square may be a board.
    fn any_side(&self) -> Dialect {
        Dialect { has_rules: true, ..self.dialect.clone() }
    }

    /// Each field's name and text. Nested JSON has names such as `metadata.solution`.
    pub fn fields(&self) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
        let numbered = |index: usize| Cow::from(format!("column{}", index + 1));
        match self.written {
            RowText::Table(table, text, _) => {
                let name =
                    |index| table.names.get(index).map_or_else(|| numbered(index), Cow::from);
                let values = table.fields(text).into_iter().enumerate();
                values.map(|(index, value)| (name(index), value)).collect()
            }
            RowText::Line(text, _) => {
                let text = text_of(text);
                let spans = line::field_spans(&text).into_iter().enumerate();
                spans.map(|(index, span)| (numbered(index), text[span].to_owned().into())).collect()
            }
            RowText::Json(text) => json::rows::fields(text, &self.any_side()).0,
            RowText::NotKept => Vec::new(),
        }
    }

    /// The fields of a JSON object may come in any order.
    fn index_of(&self, column: &Column, fields: &[Field<'_>]) -> Option<usize> {
        match self.written {
            RowText::Json(_) => fields.iter().position(|(name, _)| *name == column.name),
            _ => (column.index < fields.len()).then_some(column.index),
        }
    }

    fn ending(&self) -> &[u8] {
        match self.written {
            RowText::Table(.., ending) | RowText::Line(_, ending) if !ending.is_empty() => ending,
            _ => b"\n",
        }
    }
}

/// The text with new values, between `quote`s, in some of its spans.
fn spliced(text: &str, spans: &[Range<usize>], changes: &[(usize, String)], quote: &str) -> String {
    let mut text = text.to_owned();
    for (index, span) in spans.iter().enumerate().rev() {
        if let Some((_, value)) = changes.iter().find(|change| change.0 == index) {
            text.replace_range(span.clone(), &format!("{quote}{value}{quote}"));
        }
    }
    text
}
