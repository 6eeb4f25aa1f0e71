//! All that a client needs to show a puzzle's rules without knowing any.

use axum::Json;
use serde::Serialize;
use sudoku_render::Marks;
use sudoku_solve::Stop;

use super::Reply;
use super::puzzle::PuzzleRequest;

#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    marks: Marks,
    units: Vec<Vec<usize>>,
}

pub fn marks(PuzzleRequest { puzzle }: PuzzleRequest, _: &dyn Stop) -> Reply<Shown> {
    let units = puzzle.rules.units().iter().map(|unit| puzzle.numbers(unit.cells())).collect();
    Ok(Json(Shown { marks: Marks::of(&puzzle.rules), units }))
}
