//! Many puzzles, read where they lie in Python's memory.

use std::borrow::Cow;
use std::ops::Range;

use numpy::{
    Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sudoku_model::text::{Alphabet, Doubt, FieldReader, ReadOptions};
use sudoku_model::{Board, Cell, Shape};

use crate::setting::{bad_value, in_python_terms};

/// A column of puzzles. Every array must be contiguous.
#[pyclass(frozen, module = "xdoku._native")]
pub enum Rows {
    /// Texts, and for some rows the reason why they have none.
    Texts { texts: Py<PyAny>, faults: Vec<(usize, String)> },
    /// Arrow's strings, as the offsets and the bytes of each chunk.
    Packed { chunks: Vec<Chunk> },
    /// NumPy's strings, as a row of code points for each, padded with zeros.
    Padded { points: Py<PyArray2<u32>> },
    /// A row of `uint8`, `int32`, `int64` or `float64` for each board.
    Values { values: Py<PyAny> },
}

type Chunk = (Py<PyArray1<i64>>, Py<PyArray1<u8>>);

/// A row's board, or why it has none.
pub type Read = Result<Entry, Fault>;

pub struct Entry {
    pub board: Board,
    pub alphabet: Alphabet,
    pub doubt: Option<Doubt>,
}

pub enum Fault {
    Missing,
    Malformed(String),
}

/// [`Rows`] that any thread can read without the GIL.
pub trait Source: Sync {
    fn len(&self) -> usize;

    fn read(&self, rows: Range<usize>) -> Vec<Read>;

    /// The number of values in each row, if the boards are not texts.
    fn width(&self) -> Option<usize> {
        None
    }
}

impl Rows {
    /// Lends the rows to `work`.
    pub fn lend<T>(
        &self,
        py: Python<'_>,
        options: &ReadOptions,
        work: impl FnOnce(&dyn Source) -> PyResult<T>,
    ) -> PyResult<T> {
        match self {
            Self::Texts { texts, faults } => {
                let texts: Vec<PyBackedStr> = texts.extract(py)?;
                let text = |row: usize| match faults.binary_search_by_key(&row, |&(row, _)| row) {
                    Ok(at) => Err(faults[at].1.clone()),
                    Err(_) => Ok(Cow::from(&*texts[row])),
                };
                work(&Texts::new(texts.len(), text, options))
            }
            Self::Packed { chunks } => {
                let borrow = |(offsets, bytes): &(Py<_>, Py<_>)| {
                    Ok((readonly::<i64>(offsets.bind(py))?, readonly::<u8>(bytes.bind(py))?))
                };
                let borrowed = chunks.iter().map(borrow).collect::<PyResult<Vec<_>>>()?;
                let (mut count, mut chunks) = (0, Vec::new());
                for (offsets, bytes) in &borrowed {
                    chunks.push((count, offsets.as_slice()?, bytes.as_slice()?));
                    count += offsets.len().saturating_sub(1);
                }
                let text = |row: usize| {
                    let (first, offsets, bytes) =
                        chunks[chunks.partition_point(|&(first, ..)| first <= row) - 1];
                    let bytes =
                        bytes.get(offsets[row - first] as usize..offsets[row - first + 1] as usize);
                    let text = bytes.and_then(|bytes| str::from_utf8(bytes).ok());
                    text.map(Cow::from).ok_or_else(|| "the text is not UTF-8".to_owned())
                };
                work(&Texts::new(count, text, options))
            }
            Self::Padded { points } => {
                let points = points.bind(py).try_readonly()?;
                let (count, width, points) =
                    (points.shape()[0], points.shape()[1], points.as_slice()?);
                work(&Texts::new(
                    count,
                    |row| Ok(unpadded(&points[row * width..][..width]).into()),
                    options,
                ))
            }
            Self::Values { values } => {
                let values = values.bind(py);
                match values.getattr("dtype")?.getattr("name")?.extract::<PyBackedStr>()?.as_ref() {
                    "uint8" => work(&Values::<u8>::new(&values.extract()?, options)?),
                    "int32" => work(&Values::<i32>::new(&values.extract()?, options)?),
                    "int64" => work(&Values::<i64>::new(&values.extract()?, options)?),
                    _ => work(&Values::<f64>::new(&values.extract()?, options)?),
                }
            }
        }
    }
}

fn readonly<'py, T: Element>(
    array: &Bound<'py, PyArray1<T>>,
) -> PyResult<PyReadonlyArray1<'py, T>> {
    Ok(array.try_readonly()?)
}

