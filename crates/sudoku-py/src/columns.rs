//! The answers for many rows, column by column.
//!
//! Much of the cost is in touching new memory. So whatever has a known size is allocated once, as zeros,
//! and each thread writes its rows in place. Only texts are joined afterwards.

use std::convert::Infallible;
use std::iter;

use numpy::{IntoPyArray, PyArray1};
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
struct Column {
    kind: Kind,
    lengths: Vec<u32>,
    bytes: Vec<u8>,
}

pub struct ResultColumns {
    /// Each is the outcome's place among them all.
    outcomes: Vec<u8>,
    columns: Vec<Column>,
}

impl ResultColumns {
    /// Columns in which every value is absent.
    pub fn new(rows: usize, kinds: &[Kind]) -> Self {
        let column = |&kind: &Kind| Column {
            kind,
            lengths: vec![0; rows],
            bytes: vec![0; rows * kind.width],
        };
        Self { outcomes: vec![0; rows], columns: kinds.iter().map(column).collect() }
    }

    pub fn all_rows(&mut self) -> ResultPart<'_> {
        let columns = self.columns.iter_mut().map(|Column { kind, lengths, bytes }| ColumnPart {
            lengths,
            bytes,
            width: kind.width,
            text: Vec::new(),
        });
        ResultPart { columns: columns.collect(), outcomes: &mut self.outcomes }
    }

    /// The `texts` are empty if there are no rows.
    pub fn into_arrays(self, py: Python<'_>, mut texts: Texts) -> Arrays<'_> {
        texts.resize(self.columns.len(), Vec::new());
        let columns =
            iter::zip(self.columns, texts).map(|(Column { kind, lengths, bytes }, text)| {
                let bytes = if kind.width == 0 { text } else { bytes };
                (kind.name, lengths.into_pyarray(py), bytes.into_pyarray(py))
            });
        (self.outcomes.into_pyarray(py), columns.collect())
    }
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
