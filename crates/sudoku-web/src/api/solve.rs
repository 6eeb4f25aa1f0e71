//! A puzzle's solutions: how many there are, and where they differ.

use axum::Json;
use serde::{Deserialize, Serialize};
use sudoku_solve::{Budget, Count, Verdict};

use super::puzzle::{JustPuzzle, Placement, Puzzle, lists};
use crate::failure::Failure;

/// Two solutions are enough for a verdict.
const LEAST_LIMIT: u64 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Question {
    puzzle: Puzzle,
    limit: Option<u64>,
}

#[derive(Serialize)]
pub struct Solving {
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

pub fn solve(question: Question, budget: Budget<'_>) -> Result<Json<Solving>, Failure> {
    let (puzzle, limit) = (question.puzzle, question.limit.unwrap_or(LEAST_LIMIT));
    if limit < LEAST_LIMIT {
        return Err(Failure::field("limit", format!("expected at least {LEAST_LIMIT}")));
    }
    let verdict = puzzle.verdict(budget)?;
    let count = match verdict {
        Verdict::Multiple(..) if limit == LEAST_LIMIT => Count::AtLeast(limit.into()),
        Verdict::Multiple(..) => puzzle.solver().count_all(&[&puzzle.board], limit, budget)?[0]?,
        _ => Count::Exactly(verdict.solution().is_some().into()),
    };
    let (Count::Exactly(found) | Count::AtLeast(found)) = count;
    let clashes = puzzle.rules.clashes(&puzzle.board)?.into_iter().map(|clash| Clash {
        cells: puzzle.numbers(&clash.cells),
        description: clash.describe(puzzle.alphabet),
    });
    Ok(Json(Solving {
        verdict: verdict.name(),
        count: found,
        capped: matches!(count, Count::AtLeast(_)),
        solution: verdict.solution().map(|solution| solution.values().to_vec()),
        clashes: clashes.collect(),
    }))
}

pub fn prospects(
    JustPuzzle { puzzle }: JustPuzzle,
    budget: Budget<'_>,
) -> Result<Json<Prospects>, Failure> {
    let prospects = puzzle.solver().prospects(&puzzle.board, budget)?;
    Ok(Json(Prospects {
        possible: lists(prospects.possible().iter().copied()),
        undecided: lists(prospects.undecided().iter().copied()),
        clue: prospects.narrowing_clue().map(|clue| puzzle.placement(clue)),
    }))
}
