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

/// Like [`Canon`], and also counts each board's [automorphisms](sudoku_model::Minlex::automorphisms).
#[derive(Clone, Copy, Debug)]
pub struct Automorphisms;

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
        let rules = puzzle.rules.as_ref().map(|own| shared.with(own).sorted().unusual(side));
        let rules = rules.filter(|rules| *rules != shared.sorted().unusual(side));
        Self { board, rules: rules.map(|rules| Arc::new(rules.unwrap_or_default())) }
    }

    /// A text that two classes share only if they are equal, whatever their alphabets were.
    pub fn key(&self) -> String {
        self.rules.iter().fold(self.board.to_string(), |board, rules| format!("{board} {rules}"))
    }
}

impl Canon {
    /// The class of any board under a row's rules, such as the puzzle's solution.
    pub(super) fn of(board: &Board, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Class> {
        minlex(board, row, context, |class, _| class)
    }
}

/// `output` gets the class and the number of automorphisms.
fn minlex<T>(
    board: &Board,
    row: &Row<'_>,
    context: &mut Context<'_>,
    output: fn(Class, u64) -> T,
) -> Answer<T> {
    let (deadline, symmetries) = (context.deadline(), context.symmetries());
    let unmoved = "for puzzles with candidates, no symmetries are used";
    let limit = board.has_candidates().then_some(unmoved).or(symmetries.limitation());
    let form = same_side(symmetries.minlex(board, deadline.budget()));
    let outcome = if form.is_some() { Outcome::Read } else { Outcome::Unknown };
    let found = form.map(|it| output(Class::new(it.board, row.puzzle, context), it.automorphisms));
    let mut answer = Answer::new(outcome, found);
    limit.into_iter().for_each(|limit| answer.warn(limit, limit.to_owned()));
    answer
}

impl Task for Canon {
    type Output = Class;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Class> {
        Self::of(&row.puzzle.board, row, context)
    }

    fn fields(&self) -> Vec<Field<Class>> {
        vec![Field::Board("canon", |a| Some(&a.output.as_ref()?.board)), Field::ERROR]
    }

    fn describe(&self, answer: &Answer<Class>, text: &mut dyn Text) {
        match &answer.output {
            Some(class) => answer.describe_puzzle(&class.board, text),
            None => answer.describe(text),
        }
    }
}

impl Task for Automorphisms {
    type Output = (Class, u64);

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<(Class, u64)> {
        minlex(&row.puzzle.board, row, context, |class, automorphisms| (class, automorphisms))
    }

    fn fields(&self) -> Vec<Field<(Class, u64)>> {
        vec![
            Field::Board("canon", |a| Some(&a.output.as_ref()?.0.board)),
            Field::Integer("automorphisms", |a| Some(a.output.as_ref()?.1.into())),
            Field::ERROR,
        ]
    }

    fn describe(&self, answer: &Answer<(Class, u64)>, text: &mut dyn Text) {
        let Some((class, automorphisms)) = &answer.output else { return answer.describe(text) };
        answer.describe_puzzle(&class.board, text);
        text.words(&automorphisms.to_string());
    }
}
