//! New puzzles.

use std::fmt::Display;

use axum::Json;
use serde::{Deserialize, Serialize};
use sudoku_generate::{Generator, Options, Pattern};
use sudoku_logic::Grade;
use sudoku_model::Rules;
use sudoku_solve::Budget;

use super::puzzle::{Form, by_name, shape, with_diagonals};
use crate::failure::Failure;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Order {
    #[serde(rename = "box")]
    shape: [u8; 2],
    #[serde(default)]
    diagonals: bool,
    #[serde(default, deserialize_with = "by_name")]
    difficulty: Option<Grade>,
    #[serde(default, deserialize_with = "by_name")]
    symmetry: Option<Pattern>,
    seed: u64,
}

#[derive(Serialize)]
pub struct Generated {
    puzzle: Form,
}

pub fn generate(order: Order, budget: Budget<'_>) -> Result<Json<Generated>, Failure> {
    let shape = shape(order.shape)?;
    let rules = with_diagonals(Rules::new(shape), order.diagonals);
    let mut options = Options::default();
    (options.difficulty, options.symmetry) = (order.difficulty, order.symmetry.unwrap_or_default());

    let mut generator = Generator::new(&rules, &options).map_err(not_generated)?;
    let made = generator.generate(order.seed, 0..1, budget).next().ok_or(Failure::Internal)?;
    let made = made.map_err(|failure| match failure {
        sudoku_generate::Failure::Interrupted(interrupted) => interrupted.into(),
        other => not_generated(other),
    })?;
    let puzzle = Form { diagonals: order.diagonals, ..Form::plain(shape, &made.board) };
    Ok(Json(Generated { puzzle }))
}

fn not_generated(cause: impl Display) -> Failure {
    Failure::NotGenerated(cause.to_string())
}
