//! The printable puzzle.

use axum::http::HeaderName;
use axum::http::header::CONTENT_TYPE;
use serde::Deserialize;
use sudoku_render::{Booklet, Entry, Paper};
use sudoku_solve::{Goal, Stop};
use sudoku_tasks::{Outcome, Solve};

use super::puzzle::{Puzzle, by_name, refusal};
use crate::failure::Failure;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Request {
    puzzle: Puzzle,
    #[serde(default)]
    solution: bool,
    #[serde(default, deserialize_with = "by_name")]
    paper: Option<Paper>,
}

type Pdf = ([(HeaderName, &'static str); 1], Vec<u8>);

pub fn pdf(Request { puzzle, solution, paper }: Request, stop: &dyn Stop) -> Result<Pdf, Failure> {
    let answer = solution.then(|| puzzle.answer(&Solve(Goal::Prove), stop)).transpose()?;
    let mut entry = Entry::new(puzzle.board, puzzle.rules)?.with_alphabet(puzzle.alphabet);
    if let Some(answer) = answer {
        let only = answer.solution.clone().filter(|_| answer.outcome == Outcome::Unique);
        entry = entry.with_solution(only.ok_or_else(|| refusal(&answer))?)?;
    }
    let booklet = Booklet::new([entry]).with_paper(paper.unwrap_or_default());
    let booklet = booklet.with_per_page(1).expect("a page has room for one puzzle");
    Ok(([(CONTENT_TYPE, "application/pdf")], booklet.to_pdf()))
}
