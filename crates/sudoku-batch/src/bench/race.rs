//! One race: every entrant on one corpus, with one goal.

use std::io::Write;

use itertools::Itertools;
use rayon::ThreadPool;
use sudoku_solve::{Goal, Strategy};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

use super::checker::Checker;
use super::entrant::Kind;
use super::runner::{CommandRun, Method, Runner};
use super::timed_run::TimedRun;
use super::workload::Workload;
use super::{Bench, Race};
use crate::Error;

/// The time for checking the answers, as a multiple of the budget in which an entrant gave them.
const CHECK_BUDGETS: u32 = 60;

pub(super) fn run(
    bench: &Bench,
    workload: &Workload,
    goal: Goal,
    progress: &mut dyn FnMut(&str, f64),
) -> Result<Race, Error> {
    let counts = bench.threads.iter().unique();
    let pools =
        counts.map(|count| rayon::ThreadPoolBuilder::new().num_threads(count.get()).build());
    let pools: Vec<ThreadPool> = pools.try_collect().map_err(|e| Error::Threads(e.to_string()))?;
    let text = workload.text();
    let has_commands =
        bench.entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Command(_)));
    let file = has_commands.then(|| store(&text)).transpose()?;
    let mut checker = Checker::new(workload, goal);
    let mut runners = make_runners(bench, workload, goal, &pools, file.as_ref());

    let (rounds, count) = (bench.rounds.get(), runners.len());
    let mut steps =
        (0..).map(|step| f64::from(step) / (rounds.saturating_add(2) as f64 * count as f64));
    for (round, turn) in (0..=rounds).cartesian_product(0..count) {
        // Each round starts with the next runner, so that none always follows a long pause.
        let runner = &mut runners[(round + turn) % count];
        let stage = if round == 0 { "warm-up".to_owned() } else { format!("round {round}") };
        progress(&format!("{}, {stage}", runner.name), steps.next().unwrap_or(1.0));
        runner.run_round(&mut checker)?;
    }
    for same in runners.chunk_by_mut(|a, b| a.name == b.name) {
        let fraction = steps.nth(same.len() - 1).unwrap_or(1.0);
        progress(&format!("{}, one at a time", same[0].name), fraction);
        same[0].take_profile(&mut checker);
    }

    progress("checking the answers", 1.0);
    let all_claims = runners.iter().map(|runner| &runner.log.claims).collect_vec();
    let time = bench.budget.saturating_mul(CHECK_BUDGETS);
    checker.search_open_cases(Strategy::Auto, &all_claims, time);
    // Links search too, so that `auto` does not check itself alone. They may not finish in time.
    let (searched, cross_checked) =
        checker.search_open_cases(Strategy::Links, &all_claims, bench.budget.saturating_mul(2));
    let mut race = Race {
        corpus: workload.name.clone(),
        goal,
        records: workload.records,
        malformed: workload.malformed,
        puzzles: workload.cases.len() as u64,
        fingerprint: format!("{:016x}", xxh3_64(&[text, workload.units()].concat())),
        searched,
        cross_checked,
        results: runners.into_iter().map(|runner| runner.into_standing(&checker)).collect(),
    };
    race.rank();
    Ok(race)
}

fn make_runners<'a>(
    bench: &'a Bench,
    workload: &'a Workload,
    goal: Goal,
    pools: &'a [ThreadPool],
    file: Option<&'a NamedTempFile>,
) -> Vec<Runner<'a>> {
    let (mut runners, budget) = (Vec::new(), bench.budget);
    for entrant in &bench.entrants {
        let mut enter = |method| runners.push(Runner::new(entrant.name(), method, workload));
        match &entrant.kind {
            Kind::Command(words) => file.into_iter().for_each(|file| {
                let command = CommandRun { words, workload, file: file.path(), goal, budget };
                enter(Method::Command(command));
            }),
            Kind::Library(make) => {
                let timed = TimedRun { make: &**make, workload, goal, seed: bench.seed, budget };
                let Some(in_bulk) = timed.works_in_bulk() else {
                    enter(Method::None);
                    continue;
                };
                for pool in pools {
                    let checked = vec![None; workload.cases.len()];
                    enter(Method::Strategy { timed, pool, in_bulk, repeats: 1, checked });
                }
            }
        }
    }
    runners
}

/// The puzzles as a file for outside solvers.
fn store(text: &[u8]) -> Result<NamedTempFile, Error> {
    let file = tempfile::Builder::new().prefix("xdoku-bench-").suffix(".txt").tempfile();
    file.and_then(|mut file| file.write_all(text).map(|()| file))
        .map_err(|cause| Error::Write { output: "a temporary file of the puzzles".into(), cause })
}
