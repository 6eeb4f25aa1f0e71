//! Exact-cover problems from a file: listing, counting and sampling their solutions, and the cheapest.

mod lines;

use std::io::{BufReader, Write};
use std::num::{NonZeroU64, NonZeroU128, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use dlx::text::Document;
use dlx::{BigUint, Checkpoint, Count, Counter, Interrupted, Part, Progress};
use sudoku_model::{OptionNames, RuleOptions};
use sudoku_solve::Strategy;
use sudoku_tasks::{CountError, Covers, Settings, Workers};

use self::lines::SolutionWriter;
use crate::output::{Destination, Output, Plan, RunKey};
use crate::{Error, Input};

/// What to find out about an exact-cover problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverTask {
    /// Write each solution on a line, with ` | ` between its options.
    List,
    /// Write the number of solutions, or `>=N` at the limit, or `unknown >=N` at the timeout.
    Count,
    /// Write Knuth's estimate of the solutions and of the nodes of a whole search.
    Estimate {
        /// How many random paths to take down the search tree.
        probes: NonZeroU64,
        /// The same seed gives the same estimate.
        seed: u64,
    },
    /// Write so many solutions of least cost, cheapest first, each after its cost and a tab.
    Cheapest(NonZeroUsize),
    /// Write solutions that are drawn uniformly and independently.
    Sample {
        /// How many.
        samples: u64,
        /// The same seed gives the same samples.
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
    /// The number of solutions at which to stop listing or counting.
    pub limit: Option<NonZeroU128>,
    /// How to search: `auto`, `links` or `bitset`, or `learn` to list or count a whole problem.
    pub strategy: Strategy,
    /// The time after which the search is given up.
    pub timeout: Option<Duration>,
    /// How many threads search; by default one for each core. The output is the same.
    pub threads: Option<NonZeroUsize>,
    /// Whether to write JSON Lines.
    pub json: bool,
    /// The part of the search to keep to.
    pub part: Part,
    /// Whether a count into a file carries on from an interrupted one.
    pub resume: bool,
    /// What messages call the options.
    pub names: OptionNames,
}

/// How a [`Cover`] run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoverSummary {
    /// The number of solutions, or why the search ended early; `None` after an estimate. A
    /// number past 128 bits is [`Count::AtLeast`] here.
    pub count: Result<Option<Count>, Interrupted>,
    /// The solutions that were listed, counted or drawn from, however many and even after a timeout.
    pub found: BigUint,
    /// Those that an earlier run had counted, if this one carried on from it.
    pub resumed: Option<BigUint>,
    /// What was passed over in the input, each with its place.
    pub warnings: Vec<String>,
}

