//! `explain`.

use itertools::Itertools;
use sudoku_logic::{Difficulty, Effect, Step};
use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Shape, SymbolSet};

use super::rate::{Rated, explainer, opening_fields, point_to_nested, rating_fields};
use crate::field::json;
use crate::{Answer, Context, Field, Outcome, Row, Task, Text};

/// Finds the [steps](sudoku_logic::Explainer::explain) by which a person would solve each proper puzzle.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Explain {
    /// How far to go.
    pub extent: Extent,
    /// Whether to keep the board after each step.
    pub boards: bool,
    /// Whether to keep all the candidates too, and to give the steps so far if the time runs out.
    pub trace: bool,
    /// Whether to go on through nested chains, where there would be a case split.
    pub nested: bool,
}

/// Where an explanation ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// With the first step.
    Step,
    /// With the first step that fills a cell.
    Placement,
    /// With the solution.
    #[default]
    Solution,
}

/// The output of [`Explain`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explained {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The board after each step, if that was asked for.
    pub boards: Option<Vec<Board>>,
    /// The candidates at the start and after each step. Without a trace, only those that a board
    /// after a removal is drawn with; the others are empty.
    pub candidates: Vec<Vec<SymbolSet>>,
    /// The rating, if the steps go all the way to the solution.
    pub difficulty: Option<Difficulty>,
    alphabet: Alphabet,
    shape: Option<Shape>,
}

impl Task for Explain {
    type Output = Explained;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Explained> {
        let (board, shape) = (&row.puzzle.board, context.rules().shape());
        let (alphabet, deadline) = (row.puzzle.alphabet.for_side(board.side()), context.deadline());
        let mut walk =
            match explainer(context, self.nested).explain(board, alphabet, deadline.budget()) {
                Ok(walk) => walk,
                Err(refusal) => return Answer::if_unique(Err(refusal), row),
            };
        let (boards, candidates) = (self.boards.then(Vec::new), vec![walk.candidates()]);
        let mut found =
            Explained { steps: Vec::new(), boards, candidates, difficulty: None, alphabet, shape };
        while let Some(step) = walk.next() {
            let Ok(step) = step else {
                return Answer::new(Outcome::Unknown, self.trace.then_some(found));
            };
            let places = matches!(step.effects[..], [Effect::Place(..)]);
            let keeps_candidates = self.trace || (self.boards && !places);
            found.candidates.push(if keeps_candidates { walk.candidates() } else { Vec::new() });
            found.boards.iter_mut().for_each(|boards| boards.push(walk.board()));
            found.steps.push(step);
            if self.extent == Extent::Step || (self.extent == Extent::Placement && places) {
                break;
            }
        }
        let is_whole = self.extent == Extent::Solution;
        found.difficulty = is_whole.then(|| walk.difficulty());
        let solution = is_whole.then(|| walk.solution().clone());
        let answer = Answer { solution, ..Answer::new(Outcome::Unique, Some(found)) };
        if self.nested { answer } else { point_to_nested(answer, context) }
    }

    fn fields(&self) -> Vec<Field<Explained>> {
        let steps = Field::<Explained>::Json("steps", |a| Some(json(&a.output.as_ref()?.steps)));
        let boards = Field::Json("boards", |a| {
            let Explained { boards, alphabet, .. } = a.output.as_ref()?;
            Some(json(&boards.as_ref()?.iter().map(|board| alphabet.line(board)).collect_vec()))
        });
        let opening = opening_fields().into_iter().filter(|_| self.nested);
        Field::with_verdict([steps, boards].into_iter().chain(rating_fields()).chain(opening))
    }

    fn describe(&self, answer: &Answer<Explained>, text: &mut dyn Text) {
        let Some(found) = &answer.output else { return answer.describe(text) };
        let step = |(index, step)| format!("{}. {step}\n{}", index + 1, found.drawing(index));
        let mut lines: String = found.steps.iter().enumerate().map(step).collect();
        if let (Some(solution), Some(difficulty)) = (&answer.solution, found.difficulty) {
            let (solution, grade) = (found.alphabet.line(solution), difficulty.rating.grade());
            // An empty line parts one explanation from the next.
            let gap = if text.draws_grids() { "" } else { "\n" };
            lines += &format!("solution: {solution}\nrating: {difficulty} ({grade})\n{gap}");
        }
        text.words(lines.strip_suffix('\n').unwrap_or("solved: no cell is blank"));
    }
}

impl Explained {
    /// The board after a step, with its candidates if the step removed some.
    fn drawing(&self, step: usize) -> String {
        match (&self.boards, &self.steps[step].effects[..]) {
            (None, _) => String::new(),
            (Some(boards), [Effect::Place(..)]) => self.alphabet.grid(&boards[step], self.shape),
            (Some(boards), _) => {
                self.alphabet.marked_grid(&boards[step], &self.candidates[step + 1], self.shape)
            }
        }
    }
}

impl Rated for Explained {
    fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }
}
