//! The slow findings about a puzzle that has one solution.

use axum::Json;
use serde::Serialize;
use sudoku_logic::{Difficulty, Technique};
use sudoku_solve::Stop;
use sudoku_tasks::Rate;

use super::Reply;
use super::puzzle::PuzzleRequest;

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

pub fn rate(PuzzleRequest { puzzle }: PuzzleRequest, stop: &dyn Stop) -> Reply<Rating> {
    let Difficulty { rating, technique, .. } = puzzle.output(&Rate, stop)?;
    Ok(Json(Rating {
        rating: rating.value(),
        lower_bound: rating.is_lower_bound(),
        grade: rating.grade().name(),
        technique: technique.map(Technique::name),
    }))
}

pub fn redundant(PuzzleRequest { puzzle }: PuzzleRequest, stop: &dyn Stop) -> Reply<Redundant> {
    Ok(Json(Redundant { cells: puzzle.numbers(&puzzle.output(&sudoku_tasks::Redundant, stop)?) }))
}
