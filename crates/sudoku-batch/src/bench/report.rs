//! The results of a benchmark. Saved reports are these types as JSON, so their fields are a format:
//! a new one needs a default, and none may go.

use itertools::{Itertools, MinMaxResult};
use serde::{Deserialize, Serialize};
use sudoku_solve::Goal;

use super::{Bench, Machine, chart, table};
use crate::Format;
use crate::output::escape_controls;

/// The version of the JSON format that is written.
pub(super) const VERSION: u64 = 1;

/// The results of a benchmark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    version: u64,
    /// The version of xdoku that ran it.
    pub xdoku: String,
    /// Where it ran.
    pub machine: Machine,
    /// See [`Bench::seed`].
    pub seed: u64,
    /// See [`Bench::shuffle`].
    pub shuffled: bool,
    /// See [`Bench::rounds`].
    pub rounds: usize,
    /// See [`Bench::budget`].
    pub budget_seconds: f64,
    /// One for each corpus and goal.
    pub races: Vec<Race>,
    /// What the user should know, such as records that were left out.
    pub warnings: Vec<String>,
}

/// The results on one corpus, with one goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Race {
    /// The input's name.
    pub corpus: String,
    /// What the entrants were asked to do.
    #[serde(with = "GoalName")]
    pub goal: Goal,
    /// How many records the corpus has.
    pub records: u64,
    /// How many of them were left out as malformed.
    pub malformed: u64,
    /// How many puzzles were raced on.
    pub puzzles: u64,
    /// How many puzzles with several solutions were planted to catch a solver that proves nothing.
    /// They are in a run of their own, and in no other figure.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub planted_multiple: u64,
    /// How many puzzles with no solution were planted with them.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub planted_unsolvable: u64,
    /// A hash of the puzzles raced on, as they were shuffled, and of their rules.
    pub fingerprint: String,
    /// How many puzzles needed a search to check the answers, since no solutions could settle them.
    pub searched: u64,
    /// How many of those Dancing Links had time to search as well.
    pub cross_checked: u64,
    /// The fastest first, and those with no rank last.
    pub results: Vec<Standing>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Goal", rename_all = "lowercase")]
enum GoalName {
    Prove,
    First,
}

/// How one entrant did at one thread count. One with a [`note`](Self::note) has no figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The entrant's name.
    pub strategy: String,
    /// `None` for an outside solver, which decides that itself.
    pub threads: Option<usize>,
    /// Whether it finished, and whether it was right.
    pub status: Status,
    /// Why it is out of the race.
    pub note: Option<String>,
    /// Its place by speed, from 1.
    pub rank: Option<usize>,
    /// How many of the puzzles it finished in its worst round.
    pub finished: u64,
    /// The median over the rounds.
    pub puzzles_per_second: Option<f64>,
    /// Half the gap between the best round and the worst, as a share of the median.
    pub spread: Option<f64>,
    /// How many times as long it takes as the fastest.
    pub ratio_to_best: Option<f64>,
    /// The gain in speed over a [baseline](Report::compare_with), as a share of that.
    pub change: Option<f64>,
    /// Puzzles a second in each round.
    pub rounds: Vec<f64>,
    /// For a strategy, at its first thread count.
    pub profile: Option<Profile>,
    /// The median time of a round, for one pass through the puzzles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wall_seconds: Option<f64>,
    /// The same in CPU time, on Unix. For a strategy it is that of the whole process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f64>,
    /// The time that an outside solver takes for one puzzle with one blank.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub startup_seconds: Option<f64>,
    /// The mean, as an outside solver reports it. A strategy's is in its [`profile`](Self::profile).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guesses_per_puzzle: Option<f64>,
    /// The mean, as an outside solver reports it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes_per_puzzle: Option<f64>,
    /// The share of the puzzles for which an outside solver reports no guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share_without_guessing: Option<f64>,
}

/// Whether an entrant finished, and whether it was right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It answered every puzzle in every round, and rightly.
    Complete,
    /// Its answers were right, but its budget ran out. Its figures are for what it finished.
    Partial,
    /// It gave a wrong answer, or too few or too many.
    Wrong,
    /// An outside solver could not be started, crashed, or exited with a code above 1.
    Failed,
    /// An answer could be neither confirmed nor refuted in time, or it answered no planted puzzle.
    Unchecked,
    /// The strategy does not take the corpus's rules.
    Skipped,
    /// An outside solver's output could not be understood, so it may be right or wrong.
    Unreadable,
}

/// A strategy's work and time for each puzzle, when it is given one at a time on one thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// How many puzzles there was time for.
    pub puzzles: u64,
    /// The mean, if the strategy keeps count.
    pub guesses_per_puzzle: Option<f64>,
    /// The mean, if the strategy keeps count.
    pub nodes_per_puzzle: Option<f64>,
    /// The share of the puzzles that took no guess, from 0 to 1.
    pub share_without_guessing: Option<f64>,
    /// The time within which half the puzzles were done.
    pub median_seconds: f64,
    /// The time within which 99 in 100 were done.
    pub p99_seconds: f64,
    /// The longest time.
    pub slowest_seconds: f64,
    /// The line of the corpus whose puzzle took that long.
    pub slowest_line: u64,
}

