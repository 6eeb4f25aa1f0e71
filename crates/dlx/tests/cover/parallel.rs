//! One search on several threads against the same search on one.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};

use dlx::{Budget, Count, Interrupted, OptionId, Problem, Rule, Search, Settings, Solver};
use itertools::Itertools;

use crate::problems::{ENGINES, count, dominoes, fixture, independent, on_threads, queens, solver};

/// The first solutions, up to `most` of them, and how the listing ended.
fn list(search: &mut Search<'_>, most: usize) -> (Vec<Vec<OptionId>>, Result<Count, Interrupted>) {
    let mut listed = Vec::new();
    let ending = search.par_for_each(|solution| {
        listed.push(solution.to_vec());
        if listed.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (listed, ending)
}

/// Three to five of 18 options, and then one of each of two pairs.
fn choices() -> Problem {
    let mut problem = independent(2, 2);
    let item = problem.add_primary_within(3..=5).unwrap();
    for _ in 0..18 {
        problem.add_option([item]).unwrap();
    }
    problem
}

#[test]
fn solutions_come_in_the_same_order_on_any_number_of_threads() {
    let problems = [queens(12), dominoes(6, 8), choices()];
    let solvers = problems.iter().cartesian_product(ENGINES).map(|(p, engine)| solver(p, engine));
    let random = Settings::default().with_rule(Rule::Random { seed: 3 });
    for mut solver in solvers.chain(Solver::with_settings(&queens(11), random)) {
        solver.select(OptionId::new(1)).unwrap();
        let mut search = solver.search(Budget::UNLIMITED);
        let expected: Vec<_> = search.by_ref().map(Result::unwrap).collect();
        let (stats, total) = (search.stats(), Ok(Count::Exactly(expected.len() as u128)));
        assert!(stats.nodes > 10_000);
        drop(search);
        for threads in [1, 2, 5] {
            on_threads(threads, || {
                let mut search = solver.search(Budget::UNLIMITED);
                let (listed, ending) = list(&mut search, usize::MAX);
                assert!(listed == expected && ending == total);
                assert_eq!(
                    (search.stats().nodes, search.stats().guesses),
                    (stats.nodes, stats.guesses)
                );
                assert_eq!(search.next_solution(), Ok(None));
                drop(search);
                assert_eq!(solver.search(Budget::UNLIMITED).par_count_up_to(u128::MAX), total);
            });
        }
    }
}

#[test]
fn a_listing_that_ends_early_gives_the_first_solutions() {
    let mut solver = Solver::new(&fixture("debruijn3_3.dlx"));
    let expected: Vec<_> = solver.search(Budget::UNLIMITED).take(30_000).try_collect().unwrap();
    on_threads(3, || {
        let mut search = solver.search(Budget::UNLIMITED);
        assert!(list(&mut search, 30_000) == (expected.clone(), Ok(Count::AtLeast(30_000))));
        assert_eq!(search.next_solution(), Err(Interrupted::Stopped));
        drop(search);

        let polls = AtomicU32::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) > 2000;
        for (budget, reason) in [
            (Budget::UNLIMITED.with_nodes(100_000), Interrupted::OutOfWork),
            (Budget::UNLIMITED.with_stop(&stop), Interrupted::Stopped),
        ] {
            let (listed, ending) = list(&mut solver.search(budget), usize::MAX);
            assert!(ending == Err(reason) && !listed.is_empty() && expected.starts_with(&listed));
        }
    });
}

#[test]
fn a_parallel_count_tells_the_limit_from_the_end_and_never_wraps() {
    let counted = |problem: &Problem, limit| {
        on_threads(3, || Solver::new(problem).search(Budget::UNLIMITED).par_count_up_to(limit))
    };
    assert_eq!(counted(&queens(11), 2680), Ok(Count::AtLeast(2680)));
    assert_eq!(counted(&queens(11), 2681), Ok(Count::Exactly(2680)));
    assert_eq!(counted(&dominoes(12, 12), !0), Ok(Count::Exactly(53_060_477_521_960_000)));
    assert_eq!(counted(&independent(90, 60), !0), Ok(Count::AtLeast(u128::MAX)));
}

#[test]
fn a_panic_in_the_visitor_reaches_the_caller() {
    let (mut solver, mut visits) = (Solver::new(&queens(11)), 0);
    let visit = |_: &[OptionId]| {
        visits += 1;
        assert!(visits < 2000, "the visitor gives up");
        ControlFlow::Continue(())
    };
    let listing = || on_threads(3, || solver.search(Budget::UNLIMITED).par_for_each(visit));
    assert!(catch_unwind(AssertUnwindSafe(listing)).is_err());
    assert_eq!((visits, count(&mut solver)), (2000, Count::Exactly(2680)));
}
