//! Boards that are rows of numbers.

use std::ops::Range;

use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sudoku_model::text::{Alphabet, Puzzle, ReadOptions};
use sudoku_model::{Board, Cell, Shape};

use super::{Fault, Read, Source};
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

pub struct Values<'a, T> {
    values: &'a [T],
    side: usize,
    alphabet: Alphabet,
    wants_text: bool,
}

impl<'a, T: Value> Values<'a, T> {
    pub fn new(
        array: &'a PyReadonlyArray2<'_, T>,
        wants_text: bool,
        options: &ReadOptions,
        has_rules: bool,
    ) -> PyResult<Self> {
        let side = Board::from_values(&vec![0; array.shape()[1]]).map_err(bad_value)?.side();
        match options.side {
            Some(other) if other != side => Err(bad_value(format!(
                "the boards are {side}x{side}, but the rules are for {other}x{other}"
            ))),
            None if !has_rules => Shape::for_side(side).map(drop).map_err(bad_value),
            _ => Ok(()),
        }?;
        Ok(Self {
            values: array.as_slice()?,
            wants_text,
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
        (!self.wants_text).then(|| self.side.pow(2))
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
                Ok(board) if are_whole => Ok(Puzzle::new(board, alphabet)),
                _ => Err(self.fault(row)),
            }
        };
        self.values[rows.start * cells..rows.end * cells].chunks(cells).map(read).collect()
    }
}