/// How a [`Report`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// Aligned columns for a terminal.
    #[default]
    Table,
    /// A heading and a table for each race.
    Markdown,
    /// A row for each result, with figures in full.
    Csv,
    /// The rows of [`Self::Csv`], as a JSON object on each line.
    Jsonl,
    /// All of the report, for [`Report::load`].
    Json,
    /// A bar chart.
    Svg,
}

impl Report {
    pub(super) fn new(bench: &Bench, races: Vec<Race>, warnings: Vec<String>) -> Self {
        Self {
            version: VERSION,
            xdoku: env!("CARGO_PKG_VERSION").to_owned(),
            machine: Machine::current(),
            seed: bench.seed,
            shuffled: bench.shuffle,
            rounds: bench.rounds.get(),
            budget_seconds: bench.budget.as_secs_f64(),
            races,
            warnings,
        }
    }

    /// Whether an entrant was wrong, failed or could not be checked or read, or a record was malformed.
    pub fn has_findings(&self) -> bool {
        let is_finding = |result: &Standing| result.status.is_finding();
        self.races.iter().any(|race| race.malformed > 0 || race.results.iter().any(is_finding))
    }

    /// The report as text, which ends in a newline.
    pub fn render(&self, format: ReportFormat) -> String {
        match format {
            ReportFormat::Table => table::for_terminal(self),
            ReportFormat::Markdown => table::markdown(self),
            ReportFormat::Csv => super::rows::write(self, Format::Csv),
            ReportFormat::Jsonl => super::rows::write(self, Format::Jsonl),
            ReportFormat::Json => {
                let json = serde_json::to_string_pretty(self).expect("a report is plain data");
                escape_controls(&json) + "\n"
            }
            ReportFormat::Svg => chart::svg(self),
        }
    }
}

impl Race {
    pub(super) fn rank(&mut self) {
        let speed = |result: &Standing| result.puzzles_per_second.unwrap_or(0.0);
        self.results.sort_by(|a, b| speed(b).total_cmp(&speed(a)));
        let best = self.results.first().map_or(0.0, speed);
        for (rank, result) in (1..).zip(&mut self.results) {
            result.ratio_to_best = result.puzzles_per_second.map(|speed| best / speed);
            result.rank = result.puzzles_per_second.map(|_| rank);
        }
    }
}

impl Standing {
    pub(super) fn new(strategy: &str, threads: Option<usize>) -> Self {
        Self {
            strategy: strategy.to_owned(),
            threads,
            status: Status::Skipped,
            note: None,
            rank: None,
            finished: 0,
            puzzles_per_second: None,
            spread: None,
            ratio_to_best: None,
            change: None,
            rounds: Vec::new(),
            profile: None,
            wall_seconds: None,
            cpu_seconds: None,
            startup_seconds: None,
            guesses_per_puzzle: None,
            nodes_per_puzzle: None,
            share_without_guessing: None,
        }
    }

    pub(super) fn set_rounds(&mut self, rates: &[f64]) {
        self.rounds = rates.to_vec();
        self.puzzles_per_second = median(rates.iter().copied()).filter(|&speed| speed > 0.0);
        if let MinMaxResult::MinMax(worst, best) = rates.iter().minmax() {
            self.spread = self.puzzles_per_second.map(|median| (best - worst) / 2.0 / median);
        }
    }

    /// The guesses, the nodes and the share without a guess, wherever they come from.
    pub(super) fn effort(&self) -> [Option<f64>; 3] {
        match &self.profile {
            Some(p) => [p.guesses_per_puzzle, p.nodes_per_puzzle, p.share_without_guessing],
            None => [self.guesses_per_puzzle, self.nodes_per_puzzle, self.share_without_guessing],
        }
    }
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}

impl Status {
    /// The status in one word, as reports spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Wrong => "wrong",
            Self::Failed => "failed",
            Self::Unchecked => "unchecked",
            Self::Skipped => "skipped",
            Self::Unreadable => "unreadable",
        }
    }

    pub(super) const fn is_finding(self) -> bool {
        matches!(self, Self::Wrong | Self::Failed | Self::Unchecked | Self::Unreadable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_is_the_median_and_the_spread_half_the_range() {
        for (rates, speed, spread) in [
            (&[110.0, 80.0, 100.0][..], Some(100.0), Some(0.15)),
            (&[10.0, 40.0, 20.0, 30.0], Some(25.0), Some(0.6)),
            (&[7.0], Some(7.0), None),
            (&[0.0], None, None),
            (&[], None, None),
        ] {
            let mut standing = Standing::new("any", None);
            standing.set_rounds(rates);
            assert_eq!((standing.puzzles_per_second, standing.spread), (speed, spread));
        }
    }
}
