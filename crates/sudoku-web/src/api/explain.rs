//! The steps of a solution, with all that it takes to draw them.

use axum::Json;
use serde::{Deserialize, Serialize};
use sudoku_logic::{Effect, Explainer};
use sudoku_model::SymbolSet;
use sudoku_solve::Budget;

use super::puzzle::{Placement, Puzzle, lists};
use crate::failure::Failure;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Question {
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
    places: Option<Placement>,
    /// Every candidate that goes, so that a client can follow without knowing the rules.
    removes: Vec<Placement>,
}

pub fn explain(
    Question { puzzle, hint }: Question,
    budget: Budget<'_>,
) -> Result<Json<Explanation>, Failure> {
    let mut explainer = Explainer::new(&puzzle.rules);
    let walk = explainer.explain(&puzzle.board, puzzle.alphabet, budget);
    let mut walk = walk.map_err(|_| puzzle.refusal(budget))?;
    let mut before = walk.candidates();
    let mut reply =
        Explanation { candidates: lists(before.clone()), steps: vec![], complete: true };
    while let Some(step) = walk.next() {
        let Ok(step) = step else {
            reply.complete = false;
            break;
        };
        let after = walk.candidates();
        let step = Step::new(step, &puzzle, removals(&before, &after));
        let is_enough = hint && step.places.is_some();
        reply.steps.push(step);
        if is_enough {
            break;
        }
        before = after;
    }
    Ok(Json(reply))
}

impl Step {
    fn new(step: sudoku_logic::Step, puzzle: &Puzzle, removes: Vec<Placement>) -> Self {
        let places = step.effects.iter().find_map(|&effect| match effect {
            Effect::Place(cell, symbol) => Some(puzzle.placement((cell, symbol))),
            _ => None,
        });
        Self {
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

fn removals(before: &[SymbolSet], after: &[SymbolSet]) -> Vec<Placement> {
    let gone = before.iter().zip(after).map(|(&before, &after)| before - after).enumerate();
    gone.flat_map(|(cell, set)| set.iter().map(move |symbol| (cell, symbol.value()))).collect()
}
