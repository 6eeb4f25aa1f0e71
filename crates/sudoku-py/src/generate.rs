//! Making puzzles.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use sudoku_generate::{Failure, Impossible, Options, Variant};
use sudoku_logic::Rating;
use sudoku_model::ShapeError;
use sudoku_tasks::{Answer, Drawn, Generate, NewPuzzle};

use crate::interrupt::{Interrupt, timed_out};
use crate::setting::{Setting, bad_value, parse};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    count: u64,
    seed: u64,
    size: Option<usize>,
    difficulty: Option<String>,
    symmetry: String,
    clues: Option<(usize, usize)>,
    rating: Option<(f64, f64)>,
    variants: Vec<String>,
    jigsaw: bool,
    distinct: bool,
    threads: Option<NonZeroUsize>,
}

/// Each puzzle's line, and its rules if any were drawn for it.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    request: Request,
    setting: &Setting,
) -> PyResult<Vec<(String, Option<String>)>> {
    let mut options = Options::default();
    options.difficulty = parse("difficulty", request.difficulty.as_deref())?;
    options.symmetry = parse("symmetry", Some(&request.symmetry))?.unwrap_or_default();
    options.clues = request.clues.map(|(fewest, most)| fewest..=most);
    let tenths = |value| {
        Rating::tenths_of(value)
            .ok_or_else(|| bad_value(format!("rating: {value} is not a rating such as 4.2")))
    };
    if let Some((least, most)) = request.rating {
        options.rating = Some(tenths(least)?..=tenths(most)?);
    }
    for name in &request.variants {
        options.variants.extend(parse::<Variant>("variant", Some(name))?);
    }
    options.jigsaw = request.jigsaw;
    let threads = if request.count < 2 { Some(NonZeroUsize::MIN) } else { request.threads };
    Interrupt::beside(py, |stop| {
        let (workers, mut lines) = (setting.workers(threads, stop)?, Vec::new());
        let task = Generate::new(&workers, request.size, setting.read.alphabet, &options);
        let task = task.map_err(|cause| match cause {
            Impossible::Shape(ShapeError::NoBoxes(_)) => {
                bad_value(format!("{cause}; give regions=, or box=(1, N) for a Latin square"))
            }
            _ => bad_value(cause),
        })?;
        let spell = |_, answers: Vec<Answer<NewPuzzle>>| {
            let with_rules = |answer: Answer<NewPuzzle>| {
                let puzzle = answer.output?.puzzle;
                let rules = puzzle
                    .rules
                    .and(answer.rules)
                    .map(|rules| serde_json::json!(*rules).to_string());
                Some((puzzle.alphabet.line(&puzzle.board), rules))
            };
            answers.into_iter().filter_map(with_rules).collect::<Vec<_>>()
        };
        let mut keep = |more, failure: Option<Failure>| {
            lines.extend(more);
            failure.map_or(Ok(()), |failure| match failure {
                Failure::Interrupted(_) => Err(timed_out()),
                Failure::NoMoreDistinct(_) => {
                    Err(bad_value(format!("after {}, {failure}", lines.len())))
                }
                other => Err(bad_value(other)),
            })
        };
        if request.distinct {
            let keep = |answers, _, failure| keep(spell(0, answers), failure);
            task.run_distinct(request.seed, request.count, Drawn::default(), keep)?;
        } else {
            task.run(request.seed, 0..request.count, spell, keep)?;
        }
        Ok(lines)
    })
}
