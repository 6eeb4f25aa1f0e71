//! A task on one row, or on many on all cores.

use std::collections::HashMap;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::Range;

use pyo3::prelude::*;
use sudoku_model::text::{FieldReader, ReadOptions};
use sudoku_solve::Stop;
use sudoku_tasks::{Grid, Row, Step, Workers};

use crate::columns::{self, Arrays, ResultColumns, ResultPart, Texts};
use crate::interrupt::Interrupt;
use crate::rows::{Fault, Read, Rows, Source};
use crate::setting::{KEYWORDS, Setting, bad_value, warn};
use crate::task::{self, AnyTask, Item};

/// Enough to keep the SIMD lanes full, and few enough to stay in a core's cache.
const LARGEST_CHUNK: usize = 256;

/// Rows differ much in their time, so it takes many chunks to keep the threads level.
const CHUNKS_PER_THREAD: usize = 16;

/// The fields that apply to one puzzle, with its `rules` if its text states some.
#[pyfunction]
pub fn one(
    py: Python<'_>,
    task: &str,
    limit: Option<u64>,
    text: &str,
    setting: &Setting,
) -> PyResult<HashMap<&'static str, Item>> {
    let (task, (puzzle, _)) = (task::named(task, limit)?, setting.puzzle(py, text)?);
    let values = Interrupt::here(py, |stop| {
        Ok(task.values(&setting.workers(Some(NonZeroUsize::MIN), stop)?, Row::new(Ok(&puzzle))))
    })?;
    let rules = setting.rules_of(&puzzle).map(|rules| ("rules", Item::Text(rules)));
    Ok(values.into_iter().chain(rules).collect())
}

/// The name of a column that holds rules, and its text in each row.
type RuleColumn = (String, Vec<String>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request<'py> {
    task: String,
    number: Option<u64>,
    fields: Vec<String>,
    puzzles: Rows<'py>,
    labels: Option<Rows<'py>>,
    predictions: Option<Rows<'py>>,
    rules: Vec<RuleColumn>,
    threads: Option<NonZeroUsize>,
}

/// The columns are those of the request's fields, and then the rules.
#[pyfunction]
pub fn many<'py>(
    py: Python<'py>,
    request: Request<'py>,
    setting: &Setting,
) -> PyResult<Arrays<'py>> {
    let Request { task, number, fields, puzzles, labels, predictions, rules, threads } = request;
    let (task, has_rules) = (task::named(&task, number)?, !rules.is_empty());
    let (arrays, doubt) = puzzles.lend(&setting.read, has_rules, |puzzles| {
        let run = |labels: Option<&dyn Source>, predictions: Option<&dyn Source>| {
            let (rows, rules) = (puzzles.len(), rules.as_slice());
            let lengths = rules.iter().map(|(name, texts)| (name.as_str(), texts.len()));
            let others = [("labels", labels), ("predictions", predictions)].into_iter();
            let mut lengths =
                lengths.chain(others.filter_map(|(noun, it)| Some((noun, it?.len()))));
            if let Some((noun, count)) = lengths.find(|&(_, count)| count != rows) {
                return Err(bad_value(format!("there are {rows} puzzles, but {count} {noun}")));
            }
            let threads = if puzzles.len() < 2 { Some(NonZeroUsize::MIN) } else { threads };
            let reader = FieldReader::new(&setting.read, [""]);
            let job =
                Job { task: &*task, fields: &fields, puzzles, labels, predictions, rules, reader };
            let mut results = ResultColumns::new(rows, &task.columns(&fields, puzzles.width()));
            let all_rows = results.all_rows();
            let work =
                |stop: &Interrupt| Ok(job.run(all_rows, &setting.workers(threads, stop)?, stop));
            // Starting a thread takes about as long as a data loader's small batch. A search is worth
            // one, since on this thread each check for signals would have to wait for the GIL.
            let (texts, doubt) = match threads {
                Some(NonZeroUsize::MIN) if !task.searches() => Interrupt::here(py, work),
                _ => Interrupt::beside(py, work),
            }?;
            Ok((results.into_arrays(py, texts), doubt))
        };
        let read = &setting.read;
        lend_any(&labels, read, has_rules, &|labels| {
            lend_any(&predictions, read, has_rules, &|it| run(labels, it))
        })
    })?;
    doubt.iter().try_for_each(|doubt| warn(py, doubt))?;
    Ok(arrays)
}

