//! The printable puzzle.

use axum::http::HeaderName;
use axum::http::header::CONTENT_TYPE;
use serde::Deserialize;
use sudoku_render::{Booklet, Entry, Paper};
use sudoku_solve::Budget;

use super::puzzle::{Puzzle, by_name};
use crate::failure::Failure;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Order {
    puzzle: Puzzle,
    #[serde(default)]
    solution: bool,
    #[serde(default, deserialize_with = "by_name")]
    paper: Option<Paper>,
}

type Pdf = ([(HeaderName, &'static str); 1], Vec<u8>);

pub fn pdf(Order { puzzle, solution, paper }: Order, budget: Budget<'_>) -> Result<Pdf, Failure> {
    let solution = solution.then(|| puzzle.only_solution(budget)).transpose()?;
    let mut entry = Entry::new(puzzle.board, puzzle.rules)?.with_alphabet(puzzle.alphabet);
    if let Some(solution) = solution {
        entry = entry.with_solution(solution)?;
    }
    let booklet = Booklet::new([entry]).with_paper(paper.unwrap_or_default());
    let booklet = booklet.with_per_page(1).expect("a page has room for one puzzle");
    Ok(([(CONTENT_TYPE, "application/pdf")], booklet.to_pdf()))
}
