//! The tasks by name, and their answers as Python takes them.

use std::iter::zip;
use std::num::NonZeroU64;

use pyo3::prelude::*;
use sudoku_model::text::Alphabet;
use sudoku_solve::Goal;
use sudoku_tasks::{
    Accuracy, Audit, Automorphisms, Canon, Classes, Classify, Count, Explain, Extent, Field,
    InputRow, Isomorph, Minimize, Rate, RateNested, Score, Solve, SolveWithStats, Task, Validate,
    Value, Workers,
};

use crate::columns::{Kind, ResultPart};
use crate::setting::bad_value;

/// A task and its fields, whatever the type of its output.
pub trait AnyTask: Sync {
    /// Its [`Task::SEARCHES`].
    fn searches(&self) -> bool;

    /// The values that apply to one row, by their names.
    fn values(&self, workers: &Workers<'_>, row: InputRow<'_>) -> Vec<(&'static str, Item)>;

    /// The columns for these fields, and then one for the rules of the rows that bring some. Boards are
    /// `width` numbers each if that is given, and else text.
    fn columns(&self, names: &[String], width: Option<usize>) -> Vec<Kind>;

    /// Answers some rows into their part of the columns with these names.
    fn fill(
        &self,
        workers: &Workers<'_>,
        rows: &[InputRow<'_>],
        names: &[String],
        part: &mut ResultPart<'_>,
    );
}

#[derive(IntoPyObject)]
pub enum Item {
    Text(String),
    Integer(u128),
    Number(f64),
    Flag(bool),
}

/// The `number` is the limit of a count, or the seed of isomorphs.
pub fn named(name: &str, number: Option<u64>) -> PyResult<Box<dyn AnyTask>> {
    fn any<T: Task + 'static>(task: T) -> Box<dyn AnyTask> {
        Box::new((task.fields(), task))
    }
    let explain = |extent, nested| {
        let mut task = Explain::default();
        (task.extent, task.nested) = (extent, nested);
        any(task)
    };
    let classify = |by_solution| -> Box<dyn AnyTask> {
        let task = Classify { by_solution };
        let mut fields = task.fields();
        fields.extend([
            Field::<Classes>::Text("class", |a| Some(a.output.as_ref()?.class.key().into())),
            Field::<Classes>::Integer("link", |a| Some(a.output.as_ref()?.links()[0]?.into())),
            Field::<Classes>::Integer("label_link", |a| {
                Some(a.output.as_ref()?.links()[1]?.into())
            }),
        ]);
        Box::new((fields, task))
    };
    let mut scored = Score.fields();
    scored.extend([
        Field::<Accuracy>::Integer("blank_cells", |a| Some(a.output?.blank_cells.into())),
        Field::<Accuracy>::Integer("right_cells", |a| Some(a.output?.right_cells.into())),
    ]);
    Ok(match name {
        "solve" => any(Solve(Goal::Prove)),
        "first" => any(Solve(Goal::First)),
        "solve stats" => any(SolveWithStats(Goal::Prove)),
        "first stats" => any(SolveWithStats(Goal::First)),
        "validate" => any(Validate),
        "count" => any(Count(number.and_then(NonZeroU64::new))),
        "audit" => any(Audit::default()),
        "canon" => any(Canon),
        "automorphisms" => any(Automorphisms),
        "class" => classify(false),
        "solution class" => classify(true),
        "score" => Box::new((scored, Score)),
        "augment" => any(Isomorph(number.unwrap_or(0))),
        "rate" => any(Rate),
        "rate nested" => any(RateNested),
        "explain" | "explain nested" => explain(Extent::Solution, name != "explain"),
        "hint" | "hint nested" => explain(Extent::Step, name != "hint"),
        "minimize" => any(Minimize),
        _ => return Err(bad_value(format!("there is no task {name:?}"))),
    })
}

impl<T: Task> AnyTask for (Vec<Field<T::Output>>, T) {
    fn searches(&self) -> bool {
        T::SEARCHES
    }

    fn values(&self, workers: &Workers<'_>, row: InputRow<'_>) -> Vec<(&'static str, Item)> {
        let answer = workers.answer(&self.1, row);
        let item = |value| match value {
            Value::Text(text) => Item::Text(text.into()),
            Value::Json(json) => Item::Text(json),
            Value::Board(board) => Item::Text(alphabet_of(&row).line(board)),
            Value::Integer(number) => Item::Integer(number),
            Value::Number(number) => Item::Number(number),
            Value::Flag(flag) => Item::Flag(flag),
        };
        let values =
            self.0.iter().filter_map(|field| Some((field.name(), item(field.value(&answer)?))));
        values.chain([("verdict", Item::Text(answer.outcome.name().into()))]).collect()
    }

    fn columns(&self, names: &[String], width: Option<usize>) -> Vec<Kind> {
        // Few rows have a second solution, so it stays text.
        let kind = |name: &String| {
            Kind::of(field(&self.0, name), width.filter(|_| name != "other_solution"))
        };
        names.iter().map(kind).chain([Kind::TEXT]).collect()
    }

    fn fill(
        &self,
        workers: &Workers<'_>,
        rows: &[InputRow<'_>],
        names: &[String],
        part: &mut ResultPart<'_>,
    ) {
        let answers = workers.answer_all(&self.1, rows);
        let (rules, columns) = part.columns.split_last_mut().expect("the rules come last");
        let fields: Vec<_> = names.iter().map(|name| field(&self.0, name)).collect();
        for (index, (answer, row)) in zip(&answers, rows).enumerate() {
            part.outcomes[index] = answer.outcome as u8;
            for (field, column) in zip(&fields, &mut *columns) {
                if let Some(value) = field.value(answer) {
                    column.set(index, value, alphabet_of(row));
                }
            }
            if row.puzzle.is_ok_and(|puzzle| puzzle.rules.is_some()) {
                let text = answer.rules.as_deref().cloned().unwrap_or_default().to_string();
                rules.set(index, Value::Json(text), &Alphabet::STANDARD);
            }
        }
    }
}

fn field<'a, T>(fields: &'a [Field<T>], name: &str) -> &'a Field<T> {
    fields.iter().find(|field| field.name() == name).expect("Python asks for the task's own fields")
}

#[inline]
fn alphabet_of<'a>(row: &InputRow<'a>) -> &'a Alphabet {
    row.puzzle.map_or(&Alphabet::STANDARD, |puzzle| &puzzle.alphabet)
}
