//! Memoised counts, estimates and progress.

use std::num::NonZeroU64;
use std::sync::Mutex;

use dlx::{Budget, Count, Engine, Interrupted, Progress, Rule, Settings, SettingsError, Solver};

use crate::problems::{ENGINES, count, dominoes, fixture, independent, parse, queens, solver};

#[test]
fn the_memo_counts_tilings_that_could_never_be_listed() {
    for engine in ENGINES {
        // OEIS A004003.
        let mut solver = solver(&dominoes(12, 12), engine);
        assert_eq!(count(&mut solver), Count::Exactly(53_060_477_521_960_000));
    }
}

#[test]
fn a_memo_that_keeps_forgetting_still_counts_right() {
    for bytes in [0, 500, 20_000] {
        let settings = Settings::default().with_memo_bytes(bytes);
        let mut solver = Solver::with_settings(&dominoes(6, 8), settings).unwrap();
        // OEIS A099390.
        assert_eq!(count(&mut solver), Count::Exactly(167_089));
    }
}

#[test]
fn a_count_past_128_bits_is_a_lower_bound() {
    for engine in ENGINES {
        assert_eq!(count(&mut solver(&independent(127, 2), engine)), Count::Exactly(1 << 127));
        for items in [128, 129, 300] {
            assert_eq!(
                count(&mut solver(&independent(items, 2), engine)),
                Count::AtLeast(u128::MAX)
            );
        }
    }
}

#[test]
fn a_memoised_count_stops_at_the_very_solution() {
    for engine in ENGINES {
        let mut solver = solver(&dominoes(6, 8), engine);
        let expected = solver.search(Budget::UNLIMITED).nth(100_000);
        let mut search = solver.search(Budget::UNLIMITED);
        assert_eq!(search.count_up_to(0), Ok(Count::AtLeast(0)));
        assert_eq!(search.count_up_to(100_000), Ok(Count::AtLeast(100_000)));
        assert_eq!(search.next(), expected);
        assert_eq!(search.count_up_to(u128::MAX), Ok(Count::Exactly(67_088)));
    }
}

#[test]
fn a_count_visits_the_same_nodes_as_a_listing_and_keeps_to_its_budget() {
    for problem in [queens(11), fixture("soma.dlx")] {
        let settings = Settings::default().with_engine(Engine::Bitset).with_memo_bytes(0);
        let mut solver = Solver::with_settings(&problem, settings).unwrap();
        let mut search = solver.search(Budget::UNLIMITED);
        let (listed, stats) = (search.by_ref().count() as u128, search.stats());
        drop(search);
        for (nodes, limit, expected) in [
            (stats.nodes, u128::MAX, Ok(Count::Exactly(listed))),
            (stats.nodes - 1, u128::MAX, Err(Interrupted::OutOfWork)),
            (u64::MAX, listed + 1, Ok(Count::Exactly(listed))),
        ] {
            let mut search = solver.search(Budget::UNLIMITED.with_nodes(nodes));
            assert_eq!(search.count_up_to(limit), expected);
            assert_eq!(search.stats().nodes, nodes.min(stats.nodes));
            assert!(expected.is_err() || search.stats() == stats);
        }
        let mut search = solver.search(Budget::UNLIMITED);
        assert_eq!(search.count_up_to(2000), Ok(Count::AtLeast(2000)));
        assert_eq!(search.count() as u128, listed - 2000);
    }
}

#[test]
fn estimates_are_near_the_truth_and_repeat_with_their_seed() {
    let probes = NonZeroU64::new(20_000).unwrap();
    let no_three = parse("2|a 2|b 1:2|c 0:2|d\na c\na d\na c d\nb c\nb d\nb\na b\nc\n");
    for problem in [queens(8), no_three] {
        for engine in ENGINES {
            let mut solver = solver(&problem, engine);
            let mut search = solver.search(Budget::UNLIMITED);
            let (solutions, nodes) = (search.by_ref().count() as f64, search.stats().nodes as f64);
            drop(search);
            let estimate = solver.estimate(probes, 1, Budget::UNLIMITED).unwrap();
            assert!((estimate.solutions - solutions).abs() < 4.0 * estimate.solutions_error);
            assert!((estimate.nodes - nodes).abs() < 4.0 * estimate.nodes_error);
            assert!(
                estimate.solutions_error < 0.05 * solutions && estimate.nodes_error < 0.05 * nodes
            );
            assert_eq!(solver.estimate(probes, 1, Budget::UNLIMITED), Ok(estimate));
            assert_ne!(solver.estimate(probes, 2, Budget::UNLIMITED), Ok(estimate));
            let short = Budget::UNLIMITED.with_nodes(100);
            assert_eq!(solver.estimate(probes, 1, short), Err(Interrupted::OutOfWork));
            assert_eq!(count(&mut solver), Count::Exactly(solutions as u128));
        }
    }
}

#[test]
fn progress_rises_to_one() {
    for parallel in [false, true] {
        let (progress, seen) = (Progress::new(), Mutex::new(Vec::new()));
        let watch = || {
            let mut seen = seen.lock().unwrap();
            seen.push(progress.fraction());
            false
        };
        let mut solver = Solver::new(&queens(12));
        let mut search =
            solver.search(Budget::UNLIMITED.with_stop(&watch)).with_progress(&progress);
        let counted = if parallel { search.par_count_up_to(!0) } else { search.count_up_to(!0) };
        assert_eq!((counted, progress.fraction()), (Ok(Count::Exactly(14_200)), 1.0));
        let seen = seen.lock().unwrap();
        assert!(seen.is_sorted() && seen.iter().any(|fraction| (0.1..0.9).contains(fraction)));
    }
}

#[test]
fn the_rule_decides_the_size_of_the_search() {
    let nodes = |rule| {
        let mut solver =
            Solver::with_settings(&queens(8), Settings::default().with_rule(rule)).unwrap();
        let mut search = solver.search(Budget::UNLIMITED);
        assert_eq!(search.by_ref().count(), 92);
        search.stats().nodes
    };
    // The ways to place 1 to 8 queens on the first ranks: 8 + 42 + 140 + 344 + 568 + 550 + 312 + 92.
    assert_eq!(nodes(Rule::First), 2056);
    assert!(nodes(Rule::Fewest) < 2056);
    assert_eq!(nodes(Rule::Random { seed: 1 }), nodes(Rule::Random { seed: 1 }));
    assert_ne!(nodes(Rule::Random { seed: 1 }), nodes(Rule::Random { seed: 2 }));

    let settings = Settings::default().with_engine(Engine::Bitset).with_rule(Rule::First);
    assert_eq!(
        Solver::with_settings(&queens(8), settings).err(),
        Some(SettingsError::RuleNeedsLinks)
    );
}
