//! Tables with a column of puzzles: CSV, TSV and the like.

mod rows;
mod survey;

use std::borrow::Cow;

use itertools::Itertools;
use memchr::{memchr, memchr2};

use self::rows::{Quoting, plain_field, rows, split};
pub(super) use self::survey::survey;
use super::columns::same_name;
use super::encoding::text_of;
use super::error::Fault;
use super::line::{is_comment, is_ignorable};
use super::marks::is_space;
use super::options::Dialect;
use super::own_rules::RuleFields;
use super::resemble::resembles_puzzle;
use super::window::{Text, line_breaks};
use super::{Puzzle, Reading, Record};

#[derive(Clone, Debug)]
pub(super) struct Table {
    delimiter: u8,
    /// The header's names, or `column1`, `column2`, ... if there is no header.
    pub names: Vec<String>,
    /// The header as it was written, with its line ending; empty if there is none.
    pub header: Vec<u8>,
    /// The column of puzzles.
    pub column: usize,
    pub rule_columns: RuleFields<usize>,
}

impl Table {
    /// How many bytes at the start of some whole lines are whole rows.
    pub fn whole_rows(&self, lines: &[u8], ended: bool) -> usize {
        match memchr(b'"', lines) {
            None => lines.len(),
            Some(_) => rows(lines, self.delimiter, ended).last().map_or(0, |row| row.next),
        }
    }

    pub fn read(&self, text: &Text, dialect: &Dialect, records: &mut Vec<Record>) {
        let mut line = text.first_line;
        for row in rows(&text.bytes, self.delimiter, true) {
            let bytes = &text.bytes[row.span.clone()];
            let record =
                |puzzle| Record { line, puzzle, row: row.span.start as u32..row.span.end as u32 };
            match self.read_classic_row(bytes, row.quoting, dialect) {
                Some(puzzle) => records.push(record(Ok(puzzle))),
                None => records.extend(self.read_row(bytes, row.quoting, dialect).map(record)),
            }
            line += 1 + if row.quoting == Quoting::Closed { line_breaks(bytes) } else { 0 };
        }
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
        if quoting != Quoting::None || self.rule_columns.any() {
            return None;
        }
        let puzzle = dialect.decode_classic(plain_field(row, self.delimiter, self.column)?)?;
        (!puzzle.board.is_full()).then_some(puzzle)
    }

    /// The row's puzzle; `None` for an empty row, a comment, or the header again in joined files.
    fn read_row(&self, row: &[u8], quoting: Quoting, dialect: &Dialect) -> Option<Reading> {
        let (fields, row) = (&self.fields(row), text_of(row));
        let field = fields.get(self.column).map_or("", |field| field.trim_matches(is_space));
        // A first column may hold labels such as `#12`.
        let is_whole_row = fields.len() == self.names.len() && !row.starts_with("# ");
        let is_labelled =
            is_comment(&row) && self.column > 0 && (is_whole_row || resembles_puzzle(field));
        let is_header =
            || self.names.iter().zip(fields).all(|(name, field)| same_name(name, field));
        if (is_ignorable(&row) && !is_labelled) || (!self.header.is_empty() && is_header()) {
            return None;
        } else if quoting == Quoting::Unclosed {
            return Some(Err(Fault::OpenQuote.about(&row)));
        }
        let mut puzzle = dialect.read_value(field);
        if puzzle.is_err() && self.header.is_empty() && !field.contains(['\n', '\r']) {
            // With no header the file may be plain lines, whose fields have various separators.
            puzzle = dialect.read_line(field.as_bytes()).unwrap_or(puzzle);
        }
        // With a field missing, a solution may have slid into the puzzle's place.
        let (found, expected) = (fields.len(), self.names.len());
        let may_be_shifted = |puzzle: &Puzzle| puzzle.board.is_full() || self.rule_columns.any();
        let is_suspect = puzzle.as_ref().map_or(found <= self.column, may_be_shifted);
        if found < expected && is_suspect && (!self.header.is_empty() || self.column > 0) {
            return Some(Err(Fault::FieldCount { found, expected }.about(&row)));
        }
        let mut rules = self.rule_columns.map(|&column| fields.get(column));
        // xdoku leaves its own column empty in a malformed row, and that must not hide the input's.
        if let Some(text) = rules.rules.as_mut().filter(|text| text.is_empty()) {
            let filled = self.names.iter().zip(fields).filter(|(_, field)| !field.is_empty());
            *text = RuleFields::among(filled).rules.unwrap_or(*text);
        }
        Some(puzzle.and_then(|puzzle| {
            if rules.any() { dialect.with_rules(puzzle, &rules) } else { Ok(puzzle) }
        }))
    }
}
