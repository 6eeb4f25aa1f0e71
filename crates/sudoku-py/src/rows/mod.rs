//! Many puzzles, read where they lie in Python's memory.

mod texts;
mod values;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sudoku_model::text::{Puzzle, ReadOptions};

use self::texts::{Texts, unpadded};
use self::values::lend_values;

/// A column of puzzles, from a `dict` with the fields of one variant. Every array must be contiguous.
#[derive(FromPyObject)]
pub enum Rows<'py> {
    /// Texts, perhaps in any layout, and for some rows the reason why they have none.
    #[pyo3(from_item_all)]
    Texts { texts: Bound<'py, PyAny>, faults: Faults, is_loose: bool },
    /// Arrow's strings, as the offsets and the bytes of each chunk.
    #[pyo3(from_item_all)]
    Packed { chunks: Vec<(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, u8>)> },
    /// NumPy's strings, as a row of code points for each, padded with zeros.
    #[pyo3(from_item_all)]
    Padded { points: PyReadonlyArray2<'py, u32> },
    /// A row of `uint8`, `int32`, `int64` or `float64` for each board, and for some rows the
    /// reason why they are not to be read.
    #[pyo3(from_item_all)]
    Values { values: Bound<'py, PyAny>, faults: Faults, wants_text: bool },
}

/// Rows in rising order, each with what is wrong with it.
type Faults = Vec<(usize, String)>;

/// A row's puzzle, or why it has none.
pub type Read = Result<Puzzle, Fault>;

pub enum Fault {
    Missing,
    Malformed(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Malformed(cause) = self { cause } else { "the puzzle is missing" })
    }
}

/// [`Rows`] that any thread can read without the GIL.
pub trait Source: Sync {
    fn len(&self) -> usize;

    fn read(&self, rows: Range<usize>) -> Vec<Read>;

    /// The answer in one row, which is a model's response to a puzzle of this side.
    fn read_answer(&self, row: usize, _side: usize) -> Read {
        self.read(row..row + 1).swap_remove(0)
    }

    /// The number of values in each row, if boards are to be answered as numbers.
    fn width(&self) -> Option<usize> {
        None
    }
}

impl Rows<'_> {
    /// Lends the rows to `work`. If each `has_rules`, a side need not divide into boxes.
    pub fn lend<T>(
        &self,
        options: &ReadOptions,
        has_rules: bool,
        work: impl FnOnce(&dyn Source) -> PyResult<T>,
    ) -> PyResult<T> {
        let not_text = || "the text is not valid Unicode".to_owned();
        match self {
            Self::Texts { texts, faults, is_loose } => {
                let texts = texts.try_iter()?.map(|text| Ok(text?.extract::<PyBackedStr>().ok()));
                let texts = texts.collect::<PyResult<Vec<_>>>()?;
                let text = |row: usize| match faults.binary_search_by_key(&row, |&(row, _)| row) {
                    Ok(at) => Err(faults[at].1.clone()),
                    Err(_) => texts[row].as_deref().map(Cow::from).ok_or_else(not_text),
                };
                let mut source = Texts::new(texts.len(), text, options, has_rules);
                source.loose = is_loose.then(|| options.clone());
                work(&source)
            }
            Self::Packed { chunks: arrays } => {
                let (mut count, mut chunks) = (0, Vec::new());
                for (offsets, bytes) in arrays {
                    chunks.push((count, offsets.as_slice()?, bytes.as_slice()?));
                    count += offsets.len().saturating_sub(1);
                }
                let text = |row: usize| {
                    let (first, offsets, bytes) =
                        chunks[chunks.partition_point(|&(first, ..)| first <= row) - 1];
                    let bytes =
                        bytes.get(offsets[row - first] as usize..offsets[row - first + 1] as usize);
                    let text = bytes.and_then(|bytes| str::from_utf8(bytes).ok());
                    text.map(Cow::from).ok_or_else(not_text)
                };
                work(&Texts::new(count, text, options, has_rules))
            }
            Self::Padded { points } => {
                let (count, width) = (points.shape()[0], points.shape()[1]);
                let points = points.as_slice()?;
                let text = |row: usize| Ok(unpadded(&points[row * width..][..width]).into());
                work(&Texts::new(count, text, options, has_rules))
            }
            Self::Values { values, faults, wants_text } => {
                let lend = match &*values.getattr("dtype")?.getattr("name")?.extract::<String>()? {
                    "uint8" => lend_values::<u8, _, _>,
                    "int32" => lend_values::<i32, _, _>,
                    "int64" => lend_values::<i64, _, _>,
                    _ => lend_values::<f64, _, _>,
                };
                lend(values, faults, *wants_text, options, has_rules, work)
            }
        }
    }
}
