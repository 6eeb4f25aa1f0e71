//! `minimize`, with and without its check.

use itertools::Itertools;
use sudoku_generate::Minimizer;
use sudoku_model::{Board, Cell};

use crate::field::json;
use crate::{Answer, Context, Field, Row, Task, Text};

/// Finds a [minimal puzzle](Minimizer::minimize) for each proper one.
#[derive(Clone, Copy, Debug)]
pub struct Minimize;

impl Task for Minimize {
    type Output = Board;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Board> {
        let (deadline, minimizer) = (context.deadline(), context.cached(Minimizer::new));
        Answer::if_unique(minimizer.minimize(&row.puzzle.board, deadline.budget()), row)
    }

    fn fields(&self) -> Vec<Field<Board>> {
        Field::<Board>::with_verdict([
            Field::Board("minimized", |a| a.output.as_ref()),
            Field::<Board>::Integer("clues", |a| Some(a.output.as_ref()?.filled().count() as u128)),
        ])
    }

    fn describe(&self, answer: &Answer<Board>, text: &mut dyn Text) {
        match &answer.output {
            Some(minimal) => answer.describe_puzzle(minimal, text),
            None => answer.describe(text),
        }
    }
}

/// Finds each proper puzzle's [redundant clues](Minimizer::redundant).
#[derive(Clone, Copy, Debug)]
pub struct Redundant;

impl Task for Redundant {
    type Output = Vec<Cell>;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Vec<Cell>> {
        let (deadline, minimizer) = (context.deadline(), context.cached(Minimizer::new));
        Answer::if_unique(minimizer.redundant(&row.puzzle.board, deadline.budget()), row)
    }

    fn fields(&self) -> Vec<Field<Vec<Cell>>> {
        Field::with_verdict([
            Field::Flag("minimal", |a| a.output.as_ref().map(Vec::is_empty)),
            Field::<Vec<Cell>>::Json("redundant", |a| {
                Some(json(&a.output.as_ref()?.iter().map(Cell::to_string).collect_vec()))
            }),
        ])
    }

    fn describe(&self, answer: &Answer<Vec<Cell>>, text: &mut dyn Text) {
        match answer.output.as_deref() {
            Some([]) => text.words("minimal"),
            Some(cells) => text.words(&format!("redundant {}", cells.iter().format(" "))),
            None => answer.describe(text),
        }
    }
}
