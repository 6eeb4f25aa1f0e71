//! The slow findings about a puzzle that has one solution.

use axum::Json;
use serde::Serialize;
use sudoku_generate::Minimizer;
use sudoku_logic::{Difficulty, Explainer, Technique};
use sudoku_solve::Budget;

use super::puzzle::JustPuzzle;
use crate::failure::Failure;

#[derive(Serialize)]
pub struct Rating {
    rating: f64,
    lower_bound: bool,
    grade: &'static str,
    technique: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Redundant {
    cells: Vec<usize>,
}

pub fn rate(
    JustPuzzle { puzzle }: JustPuzzle,
    budget: Budget<'_>,
) -> Result<Json<Rating>, Failure> {
    let difficulty = Explainer::new(&puzzle.rules).rate(&puzzle.board, budget);
    let Difficulty { rating, technique, .. } = difficulty.map_err(|_| puzzle.refusal(budget))?;
    Ok(Json(Rating {
        rating: rating.value(),
        lower_bound: rating.is_lower_bound(),
        grade: rating.grade().name(),
        technique: technique.map(Technique::name),
    }))
}

pub fn redundant(
    JustPuzzle { puzzle }: JustPuzzle,
    budget: Budget<'_>,
) -> Result<Json<Redundant>, Failure> {
    let cells = Minimizer::new(&puzzle.rules).redundant(&puzzle.board, budget);
    Ok(Json(Redundant { cells: puzzle.numbers(&cells.map_err(|_| puzzle.refusal(budget))?) }))
}
