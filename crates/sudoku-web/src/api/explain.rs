//! The steps of a solution, with all that it takes to draw them.

use axum::Json;
use serde::{Deserialize, Serialize};
use sudoku_logic::Effect;
use sudoku_model::{SymbolSet, UnitName};
use sudoku_solve::Stop;
use sudoku_tasks::{Explain, Explained, Extent, Outcome};

use super::Reply;
use super::puzzle::{Placement, Puzzle, lists, refusal};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Request {
    puzzle: Puzzle,
    #[serde(default)]
    hint: bool,
}

#[derive(Serialize)]
pub struct Explanation {
    candidates: Vec<Vec<u8>>,
    steps: Vec<Step>,
    complete: bool,
}

#[derive(Serialize)]
struct Step {
    technique: &'static str,
    rating: f64,
    lower_bound: bool,
    reason: String,
    cells: Vec<usize>,
    candidates: Vec<Placement>,
    denied: Vec<Placement>,
    /// The cells of each unit that the reason names.
    units: Vec<Vec<usize>>,
    places: Option<Placement>,
    /// Every candidate that goes, so that a client can follow without knowing the rules.
    removes: Vec<Placement>,
}

pub fn explain(Request { puzzle, hint }: Request, stop: &dyn Stop) -> Reply<Explanation> {
    let mut task = Explain::default();
    (task.extent, task.trace) = (if hint { Extent::Placement } else { Extent::Solution }, true);
    let mut answer = puzzle.answer(&task, stop)?;
    let Explained { steps, candidates, .. } =
        answer.output.take().ok_or_else(|| refusal(&answer))?;
    let step =
        |(step, sets): (_, &[Vec<_>])| Step::new(step, &puzzle, removals(&sets[0], &sets[1]));
    Ok(Json(Explanation {
        candidates: lists(candidates[0].clone()),
        steps: steps.into_iter().zip(candidates.windows(2)).map(step).collect(),
        complete: answer.outcome == Outcome::Unique,
    }))
}

impl Step {
    fn new(step: sudoku_logic::Step, puzzle: &Puzzle, removes: Vec<Placement>) -> Self {
        let places = step.effects.iter().find_map(|&effect| match effect {
            Effect::Place(cell, symbol) => Some(puzzle.placement((cell, symbol))),
            _ => None,
        });
        let units = puzzle.rules.units().iter().filter(|unit| names(&step.reason, unit.name()));
        Self {
            units: units.map(|unit| puzzle.numbers(unit.cells())).collect(),
            denied: step.denied.iter().map(|&pair| puzzle.placement(pair)).collect(),
            technique: step.technique.name(),
            rating: step.rating.value(),
            lower_bound: step.rating.is_lower_bound(),
            reason: step.reason,
            cells: puzzle.numbers(&step.cells),
            candidates: step.candidates.iter().map(|&pair| puzzle.placement(pair)).collect(),
            places,
            removes,
        }
    }
}

/// "Row 12" does not name row 1, nor "extra region 1" region 1.
fn names(reason: &str, unit: UnitName) -> bool {
    reason.match_indices(&unit.to_string()).any(|(at, name)| {
        !reason[..at].ends_with("extra ")
            && !reason[at + name.len()..].starts_with(|c: char| c.is_ascii_digit())
    })
}

fn removals(before: &[SymbolSet], after: &[SymbolSet]) -> Vec<Placement> {
    let gone = before.iter().zip(after).map(|(&before, &after)| before - after).enumerate();
    gone.flat_map(|(cell, set)| set.iter().map(move |symbol| (cell, symbol.value()))).collect()
}