fn unpadded(points: &[u32]) -> String {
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

struct Texts<F> {
    count: usize,
    text: F,
    reader: FieldReader,
}

impl<'a, F: Fn(usize) -> Result<Cow<'a, str>, String>> Texts<F> {
    fn new(count: usize, text: F, options: &ReadOptions) -> Self {
        Self { count, reader: FieldReader::new(options, (0..count).flat_map(&text)), text }
    }
}

impl<'a, F: Fn(usize) -> Result<Cow<'a, str>, String> + Sync> Source for Texts<F> {
    fn len(&self) -> usize {
        self.count
    }

    fn read(&self, rows: Range<usize>) -> Vec<Read> {
        let read = |row| {
            let text = (self.text)(row).map_err(Fault::Malformed)?;
            match self.reader.read(&text) {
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

/// A kind of number that an array may hold.
trait Value: Element + Copy + PartialEq + ToString {
    /// The low byte, and whether that is all there is to it.
    fn narrow(self) -> (u8, bool);
}

macro_rules! values {
    ($($kind:ty),*) => {$(
        impl Value for $kind {
            #[inline]
            #[allow(clippy::unnecessary_cast, reason = "one kind is the byte itself")]
            fn narrow(self) -> (u8, bool) {
                (self as u8, self as u8 as Self == self)
            }
        }
    )*};
}

values!(u8, i32, i64, f64);

struct Values<'a, T> {
    values: &'a [T],
    side: usize,
    alphabet: Alphabet,
}

impl<'a, T: Value> Values<'a, T> {
    fn new(array: &'a PyReadonlyArray2<'_, T>, options: &ReadOptions) -> PyResult<Self> {
        let side = Board::from_values(&vec![0; array.shape()[1]]).map_err(bad_value)?.side();
        match options.side {
            Some(other) if other != side => Err(bad_value(format!(
                "the boards are {side}x{side}, but the rules are for {other}x{other}"
            ))),
            Some(_) => Ok(()),
            None => Shape::for_side(side).map(drop).map_err(bad_value),
        }?;
        Ok(Self {
            values: array.as_slice()?,
            side,
            alphabet: options.alphabet.unwrap_or(Alphabet::NUMBERS).for_side(side),
        })
    }

    #[cold]
    fn fault(&self, row: &[T]) -> Fault {
        let (side, is_symbol) =
            (self.side, |(byte, is_whole): (u8, bool)| is_whole && usize::from(byte) <= self.side);
        let at =
            row.iter().take_while(|value| is_symbol(value.narrow())).count().min(row.len() - 1);
        let (cell, value) =
            (Cell { row: (at / side) as u8, column: (at % side) as u8 }, row[at].to_string());
        Fault::Malformed(format!(
            "{cell} holds {value}, which is not a symbol of a {side}x{side} board"
        ))
    }
}

impl<T: Value> Source for Values<'_, T> {
    fn len(&self) -> usize {
        self.values.len() / self.side.pow(2)
    }

    fn width(&self) -> Option<usize> {
        Some(self.side.pow(2))
    }

    fn read(&self, rows: Range<usize>) -> Vec<Read> {
        let (cells, alphabet) = (self.side.pow(2), self.alphabet);
        let mut bytes = vec![0; cells];
        let read = |row: &[T]| {
            let are_whole = bytes.iter_mut().zip(row).fold(true, |all, (byte, value)| {
                let is_whole;
                (*byte, is_whole) = value.narrow();
                all & is_whole
            });
            match Board::from_values(&bytes) {
                Ok(board) if are_whole => Ok(Entry { board, alphabet, doubt: None }),
                _ => Err(self.fault(row)),
            }
        };
        self.values[rows.start * cells..rows.end * cells].chunks(cells).map(read).collect()
    }
}