impl Cover {
    /// A run with every setting at its default.
    pub fn new(task: CoverTask, input: Input) -> Self {
        let (limit, strategy, timeout, threads, json, part, resume, names) = Default::default();
        Self { task, input, limit, strategy, timeout, threads, json, part, resume, names }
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
    /// As for [`Self::run`]; also if the file is the input, or the count cannot be resumed.
    pub fn run_to_file(&self, path: &Path, progress: &Progress) -> Result<CoverSummary, Error> {
        self.run_into(Destination::File(path), progress)
    }

    fn run_into(
        &self,
        destination: Destination<'_>,
        progress: &Progress,
    ) -> Result<CoverSummary, Error> {
        let (input, is_count) = (self.input.pinned(), self.task == CoverTask::Count);
        if self.resume && (!is_count || self.strategy == Strategy::Learn) {
            return Err(Error::Strategy(
                "only a count by auto, links or bitset can be resumed".into(),
            ));
        }
        let part = (self.part != Part::WHOLE).then(|| self.part.to_string());
        let options = [("part", part), ("limit", self.limit.map(|limit| limit.to_string()))];
        let key =
            || RunKey::new("cover", options.clone(), &RuleOptions::default()).with_inputs([&input]);
        let plan = Plan {
            protected: vec![input.clone()],
            key: if is_count { Some(&key) } else { None },
            resume: self.resume,
            may_wait: true,
            names: self.names,
            ..Plan::default()
        };
        // Work files are touched only once the problem is known to be sound.
        let name = input.name();
        let document = dlx::text::read(BufReader::new(input.open_problem()?));
        let document =
            document.map_err(|cause| Error::Problem { input: name.to_owned(), cause })?;
        let mut summary =
            destination.open(&plan, |output| self.search(&document, output, progress))?;
        summary
            .warnings
            .extend(document.warnings.iter().map(|warning| format!("{name}: {warning}")));
        Ok(summary)
    }

    fn search(
        &self,
        document: &Document,
        output: &mut Output<'_>,
        progress: &Progress,
    ) -> Result<CoverSummary, Error> {
        let mut settings = Settings::default();
        (settings.strategy, settings.timeout, settings.threads) =
            (self.strategy, self.timeout, self.threads);
        let (workers, problem) = (&Workers::new(settings)?, document.model.problem());
        let search = sudoku_tasks::Cover { workers, problem, part: self.part, progress };
        let summary = match self.task {
            CoverTask::Count => return self.count(search, output),
            CoverTask::Estimate { probes, seed } => {
                let estimate = search.estimate(probes, seed)?;
                estimate
                    .iter()
                    .try_for_each(|&it| output.write(lines::estimate(it, self.json).into()))?;
                CoverSummary { count: estimate.map(|_| None), ..CoverSummary::of(Covers::NONE) }
            }
            _ => {
                let mut writer = SolutionWriter::new(document, self.json, output);
                let covers = self.write_solutions(search, &mut writer)?;
                writer.finish().map(|()| CoverSummary::of(covers))?
            }
        };
        if summary.count.is_err() {
            output.write(lines::unknown(self.json).into())?;
        }
        Ok(summary)
    }

    fn write_solutions(
        &self,
        search: sudoku_tasks::Cover<'_>,
        writer: &mut SolutionWriter<'_, '_>,
    ) -> Result<Covers, Error> {
        let covers =
            match self.task {
                CoverTask::Sample { samples, seed } => {
                    let total = search.sample(samples, seed, |solution| writer.write(solution))?;
                    total.map(|found| Covers { found, is_complete: Ok(true) })
                }
                CoverTask::Cheapest(wanted) => search.cheapest(wanted)?.map(|best| {
                    let (found, is_proved) = (best.solutions.len(), best.proved.is_ok());
                    let _ = best
                        .solutions
                        .iter()
                        .try_for_each(|(cost, it)| writer.write_with_cost(*cost, is_proved, it));
                    Covers {
                        found: found.into(),
                        is_complete: best.proved.map(|()| found < wanted.get()),
                    }
                }),
                _ => Ok(search
                    .list(self.limit.map(NonZeroU128::get), |solution| writer.write(solution))?),
            };
        Ok(covers.unwrap_or_else(|reason| Covers { is_complete: Err(reason), ..Covers::NONE }))
    }

    fn count(
        &self,
        search: sudoku_tasks::Cover<'_>,
        output: &mut Output<'_>,
    ) -> Result<CoverSummary, Error> {
        let earlier = output.checkpoint().and_then(|saved| saved.state.as_deref()).map(str::parse);
        let earlier: Option<Checkpoint> =
            earlier.transpose().map_err(|cause| output.refusal(&cause))?;
        let mut saved = Ok(());
        let save = |counter: &Counter<'_>, is_last| {
            saved = output.save_state(is_last, || counter.checkpoint().to_string());
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let covers = match search.count(self.limit.map(NonZeroU128::get), earlier.as_ref(), save) {
            Ok(covers) => saved.map(|()| covers)?,
            Err(CountError::Strategy(cause)) => Err(cause)?,
            Err(CountError::Checkpoint(cause)) => Err(output.refusal(&cause))?,
        };
        if covers.is_complete.is_ok() {
            output.drop_state();
        }
        output.write(lines::count(&covers, self.json).into())?;
        Ok(CoverSummary {
            resumed: earlier.map(|it| it.found().clone()),
            ..CoverSummary::of(covers)
        })
    }
}

impl CoverSummary {
    fn of(Covers { found, is_complete }: Covers) -> Self {
        let count = is_complete.map(|is_complete| match u128::try_from(&found) {
            Ok(found) if is_complete => Some(Count::Exactly(found)),
            found => Some(Count::AtLeast(found.unwrap_or(u128::MAX))),
        });
        Self { count, found, resumed: None, warnings: Vec::new() }
    }
}
