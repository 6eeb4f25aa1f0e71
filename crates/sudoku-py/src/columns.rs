//! The answers for many rows, column by column.
//!
//! Much of the cost is in touching new memory. So whatever has a known size is allocated once by NumPy,
//! which asks for huge pages, and each thread writes its rows in place. Only texts are joined afterwards.

use std::convert::Infallible;
use std::iter;

use numpy::{Element, IntoPyArray, PyArray1, PyArrayMethods, PyReadwriteArray1};
use pyo3::prelude::*;
use sudoku_model::text::Alphabet;
use sudoku_tasks::{Field, Step, Value, Workers};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The verdicts, and each column's kind, lengths and bytes.
pub type Arrays<'py> = (Array<'py, u8>, Vec<(&'static str, Array<'py, u32>, Array<'py, u8>)>);

/// How a column holds its values.
#[derive(Clone, Copy)]
pub struct Kind {
    /// `text`; `grid` for boards as numbers; or the NumPy type of a number or a flag.
    name: &'static str,
    /// The bytes that each value takes, with zeros if it is absent; 0 for text.
    width: usize,
}

impl Kind {
    pub const TEXT: Self = Self { name: "text", width: 0 };

    /// Boards are `cells` numbers each if that is given, and text otherwise.
    pub fn of<T>(field: &Field<T>, cells: Option<usize>) -> Self {
        let (name, width) = match (field, cells) {
            (Field::Integer(..), _) => ("int64", 8),
            (Field::Number(..), _) => ("float64", 8),
            (Field::Flag(..), _) => ("bool", 1),
            (Field::Board(..), Some(cells)) => ("grid", cells),
            _ => return Self::TEXT,
        };
        Self { name, width }
    }
}

/// A value for each row, end to end. One of length 0 is absent.
struct Column<'py> {
    kind: Kind,
    lengths: PyReadwriteArray1<'py, u32>,
    bytes: PyReadwriteArray1<'py, u8>,
}

pub struct ResultColumns<'py> {
    /// Each is the outcome's place among them all.
    outcomes: PyReadwriteArray1<'py, u8>,
    columns: Vec<Column<'py>>,
}

impl<'py> ResultColumns<'py> {
    /// Columns in which every value is absent.
    pub fn new(py: Python<'py>, rows: usize, kinds: &[Kind]) -> Self {
        let column = |&kind: &Kind| Column {
            kind,
            lengths: zeros(py, rows),
            bytes: zeros(py, rows * kind.width),
        };
        Self { outcomes: zeros(py, rows), columns: kinds.iter().map(column).collect() }
    }

    /// All the rows, which any thread can write without the GIL.
    pub fn all_rows(&mut self) -> PyResult<ResultPart<'_>> {
        let columns = self.columns.iter_mut().map(|Column { kind, lengths, bytes }| {
            let (lengths, bytes) = (lengths.as_slice_mut()?, bytes.as_slice_mut()?);
            Ok(ColumnPart { lengths, bytes, width: kind.width, text: Vec::new() })
        });
        let columns = columns.collect::<PyResult<_>>()?;
        Ok(ResultPart { outcomes: self.outcomes.as_slice_mut()?, columns })
    }

    pub fn into_arrays(self, mut texts: Texts) -> Arrays<'py> {
        let py = self.outcomes.py();
        texts.resize(self.columns.len(), Vec::new());
        let columns = iter::zip(self.columns, texts).map(|(column, text)| {
            let bytes = match column.kind.width {
                0 => text.into_pyarray(py),
                _ => Bound::clone(&column.bytes),
            };
            (column.kind.name, Bound::clone(&column.lengths), bytes)
        });
        (Bound::clone(&self.outcomes), columns.collect())
    }
}

fn zeros<T: Element>(py: Python<'_>, length: usize) -> PyReadwriteArray1<'_, T> {
    PyArray1::zeros(py, length, false).readwrite()
}

/// Some consecutive rows of [`ResultColumns`].
pub struct ResultPart<'a> {
    pub outcomes: &'a mut [u8],
    pub columns: Vec<ColumnPart<'a>>,
}

/// One column of a [`ResultPart`].
pub struct ColumnPart<'a> {
    lengths: &'a mut [u32],
    bytes: &'a mut [u8],
    width: usize,
    text: Vec<u8>,
}

/// For each column, its texts end to end.
pub type Texts = Vec<Vec<u8>>;

impl ResultPart<'_> {
    /// Takes the first rows away, before any are written.
    pub fn split_off(&mut self, rows: usize) -> Self {
        let columns = self.columns.iter_mut().map(|column| ColumnPart {
            lengths: split_off(&mut column.lengths, rows),
            bytes: split_off(&mut column.bytes, rows * column.width),
            width: column.width,
            text: Vec::new(),
        });
        Self { columns: columns.collect(), outcomes: split_off(&mut self.outcomes, rows) }
    }

    pub fn into_texts(self) -> Texts {
        self.columns.into_iter().map(|column| column.text).collect()
    }
}

impl ColumnPart<'_> {
    /// Sets a row's value. Rows must come in order, and those that are skipped stay absent.
    #[inline]
    pub fn set(&mut self, row: usize, value: Value<'_>, alphabet: &Alphabet) {
        let (start, room) = (self.text.len(), &mut self.bytes[row * self.width..][..self.width]);
        match value {
            Value::Board(board) if self.width > 0 => room.copy_from_slice(board.values()),
            Value::Board(board) => alphabet.write_line(board, &mut self.text),
            Value::Text(text) => self.text.extend_from_slice(text.as_bytes()),
            Value::Json(json) => self.text.extend_from_slice(json.as_bytes()),
            Value::Integer(number) => {
                room.copy_from_slice(&i64::try_from(number).unwrap_or(i64::MAX).to_ne_bytes())
            }
            Value::Number(number) => room.copy_from_slice(&number.to_ne_bytes()),
            Value::Flag(flag) => room[0] = flag.into(),
        }
        self.lengths[row] = (self.width + self.text.len() - start) as u32;
    }
}

/// Joins the texts of consecutive parts, on all threads.
pub fn join(parts: &[Texts], workers: &Workers<'_>) -> Texts {
    let column = |index: usize| {
        let texts = parts.iter().map(|part| &part[index][..]).filter(|text| !text.is_empty());
        let mut whole = vec![0; texts.clone().map(<[u8]>::len).sum()];
        let mut rest = &mut whole[..];
        let pairs = texts.map(|text| Ok::<_, Infallible>((split_off(&mut rest, text.len()), text)));
        let copy = |(room, text): (&mut [u8], &[u8])| {
            room.copy_from_slice(text);
            Step::Done(())
        };
        let Ok(()) = workers.in_order(pairs, copy, Ok);
        whole
    };
    (0..parts.first().map_or(0, Vec::len)).map(column).collect()
}

fn split_off<'a, T>(rest: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    rest.split_off_mut(..length).expect("there is room for all")
}
