//! Racing strategies and outside solvers on the same puzzles, with every answer checked.
//!
//! ```
//! use sudoku_batch::Input;
//! use sudoku_batch::bench::{Bench, Entrant, Status};
//!
//! let mut bench = Bench::new(vec![Input::text("tiny", "1.3..4..2..3..2.\n")]);
//! bench.entrants = vec![Entrant::built_in("lanes")?, Entrant::built_in("links")?];
//! bench.rounds = 1.try_into()?;
//! let report = bench.run(|_what, _fraction| {})?;
//! assert!(report.races[0].results.iter().all(|result| result.status == Status::Complete));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To race a strategy of your own, implement [`Contender`].

mod advice;
mod answers;
mod baseline;
mod chart;
mod checker;
mod contender;
mod entrant;
mod format;
mod machine;
mod outside;
mod planted;
mod process;
mod profile;
mod puzzle_file;
mod race;
mod report;
mod rows;
mod runner;
mod statement;
mod stopwatch;
mod table;
mod timed_run;
mod words;
mod workload;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use sudoku_model::SideMismatch;
use sudoku_model::text::ReadOptions;
use sudoku_solve::Goal;

pub use self::contender::Contender;
pub use self::entrant::Entrant;
pub use self::machine::Machine;
pub use self::report::{Profile, Race, Report, ReportFormat, Standing, Status};
use self::workload::Workload;
use crate::output::{check_targets, write_whole};
use crate::{Error, Input, RuleOptions};

/// What to race, and how. Change the fields after [`Bench::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bench {
    /// The corpora. Each has a race of its own for each goal.
    pub inputs: Vec<Input>,
    /// Overrides for the reader.
    pub read: ReadOptions,
    /// The rules.
    pub rules: RuleOptions,
    /// Who races; by default every built-in strategy.
    pub entrants: Vec<Entrant>,
    /// What they are asked to do; by default to prove uniqueness.
    pub goals: Vec<Goal>,
    /// The thread counts at which each strategy races; by default 1. An outside solver races once.
    pub threads: Vec<NonZeroUsize>,
    /// How many timed rounds follow the warm-up; by default 5.
    pub rounds: NonZeroUsize,
    /// The time that an entrant gets in each round; by default a second.
    pub budget: Duration,
    /// How many puzzles to race on: a sample of a larger corpus, or a smaller one repeated. By
    /// default the whole corpus, up to 50,000 puzzles.
    pub puzzles: Option<NonZeroUsize>,
    /// Whether the puzzles are put in a random order, each under a random symmetry of its rules.
    /// Published lists are sorted in ways that favour some solvers, so by default they are.
    pub shuffle: bool,
    /// The seed of the sample, the shuffle and the random item choice.
    pub seed: u64,
    /// Files beside the inputs that must not be overwritten, such as those that the rules came from.
    pub protected: Vec<PathBuf>,
}

impl Bench {
    /// A benchmark with every setting at its default.
    pub fn new(inputs: Vec<Input>) -> Self {
        Self {
            inputs,
            read: ReadOptions::default(),
            rules: RuleOptions::default(),
            entrants: Entrant::all_built_in().collect(),
            goals: vec![Goal::Prove],
            threads: vec![NonZeroUsize::MIN],
            rounds: const { NonZeroUsize::new(5).unwrap() },
            budget: Duration::from_secs(1),
            puzzles: None,
            shuffle: true,
            seed: 0,
            protected: Vec::new(),
        }
    }

    /// Runs every race. Before each step, `progress` is told what is next and the share done.
    ///
    /// # Errors
    /// An input cannot be read or holds no sound puzzle, or the settings leave nothing to race. A
    /// wrong answer or an outside solver that cannot be started is no error: the report marks it.
    pub fn run(&self, mut progress: impl FnMut(&str, f64)) -> Result<Report, Error> {
        self.check()?;
        // All are read first, so that a mistyped name does not come to light after a long wait.
        let workloads: Vec<Workload> =
            self.inputs.iter().map(|input| Workload::read(self, input)).try_collect()?;
        let pairs = workloads.iter().cartesian_product(self.goals.iter().copied().unique());
        let (pairs, mut races) = (pairs.collect_vec(), Vec::new());
        for (done, &(workload, goal)) in pairs.iter().enumerate() {
            races.push(race::run(self, workload, goal, &mut |what, fraction| {
                let fraction = (done as f64 + fraction) / pairs.len() as f64;
                progress(&format!("{}: {what}", workload.name), fraction);
            })?);
        }
        let advice = races.iter().flat_map(|race| advice::on(race, self.read.names));
        let warnings =
            workloads.iter().filter_map(Workload::warning).chain(advice).unique().collect();
        Ok(Report::new(self, races, warnings))
    }

    /// Checks that reports could be [saved](Self::save) to these files, before the time is spent.
    ///
    /// # Errors
    /// One is an input, is named twice, or is in no folder.
    pub fn check_outputs<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(), Error> {
        check_targets(paths, &self.protected())
    }

    /// Writes a report to a file that appears or changes only when it is complete.
    ///
    /// # Errors
    /// The file is one of the inputs, or writing fails.
    pub fn save(&self, report: &Report, format: ReportFormat, path: &Path) -> Result<(), Error> {
        write_whole(path, self.protected(), report.render(format).into_bytes())
    }

    fn protected(&self) -> Vec<Input> {
        self.inputs.iter().cloned().chain(self.protected.iter().map(Input::file)).collect()
    }

    fn check(&self) -> Result<(), Error> {
        if let Some(name) = self.entrants.iter().map(Entrant::name).duplicates().next() {
            return Err(Error::Bench(format!("two entrants are named {name}; rename one")));
        }
        let lengths =
            [self.inputs.len(), self.entrants.len(), self.goals.len(), self.threads.len()];
        let lack = "a race needs a corpus, an entrant, a goal and a thread count";
        if lengths.contains(&0) { Err(Error::Bench(lack.into())) } else { Ok(()) }
    }
}

/// Unwraps a result that fails only for a board of another size than its rules.
fn same_side<T>(result: Result<T, SideMismatch>) -> T {
    result.expect("the rules were chosen for the board's size")
}
