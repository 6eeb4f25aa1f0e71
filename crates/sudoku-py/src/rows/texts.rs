//! Boards that are texts.

use std::borrow::Cow;
use std::ops::Range;

use sudoku_model::text::{FieldReader, ReadOptions, read_one};

use super::{Fault, Read, Source};

/// One of NumPy's strings.
pub fn unpadded(points: &[u32]) -> String {
    let points = &points[..points.iter().rposition(|&point| point != 0).map_or(0, |last| last + 1)];
    let is_ascii = points.iter().fold(0, |all, point| all | point) < 0x80;
    let ascii =
        is_ascii.then(|| String::from_utf8(points.iter().map(|&point| point as u8).collect()).ok());
    let character = |&point: &u32| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
    ascii.flatten().unwrap_or_else(|| points.iter().map(character).collect())
}

pub struct Texts<F> {
    count: usize,
    text: F,
    reader: FieldReader,
    /// Set if a text need not be a bare field, but may be in any layout.
    pub loose: Option<ReadOptions>,
}

impl<'a, F: Fn(usize) -> Result<Cow<'a, str>, String>> Texts<F> {
    pub fn new(count: usize, text: F, options: &ReadOptions, has_rules: bool) -> Self {
        let reader = FieldReader::new(options, (0..count).flat_map(&text));
        let reader = if has_rules { reader.for_any_side() } else { reader };
        Self { count, reader, text, loose: None }
    }
}

impl<'a, F: Fn(usize) -> Result<Cow<'a, str>, String> + Sync> Source for Texts<F> {
    fn len(&self) -> usize {
        self.count
    }

    fn read(&self, rows: Range<usize>) -> Vec<Read> {
        let read = |row| {
            let text = (self.text)(row).map_err(Fault::Malformed)?;
            let in_any_layout = || read_one(&text, self.loose.as_ref()?).ok();
            match self.reader.read(&text).or_else(|cause| in_any_layout().ok_or(cause)) {
                Err(_) if text.trim().is_empty() => Err(Fault::Missing),
                puzzle => puzzle.map_err(|cause| Fault::Malformed(cause.to_string())),
            }
        };
        rows.map(read).collect()
    }

    fn read_answer(&self, row: usize, side: usize) -> Read {
        match (self.text)(row).map_err(Fault::Malformed)? {
            text if text.trim().is_empty() => Err(Fault::Missing),
            text => self
                .reader
                .read_answer(&text, side)
                .map_err(|cause| Fault::Malformed(cause.to_string())),
        }
    }
}
