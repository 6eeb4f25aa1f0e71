//! Exact cover over numbered items.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use dlx::{Colour, Count, Interrupted, OptionId, Problem, Progress};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use crate::interrupt::{Interrupt, timed_out};
use crate::setting::{Setting, bad_value};

#[pyclass(frozen, module = "xdoku._native")]
pub struct Cover {
    problem: Problem,
    threads: Option<NonZeroUsize>,
    setting: Py<Setting>,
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
        setting: Py<Setting>,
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
            let entries: Option<Vec<_>> = option.into_iter().map(entry).collect();
            let entries = entries.ok_or_else(|| bad_value("no such item"))?;
            problem.add_coloured_option(entries).map_err(bad_value)?;
        }
        Ok(Self { problem, threads, setting })
    }

    /// Each solution, as its options' numbers.
    fn solutions(&self, py: Python<'_>, limit: Option<u128>) -> PyResult<Vec<Vec<usize>>> {
        let mut solutions = Vec::new();
        let keep = |options: &[OptionId]| {
            solutions.push(options.iter().map(|option| option.index()).collect());
            ControlFlow::Continue(())
        };
        self.search(py, |search| search.list(limit.unwrap_or(u128::MAX), keep))?;
        Ok(solutions)
    }

    fn count(&self, py: Python<'_>, limit: Option<u128>) -> PyResult<u128> {
        match self.search(py, |search| search.count(limit.unwrap_or(u128::MAX)))? {
            Count::AtLeast(u128::MAX) if limit.is_none() => {
                Err(PyOverflowError::new_err("too many solutions to count in 128 bits"))
            }
            Count::Exactly(count) | Count::AtLeast(count) => Ok(count),
        }
    }
}

impl Cover {
    fn search(
        &self,
        py: Python<'_>,
        run: impl FnOnce(&mut sudoku_tasks::Cover<'_>) -> Result<Count, Interrupted> + Send,
    ) -> PyResult<Count> {
        Interrupt::beside(py, |stop| {
            let (workers, progress) =
                (self.setting.get().workers(self.threads, stop)?, Progress::new());
            let search = sudoku_tasks::Cover::new(&workers, &self.problem, &progress);
            run(&mut search.map_err(bad_value)?).map_err(|_| timed_out())
        })
    }
}
