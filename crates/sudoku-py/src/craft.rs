//! Explaining, minimising and generating.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use rayon::prelude::*;
use serde_json::json;
use sudoku_generate::{Failure, Generator, Minimizer, Options};
use sudoku_logic::{Explainer, Step};

use crate::bulk::thread_count;
use crate::setting::{Setting, bad_value, parse};
use crate::watch::{Watch, refused, timed_out};

/// The steps, the solution and the difficulty so far, as JSON.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    text: &str,
    setting: &Setting,
    most: Option<usize>,
) -> PyResult<String> {
    let (puzzle, rules) = setting.puzzle(py, text)?;
    let mut explainer = Explainer::with_strategy(&rules, setting.strategy);
    let explained = Watch::here(py, |watch| {
        watch.within(setting.timeout, |budget| {
            let mut explanation = explainer.explain(&puzzle.board, puzzle.alphabet, budget)?;
            let steps = explanation
                .by_ref()
                .take(most.unwrap_or(usize::MAX))
                .collect::<Result<Vec<Step>, _>>()?;
            let (solution, difficulty) =
                (puzzle.alphabet.line(explanation.solution()), explanation.difficulty());
            Ok(json!({
                "steps": steps,
                "solution": solution,
                "difficulty": {
                    "rating": difficulty.rating.value(),
                    "lower_bound": difficulty.rating.is_lower_bound(),
                    "grade": difficulty.rating.grade().name(),
                    "technique": difficulty.technique.map(|technique| technique.name()),
                },
            }))
        })
    });
    explained?.map(|json| json.to_string()).map_err(refused)
}

#[pyfunction]
pub fn minimize(py: Python<'_>, text: &str, setting: &Setting) -> PyResult<String> {
    let (puzzle, rules) = setting.puzzle(py, text)?;
    let minimize = |watch: &Watch| {
        watch.within(setting.timeout, |budget| {
            Minimizer::new(&rules).minimize(&puzzle.board, budget)
        })
    };
    Ok(puzzle.alphabet.line(&Watch::here(py, minimize)?.map_err(refused)?))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    count: u64,
    seed: u64,
    size: Option<usize>,
    difficulty: Option<String>,
    symmetry: String,
    clues: Option<(usize, usize)>,
    threads: Option<NonZeroUsize>,
}

#[pyfunction]
pub fn generate(py: Python<'_>, order: Order, setting: &Setting) -> PyResult<Vec<String>> {
    let (rules, alphabet) =
        sudoku_generate::resolve(&setting.rules, order.size, setting.read.alphabet)
            .map_err(bad_value)?;
    let mut options = Options::default();
    options.difficulty = parse("difficulty", order.difficulty.as_deref())?;
    options.symmetry = parse("symmetry", Some(&order.symmetry))?.unwrap_or_default();
    options.clues = order.clues.map(|(fewest, most)| fewest..=most);

    let generator = || Generator::new(&rules, &options);
    let threads = thread_count(order.threads).min(order.count.max(1) as usize);
    let batch = generator().map_err(bad_value)?.batch_size() as u64;
    let size = if setting.timeout.is_some() {
        1
    } else {
        order.count.div_ceil(threads as u64).clamp(1, batch)
    };
    let made = Watch::on_pool(py, threads, |watch| {
        let make = |generator: &mut Generator, lot: u64| {
            let numbers = lot * size..order.count.min((lot + 1).saturating_mul(size));
            watch.within(setting.timeout, |budget| {
                let puzzles = generator.generate(order.seed, numbers, budget);
                puzzles
                    .map(|puzzle| Ok(alphabet.line(&puzzle?.board)))
                    .collect::<Result<Vec<_>, Failure>>()
            })
        };
        let lots = (0..order.count.div_ceil(size)).into_par_iter();
        lots.map_init(|| generator().expect("the first was made"), make)
            .collect::<Result<Vec<_>, _>>()
    })?;
    made.map(|lots| lots.concat()).map_err(|failure| match failure {
        Failure::Interrupted(_) => timed_out(),
        other => bad_value(other),
    })
}
