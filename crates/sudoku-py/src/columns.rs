//! The answers for some rows, column by column.

use std::convert::Infallible;

use sudoku_model::text::Alphabet;
use sudoku_tasks::{Field, Step, Value, Workers};

/// A value for each row, end to end. One of length 0 is absent.
pub struct Column {
    /// `text`; `grid` for boards as numbers; or the NumPy type of a number or a flag.
    pub kind: &'static str,
    pub lengths: Vec<u32>,
    pub bytes: Vec<u8>,
    /// The bytes that each value takes, with zeros if it is absent; 0 for text.
    width: usize,
}

impl Column {
    /// Boards are `cells` numbers each if that is given, and text otherwise.
    pub fn new<T>(field: &Field<T>, rows: usize, cells: Option<usize>) -> Self {
        let (kind, width) = match (field, cells) {
            (Field::Integer(..), _) => ("int64", 8),
            (Field::Number(..), _) => ("float64", 8),
            (Field::Flag(..), _) => ("bool", 1),
            (Field::Board(..), Some(cells)) => ("grid", cells),
            _ => ("text", 0),
        };
        let (lengths, bytes) = (Vec::with_capacity(rows), Vec::with_capacity(rows * width));
        Self { kind, lengths, bytes, width }
    }

    #[inline]
    pub fn add(&mut self, value: Option<Value<'_>>, alphabet: &Alphabet) {
        let (start, bytes) = (self.bytes.len(), &mut self.bytes);
        match value {
            Some(Value::Board(board)) if self.width > 0 => bytes.extend_from_slice(board.values()),
            Some(Value::Board(board)) => alphabet.write_line(board, bytes),
            Some(Value::Text(text)) => bytes.extend_from_slice(text.as_bytes()),
            Some(Value::Json(json)) => bytes.extend_from_slice(json.as_bytes()),
            Some(Value::Integer(number)) => {
                bytes.extend(i64::try_from(number).unwrap_or(i64::MAX).to_ne_bytes())
            }
            Some(Value::Number(number)) => bytes.extend(number.to_ne_bytes()),
            Some(Value::Flag(flag)) => bytes.push(flag.into()),
            None => {}
        }
        self.lengths.push((bytes.len() - start) as u32);
        bytes.resize(bytes.len().max(start + self.width), 0);
    }
}

pub struct ResultColumns {
    /// Each is the outcome's place among them all.
    pub outcomes: Vec<u8>,
    pub columns: Vec<Column>,
}

impl ResultColumns {
    /// Joins at least one part, on all threads since most of the cost is in touching new memory.
    pub fn join(parts: &[Self], workers: &Workers<'_>) -> Self {
        let column = |(index, first): (usize, &Column)| Column {
            lengths: join(parts.iter().map(|part| &part.columns[index].lengths), workers),
            bytes: join(parts.iter().map(|part| &part.columns[index].bytes), workers),
            ..*first
        };
        let outcomes = parts.iter().map(|part| &part.outcomes[..]).collect::<Vec<_>>().concat();
        Self { outcomes, columns: parts[0].columns.iter().enumerate().map(column).collect() }
    }
}

fn join<'a, T: Copy + Default + Send + Sync + 'a>(
    parts: impl Iterator<Item = &'a Vec<T>> + Clone + Send,
    workers: &Workers<'_>,
) -> Vec<T> {
    let mut whole = vec![T::default(); parts.clone().map(Vec::len).sum()];
    let mut rest = &mut whole[..];
    let mut room = |length| rest.split_off_mut(..length).expect("there is room for all");
    let pairs = parts.map(|part| Ok::<_, Infallible>((room(part.len()), part)));
    let copy = |(room, part): (&mut [T], &Vec<T>)| {
        room.copy_from_slice(part);
        Step::Done(())
    };
    let Ok(()) = workers.in_order(pairs, copy, Ok);
    whole
}
