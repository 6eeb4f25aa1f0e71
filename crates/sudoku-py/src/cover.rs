//! Exact cover over numbered items.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use dlx::{Colour, Count, Interrupted, OptionId, Problem, Search, Solver};
use pyo3::prelude::*;

use crate::bulk::thread_count;
use crate::setting::{bad_value, duration};
use crate::watch::{Watch, timed_out};

#[pyclass(frozen, module = "xdoku._native")]
pub struct Cover {
    problem: Problem,
    threads: Option<NonZeroUsize>,
    timeout: Option<std::time::Duration>,
}

#[pymethods]
impl Cover {
    /// An item is the fewest and most times that it must be covered, or `None` if it is secondary.
    /// An option is its items' numbers, each with any colour.
    #[new]
    fn new(
        items: Vec<Option<(u32, u32)>>,
        options: Vec<Vec<(usize, Option<u32>)>>,
        threads: Option<NonZeroUsize>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let mut problem = Problem::new();
        let add = |bounds: Option<(u32, u32)>| match bounds {
            Some((fewest, most)) => problem.add_primary_within(fewest..=most),
            None => Ok(problem.add_secondary()),
        };
        let items = items.into_iter().map(add).collect::<Result<Vec<_>, _>>().map_err(bad_value)?;
        for option in options {
            let entry = |(item, colour): (usize, Option<u32>)| {
                Some((*items.get(item)?, colour.map(Colour::new)))
            };
            let entries: Vec<_> = option
                .into_iter()
                .map(entry)
                .collect::<Option<_>>()
                .ok_or_else(|| bad_value("no such item"))?;
            problem.add_coloured_option(entries).map_err(bad_value)?;
        }
        Ok(Self { problem, threads, timeout: duration(timeout)? })
    }

    /// Each solution, as its options' numbers.
    fn solutions(&self, py: Python<'_>, limit: Option<NonZeroUsize>) -> PyResult<Vec<Vec<usize>>> {
        let mut solutions = Vec::new();
        let keep = |options: &[OptionId]| {
            solutions.push(options.iter().map(|option| option.index()).collect());
            let has_enough = limit.is_some_and(|limit| solutions.len() >= limit.get());
            if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.search(py, |search| search.par_for_each(keep))?;
        Ok(solutions)
    }

    fn count(&self, py: Python<'_>, limit: Option<u128>) -> PyResult<u128> {
        match self.search(py, |search| search.par_count_up_to(limit.unwrap_or(u128::MAX)))? {
            Count::AtLeast(u128::MAX) if limit.is_none() => {
                Err(pyo3::exceptions::PyOverflowError::new_err(
                    "too many solutions to count in 128 bits",
                ))
            }
            Count::Exactly(count) | Count::AtLeast(count) => Ok(count),
        }
    }
}

impl Cover {
    fn search(
        &self,
        py: Python<'_>,
        run: impl FnOnce(&mut Search<'_>) -> Result<Count, Interrupted> + Send,
    ) -> PyResult<Count> {
        let search = |watch: &Watch| {
            watch.within(self.timeout, |budget| run(&mut Solver::new(&self.problem).search(budget)))
        };
        Watch::on_pool(py, thread_count(self.threads), search)?.map_err(|_| timed_out())
    }
}
