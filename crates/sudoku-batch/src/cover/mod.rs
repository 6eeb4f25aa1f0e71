//! Exact-cover problems in Knuth's text format: listing, counting and estimating their solutions.

mod searcher;

use std::io::{BufReader, Write};
use std::num::{NonZeroU64, NonZeroU128, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use dlx::text::Document;
use dlx::{Budget, Count, Interrupted, OptionId, Progress};
use itertools::Itertools;
use sudoku_solve::Strategy;

use self::searcher::{Searcher, Visitor};
use crate::output::{Sink, Stream};
use crate::{Error, Input, file, pipeline};

/// What to find out about an exact-cover problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverTask {
    /// Write each solution on a line, with ` | ` between its options.
    List,
    /// Write the number of solutions, or `>=N` at the limit.
    Count,
    /// Write Knuth's estimate of the solutions and of the nodes of a whole search.
    Estimate {
        /// How many random paths to take down the search tree.
        probes: NonZeroU64,
        /// The same seed gives the same estimate.
        seed: u64,
    },
}

/// A task on an exact-cover problem, and its settings. Change the fields after [`Cover::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cover {
    /// What to find out.
    pub task: CoverTask,
    /// Where the problem is.
    pub input: Input,
    /// The number of solutions at which to stop.
    pub limit: Option<NonZeroU128>,
    /// How to search: `auto`, `links` or `bitset`, or `learn` except for an estimate.
    pub strategy: Strategy,
    /// The time after which the search is given up.
    pub timeout: Option<Duration>,
    /// How many threads search; by default one for each core. The output is the same.
    pub threads: Option<NonZeroUsize>,
    /// Whether to write JSON Lines.
    pub json: bool,
}

/// How a [`Cover`] run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoverSummary {
    /// The number of solutions, or why the search ended early; `None` after an estimate.
    pub count: Result<Option<Count>, Interrupted>,
    /// What was passed over in the input, each with its place.
    pub warnings: Vec<String>,
}

impl Cover {
    /// A run with every setting at its default.
    pub fn new(task: CoverTask, input: Input) -> Self {
        Self {
            task,
            input,
            limit: None,
            strategy: Strategy::Auto,
            timeout: None,
            threads: None,
            json: false,
        }
    }

    /// Writes the result to `out`, and keeps `progress` up to date meanwhile.
    ///
    /// # Errors
    /// The input cannot be read or is not a problem, the engine cannot take it, or writing fails.
    pub fn run(&self, out: impl Write + Send, progress: &Progress) -> Result<CoverSummary, Error> {
        self.run_into(&mut Stream(out, "the output"), progress)
    }

    /// Like [`Self::run`], into a file that appears or changes only when the run is complete.
    ///
    /// # Errors
    /// As for [`Self::run`]; also if the file is the input.
    pub fn run_to_file(&self, path: &Path, progress: &Progress) -> Result<CoverSummary, Error> {
        file::write_whole(path, std::slice::from_ref(&self.input), |sink| {
            self.run_into(sink, progress)
        })
    }