/// Lends `work` the rows, if there are any.
fn lend_any<T>(
    rows: &Option<Rows<'_>>,
    options: &ReadOptions,
    has_rules: bool,
    work: &dyn Fn(Option<&dyn Source>) -> PyResult<T>,
) -> PyResult<T> {
    rows.as_ref()
        .map_or_else(|| work(None), |rows| rows.lend(options, has_rules, |rows| work(Some(rows))))
}

struct Job<'a> {
    task: &'a dyn AnyTask,
    fields: &'a [String],
    puzzles: &'a dyn Source,
    labels: Option<&'a dyn Source>,
    predictions: Option<&'a dyn Source>,
    rules: &'a [RuleColumn],
    reader: FieldReader,
}

impl Job<'_> {
    /// Answers all rows. It gives their texts, and a warning about the first that could have meant another board.
    fn run(
        &self,
        mut rest: ResultPart<'_>,
        workers: &Workers<'_>,
        stop: &dyn Stop,
    ) -> (Texts, Option<String>) {
        let (rows, mut texts, mut first_doubt) = (self.puzzles.len(), Vec::new(), None);
        let size = match workers.threads() {
            1 => LARGEST_CHUNK,
            threads => (rows / (CHUNKS_PER_THREAD * threads)).clamp(1, LARGEST_CHUNK),
        };
        let starts = (0..rows).step_by(size).take_while(|_| !stop.requested());
        let chunks = starts.map(|start| (start, rest.split_off(size.min(rows - start))));
        let work = |(start, mut part): (usize, ResultPart<'_>)| {
            let doubt = self.answer(workers, start..start + part.outcomes.len(), &mut part);
            Step::Done((part.into_texts(), doubt))
        };
        let Ok(()) = workers.in_order(chunks.map(Ok::<_, Infallible>), work, |(text, doubt)| {
            texts.push(text);
            first_doubt = first_doubt.take().or(doubt);
            Ok(())
        });
        (columns::join(&texts, workers), first_doubt)
    }

    /// Some rows' puzzles, each with its own rules.
    fn read(&self, span: Range<usize>) -> Vec<Read> {
        let puzzles = self.puzzles.read(span.clone());
        if self.rules.is_empty() {
            return puzzles;
        }
        let add = |(puzzle, row): (Read, usize)| {
            let fields = self.rules.iter().map(|(name, texts)| (&**name, &*texts[row]));
            let puzzle = self.reader.add_rules(puzzle?, fields);
            puzzle.map_err(|cause| Fault::Malformed(cause.to_string()))
        };
        puzzles.into_iter().zip(span).map(add).collect()
    }

    /// Answers some rows into `part`, and gives the warning about the first that has one.
    fn answer(
        &self,
        workers: &Workers<'_>,
        span: Range<usize>,
        part: &mut ResultPart<'_>,
    ) -> Option<String> {
        let grid = |label: Read| match label {
            Err(Fault::Missing) => None,
            label => Some(label.map(|label| label.board).map_err(|fault| fault.to_string())),
        };
        let labels = self.labels.iter().flat_map(|labels| labels.read(span.clone()));
        let (puzzles, labels) =
            (self.read(span.clone()), labels.map(grid).collect::<Vec<Option<Grid>>>());
        let answer = |source: &dyn Source, (row, puzzle): (usize, &Read)| {
            grid(source.read_answer(row, puzzle.as_ref().ok()?.board.side()))
        };
        let answers = |source| span.clone().zip(&puzzles).map(move |row| answer(source, row));
        let predictions: Vec<_> = self.predictions.into_iter().flat_map(answers).collect();
        let rows = puzzles.iter().enumerate().map(|(index, puzzle)| {
            let mut row = Row::new(puzzle.as_ref().map_err(|fault| fault as _));
            row.label = labels.get(index).and_then(Option::as_ref);
            row.prediction = predictions.get(index).and_then(Option::as_ref);
            row.number = (span.start + index) as u64 + 1;
            row
        });
        self.task.fill(workers, &rows.collect::<Vec<_>>(), self.fields, part);
        span.zip(&puzzles).find_map(|(row, puzzle)| {
            Some(format!("row {row}: {}", puzzle.as_ref().ok()?.doubt?.describe(KEYWORDS)))
        })
    }
}
