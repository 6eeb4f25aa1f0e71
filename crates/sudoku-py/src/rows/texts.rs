//! Boards that are texts.

use std::borrow::Cow;
use std::ops::Range;

use sudoku_model::text::{FieldReader, ReadOptions, read_one};

use super::{Entry, Fault, Read, Source};
use crate::setting::in_python_terms;

/// One of NumPy's strings.
pub fn unpadded(points: &[u32]) -> String {
    let points = &points[..points.iter().rposition(|&point| point != 0).map_or(0, |last| last + 1)];
    let is_ascii = points.iter().fold(0, |all, point| all | point) < 0x80;
    let ascii =
        is_ascii.then(|| String::from_utf8(points.iter().map(|&point| point as u8).collect()).ok());
    let any = || {
        points
            .iter()
            .map(|&point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    ascii.flatten().unwrap_or_else(any)
}

pub struct Texts<F> {
    count: usize,
    text: F,
    reader: FieldReader,
    /// Set if a text need not be a bare field, but may be in any layout.
    pub loose: Option<ReadOptions>,
}

impl<'a, F: Fn(usize) -> Result<Cow<'a, str>, String>> Texts<F> {
    pub fn new(count: usize, text: F, options: &ReadOptions) -> Self {
        Self {
            count,
            reader: FieldReader::new(options, (0..count).flat_map(&text)),
            text,
            loose: None,
        }
    }
}

impl<'a, F: Fn(usize) -> Result<Cow<'a, str>, String> + Sync> Source for Texts<F> {
    fn len(&self) -> usize {
        self.count
    }

    fn read(&self, rows: Range<usize>) -> Vec<Read> {
        let read = |row| {
            let text = (self.text)(row).map_err(Fault::Malformed)?;
            let in_any_layout = || {
                read_one(&text, self.loose.as_ref()?).ok().filter(|puzzle| puzzle.regions.is_none())
            };
            match self.reader.read(&text).or_else(|cause| in_any_layout().ok_or(cause)) {
                Ok(puzzle) => Ok(Entry {
                    board: puzzle.board,
                    alphabet: puzzle.alphabet,
                    doubt: puzzle.doubt,
                }),
                Err(_) if text.trim().is_empty() => Err(Fault::Missing),
                Err(cause) => Err(Fault::Malformed(in_python_terms(&cause))),
            }
        };
        rows.map(read).collect()
    }
}
