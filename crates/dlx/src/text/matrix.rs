//! Reading a matrix of 0s and 1s, whose columns are primary items and whose rows are options.

use super::names::Names;
use super::read::item_name;
use super::{Document, Fault, MAX_LINE, MAX_NAMES, MAX_SIZE, excerpt};
use crate::ItemId;

/// Reads the lines of a matrix, of which the first may name the columns.
#[derive(Default)]
pub(super) struct MatrixReader {
    /// The first line, if it is no row. It is looked at only once a row has followed.
    header: Option<Vec<u8>>,
    /// Whether each row begins with a label, as pandas and R write one.
    has_labels: bool,
    /// The text since the latest opening bracket. Such a row may run over several lines.
    open_row: Option<Vec<u8>>,
    document: Option<Document>,
    size: usize,
}

impl MatrixReader {
    pub fn read_line(&mut self, number: u64, line: &[u8]) -> Result<(), Fault> {
        if self.open_row.is_some() || line.trim_ascii_start().starts_with(b"[") {
            return self.read_brackets(number, line);
        } else if self.header.is_none() && !self.has_rows() && is_header(line) {
            self.header = Some(line.to_owned());
            return Ok(());
        }
        self.read_row(number, line)
    }

    pub fn has_rows(&self) -> bool {
        self.document.is_some()
    }

    /// `None` if there was no row.
    pub fn finish(self) -> Result<Option<Document>, Fault> {
        let is_whole = self.open_row.as_deref().is_none_or(is_blank);
        if is_whole { Ok(self.document) } else { Err(Fault::UnclosedRow) }
    }

    fn read_brackets(&mut self, number: u64, line: &[u8]) -> Result<(), Fault> {
        let mut row = self.open_row.take().unwrap_or_default();
        for part in line.split_inclusive(|byte| b"[]".contains(byte)) {
            match part.split_last() {
                Some((b'[' | b']', rest)) => {
                    row.extend_from_slice(rest);
                    self.read_row(number, &row)?;
                    row.clear();
                }
                _ if row.len() + part.len() > MAX_LINE => return Err(Fault::LineTooLong),
                _ => row.extend(part.iter().chain(b" ")),
            }
        }
        self.open_row = Some(row);
        Ok(())
    }

    fn read_row(&mut self, number: u64, row: &[u8]) -> Result<(), Fault> {
        if is_blank(row) {
            return Ok(());
        } else if let (Some(header), None) = (&self.header, &self.document) {
            let is_label = cells(row).next().is_some_and(|first| bit(first).is_none())
                && cells(row).nth(1).is_some();
            self.has_labels = is_label || cells(header).next().is_some_and(<[u8]>::is_empty);
        }
        let (mut entries, mut found) = (Vec::new(), 0);
        for cell in cells(row).skip(self.has_labels.into()) {
            if bit(cell).ok_or_else(|| Fault::NotZeroOrOne(excerpt(cell)))? {
                entries.push((ItemId::new(found), None));
            }
            found += 1;
            if found > MAX_NAMES {
                return Err(Fault::TooManyNames);
            }
        }
        if self.document.is_none() {
            self.document = Some(self.declare_columns(found)?);
        }
        let document = self.document.as_mut().expect("the columns are declared");
        let expected = document.model.items.len();
        self.size += 1 + entries.len();
        if found != expected {
            Err(Fault::RowLength { found, expected })
        } else if self.size + expected > MAX_SIZE {
            Err(Fault::TooLarge)
        } else {
            document.add_option(number, &entries, 0)
        }
    }

    /// Columns with no header are named by their numbers, from 1.
    fn declare_columns(&self, columns: usize) -> Result<Document, Fault> {
        let (mut document, mut spelling) = (Document::empty(), Names::default());
        let header = self.header.as_deref().unwrap_or_default();
        let mut names: Vec<_> =
            cells(header.strip_prefix(b"#").unwrap_or(header)).take(MAX_NAMES + 2).collect();
        // R leaves the column of labels with no name at all.
        names.drain(..usize::from(self.has_labels && names.len() > columns));
        // NumPy writes a header as a comment, so one that does not fit is just that.
        if header.is_empty() || header.starts_with(b"#") && names.len() != columns {
            (1..=columns).try_for_each(|column| document.model.add_primary(column.to_string()))?;
            return Ok(document);
        }
        for name in names {
            // A header may have spaces where a name may not.
            let name: Vec<u8> = name.iter().map(|&it| if it == b' ' { b'_' } else { it }).collect();
            let name = spelling.spell(&name);
            document.model.add_primary(item_name(&name, &name)?)?;
        }
        Ok(document)
    }
}

/// A line that is mostly 0s and 1s is a row with a slip in it, unless it numbers the columns.
fn is_header(line: &[u8]) -> bool {
    let (count, bits) = (cells(line).count(), cells(line).filter_map(bit).count());
    let numbers = cells(line).filter(|cell| !cell.is_empty());
    let numbers: Option<Vec<u64>> =
        numbers.take(4).map(|cell| str::from_utf8(cell).ok()?.parse().ok()).collect();
    let counts_up = numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b));
    bits < count && (2 * bits < count || counts_up)
}

/// Whether a line has several cells, and nothing in them but 0s and 1s.
pub(super) fn is_row(line: &[u8]) -> bool {
    cells(line).nth(1).is_some() && cells(line).all(|cell| cell.is_empty() || bit(cell).is_some())
}

fn is_blank(row: &[u8]) -> bool {
    row.iter().all(|byte| b",; \t".contains(byte))
}

/// The cells of a row, between commas, semicolons, tabs or spaces, or else one digit each.
fn cells(row: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    match b",;\t".iter().find(|&separator| row.contains(separator)) {
        Some(separator) => {
            let row = row.trim_ascii_end();
            let row = row.strip_suffix(&[*separator]).unwrap_or(row);
            Box::new(row.split(move |byte| byte == separator).map(unquoted))
        }
        None if row.trim_ascii().iter().all(|byte| b"01".contains(byte)) => {
            Box::new(row.trim_ascii().chunks(1))
        }
        None => {
            Box::new(row.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).map(unquoted))
        }
    }
}

fn unquoted(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        cell => cell,
    }
}

fn bit(cell: &[u8]) -> Option<bool> {
    match cell {
        b"0" => Some(false),
        b"1" => Some(true),
        _ if cell.eq_ignore_ascii_case(b"false") => Some(false),
        _ if cell.eq_ignore_ascii_case(b"true") => Some(true),
        // NumPy writes `1.` and `1.000000000000000000e+00`.
        _ if cell.iter().any(|byte| b".eE".contains(byte)) => {
            let value: f64 = str::from_utf8(cell).ok()?.parse().ok()?;
            (value == 0.0 || value == 1.0).then_some(value == 1.0)
        }
        _ => None,
    }
}
