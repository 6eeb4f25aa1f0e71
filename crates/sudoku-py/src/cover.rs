//! Exact cover over numbered items.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use dlx::{Colour, Count, OptionId, Problem, Progress};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use sudoku_tasks::Cover;

use crate::interrupt::{Interrupt, timed_out};
use crate::setting::{Setting, bad_value};

/// An item is the fewest and most times that it must be covered, or `None` if it is secondary.
type Item = Option<(u32, u32)>;

/// An option is its items' numbers, each with any colour.
type Entries = Vec<(usize, Option<u32>)>;

/// The number of solutions and, if it `lists` them, each as its options' numbers.
#[pyfunction]
pub fn cover(
    py: Python<'_>,
    items: Vec<Item>,
    options: Vec<Entries>,
    lists: bool,
    limit: Option<u128>,
    threads: Option<NonZeroUsize>,
    setting: &Setting,
) -> PyResult<(u128, Vec<Vec<usize>>)> {
    let (problem, mut solutions) = (problem(items, options)?, Vec::new());
    let keep = |options: &[OptionId]| {
        solutions.push(options.iter().map(|option| option.index()).collect());
        ControlFlow::Continue(())
    };
    let count = Interrupt::beside(py, |stop| {
        let (workers, progress) = (setting.workers(threads, stop)?, Progress::new());
        let mut search = Cover::new(&workers, &problem, &progress).map_err(bad_value)?;
        let limit = limit.unwrap_or(u128::MAX);
        let count = if lists { search.list(limit, keep) } else { search.count(limit) };
        count.map_err(|_| timed_out())
    })?;
    match count {
        Count::AtLeast(u128::MAX) if limit.is_none() => {
            Err(PyOverflowError::new_err("too many solutions to count in 128 bits"))
        }
        Count::Exactly(count) | Count::AtLeast(count) => Ok((count, solutions)),
    }
}

fn problem(items: Vec<Item>, options: Vec<Entries>) -> PyResult<Problem> {
    let mut problem = Problem::new();
    let add = |bounds: Item| match bounds {
        Some((fewest, most)) => problem.add_primary_within(fewest..=most),
        None => Ok(problem.add_secondary()),
    };
    let items = items.into_iter().map(add).collect::<Result<Vec<_>, _>>().map_err(bad_value)?;
    let entry =
        |(item, colour): (usize, Option<u32>)| Some((*items.get(item)?, colour.map(Colour::new)));
    for option in options {
        let entries: Option<Vec<_>> = option.into_iter().map(entry).collect();
        let entries = entries.ok_or_else(|| bad_value("no such item"))?;
        problem.add_coloured_option(entries).map_err(bad_value)?;
    }
    Ok(problem)
}
