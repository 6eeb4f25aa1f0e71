//! One race: every entrant on one corpus, with one goal.

use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::ThreadPool;
use sudoku_model::Board;
use sudoku_solve::{Budget, Goal, Solver, Strategy};
use xxhash_rust::xxh3::xxh3_64;

use super::checker::Checker;
use super::entrant::Kind;
use super::outside::CommandRun;
use super::planted::{self, Planted, Source};
use super::runner::{Method, Runner};
use super::timed_run::TimedRun;
use super::workload::Workload;
use super::{Bench, Race, same_side};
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
    let mut checker = Checker::new(workload, goal);
    let mut runners = make_runners(bench, workload, goal, &pools);

    let (rounds, count) = (bench.rounds.get(), runners.len());
    let mut steps =
        (0..).map(|step| f64::from(step) / (rounds.saturating_add(2) as f64 * count as f64));
    for (round, turn) in (0..=rounds).cartesian_product(0..count) {
        // Each round starts with the next runner, so that none always follows a long pause.
        let runner = &mut runners[(round + turn) % count];
        let stage = if round == 0 { "warm-up".to_owned() } else { format!("round {round}") };
        progress(&format!("{}, {stage}", runner.name()), steps.next().unwrap_or(1.0));
        runner.run_round(&mut checker)?;
    }
    for same in runners.chunk_by_mut(|a, b| a.name() == b.name()) {
        let fraction = steps.nth(same.len() - 1).unwrap_or(1.0);
        progress(&format!("{}, one at a time", same[0].name()), fraction);
        same[0].take_profile(&mut checker);
    }

    progress("checking the answers", 1.0);
    let all_claims = runners.iter().map(|runner| &runner.claims).collect_vec();
    let time = bench.budget.saturating_mul(CHECK_BUDGETS);
    checker.search_open_cases(Strategy::Auto, &all_claims, time);
    // Links search too, so that `auto` does not check itself alone. They may not finish in time.
    let (searched, cross_checked) =
        checker.search_open_cases(Strategy::Links, &all_claims, bench.budget.saturating_mul(2));
    runners.iter_mut().for_each(|runner| runner.judge(&checker));

    // A solution is its own proof, so nothing is planted in a race to find one.
    let is_contested = runners.iter().any(Runner::is_running);
    let sources = if is_contested { sources(workload, &checker, time) } else { Vec::new() };
    let planted = match goal {
        Goal::Prove => Planted::new(workload, &sources, bench.seed),
        _ => Planted::default(),
    };
    let trivial = workload.with_cases(sources.iter().take(1).map(planted::trivial).collect());
    for runner in &mut runners {
        progress(&format!("{}, last checks", runner.name()), 1.0);
        runner.try_planted(&planted)?;
        runner.measure_startup(&trivial)?;
    }
    let mut race = Race {
        corpus: workload.name.clone(),
        goal,
        records: workload.records,
        malformed: workload.malformed,
        puzzles: workload.cases.len() as u64,
        planted_multiple: planted.multiple.len() as u64,
        planted_unsolvable: planted.unsolvable.len() as u64,
        fingerprint: format!("{:016x}", xxh3_64(&[workload.text(), workload.units()].concat())),
        searched,
        cross_checked,
        results: runners.into_iter().map(Runner::into_standing).collect(),
    };
    race.rank();
    Ok(race)
}

fn make_runners<'a>(
    bench: &'a Bench,
    workload: &'a Workload,
    goal: Goal,
    pools: &'a [ThreadPool],
) -> Vec<Runner<'a>> {
    let (mut runners, budget) = (Vec::new(), bench.budget);
    let side = workload.cases.iter().map(|case| case.board.side()).max().unwrap_or(0);
    for entrant in bench.entrants.iter().filter(|entrant| entrant.least_side <= side) {
        let mut enter = |method| runners.push(Runner::new(entrant.name(), method, workload));
        match &entrant.kind {
            Kind::Command(words) => {
                enter(Method::Command(CommandRun { words, workload, goal, budget }))
            }
            Kind::Library(make) => {
                let timed = TimedRun { make: &**make, workload, goal, seed: bench.seed, budget };
                let Some(in_bulk) = timed.works_in_bulk() else {
                    enter(Method::None);
                    continue;
                };
                for pool in pools {
                    enter(Method::Strategy { timed, pool, in_bulk });
                }
            }
        }
    }
    runners
}

/// The first cases that were solved, or if none was, the first case and any grid under its rules.
fn sources<'a>(workload: &'a Workload, checker: &Checker<'a>, time: Duration) -> Vec<Source<'a>> {
    const MOST: usize = 256;
    let solved = checker.solved().take(MOST).map(|(case, grid)| (case, grid.clone())).collect_vec();
    if !solved.is_empty() {
        return solved;
    }
    let (case, started) = (&workload.cases[0], Instant::now());
    let is_late = || started.elapsed() >= time;
    let empty = Board::empty(case.board.side()).expect("the side is that of a board");
    let mut solver = Solver::new(workload.rules_of(case), Strategy::Auto);
    let found = solver.solve_all(&[&empty], Goal::First, Budget::UNLIMITED.with_stop(&is_late));
    same_side(found)[0].solution().map(|grid| (case, grid.clone())).into_iter().collect()
}