    fn run_into(
        &self,
        sink: &mut (dyn Sink + Send),
        progress: &Progress,
    ) -> Result<CoverSummary, Error> {
        let name = self.input.name();
        let document = dlx::text::read(BufReader::new(self.input.open_text()?));
        let document =
            document.map_err(|cause| Error::Problem { input: name.to_owned(), cause })?;
        let mut searcher = Searcher::new(document.model.problem(), self.strategy)?;
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let is_late = || deadline.is_some_and(|end| Instant::now() >= end);
        let (budget, limit) =
            (Budget::UNLIMITED.with_stop(&is_late), self.limit.map_or(u128::MAX, NonZeroU128::get));
        let (count, last_words) = pipeline::pool(self.threads)?.install(|| match self.task {
            CoverTask::List => {
                let count = self.list(
                    &document,
                    |visit| searcher.for_each(budget, progress, visit),
                    limit,
                    sink,
                )?;
                Ok((count.map(Some), String::new()))
            }
            CoverTask::Count => {
                let count = searcher.count(budget, progress, limit);
                Ok((count.map(Some), count.map(|count| self.count_text(count)).unwrap_or_default()))
            }
            CoverTask::Estimate { probes, seed } => {
                let Searcher::Tree(solver) = &mut searcher else {
                    return Err(Error::Strategy("learn has no search tree to estimate".to_owned()));
                };
                let estimate = solver.estimate(probes, seed, budget);
                Ok((
                    estimate.map(|_| None),
                    estimate.map(|e| self.estimate_text(e)).unwrap_or_default(),
                ))
            }
        })?;
        let unknown = if self.json { "{\"verdict\":\"unknown\"}\n" } else { "unknown\n" };
        sink.write(if count.is_err() { unknown } else { &last_words }.as_bytes())?;
        Ok(CoverSummary {
            count,
            warnings: document.warnings.iter().map(|w| format!("{name}: {w}")).collect(),
        })
    }

    fn list(
        &self,
        document: &Document,
        for_each: impl FnOnce(Visitor<'_>) -> Result<Count, Interrupted>,
        limit: u128,
        sink: &mut (dyn Sink + Send),
    ) -> Result<Result<Count, Interrupted>, Error> {
        let spell = |option: usize| {
            let entry = |(item, colour): (&String, Option<&String>)| {
                std::iter::once(item).chain(colour).join(":")
            };
            let entries = document.model.entries(OptionId::new(option)).map(entry);
            if self.json {
                serde_json::Value::from_iter(entries).to_string()
            } else {
                entries.format(" ").to_string()
            }
        };
        let options = (0..document.model.problem().option_count()).map(spell).collect_vec();
        let [open, between, close] =
            if self.json { ["{\"options\":[", ",", "]}\n"] } else { ["", " | ", "\n"] };
        let (mut text, mut listed, mut written, mut flushed) =
            (String::new(), 0, Ok(()), Instant::now());
        let count = for_each(&mut |solution| {
            text += open;
            text.extend(Itertools::intersperse(
                solution.iter().sorted().map(|o| &*options[o.index()]),
                between,
            ));
            text += close;
            listed += 1;
            // Rare solutions should appear as they are found, and frequent ones in large writes.
            if listed == 1
                || text.len() >= 64 << 10
                || flushed.elapsed() >= Duration::from_millis(100)
            {
                (written, flushed) =
                    (sink.write(std::mem::take(&mut text).as_bytes()), Instant::now());
            }
            if written.is_ok() && listed < limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        written.and_then(|()| sink.write(text.as_bytes())).map(|()| count)
    }

    fn count_text(&self, count: Count) -> String {
        match (count, self.json) {
            (Count::Exactly(count), false) => format!("{count}\n"),
            (Count::AtLeast(count), false) => format!(">={count}\n"),
            (Count::Exactly(count), true) => format!("{{\"count\":{count},\"exact\":true}}\n"),
            (Count::AtLeast(count), true) => format!("{{\"count\":{count},\"exact\":false}}\n"),
        }
    }

    fn estimate_text(&self, estimate: dlx::Estimate) -> String {
        let dlx::Estimate { solutions, solutions_error, nodes, nodes_error, .. } = estimate;
        if self.json {
            let fields = serde_json::json!({
                "solutions": solutions, "solutions_error": solutions_error, "nodes": nodes, "nodes_error": nodes_error,
            });
            return format!("{fields}\n");
        }
        let figure =
            |value: f64| if value < 1e15 { format!("{value:.0}") } else { format!("{value:.3e}") };
        let line = |what, value, error| {
            format!("{what} {} (standard error {})\n", figure(value), figure(error))
        };
        line("solutions", solutions, solutions_error) + &line("nodes", nodes, nodes_error)
    }
}
