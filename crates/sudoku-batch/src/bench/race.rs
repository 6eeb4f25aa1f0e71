//! One race: every entrant on one corpus, with one goal.

use std::io::Write;

use itertools::Itertools;
use rayon::ThreadPool;
use sudoku_solve::{Goal, Strategy};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

use super::entrant::Kind;
use super::heat::Heat;
use super::referee::Referee;
use super::runner::{Course, Errand, Runner};
use super::workload::Workload;
use super::{Bench, Race};
use crate::{Error, pipeline};

/// The referee's time, in budgets. An entrant has had only one for all that it has answered.
const REFEREE_BUDGETS: u32 = 60;

pub(super) fn run(
    bench: &Bench,
    workload: &Workload,
    goal: Goal,
    progress: &mut dyn FnMut(&str, f64),
) -> Result<Race, Error> {
    let counts = bench.threads.iter().unique();
    let pools: Vec<ThreadPool> = counts.map(|&count| pipeline::pool(Some(count))).try_collect()?;
    let text = workload.text();
    let has_commands =
        bench.entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Command(_)));
    let file = has_commands.then(|| store(&text)).transpose()?;
    let mut referee = Referee::new(workload, goal);
    let mut runners = line_up(bench, workload, goal, &pools, file.as_ref(), &referee);

    let (rounds, count) = (bench.rounds.get(), runners.len());
    let mut steps =
        (0..).map(|step| f64::from(step) / (rounds.saturating_add(2) as f64 * count as f64));
    for (round, turn) in (0..=rounds).cartesian_product(0..count) {
        // Each round starts with the next runner, so that none always follows a long pause.
        let runner = &mut runners[(round + turn) % count];
        let stage = if round == 0 { "warm-up".to_owned() } else { format!("round {round}") };
        progress(&format!("{}, {stage}", runner.name), steps.next().unwrap_or(1.0));
        runner.run_round(&mut referee)?;
    }
    for same in runners.chunk_by_mut(|a, b| a.name == b.name) {
        progress(
            &format!("{}, one at a time", same[0].name),
            steps.nth(same.len() - 1).unwrap_or(1.0),
        );
        same[0].take_profile(&mut referee);
    }

    progress("checking the answers", 1.0);
    let testimonies = runners.iter().map(|runner| &runner.log.testimony).collect_vec();
    referee.investigate(Strategy::Auto, &testimonies, bench.budget.saturating_mul(REFEREE_BUDGETS));
    // So that `auto` does not vouch for itself alone. Links cannot manage every board.
    let (searched, cross_checked) =
        referee.investigate(Strategy::Links, &testimonies, bench.budget.saturating_mul(2));
    let puzzles = workload.cases.len();
    let mut race = Race {
        corpus: workload.name.clone(),
        goal,
        records: workload.records,
        malformed: workload.malformed,
        puzzles: puzzles as u64,
        fingerprint: format!("{:016x}", xxh3_64(&[text, workload.units()].concat())),
        searched,
        cross_checked,
        results: runners
            .into_iter()
            .map(|runner| runner.into_standing(&referee, puzzles))
            .collect(),
    };
    race.rank();
    Ok(race)
}

fn line_up<'a>(
    bench: &'a Bench,
    workload: &'a Workload,
    goal: Goal,
    pools: &'a [ThreadPool],
    file: Option<&'a NamedTempFile>,
    referee: &Referee<'_>,
) -> Vec<Runner<'a>> {
    let (mut runners, budget) = (Vec::new(), bench.budget);
    for entrant in &bench.entrants {
        let mut enter =
            |threads, course| runners.push(Runner::new(entrant.name(), threads, course, referee));
        match &entrant.kind {
            Kind::Command(words) => file.into_iter().for_each(|file| {
                enter(
                    None,
                    Course::Command(Errand { words, workload, file: file.path(), goal, budget }),
                );
            }),
            Kind::Library(make) => {
                let heat = Heat { make: &**make, workload, goal, seed: bench.seed, budget };
                let Some(in_bulk) = heat.works_in_bulk() else {
                    enter(None, Course::None);
                    continue;
                };
                for pool in pools {
                    let checked = vec![None; workload.cases.len()];
                    let course = Course::Strategy { heat, pool, in_bulk, repeats: 1, checked };
                    enter(Some(pool.current_num_threads()), course);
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
