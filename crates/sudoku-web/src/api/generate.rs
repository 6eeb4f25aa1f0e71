//! New puzzles.

use std::fmt::Display;

use axum::Json;
use serde::{Deserialize, Serialize};
use sudoku_generate::{Options, Pattern};
use sudoku_logic::Grade;
use sudoku_model::RuleOptions;
use sudoku_solve::Stop;
use sudoku_tasks::{Answer, Generate, NewPuzzle};

use super::Reply;
use super::puzzle::{PuzzleData, by_name, rules_of, shape, workers};
use crate::failure::Failure;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Request {
    #[serde(rename = "box")]
    shape: [u8; 2],
    #[serde(default)]
    diagonals: bool,
    rules: Option<RuleOptions>,
    #[serde(default, deserialize_with = "by_name")]
    difficulty: Option<Grade>,
    #[serde(default, deserialize_with = "by_name")]
    symmetry: Option<Pattern>,
    #[serde(default)]
    variants: Vec<String>,
    #[serde(default)]
    jigsaw: bool,
    seed: u64,
}

#[derive(Serialize)]
pub struct Generated {
    puzzle: PuzzleData,
}

pub fn generate(request: Request, stop: &dyn Stop) -> Reply<Generated> {
    let (rules, _) =
        rules_of(shape(request.shape)?, None, request.diagonals, request.rules.as_ref())?;
    let (workers, mut options) = (workers(rules.clone(), stop)?, Options::default());
    (options.difficulty, options.symmetry) =
        (request.difficulty, request.symmetry.unwrap_or_default());
    let variants: Result<_, _> = request.variants.iter().map(|name| name.parse()).collect();
    (options.variants, options.jigsaw) =
        (variants.map_err(|cause| Failure::field("variants", cause))?, request.jigsaw);

    let (task, mut made) = (Generate::new(&workers, None, None, &options), None);
    let first = |_, answers: Vec<Answer<_>>| answers.into_iter().find_map(|answer| answer.output);
    task.map_err(not_generated)?.run(request.seed, 0..1, first, |new, failure| {
        made = new;
        failure.map_or(Ok(()), |failure| match failure {
            sudoku_generate::Failure::Interrupted(_) => Err(Failure::TimedOut),
            other => Err(not_generated(other)),
        })
    })?;
    let NewPuzzle { puzzle, .. } = made.ok_or(Failure::Internal)?;
    let rules = rules.with(&puzzle.rules.unwrap_or_default());
    Ok(Json(Generated { puzzle: PuzzleData::new(&puzzle.board, rules) }))
}

fn not_generated(cause: impl Display) -> Failure {
    Failure::NotGenerated(cause.to_string())
}
