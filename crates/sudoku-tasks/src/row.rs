//! What a task is given.

use std::fmt::Display;

use sudoku_model::text::Puzzle;
use sudoku_model::{Board, Flaw};

/// A board from a column beside the puzzle's, or why it cannot be read.
pub type Grid = Result<Board, String>;

/// A puzzle, and what came with it. Change the fields after [`Row::new`].
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Row<'a, P = &'a Puzzle> {
    /// The puzzle, with any rules of its own.
    pub puzzle: P,
    /// The input's name and the line, for messages.
    pub place: Option<(&'a str, u64)>,
    /// Its place among all the rows, from 1. This names a certificate and seeds isomorphs.
    pub number: u64,
    /// The solution that a dataset gives.
    pub label: Option<&'a Grid>,
    /// A model's attempt at the solution.
    pub prediction: Option<&'a Grid>,
}

/// A row as it was read: with a puzzle, or with why it has none.
pub type InputRow<'a> = Row<'a, Result<&'a Puzzle, &'a dyn Display>>;

impl<'a> InputRow<'a> {
    /// A row with nothing but a puzzle.
    #[inline]
    pub fn new(puzzle: Result<&'a Puzzle, &'a dyn Display>) -> Self {
        Self { puzzle, place: None, number: 1, label: None, prediction: None }
    }

    #[inline]
    pub(crate) fn if_sound(&self) -> Option<Row<'a>> {
        let Self { puzzle, place, number, label, prediction } = *self;
        Some(Row { puzzle: puzzle.ok()?, place, number, label, prediction })
    }
}

impl<P> Row<'_, P> {
    /// A message with the row's place before it, if it has one.
    pub fn locate(&self, message: impl Display) -> String {
        match self.place {
            Some((input, line)) => format!("{input}:{line}: {message}"),
            None => message.to_string(),
        }
    }
}

impl<'a> Row<'a> {
    /// One of the row's grids if it is a board of the puzzle's size, and otherwise why it is not.
    pub(crate) fn check(&self, noun: &str, grid: &'a Grid) -> Result<&'a Board, String> {
        match grid {
            Ok(board) if board.side() == self.puzzle.board.side() => Ok(board),
            Ok(_) => Err(self.locate(format_args!("the {noun} {}", Flaw::Size.words()))),
            Err(cause) => Err(self.locate(format_args!("the {noun} cannot be read: {cause}"))),
        }
    }
}
