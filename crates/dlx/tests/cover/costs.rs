//! The cheapest solutions.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering};

use dlx::{Budget, Engine, Interrupted, OptionId, Part, Portfolio};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::problems::{
    dominoes, fixture, fixture_path, independent, is_solution, listed, on_threads, portfolio,
    queens,
};
use crate::statement::{Statement, small_statements};

fn cheapest(portfolio: Portfolio<'_>, wanted: usize) -> Vec<(u128, Vec<OptionId>)> {
    let found = portfolio.cheapest(wanted.try_into().unwrap(), Budget::UNLIMITED);
    assert_eq!(found.proved, Ok(()));
    found.solutions
}

#[test]
fn the_cheapest_are_those_that_brute_force_finds() {
    for (case, statement) in small_statements(1000).enumerate() {
        let wanted = 1 + case % 4;
        statement.assert_cheapest(
            wanted,
            &cheapest(portfolio(&statement.problem(), Engine::Auto), wanted),
        );
    }
}

#[test]
fn the_cheapest_of_larger_problems_and_their_parts_are_those_of_a_listing() {
    let (mut rng, mut with_many) = (ChaCha8Rng::seed_from_u64(4), 0);
    for case in 0..150 {
        let (items, options) = (rng.random_range(10..20), rng.random_range(40..100));
        let statement = Statement::random(&mut rng, items, options, 0.2);
        let part = Part::new(1, 1 + case % 2).unwrap();
        let portfolio = portfolio(&statement.problem(), Engine::Auto)
            .with_part(part, Budget::UNLIMITED)
            .unwrap();
        let (all, wanted) = (listed(portfolio.clone(), 100_000), [1, 3, 40][case as usize % 3]);
        if all.len() < 100_000 {
            let found = cheapest(portfolio, wanted);
            let least = all.iter().map(|it| statement.cost(it)).k_smallest(wanted);
            assert_eq!(found.iter().map(|it| it.0).collect_vec(), least.collect_vec());
            assert!(found.iter().all(|(cost, it)| all.contains(it) && statement.cost(it) == *cost));
            with_many += usize::from(all.len() > 5000);
        }
    }
    assert!(with_many > 10, "{with_many}");
}

#[test]
fn the_least_costs_are_those_of_other_solvers() {
    let table = std::fs::read_to_string(fixture_path("costs/expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').next_tuple().unwrap()).collect_vec();
    assert_eq!(rows.len(), 4);
    for (name, cost) in rows {
        let problem = fixture(&format!("costs/{name}"));
        let found = cheapest(portfolio(&problem, Engine::Auto), 1);
        assert!(found[0].0.to_string() == cost && is_solution(&problem, &found[0].1), "{name}");
    }
}

#[test]
fn ties_are_not_all_searched_and_fall_alike_on_any_threads() {
    for mut problem in [dominoes(12, 12), queens(16)] {
        let mut rng = ChaCha8Rng::seed_from_u64(5);
        (0..problem.option_count())
            .for_each(|at| problem.set_cost(OptionId::new(at), rng.random_range(7..10)));
        let [alone, shared] = [1, 3]
            .map(|threads| on_threads(threads, || cheapest(portfolio(&problem, Engine::Auto), 20)));
        assert!(alone == shared && alone.len() == 20);
    }
    assert_eq!(
        cheapest(portfolio(&dominoes(20, 20), Engine::Auto), 2).iter().map(|it| it.0).collect_vec(),
        [0, 0]
    );
}

#[test]
fn many_independent_choices_are_settled_at_once() {
    let (mut problem, mut rng) = (independent(5000, 2), ChaCha8Rng::seed_from_u64(6));
    let costs = (0..10_000).map(|_| rng.random_range(0..100)).collect_vec();
    costs.iter().enumerate().for_each(|(at, &cost)| problem.set_cost(OptionId::new(at), cost));
    let least: u64 = costs.chunks(2).map(|pair| pair[0].min(pair[1])).sum();
    assert_eq!(cheapest(portfolio(&problem, Engine::Auto), 1)[0].0, least.into());
}

#[test]
fn a_search_that_is_stopped_gives_the_best_so_far() {
    let (problem, polls) = (fixture("costs/queens20.dlx"), AtomicU32::new(0));
    let stop = || polls.fetch_add(1, Ordering::Relaxed) > 200;
    let found = portfolio(&problem, Engine::Auto)
        .cheapest(NonZeroUsize::MIN, Budget::UNLIMITED.with_stop(&stop));
    assert_eq!(found.proved, Err(Interrupted::Stopped));
    assert!(found.solutions[0].0 >= 2548 && is_solution(&problem, &found.solutions[0].1));
}
