//! Reading a matrix of 0s and 1s, whose columns are primary items and whose rows are options.

use super::{Document, Fault, MAX_NAMES, MAX_SIZE};
use crate::ItemId;

/// Reads the lines of a matrix, of which the first may name the columns.
#[derive(Default)]
pub(super) struct MatrixReader {
    /// The first line, if it is no row. It is looked at only once a row has followed.
    header: Option<Vec<u8>>,
    /// Whether each row begins with a label, as pandas and R write one under an empty name.
    has_labels: bool,
    pub document: Option<Document>,
    size: usize,
}

impl MatrixReader {
    pub fn read_line(&mut self, number: u64, line: &[u8]) -> Result<(), Fault> {
        let is_first = self.header.is_none() && self.document.is_none();
        if is_first && rows(line).flat_map(cells).any(|cell| bit(cell).is_none()) {
            self.has_labels = cells(line).next().is_some_and(<[u8]>::is_empty);
            self.header = Some(line.to_owned());
            return Ok(());
        }
        rows(line).try_for_each(|row| self.read_row(number, row))
    }

    fn read_row(&mut self, number: u64, row: &[u8]) -> Result<(), Fault> {
        let (mut entries, mut found) = (Vec::new(), 0);
        for cell in cells(row).skip(self.has_labels.into()) {
            if bit(cell).ok_or_else(|| Fault::NotZeroOrOne(super::excerpt(cell)))? {
                entries.push((ItemId::new(found), None));
            }
            found += 1;
            if found > MAX_NAMES {
                return Err(Fault::TooManyNames);
            }
        }
        if self.document.is_none() {
            self.declare_columns(found)?;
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
    fn declare_columns(&mut self, columns: usize) -> Result<(), Fault> {
        let mut document = Document::empty();
        let mut names = super::names::Names::default();
        match &self.header {
            Some(header) => {
                for name in cells(header).skip(self.has_labels.into()).take(MAX_NAMES + 1) {
                    // A header may have spaces where a name may not.
                    let name = name.iter().map(|&it| if it == b' ' { b'_' } else { it });
                    let name = names.spell(&name.collect::<Vec<_>>()).into_owned();
                    document.model.add_primary(super::read::item_name(&name, &name)?)?;
                }
            }
            None => (1..=columns)
                .try_for_each(|column| document.model.add_primary(column.to_string()))?,
        }
        self.document = Some(document);
        Ok(())
    }
}

/// The rows of a line, without the brackets that Python and JSON put around them.
fn rows(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let rows = line.split(|byte| b"[]".contains(byte));
    rows.filter(|row| !row.iter().all(|byte| b",; \t".contains(byte)))
}

/// The cells of a row, between commas, semicolons, tabs or spaces, or else one digit each.
fn cells(row: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    let unquoted = |cell: &'_ [u8]| -> std::ops::Range<usize> {
        let is_quoted = cell.len() > 1 && cell.starts_with(b"\"") && cell.ends_with(b"\"");
        usize::from(is_quoted)..cell.len() - usize::from(is_quoted)
    };
    match b",;\t".iter().find(|&separator| row.contains(separator)) {
        Some(separator) => {
            let row = row.trim_ascii_end();
            let cells =
                row.strip_suffix(&[*separator]).unwrap_or(row).split(move |byte| byte == separator);
            Box::new(cells.map(<[u8]>::trim_ascii).map(move |cell| &cell[unquoted(cell)]))
        }
        None if row.trim_ascii().iter().all(|byte| b"01".contains(byte)) => {
            Box::new(row.trim_ascii().chunks(1))
        }
        None => Box::new(row.split(u8::is_ascii_whitespace).filter(|cell| !cell.is_empty())),
    }
}

fn bit(cell: &[u8]) -> Option<bool> {
    match cell {
        b"0" => Some(false),
        b"1" => Some(true),
        _ if cell.eq_ignore_ascii_case(b"false") => Some(false),
        _ if cell.eq_ignore_ascii_case(b"true") => Some(true),
        // NumPy writes `1.` and `1.000000000000000000e+00`.
        _ if cell.contains(&b'.') => {
            let value: f64 = str::from_utf8(cell).ok()?.parse().ok()?;
            (value == 0.0 || value == 1.0).then_some(value == 1.0)
        }
        _ => None,
    }
}
