//! A task on one row, or on many on all cores.

use std::num::NonZeroUsize;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use rayon::prelude::*;
use sudoku_solve::Stop;

use crate::job::Job;
use crate::rows::{Entry, Rows, Source};
use crate::setting::{Setting, bad_value, warn};
use crate::sheet::{Column, Outcome, Sheet};
use crate::task::Task;
use crate::watch::Watch;

/// Enough to keep the SIMD lanes full, and few enough to stay in a core's cache.
const LARGEST_PIECE: usize = 1024;

/// Rows differ much in their time, so it takes many pieces to keep the threads level.
const PIECES_PER_THREAD: usize = 16;

pub fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// The verdict, the first and second texts, the error, the number and the flag.
type Answer = (&'static str, String, String, String, Option<f64>, bool);

#[pyfunction]
pub fn one(
    py: Python<'_>,
    task: &str,
    limit: Option<u64>,
    text: &str,
    setting: &Setting,
) -> PyResult<Answer> {
    let (task, (puzzle, _)) = (Task::named(task, limit)?, setting.puzzle(py, text)?);
    let row = Ok(Entry { board: puzzle.board, alphabet: puzzle.alphabet, doubt: None });
    let sheet = Watch::here(py, |watch| {
        Job { task, setting, watch, width: None, sheet: Sheet::default() }.run(&[row], &[])
    })?;
    let [first, second, error] = [sheet.first, sheet.second, sheet.errors]
        .map(|column| String::from_utf8_lossy(&column.bytes).into_owned());
    let (number, flag) = (sheet.numbers.first().copied(), sheet.flags.contains(&true));
    Ok((Outcome::NAMES[usize::from(sheet.outcomes[0])], first, second, error, number, flag))
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The verdicts; the lengths and bytes of the first column, the second and the errors; the numbers; the flags.
type Answers<'py> =
    (Array<'py, u8>, [(Array<'py, u32>, Array<'py, u8>); 3], Array<'py, f64>, Array<'py, bool>);

#[pyfunction]
pub fn many<'py>(
    py: Python<'py>,
    task: &str,
    limit: Option<u64>,
    rows: &Rows,
    labels: Option<&Rows>,
    setting: &Setting,
    threads: Option<NonZeroUsize>,
) -> PyResult<Answers<'py>> {
    let (task, threads) = (Task::named(task, limit)?, thread_count(threads));
    let sheet = rows.lend(py, &setting.read, |rows| {
        let run = |labels: Option<&dyn Source>| match labels
            .map(Source::len)
            .filter(|&count| count != rows.len())
        {
            Some(count) => {
                Err(bad_value(format!("there are {} puzzles, but {count} labels", rows.len())))
            }
            None => Watch::on_pool(py, threads.min(rows.len()).max(1), |watch| {
                share_out(task, setting, watch, rows, labels)
            }),
        };
        labels.map_or_else(
            || run(None),
            |labels| labels.lend(py, &setting.read, |labels| run(Some(labels))),
        )
    })?;
    sheet.doubt.iter().try_for_each(|(row, doubt)| warn(py, &format!("row {row}: {doubt}")))?;
    let arrays = |column: Column| (column.lengths.into_pyarray(py), column.bytes.into_pyarray(py));
    let columns = [sheet.first, sheet.second, sheet.errors].map(arrays);
    Ok((
        sheet.outcomes.into_pyarray(py),
        columns,
        sheet.numbers.into_pyarray(py),
        sheet.flags.into_pyarray(py),
    ))
}

fn share_out(
    task: Task,
    setting: &Setting,
    watch: &Watch,
    rows: &dyn Source,
    labels: Option<&dyn Source>,
) -> Sheet {
    let size =
        (rows.len() / (PIECES_PER_THREAD * rayon::current_num_threads())).clamp(1, LARGEST_PIECE);
    let work = |piece: usize| {
        if watch.requested() {
            return Sheet::default();
        }
        let span = piece * size..rows.len().min((piece + 1) * size);
        let job = Job { task, setting, watch, width: rows.width(), sheet: Sheet::default() };
        let labels = labels.map(|labels| labels.read(span.clone())).unwrap_or_default();
        let mut sheet = job.run(&rows.read(span.clone()), &labels);
        sheet.doubt.iter_mut().for_each(|(row, _)| *row += span.start);
        sheet
    };
    let sheets: Vec<Sheet> =
        (0..rows.len().div_ceil(size)).into_par_iter().with_max_len(1).map(work).collect();
    Sheet::join(&sheets)
}
