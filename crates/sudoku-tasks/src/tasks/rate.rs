//! `rate`.

use sudoku_logic::{Difficulty, Explainer};

use crate::{Answer, Context, Field, Row, Task, Text};

/// Finds each proper puzzle's [rating](Explainer::rate) and hardest technique.
#[derive(Clone, Copy, Debug)]
pub struct Rate;

impl Task for Rate {
    type Output = Difficulty;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Difficulty> {
        let deadline = context.deadline();
        Answer::if_unique(explainer(context).rate(&row.puzzle.board, deadline.budget()), row)
    }

    fn fields(&self) -> Vec<Field<Difficulty>> {
        Field::with_verdict(rating_fields())
    }

    fn describe(&self, answer: &Answer<Difficulty>, text: &mut dyn Text) {
        match answer.output {
            Some(difficulty) => text.words(&difficulty.to_string()),
            None => answer.describe(text),
        }
    }
}

pub(super) fn explainer<'a>(context: &'a mut Context<'_>) -> &'a mut Explainer {
    let strategy = context.strategy();
    context.cached(|rules| Explainer::with_strategy(rules, strategy))
}

/// An output that may have a rating.
pub(super) trait Rated {
    fn difficulty(&self) -> Option<Difficulty>;
}

impl Rated for Difficulty {
    fn difficulty(&self) -> Option<Difficulty> {
        Some(*self)
    }
}

pub(super) fn rating_fields<T: Rated>() -> [Field<T>; 4] {
    fn of<T: Rated>(answer: &Answer<T>) -> Option<Difficulty> {
        answer.output.as_ref()?.difficulty()
    }
    [
        Field::Number("rating", |a| Some(of(a)?.rating.value())),
        Field::Flag("lower_bound", |a| Some(of(a)?.rating.is_lower_bound())),
        Field::Text("grade", |a| Some(of(a)?.rating.grade().name().into())),
        Field::Text("technique", |a| Some(of(a)?.technique?.name().into())),
    ]
}
