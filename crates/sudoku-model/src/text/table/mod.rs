//! Tables with a column of puzzles: CSV, TSV and the like.

mod rows;
mod survey;

use std::borrow::Cow;

use itertools::Itertools;
use memchr::{memchr, memchr2};

use self::rows::{Quoting, plain_field, rows, split};
pub(super) use self::survey::survey;
use super::encoding::text_of;
use super::error::Fault;
use super::header::Header;
use super::names::same_name;
use super::options::Dialect;
use super::resemble::resembles_puzzle;
use super::window::{Text, line_breaks};
use super::{Puzzle, Reading, Record};

#[derive(Clone, Debug)]
pub(super) struct Table {
    delimiter: u8,
    /// Its names are `column1`, `column2`, ... if the table has none.
    pub header: Header,
    /// The header as it was written, with its line ending; empty if there is none.
    pub written_header: Vec<u8>,
    /// The column of puzzles.
    pub column: usize,
}

impl Table {
    /// How many bytes at the start of some whole lines are whole rows.
    pub fn whole_rows(&self, lines: &[u8], ended: bool) -> usize {
        match memchr(b'"', lines) {
            None => lines.len(),
            Some(_) => rows(lines, self.delimiter, ended).last().map_or(0, |row| row.next),
        }
    }

    pub fn read(&self, text: &Text, dialect: &Dialect) -> Vec<Record> {
        let (mut line, mut records) =
            (text.first_line, Vec::with_capacity(text.bytes.len() / 82 + 1));
        let dialect = if self.header.names_rules() { dialect.any_side() } else { dialect };
        for row in rows(&text.bytes, self.delimiter, true) {
            let bytes = &text.bytes[row.span.clone()];
            let record = |puzzle| Record::at(line, puzzle, row.span.clone());
            match self.read_classic_row(bytes, row.quoting, dialect) {
                Some(puzzle) => records.push(record(Ok(puzzle))),
                None => records.extend(self.read_row(bytes, row.quoting, dialect).map(record)),
            }
            line += 1 + if row.quoting == Quoting::Closed { line_breaks(bytes) } else { 0 };
        }
        records
    }

    pub fn fields<'a>(&self, row: &'a [u8]) -> Vec<Cow<'a, str>> {
        split(row, self.delimiter)
    }

    /// A row of these fields.
    pub fn join(&self, fields: &[Cow<'_, str>]) -> String {
        let delimiter = char::from(self.delimiter);
        let quoted = |field: &Cow<'_, str>| match field.contains([delimiter, '"', '\n', '\r']) {
            true => format!("\"{}\"", field.replace('"', "\"\"")),
            false => field.to_string(),
        };
        fields.iter().map(quoted).join(&delimiter.to_string())
    }

    /// A field of a row that has no quotes up to the field's end.
    #[inline]
    pub fn plain_field<'a>(&self, row: &'a [u8], index: usize) -> Option<&'a [u8]> {
        let end_of = |text: &[u8]| match memchr2(self.delimiter, b'"', text) {
            Some(end) => (text[end] != b'"').then_some(end),
            None => Some(text.len()),
        };
        let rest = (0..index).try_fold(row, |rest, _| rest.get(end_of(rest)? + 1..))?;
        rest.get(..end_of(rest)?)
    }

    #[inline]
    fn read_classic_row(&self, row: &[u8], quoting: Quoting, dialect: &Dialect) -> Option<Puzzle> {
        if quoting != Quoting::None
            || !self.header.has_no_rules()
            || self.column >= self.header.names.len()
        {
            return None;
        }
        let puzzle = dialect.decode_classic(plain_field(row, self.delimiter, self.column)?)?;
        (!puzzle.board.is_full()).then_some(puzzle)
    }

    /// The row's puzzle; `None` for an empty row, a comment, or the header again in joined files.
    fn read_row(&self, row: &[u8], quoting: Quoting, dialect: &Dialect) -> Option<Reading> {
        let (fields, row, names) = (&self.fields(row), text_of(row), &self.header.names);
        let field = |at: usize| Cow::from(fields.get(at).map_or("", |field| field));
        let (text, has_header) =
            (self.header.columns[self.column].text(field), !self.written_header.is_empty());
        // A first column may hold labels such as `#12`.
        let is_whole_row = fields.len() == names.len() && !row.starts_with("# ");
        let is_labelled = dialect.is_comment(&row)
            && self.column > 0
            && (is_whole_row || resembles_puzzle(&text));
        let is_header = || names.iter().zip(fields).all(|(name, field)| same_name(name, field));
        if (dialect.is_ignorable(&row) && !is_labelled) || (has_header && is_header()) {
            return None;
        } else if quoting == Quoting::Unclosed {
            return Some(Err(Fault::OpenQuote.about(&row)));
        }
        let mut puzzle = dialect.read_field(&text);
        if puzzle.is_err() && !has_header && !text.contains(['\n', '\r']) {
            // With no header the file may be plain lines, whose fields have various separators.
            puzzle = dialect.read_line(text.as_bytes()).unwrap_or(puzzle);
        }
        // With a field missing, a solution or a cell may have slid into another's place.
        let (found, expected, is_cells) = (fields.len(), names.len(), self.column >= names.len());
        let may_be_shifted = |puzzle: &Puzzle| puzzle.board.is_full() || self.header.names_rules();
        let is_suspect = is_cells || puzzle.as_ref().map_or(found <= self.column, may_be_shifted);
        let has_extra_cell = is_cells && fields.iter().skip(expected).any(|it| !it.is_empty());
        if (found < expected && is_suspect && (has_header || self.column > 0)) || has_extra_cell {
            return Some(Err(Fault::FieldCount { found, expected }.about(&row)));
        }
        Some(puzzle.and_then(|puzzle| self.header.with_rules(puzzle, None, field, dialect)))
    }
}
