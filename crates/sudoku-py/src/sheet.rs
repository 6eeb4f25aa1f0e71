//! The answers for some rows, column by column.

use rayon::prelude::*;
use sudoku_model::Board;
use sudoku_model::text::{Alphabet, Doubt};
use sudoku_solve::Verdict;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Unique,
    Solved,
    Valid,
    Multiple,
    Unsolvable,
    Invalid,
    Malformed,
    Unknown,
    Read,
}

impl Outcome {
    pub const NAMES: [&str; 9] = [
        "unique",
        "solved",
        "valid",
        "multiple",
        "unsolvable",
        "invalid",
        "malformed",
        "unknown",
        "read",
    ];

    pub fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Unique(_) => Self::Unique,
            Verdict::Solved(_) => Self::Solved,
            Verdict::Multiple(..) => Self::Multiple,
            Verdict::Unsolvable => Self::Unsolvable,
            Verdict::Invalid(_) => Self::Invalid,
            _ => Self::Unknown,
        }
    }
}

/// A value for each row, end to end. An empty one is absent.
#[derive(Default)]
pub struct Column {
    pub lengths: Vec<u32>,
    pub bytes: Vec<u8>,
}

impl Column {
    pub fn add(&mut self, text: &str) {
        self.lengths.push(text.len() as u32);
        self.bytes.extend_from_slice(text.as_bytes());
    }

    /// Adds a board as text, or as `width` values that are zeros if there is no board.
    pub fn add_board(&mut self, board: Option<&Board>, alphabet: &Alphabet, width: Option<usize>) {
        let start = self.bytes.len();
        match (board, width) {
            (Some(board), None) => alphabet.write_line(board, &mut self.bytes),
            (Some(board), Some(_)) => self.bytes.extend_from_slice(board.values()),
            (None, _) => {}
        }
        self.lengths.push((self.bytes.len() - start) as u32);
        self.bytes.resize(self.bytes.len().max(start + width.unwrap_or(0)), 0);
    }
}

/// A task fills the columns that it has for every row, and leaves the others empty.
#[derive(Default)]
pub struct Sheet {
    pub outcomes: Vec<u8>,
    /// Boards or words, as the task has it.
    pub first: Column,
    pub second: Column,
    pub errors: Column,
    /// NaN where there is none.
    pub numbers: Vec<f64>,
    pub flags: Vec<bool>,
    /// The first row that could have meant another board.
    pub doubt: Option<(usize, Doubt)>,
}

impl Sheet {
    /// Joins sheets on the current pool, since most of the cost is in touching new memory.
    pub fn join(sheets: &[Self]) -> Self {
        let column = |of: fn(&Self) -> &Column| Column {
            lengths: join(sheets, |sheet| &of(sheet).lengths),
            bytes: join(sheets, |sheet| &of(sheet).bytes),
        };
        Self {
            outcomes: join(sheets, |sheet| &sheet.outcomes),
            first: column(|sheet| &sheet.first),
            second: column(|sheet| &sheet.second),
            errors: column(|sheet| &sheet.errors),
            numbers: join(sheets, |sheet| &sheet.numbers),
            flags: join(sheets, |sheet| &sheet.flags),
            doubt: sheets.iter().find_map(|sheet| sheet.doubt),
        }
    }
}

fn join<T: Copy + Default + Send + Sync>(
    sheets: &[Sheet],
    part: impl Fn(&Sheet) -> &[T],
) -> Vec<T> {
    let mut whole = vec![T::default(); sheets.iter().map(|sheet| part(sheet).len()).sum()];
    let mut rest = &mut whole[..];
    let pair = |sheet| {
        (rest.split_off_mut(..part(sheet).len()).expect("there is room for all"), part(sheet))
    };
    sheets
        .iter()
        .map(pair)
        .collect::<Vec<_>>()
        .into_par_iter()
        .for_each(|(room, part)| room.copy_from_slice(part));
    whole
}
