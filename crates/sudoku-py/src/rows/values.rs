//! Boards that are rows of numbers.

use std::ops::Range;

use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sudoku_model::text::{Alphabet, Puzzle, ReadOptions};
use sudoku_model::{Board, Cell, Shape};

use super::{Fault, Faults, Read, Source};
use crate::setting::bad_value;

/// A kind of number that an array may hold.
pub trait Value: Element + Copy + PartialEq + ToString {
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
    faults: &'a Faults,
    side: usize,
    alphabet: Alphabet,
    wants_text: bool,
}

/// Lends `work` the rows of an array of `T`.
pub fn lend_values<T: Value, R, W: FnOnce(&dyn Source) -> PyResult<R>>(
    array: &Bound<'_, PyAny>,
    faults: &Faults,
    wants_text: bool,
    options: &ReadOptions,
    has_rules: bool,
    work: W,
) -> PyResult<R> {
    let array: PyReadonlyArray2<'_, T> = array.extract()?;
    let side = Board::from_values(&vec![0; array.shape()[1]]).map_err(bad_value)?.side();
    if let Some(other) = options.side.filter(|&other| other != side) {
        let cause = format!("the boards are {side}x{side}, but the rules are for {other}x{other}");
        return Err(bad_value(cause));
    } else if options.side.is_none() && !has_rules {
        Shape::for_side(side).map_err(bad_value)?;
    }
    let alphabet = options.alphabet.unwrap_or(Alphabet::NUMBERS).for_side(side);
    work(&Values { values: array.as_slice()?, faults, wants_text, side, alphabet })
}

#[cold]
fn fault<T: Value>(row: &[T], side: usize) -> Fault {
    let is_symbol = |(byte, is_whole): (u8, bool)| is_whole && usize::from(byte) <= side;
    let at = row.iter().take_while(|value| is_symbol(value.narrow())).count().min(row.len() - 1);
    let cell = Cell { row: (at / side) as u8, column: (at % side) as u8 };
    let value = row[at].to_string();
    let mut cause = format!("{cell} holds {value}, which is not a symbol of a {side}x{side} board");
    if matches!(&*value, "-1" | "NaN") {
        let alphabets = format!("1-{side} or 0-{}", side - 1);
        cause +=
            &format!("; if it is a blank, give the symbols with alphabet=, such as {alphabets}");
    }
    Fault::Malformed(cause)
}

impl<T: Value> Values<'_, T> {
    /// One row's puzzle. The `bytes` are room for its cells.
    #[inline(always)]
    fn puzzle(&self, row: &[T], bytes: &mut [u8]) -> Read {
        let are_whole = bytes.iter_mut().zip(row).fold(true, |all, (byte, value)| {
            let is_whole;
            (*byte, is_whole) = value.narrow();
            all & is_whole
        });
        match Board::from_values(bytes) {
            Ok(board) if are_whole => Ok(Puzzle::new(board, self.alphabet)),
            _ => Err(fault(row, self.side)),
        }
    }
}

impl<T: Value> Source for Values<'_, T> {
    fn len(&self) -> usize {
        self.values.len() / self.side.pow(2)
    }

    fn width(&self) -> Option<usize> {
        (!self.wants_text).then(|| self.side.pow(2))
    }

    fn read(&self, rows: Range<usize>) -> Vec<Read> {
        let cells = self.side.pow(2);
        let values = &self.values[rows.start * cells..rows.end * cells];
        let mut puzzles: Vec<Read> = match cells {
            // With a length that is known when compiling, a row takes a few vector instructions.
            81 => {
                values.chunks_exact(81).map(|row| self.puzzle(&row[..81], &mut [0; 81])).collect()
            }
            _ => values.chunks(cells).map(|row| self.puzzle(row, &mut vec![0; cells])).collect(),
        };
        let faults = &self.faults[self.faults.partition_point(|&(row, _)| row < rows.start)..];
        for (row, cause) in faults.iter().take_while(|&&(row, _)| row < rows.end) {
            puzzles[row - rows.start] = Err(Fault::Malformed(cause.clone()));
        }
        puzzles
    }
}
