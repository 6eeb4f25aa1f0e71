//! The `bench` command.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sudoku_batch::bench::{Bench, Entrant, Report, ReportFormat};
use sudoku_batch::{Error, Input, Task};
use sudoku_solve::Goal;

use crate::options::{Output, Puzzles, seconds};

#[derive(Debug, Args)]
pub struct BenchArgs {
    #[command(flatten)]
    puzzles: Puzzles,

    /// Of auto, lanes, links, bitset, learn, backtrack, local, links-first and links-random; or none, to race only outside solvers [default: all]
    #[arg(long, alias = "strategy", value_name = "A,B", value_delimiter = ',', value_parser = strategy, help_heading = "Race")]
    strategies: Vec<StrategyName>,
    /// Race another solver too; {} stands for a file of puzzles, and no shell is run
    #[arg(long, value_name = "NAME='COMMAND {}'", value_parser = external, help_heading = "Race")]
    external: Vec<Entrant>,
    /// Prove each solution unique, or find a first one, or both
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "prove",
        help_heading = "Race"
    )]
    goal: Vec<GoalName>,
    /// The same as --goal first
    #[arg(long, conflicts_with = "goal", help_heading = "Race")]
    first: bool,
    /// The thread counts to race each strategy at
    #[arg(long, value_name = "N,M", value_delimiter = ',', default_value = "1", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Race")]
    threads: Vec<u16>,
    /// How many timed rounds follow the warm-up
    #[arg(long, value_name = "N", default_value = "5", help_heading = "Race")]
    rounds: NonZeroUsize,
    /// The time that each entrant gets in a round
    #[arg(long, visible_alias = "timeout", value_name = "SECONDS", default_value = "1", value_parser = seconds, help_heading = "Race")]
    budget: Duration,
    /// Race on this many, sampled or repeated [default: all, up to 50000]
    #[arg(long = "puzzles", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=2_000_000), help_heading = "Race")]
    count: Option<u32>,
    /// The seed of the sample and the shuffle
    #[arg(long, value_name = "S", default_value_t = 0, help_heading = "Race")]
    seed: u64,
    /// Race on the puzzles as they are written
    #[arg(long, help_heading = "Race")]
    no_shuffle: bool,

    #[command(flatten)]
    output: Output,
    /// How to write the results
    #[arg(long, default_value = "table", help_heading = "Output")]
    format: FormatName,
    /// Also save the results, for --baseline
    #[arg(long, value_name = "FILE", value_parser = saved(), help_heading = "Output")]
    json: Option<PathBuf>,
    /// Also draw the results
    #[arg(long, value_name = "FILE.svg", value_parser = chart(), help_heading = "Output")]
    plot: Option<PathBuf>,
    /// Show the change from results that --json saved
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    baseline: Option<PathBuf>,
}

/// A built-in strategy, or `none`.
#[derive(Clone, Debug)]
struct StrategyName(Option<Entrant>);

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum GoalName {
    Prove,
    First,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FormatName {
    #[value(alias = "line", alias = "grid")]
    Table,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Jsonl,
    Json,
}

impl BenchArgs {
    /// Runs the benchmark, and says whether it had findings.
    pub fn run(&self, screen: &crate::Report) -> anyhow::Result<bool> {
        let bench = self.bench();
        anyhow::ensure!(
            !bench.entrants.is_empty(),
            "no one is left to race; add --external or name a strategy"
        );
        let files = [self.output.path(), self.json.as_deref(), self.plot.as_deref()];
        bench.check_outputs(files.into_iter().flatten())?;
        let load = |path| match Report::load(&Input::file(path)) {
            Err(Error::Bench(cause)) => Err(Error::Bench(cause + "; save one with --json")),
            loaded => loaded,
        };
        let baseline = self.baseline.as_ref().map(load).transpose()?;
        screen.start(&bench.inputs);
        let mut report = bench.run(|what, fraction| screen.step(what, fraction))?;
        baseline.iter().for_each(|baseline| report.compare_with(baseline));
        screen.finish_with(&report.warnings);

        let format = match self.format {
            FormatName::Table => ReportFormat::Table,
            FormatName::Markdown => ReportFormat::Markdown,
            FormatName::Csv => ReportFormat::Csv,
            FormatName::Jsonl => ReportFormat::Jsonl,
            FormatName::Json => ReportFormat::Json,
        };
        // The results took long to get, so one output that fails does not cost the others.
        let saved = (files.into_iter().zip([format, ReportFormat::Json, ReportFormat::Svg]))
            .filter_map(|(path, format)| Some(bench.save(&report, format, path?)))
            .fold(Ok(()), Result::and);
        let shown = files[0]
            .map_or_else(|| io::stdout().write_all(report.render(format).as_bytes()), |_| Ok(()));
        saved?;
        shown.map_err(|cause| Error::Write { output: "the output".into(), cause })?;
        Ok(report.has_findings())
    }

    fn bench(&self) -> Bench {
        let batch = self.puzzles.batch(Task::Validate);
        let mut bench = Bench::new(batch.inputs);
        (bench.read, bench.rules, bench.protected) = (batch.read, batch.rules, batch.protected);
        if !self.strategies.is_empty() {
            bench.entrants = self.strategies.iter().filter_map(|name| name.0.clone()).collect();
        }
        bench.entrants.extend_from_slice(&self.external);
        let goal = |&name: &GoalName| {
            if self.first || name == GoalName::First { Goal::First } else { Goal::Prove }
        };
        bench.goals = self.goal.iter().map(goal).collect();
        bench.threads =
            self.threads.iter().filter_map(|&count| NonZeroUsize::new(count.into())).collect();
        bench.puzzles = self.count.and_then(|count| NonZeroUsize::new(count as usize));
        (bench.rounds, bench.budget) = (self.rounds, self.budget);
        (bench.seed, bench.shuffle) = (self.seed, !self.no_shuffle);
        bench
    }
}

fn saved() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.as_os_str() == "-" {
        true => Err("expected a file; --format json writes to standard output"),
        false => Ok(path),
    })
}

fn chart() -> impl TypedValueParser<Value = PathBuf> {
    let is_svg =
        |path: &PathBuf| path.extension().is_none_or(|end| end.eq_ignore_ascii_case("svg"));
    PathBufValueParser::new().try_map(move |path| match is_svg(&path) && path.as_os_str() != "-" {
        true => Ok(path),
        false => Err("the chart is SVG, so expected a file such as chart.svg"),
    })
}

fn strategy(name: &str) -> anyhow::Result<StrategyName> {
    if name.is_empty() || name.eq_ignore_ascii_case("none") {
        return Ok(StrategyName(None));
    }
    let entrant = Entrant::built_in(name).map_err(|cause| anyhow::anyhow!("{cause}, or none"))?;
    Ok(StrategyName(Some(entrant)))
}

fn external(argument: &str) -> anyhow::Result<Entrant> {
    let usage = || anyhow::anyhow!("expected a name and a command, such as mine='./solve {{}}'");
    let (name, command) = argument.split_once('=').ok_or_else(usage)?;
    Ok(Entrant::external(name, command)?)
}
