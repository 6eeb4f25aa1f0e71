//! Exact-cover problems in Knuth's text format: listing, counting and estimating their solutions.

use std::io::{BufReader, Write};
use std::num::{NonZeroU64, NonZeroU128, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use dlx::text::Document;
use dlx::{Count, Interrupted, OptionId, Progress};
use itertools::{Itertools, chain};
use sudoku_solve::Strategy;
use sudoku_tasks::{Settings, Workers};

use crate::output::{Destination, Output, Plan, escape_controls};
use crate::{Error, Input};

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
        let (limit, strategy, timeout, threads, json) = Default::default();
        Self { task, input, limit, strategy, timeout, threads, json }
    }

    /// Writes the result to `out`, and keeps `progress` up to date meanwhile.
    ///
    /// # Errors
    /// The input cannot be read or is not a problem, the engine cannot take it, or writing fails.
    pub fn run(&self, out: impl Write + Send, progress: &Progress) -> Result<CoverSummary, Error> {
        self.run_into(Destination::Stream(Box::new(out)), progress)
    }

    /// Like [`Self::run`], into a file that appears or changes only when the run is complete.
    ///
    /// # Errors
    /// As for [`Self::run`]; also if the file is the input.
    pub fn run_to_file(&self, path: &Path, progress: &Progress) -> Result<CoverSummary, Error> {
        self.run_into(Destination::File(path), progress)
    }

    fn run_into(
        &self,
        destination: Destination<'_>,
        progress: &Progress,
    ) -> Result<CoverSummary, Error> {
        let plan = Plan { protected: vec![self.input.clone()], may_wait: true, ..Plan::default() };
        destination.open(&plan, |output| self.search(output, progress))
    }

    fn search(&self, output: &mut Output<'_>, progress: &Progress) -> Result<CoverSummary, Error> {
        let name = self.input.name();
        let document = dlx::text::read(BufReader::new(self.input.open_text()?));
        let document =
            document.map_err(|cause| Error::Problem { input: name.to_owned(), cause })?;
        let mut settings = Settings::default();
        (settings.strategy, settings.timeout, settings.threads) =
            (self.strategy, self.timeout, self.threads);
        let (workers, limit) =
            (Workers::new(settings)?, self.limit.map_or(u128::MAX, NonZeroU128::get));
        let mut search = sudoku_tasks::Cover::new(&workers, document.model.problem(), progress)?;
        let (count, last_line) = match self.task {
            CoverTask::List => {
                (self.list(&document, &mut search, limit, output)?.map(Some), Ok(String::new()))
            }
            CoverTask::Count => {
                let count = search.count(limit);
                (count.map(Some), count.map(|count| self.count_text(count)))
            }
            CoverTask::Estimate { probes, seed } => {
                let estimate = search.estimate(probes, seed)?;
                (estimate.map(|_| None), estimate.map(|estimate| self.estimate_text(estimate)))
            }
        };
        let unknown = if self.json { "{\"verdict\":\"unknown\"}\n" } else { "unknown\n" };
        output.write(count.and(last_line).unwrap_or(unknown.into()).into())?;
        let warnings = document.warnings.iter().map(|warning| format!("{name}: {warning}"));
        Ok(CoverSummary { count, warnings: warnings.collect() })
    }

    fn list(
        &self,
        document: &Document,
        search: &mut sudoku_tasks::Cover<'_>,
        limit: u128,
        output: &mut Output<'_>,
    ) -> Result<Result<Count, Interrupted>, Error> {
        let spell = |option: usize| {
            let entry = |(item, colour): (&String, Option<&String>)| {
                std::iter::once(item).chain(colour).join(":")
            };
            let entries = document.model.entries(OptionId::new(option)).map(entry);
            match self.json {
                true => escape_controls(&serde_json::Value::from_iter(entries).to_string()),
                false => entries.format(" ").to_string(),
            }
        };
        let options = (0..document.model.problem().option_count()).map(spell).collect_vec();
        let [open, between, close] =
            if self.json { ["{\"options\":[", ",", "]}\n"] } else { ["", " | ", "\n"] };
        let (mut text, mut written, mut flushed) = (String::new(), Ok(()), None::<Instant>);
        let count = search.list(limit, |solution| {
            let spelled = solution.iter().sorted().map(|option| &*options[option.index()]);
            text.extend(chain!([open], Itertools::intersperse(spelled, between), [close]));
            // Rare solutions should appear as they are found, and frequent ones in large writes.
            let is_old = |then: Instant| then.elapsed() >= Duration::from_millis(100);
            if text.len() >= 64 << 10 || flushed.is_none_or(is_old) {
                written = output.write(std::mem::take(&mut text).into());
                flushed = Some(Instant::now());
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written.and_then(|()| output.write(text.into())).map(|()| count)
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
                "solutions": solutions, "solutions_error": solutions_error,
                "nodes": nodes, "nodes_error": nodes_error,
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
