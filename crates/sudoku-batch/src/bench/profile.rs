//! Timing a strategy on each puzzle alone, and counting its work.

use std::time::{Duration, Instant};

use sudoku_solve::{Budget, Effort, Verdict};

use super::Profile;
use super::timed_run::{TimedRun, is_final};

struct Timing {
    line: u64,
    time: Duration,
    effort: Option<Effort>,
}

/// Solves puzzles one at a time until the budget is spent, and hands each verdict to `check`.
pub(super) fn profile(
    run: TimedRun<'_>,
    mut check: impl FnMut(usize, &Verdict),
) -> Option<Profile> {
    let (mut cache, mut timings, started) = (None, Vec::new(), Instant::now());
    let is_late = || started.elapsed() >= run.budget;
    for (index, case) in run.workload.cases.iter().enumerate().take_while(|_| !is_late()) {
        let contender = run.contender(case, &mut cache)?;
        // The better of two tries leaves out a solver's first use, and most of the system's pauses.
        let tries = (0..2).filter_map(|_| {
            let begun = Instant::now();
            let verdict =
                contender.solve(&case.board, run.goal, Budget::UNLIMITED.with_stop(&is_late));
            let timing =
                Timing { line: case.line, time: begun.elapsed(), effort: contender.effort() };
            check(index, &verdict);
            is_final(&verdict).then_some(timing)
        });
        timings.extend(tries.min_by_key(|timing| timing.time));
    }
    summarise(timings)
}

fn summarise(mut timings: Vec<Timing>) -> Option<Profile> {
    timings.sort_by_key(|timing| timing.time);
    let (slowest, count) = (timings.last()?, timings.len());
    let percentile =
        |percent: usize| timings[(count * percent).div_ceil(100) - 1].time.as_secs_f64();
    let efforts: Option<Vec<Effort>> = timings.iter().map(|timing| timing.effort).collect();
    let mean = |of: fn(&Effort) -> u64| {
        efforts.as_ref().map(|efforts| efforts.iter().map(of).sum::<u64>() as f64 / count as f64)
    };
    Some(Profile {
        puzzles: count as u64,
        guesses_per_puzzle: mean(|effort| effort.guesses),
        nodes_per_puzzle: mean(|effort| effort.nodes),
        share_without_guessing: mean(|effort| u64::from(effort.guesses == 0)),
        median_seconds: percentile(50),
        p99_seconds: percentile(99),
        slowest_seconds: slowest.time.as_secs_f64(),
        slowest_line: slowest.line,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank_and_means_are_over_all_puzzles() {
        let timing = |n: u64| Timing {
            line: 1000 + n,
            time: Duration::from_secs(n),
            effort: Some(Effort::new(n, u64::from(n > 50))),
        };
        let profile = summarise((1..=200).rev().map(timing).collect()).unwrap();
        assert_eq!((profile.median_seconds, profile.p99_seconds), (100.0, 198.0));
        assert_eq!((profile.slowest_seconds, profile.slowest_line), (200.0, 1200));
        assert_eq!(profile.nodes_per_puzzle, Some(100.5));
        assert_eq!(
            (profile.guesses_per_puzzle, profile.share_without_guessing),
            (Some(0.75), Some(0.25))
        );
    }
}
