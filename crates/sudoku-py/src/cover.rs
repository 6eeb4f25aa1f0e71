//! Exact cover over numbered items.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Mutex;

use dlx::{Colour, OptionId, Part, Problem, Progress};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_tasks::{Cover, CoverSolutions};

use crate::interrupt::{Interrupt, timed_out};
use crate::setting::{Setting, bad_value, parse};

/// An item is the fewest and most times that it must be covered, or `None` if it is secondary.
type Item = Option<(u32, u32)>;

/// An option is its items' numbers, each with any colour.
type Entries = Vec<(usize, Option<u32>)>;

/// A solution is its options' numbers, in rising order.
type Solution = Vec<usize>;

/// A problem, and how to search it.
#[pyclass(frozen, module = "xdoku._native")]
pub struct CoverSearch {
    problem: Problem,
    part: Part,
    threads: Option<NonZeroUsize>,
    setting: Py<Setting>,
}

#[pymethods]
impl CoverSearch {
    /// There is a cost for each option, or none at all.
    #[new]
    fn new(
        items: Vec<Item>,
        options: Vec<Entries>,
        costs: Vec<u64>,
        part: Option<&str>,
        threads: Option<NonZeroUsize>,
        setting: Py<Setting>,
    ) -> PyResult<Self> {
        let part = parse("part", part)?.unwrap_or_default();
        Ok(Self { problem: problem(items, options, costs)?, part, threads, setting })
    }

    fn all(&self, py: Python<'_>, limit: Option<u128>) -> PyResult<Vec<Solution>> {
        let mut solutions = Vec::new();
        let keep = keep_in(&mut solutions);
        let listed = self.run(py, |cover| cover.list(limit, keep).map_err(bad_value))?;
        listed.is_complete.map(|_| solutions).map_err(|_| timed_out())
    }

    /// The count as little-endian bytes, and whether it ended in time.
    fn count(&self, py: Python<'_>, limit: Option<u128>) -> PyResult<(Vec<u8>, bool)> {
        let counted =
            self.run(py, |cover| cover.count(limit, None, |_, _| Continue(())).map_err(bad_value))?;
        Ok((counted.found.to_bytes_le(), counted.is_complete.is_ok()))
    }

    fn sample(&self, py: Python<'_>, samples: u64, seed: u64) -> PyResult<Vec<Solution>> {
        let mut solutions = Vec::new();
        let keep = keep_in(&mut solutions);
        let total = self.run(py, |cover| cover.sample(samples, seed, keep).map_err(bad_value))?;
        total.map(|_| solutions).map_err(|_| timed_out())
    }

    /// The solutions with their costs, and whether they are proved the cheapest.
    fn cheapest(
        &self,
        py: Python<'_>,
        wanted: NonZeroUsize,
    ) -> PyResult<(Vec<(u128, Solution)>, bool)> {
        let Ok(best) = self.run(py, |cover| cover.cheapest(wanted).map_err(bad_value))? else {
            return Ok((Vec::new(), false));
        };
        let solutions = best.solutions.iter().map(|(cost, options)| (*cost, numbers(options)));
        Ok((solutions.collect(), best.proved.is_ok()))
    }

    fn solutions(&self, py: Python<'_>) -> PyResult<CoverIterator> {
        let solutions = self.run(py, |cover| cover.solutions().map_err(bad_value))?;
        let solutions = Mutex::new(solutions.map_err(|_| timed_out())?);
        Ok(CoverIterator { solutions, setting: self.setting.clone_ref(py) })
    }
}

impl CoverSearch {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Cover<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        Interrupt::beside(py, |stop| {
            let (workers, progress) =
                (&self.setting.get().workers(self.threads, stop)?, &Progress::new());
            work(Cover { workers, problem: &self.problem, part: self.part, progress })
        })
    }
}

/// Finds each solution when it is asked for.
#[pyclass(frozen, module = "xdoku._native")]
pub struct CoverIterator {
    solutions: Mutex<CoverSolutions>,
    setting: Py<Setting>,
}

#[pymethods]
impl CoverIterator {
    fn next_solution(&self, py: Python<'_>) -> PyResult<Option<Solution>> {
        Interrupt::here(py, |stop| {
            let busy = |_| PyValueError::new_err("the search is running already");
            let mut solutions = self.solutions.try_lock().map_err(busy)?;
            let workers = self.setting.get().workers(Some(NonZeroUsize::MIN), stop)?;
            let solution = solutions.next_solution(workers.deadline().budget());
            solution.map(|solution| solution.map(numbers)).map_err(|_| timed_out())
        })
    }
}

fn keep_in(solutions: &mut Vec<Solution>) -> impl FnMut(&[OptionId]) -> ControlFlow<()> + Send {
    |options| {
        solutions.push(numbers(options));
        Continue(())
    }
}

fn numbers(options: &[OptionId]) -> Solution {
    let mut numbers: Solution = options.iter().map(|option| option.index()).collect();
    numbers.sort_unstable();
    numbers
}

fn problem(items: Vec<Item>, options: Vec<Entries>, costs: Vec<u64>) -> PyResult<Problem> {
    let mut problem = Problem::new();
    let add = |bounds: Item| match bounds {
        Some((fewest, most)) => problem.add_primary_within(fewest..=most),
        None => Ok(problem.add_secondary()),
    };
    let items = items.into_iter().map(add).collect::<Result<Vec<_>, _>>().map_err(bad_value)?;
    let entry =
        |(item, colour): (usize, Option<u32>)| Some((*items.get(item)?, colour.map(Colour::new)));
    let mut costs = costs.into_iter();
    for option in options {
        let entries: Option<Vec<_>> = option.into_iter().map(entry).collect();
        let entries = entries.ok_or_else(|| bad_value("no such item"))?;
        let option = problem.add_coloured_option(entries).map_err(bad_value)?;
        costs.next().into_iter().for_each(|cost| problem.set_cost(option, cost));
    }
    Ok(problem)
}
