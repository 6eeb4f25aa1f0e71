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
        let rated = explainer(context, false).rate(&row.puzzle.board, deadline.budget());
        point_to_nested(Answer::if_unique(rated, row), context)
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

/// Like [`Rate`], going on through [nested chains](Explainer::with_nested_chains), and with the pearl and
/// diamond ratings.
#[derive(Clone, Copy, Debug)]
pub struct RateNested;

impl Task for RateNested {
    type Output = Difficulty;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Difficulty> {
        let deadline = context.deadline();
        Answer::if_unique(explainer(context, true).rate(&row.puzzle.board, deadline.budget()), row)
    }

    fn fields(&self) -> Vec<Field<Difficulty>> {
        Field::with_verdict(rating_fields().into_iter().chain(opening_fields()))
    }

    fn describe(&self, answer: &Answer<Difficulty>, text: &mut dyn Text) {
        match answer.output {
            Some(it) => text.words(&format!("{it} (EP {}, ED {})", it.pearl, it.diamond)),
            None => answer.describe(text),
        }
    }
}

pub(super) fn explainer<'a>(context: &'a mut Context<'_>, nests: bool) -> &'a mut Explainer {
    struct Nesting(Explainer);
    let strategy = context.strategy();
    let plain = |rules: &_| Explainer::with_strategy(rules, strategy);
    match nests {
        true => &mut context.cached(|rules| Nesting(plain(rules).with_nested_chains())).0,
        false => context.cached(plain),
    }
}

/// Adds the advice that a rating which is only a lower bound calls for.
pub(super) fn point_to_nested<T: Rated>(mut answer: Answer<T>, context: &Context<'_>) -> Answer<T> {
    if difficulty_of(&answer).is_some_and(|it| it.rating.is_lower_bound()) {
        let option = context.workers.settings.names.of("nested");
        answer.warn(
            "lower bounds",
            format!("some ratings are lower bounds; {option} goes on through nested chains"),
        );
    }
    answer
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
    [
        Field::Number("rating", |a| Some(difficulty_of(a)?.rating.value())),
        Field::Flag("lower_bound", |a| Some(difficulty_of(a)?.rating.is_lower_bound())),
        Field::Text("grade", |a| Some(difficulty_of(a)?.rating.grade().name().into())),
        Field::Text("technique", |a| Some(difficulty_of(a)?.technique?.name().into())),
    ]
}

/// The ratings of how the solution starts.
pub(super) fn opening_fields<T: Rated>() -> [Field<T>; 2] {
    [
        Field::Number("pearl", |a| Some(difficulty_of(a)?.pearl.value())),
        Field::Number("diamond", |a| Some(difficulty_of(a)?.diamond.value())),
    ]
}

fn difficulty_of<T: Rated>(answer: &Answer<T>) -> Option<Difficulty> {
    answer.output.as_ref()?.difficulty()
}
