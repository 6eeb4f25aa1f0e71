//! `cover`.

use std::ffi::OsString;
use std::io;
use std::num::{NonZeroU64, NonZeroU128, NonZeroUsize};
use std::sync::Arc;
use std::time::Duration;

use clap::{ArgGroup, Args};
use dlx::{Count, Part};
use sudoku_batch::{Cover, CoverSummary, CoverTask, Error, Input};
use sudoku_solve::Strategy;

use crate::inputs;
use crate::options::{FLAGS, Output, Threads, one_of, seconds};
use crate::report::Report;

const STRATEGIES: [Strategy; 4] =
    [Strategy::Auto, Strategy::Links, Strategy::Bitset, Strategy::Learn];

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("task").args(["count", "cheapest", "sample", "estimate"]))]
#[command(group = ArgGroup::new("random").args(["sample", "estimate"]))]
pub struct CoverArgs {
    /// The problem, in Knuth's format or as a matrix of 0s and 1s; - or nothing for standard input
    #[arg(value_name = "FILE")]
    input: Option<OsString>,
    /// Print the number of solutions alone
    #[arg(long)]
    count: bool,
    /// Stop at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with_all = ["cheapest", "sample", "estimate"])]
    limit: u128,
    /// Print the K solutions of least cost, each after its cost and a tab
    #[arg(long, value_name = "K", value_parser = from_one::<NonZeroUsize>)]
    cheapest: Option<NonZeroUsize>,
    /// Print N solutions, drawn uniformly and independently
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// Estimate the solutions and the size of the search from random probes
    #[arg(long)]
    estimate: bool,
    /// How many probes an estimate makes
    #[arg(long, value_name = "N", default_value = "10000", requires = "estimate", conflicts_with_all = ["cheapest", "sample"])]
    probes: NonZeroU64,
    /// The seed of the samples, or of an estimate's probes
    #[arg(long, value_name = "S", default_value_t = 0, requires = "random")]
    seed: u64,
    /// Search only the Kth of N disjoint parts, from 1
    #[arg(
        long,
        value_name = "K/N",
        conflicts_with = "estimate",
        allow_hyphen_values = true,
        help_heading = "Work"
    )]
    part: Option<Part>,
    #[command(flatten)]
    threads: Threads,
    /// How to search
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = one_of(&STRATEGIES, Strategy::name), help_heading = "Work")]
    strategy: Strategy,
    /// Give up after this long, and print "unknown" with what was found
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Work")]
    timeout: Option<Duration>,
    #[command(flatten)]
    output: Output,
    /// Carry on with an interrupted count into the same FILE
    #[arg(long, requires_all = ["output", "count"], help_heading = "Output")]
    resume: bool,
    /// How to write the results
    #[arg(long, default_value = "line", value_parser = ["line", "jsonl"], help_heading = "Output")]
    format: String,
}

fn from_one<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1 up")
}

impl CoverArgs {
    /// Runs the command, and says whether it timed out.
    pub fn run(&self, report: &Report) -> Result<bool, Error> {
        let (cover, progress) = (self.cover(), Arc::new(dlx::Progress::new()));
        report.start(std::slice::from_ref(&cover.input));
        report.follow(Arc::clone(&progress));
        let summary = match self.output.path() {
            Some(path) => cover.run_to_file(path, &progress)?,
            None => cover.run(report.beside(io::stdout()), &progress)?,
        };
        report.finish_with(&summary.warnings);
        report.say(&format!("{} ({:.3} s)", describe(cover.task, &summary), report.seconds()));
        if let Some(earlier) = &summary.resumed {
            report.say(&format!("resumed after {}", solutions(earlier)));
        }
        Ok(summary.count.is_err())
    }

    fn cover(&self) -> Cover {
        let task = match (self.cheapest, self.sample) {
            (Some(wanted), _) => CoverTask::Cheapest(wanted),
            (_, Some(samples)) => CoverTask::Sample { samples, seed: self.seed },
            _ if self.estimate => CoverTask::Estimate { probes: self.probes, seed: self.seed },
            _ if self.count => CoverTask::Count,
            _ => CoverTask::List,
        };
        let mut cover =
            Cover::new(task, self.input.as_deref().map_or(Input::stdin(), inputs::file));
        (cover.limit, cover.part) = (NonZeroU128::new(self.limit), self.part.unwrap_or_default());
        (cover.strategy, cover.timeout) = (self.strategy, self.timeout);
        (cover.threads, cover.json) = (self.threads.count(), self.format == "jsonl");
        (cover.resume, cover.names) = (self.resume, FLAGS);
        cover
    }
}

fn describe(task: CoverTask, summary: &CoverSummary) -> String {
    let (found, is_none) = (solutions(&summary.found), summary.found.bits() == 0);
    match (task, summary.count) {
        (CoverTask::Cheapest(_), Err(_)) if !is_none => {
            format!("timed out; the best {found} so far, not proved cheapest")
        }
        (CoverTask::List | CoverTask::Count, Err(_)) if !is_none => {
            format!("timed out before the end of the search; at least {found}")
        }
        (_, Err(_)) => "timed out before the end of the search".into(),
        (CoverTask::Cheapest(_), Ok(Some(Count::AtLeast(_)))) => {
            format!("{found}, proved cheapest")
        }
        (CoverTask::Cheapest(_), _) if !is_none => format!("{found}, proved cheapest; no more"),
        (CoverTask::Sample { samples, .. }, _) if !is_none => {
            format!("drew {samples} from {found}")
        }
        (_, Ok(Some(Count::AtLeast(limit)))) if summary.found == limit.into() => {
            format!("{found}; limit reached")
        }
        (_, Ok(Some(_))) => format!("{found}; no more"),
        (_, Ok(None)) => "estimated".into(),
    }
}

fn solutions(count: &dlx::BigUint) -> String {
    format!("{count} solution{}", if count.bits() == 1 { "" } else { "s" })
}
