//! An answer as named values for programs, and as text for people.

use std::borrow::Cow;

use sudoku_model::Board;

use crate::Answer;

/// A field's name, and how to find its value in an answer. `None` means that it does not apply.
pub enum Field<T> {
    /// A word or a sentence.
    Text(&'static str, fn(&Answer<T>) -> Option<Cow<'_, str>>),
    /// A whole number.
    Integer(&'static str, fn(&Answer<T>) -> Option<u128>),
    /// Any number.
    Number(&'static str, fn(&Answer<T>) -> Option<f64>),
    /// True or false.
    Flag(&'static str, fn(&Answer<T>) -> Option<bool>),
    /// A board, which is to be spelled in the alphabet of the row's puzzle.
    Board(&'static str, fn(&Answer<T>) -> Option<&Board>),
    /// A list or an object, as JSON.
    Json(&'static str, fn(&Answer<T>) -> Option<String>),
}

/// The value of a [`Field`] of the same kind.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the kinds are those of `Field`")]
pub enum Value<'a> {
    Text(Cow<'a, str>),
    Integer(u128),
    Number(f64),
    Flag(bool),
    Board(&'a Board),
    Json(String),
}

impl<T> Field<T> {
    pub(crate) const VERDICT: Self = Self::Text("verdict", |a| Some(a.outcome.name().into()));
    pub(crate) const SOLUTION: Self = Self::Board("solution", |a| a.solution.as_ref());
    pub(crate) const OTHER_SOLUTION: Self =
        Self::Board("other_solution", |a| a.other_solution.as_deref());
    pub(crate) const ERROR: Self = Self::Text("error", |a| a.error.as_deref().map(Cow::from));

    /// `verdict`, a task's own fields, and then `solution`, `other_solution` and `error`.
    pub(crate) fn with_verdict(own: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let last = [Self::SOLUTION, Self::OTHER_SOLUTION, Self::ERROR];
        [Self::VERDICT].into_iter().chain(own).chain(last).collect()
    }

    /// What every format calls the field.
    pub fn name(&self) -> &'static str {
        let (Self::Text(name, _)
        | Self::Integer(name, _)
        | Self::Number(name, _)
        | Self::Flag(name, _)
        | Self::Board(name, _)
        | Self::Json(name, _)) = self;
        name
    }

    /// Its value in an answer, if it applies.
    #[inline]
    pub fn value<'a>(&self, answer: &'a Answer<T>) -> Option<Value<'a>> {
        match self {
            Self::Text(_, get) => get(answer).map(Value::Text),
            Self::Integer(_, get) => get(answer).map(Value::Integer),
            Self::Number(_, get) => get(answer).map(Value::Number),
            Self::Flag(_, get) => get(answer).map(Value::Flag),
            Self::Board(_, get) => get(answer).map(Value::Board),
            Self::Json(_, get) => get(answer).map(Value::Json),
        }
    }
}

/// A value for a [`Field::Json`].
pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a result has only strings for keys")
}

/// Takes an answer for people, a part at a time.
pub trait Text {
    /// Adds some words.
    fn words(&mut self, words: &str);

    /// Adds a board.
    fn board(&mut self, board: &Board);

    /// Puts what follows in a column of its own, if there are columns.
    fn tab(&mut self);

    /// Whether boards are drawn as grids, with an empty line after each answer.
    fn draws_grids(&self) -> bool;
}
