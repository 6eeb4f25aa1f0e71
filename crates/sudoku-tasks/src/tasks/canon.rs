//! `canon`, and the classes that `dedupe` and `audit` compare.

use std::sync::Arc;

use sudoku_model::text::Puzzle;
use sudoku_model::{Board, RuleOptions};

use crate::context::same_side;
use crate::{Answer, Context, Field, Outcome, Row, Task, Text};

/// Finds each puzzle's [minlex form](sudoku_model::Symmetries::canonical). A warning says so if not
/// all the symmetries of its rules were used.
#[derive(Clone, Copy, Debug)]
pub struct Canon;

/// A board under its rules. With a canonical form for the board, this is what isomorphs share.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// The board.
    pub board: Board,
    /// The rules, if the puzzle's own set it apart from the puzzles that bring none.
    pub rules: Option<Arc<RuleOptions>>,
}

impl Class {
    pub(super) fn new(board: Board, puzzle: &Puzzle, context: &Context<'_>) -> Self {
        let (shared, side) = (&context.workers.settings.rules, board.side());
        let rules = puzzle.rules.as_ref().map(|own| shared.with(own).unusual(side));
        let rules = rules.filter(|rules| *rules != shared.unusual(side));
        Self { board, rules: rules.map(|rules| Arc::new(rules.unwrap_or_default())) }
    }

    /// A text that two classes share only if they are equal, whatever their alphabets were.
    pub fn key(&self) -> String {
        self.rules.iter().fold(self.board.to_string(), |board, rules| format!("{board} {rules}"))
    }
}

impl Task for Canon {
    type Output = Class;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Class> {
        let (puzzle, deadline, symmetries) = (row.puzzle, context.deadline(), context.symmetries());
        let unmoved = "for puzzles with candidates, no symmetries are used";
        let limit = puzzle.board.has_candidates().then_some(unmoved).or(symmetries.limitation());
        let form = same_side(symmetries.canonical_within(&puzzle.board, deadline.budget()));
        let outcome = if form.is_some() { Outcome::Read } else { Outcome::Unknown };
        let mut answer = Answer::new(outcome, form.map(|form| Class::new(form, puzzle, context)));
        limit.into_iter().for_each(|limit| answer.warn(limit, limit.to_owned()));
        answer
    }

    fn fields(&self) -> Vec<Field<Class>> {
        vec![Field::Board("canon", |a| Some(&a.output.as_ref()?.board)), Field::ERROR]
    }

    fn describe(&self, answer: &Answer<Class>, text: &mut dyn Text) {
        match &answer.output {
            Some(class) => text.board(&class.board),
            None => answer.describe(text),
        }
    }
}
