//! A puzzle's solutions: how many there are, and where they differ.

use std::num::NonZeroU64;

use axum::Json;
use serde::{Deserialize, Serialize};
use sudoku_model::{Cell, Symbol};
use sudoku_solve::{Budget, Count, Goal, Solver, Stop, Strategy};
use sudoku_tasks::{Outcome, Solve};

use super::Reply;
use super::puzzle::{Placement, Puzzle, PuzzleRequest, lists};
use crate::failure::Failure;

/// Two solutions are enough for a verdict.
const LEAST_LIMIT: u64 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Request {
    puzzle: Puzzle,
    limit: Option<u64>,
}

#[derive(Serialize)]
pub struct Solved {
    verdict: &'static str,
    count: u128,
    capped: bool,
    solution: Option<Vec<u8>>,
    clashes: Vec<Clash>,
}

#[derive(Serialize)]
struct Clash {
    cells: Vec<usize>,
    description: String,
}

#[derive(Serialize)]
pub struct Prospects {
    possible: Vec<Vec<u8>>,
    undecided: Vec<Vec<u8>>,
    clue: Option<Placement>,
}

pub fn solve(request: Request, stop: &dyn Stop) -> Reply<Solved> {
    let (puzzle, limit) = (request.puzzle, request.limit.unwrap_or(LEAST_LIMIT));
    if limit < LEAST_LIMIT {
        return Err(Failure::field("limit", format!("expected at least {LEAST_LIMIT}")));
    }
    let answer = puzzle.answer(&Solve(Goal::Prove), stop)?;
    let count = match answer.outcome {
        Outcome::Unknown => return Err(Failure::TimedOut),
        Outcome::Multiple if limit == LEAST_LIMIT => Count::AtLeast(limit.into()),
        Outcome::Multiple => puzzle.output(&sudoku_tasks::Count(NonZeroU64::new(limit)), stop)?,
        _ => Count::Exactly(answer.solution.is_some().into()),
    };
    let (Count::Exactly(found) | Count::AtLeast(found)) = count;
    let clashes = puzzle.rules.clashes(&puzzle.board)?.into_iter().map(|clash| Clash {
        cells: puzzle.numbers(&clash.cells),
        description: clash.describe(puzzle.alphabet),
    });
    let barred = puzzle.barred_clues.iter().filter_map(|&(cell, clue)| {
        let (name, clue) =
            (Cell::at(cell, puzzle.board.side()), puzzle.alphabet.spell(Symbol::new(clue)?));
        Some(Clash {
            cells: vec![cell],
            description: format!("{name} ({clue} is not among its candidates)"),
        })
    });
    Ok(Json(Solved {
        verdict: answer.outcome.name(),
        count: found,
        capped: matches!(count, Count::AtLeast(_)),
        solution: answer.solution.map(|solution| solution.values().to_vec()),
        clashes: clashes.chain(barred).collect(),
    }))
}

pub fn prospects(PuzzleRequest { puzzle }: PuzzleRequest, stop: &dyn Stop) -> Reply<Prospects> {
    let mut solver = Solver::new(&puzzle.rules, Strategy::Auto);
    let prospects = solver.prospects(&puzzle.board, Budget::UNLIMITED.with_stop(stop))?;
    Ok(Json(Prospects {
        possible: lists(prospects.possible().iter().copied()),
        undecided: lists(prospects.undecided().iter().copied()),
        clue: prospects.narrowing_clue().map(|clue| puzzle.placement(clue)),
    }))
}
