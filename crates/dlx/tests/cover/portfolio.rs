//! Problems that the tree search alone would not finish, or whose counts pass 128 bits.

use dlx::{BigUint, Budget, Engine, Interrupted, ItemId, Portfolio, Problem, Settings};
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::problems::{
    ENGINES, dominoes, fixture, independent, is_solution, listed, on_threads, portfolio, queens,
    solver, total,
};
use crate::statement::{Statement, small_statements};

/// A problem of primary items, with those and its options in another order.
fn shuffled(problem: &Problem) -> Problem {
    let (mut rng, mut other) = (ChaCha8Rng::seed_from_u64(1), Problem::new());
    let mut items: Vec<ItemId> = (0..problem.item_count()).map(|_| other.add_primary()).collect();
    let mut options = problem.options().collect_vec();
    items.shuffle(&mut rng);
    options.shuffle(&mut rng);
    for option in options {
        other.add_option(option.iter().map(|item| items[item.index()])).unwrap();
    }
    other
}

#[test]
fn small_problems_have_the_solutions_that_brute_force_finds() {
    for statement in small_statements(1000) {
        let (auto, expected) =
            (portfolio(&statement.problem(), Engine::Auto), statement.solutions());
        assert_eq!(total(auto.clone(), None), expected.len().into());
        assert_eq!(total(auto.clone(), Some(2)), expected.len().min(2).into());
        assert_eq!(listed(auto, usize::MAX).into_iter().sorted().collect_vec(), expected);
    }
}

#[test]
fn tilings_are_counted_whatever_the_order_of_the_input() {
    for problem in [dominoes(4, 30), dominoes(30, 4), shuffled(&dominoes(4, 30))] {
        // OEIS A005178. The budget is for the tree search, which would need far more.
        let mut counter = portfolio(&problem, Engine::Auto).count(None);
        while !counter.advance(Budget::UNLIMITED.with_nodes(100_000)).unwrap() {}
        assert_eq!(counter.found(), 21_096_536_145_301_u64.into());
    }
    // OEIS A004003.
    let square = portfolio(&shuffled(&dominoes(16, 16)), Engine::Auto);
    assert_eq!(total(square, None).to_string(), "2444888770250892795802079170816");
}

#[test]
fn counts_pass_128_bits_on_every_engine_and_with_multiplicities() {
    let fibonacci =
        (0..200).fold((BigUint::ZERO, BigUint::from(1_u32)), |(a, b), _| (b.clone(), a + b));
    for (engine, threads) in ENGINES.into_iter().chain([Engine::Auto]).cartesian_product([1, 3]) {
        on_threads(threads, || {
            assert_eq!(total(portfolio(&dominoes(200, 2), engine), None), fibonacci.1);
            assert_eq!(
                total(portfolio(&independent(90, 60), engine), None),
                BigUint::from(60_u32).pow(90)
            );
        });
    }
    let binomial = (1..=100_u32).fold(BigUint::from(1_u32), |count, k| count * (100 + k) / k);
    assert_eq!(
        total(portfolio(&Statement::choices(200, 100).problem(), Engine::Auto), None),
        binomial
    );
}

#[test]
fn a_frontier_that_runs_out_of_memory_leaves_the_count_to_the_tree_search() {
    let settings = Settings::default().with_memo_bytes(600);
    // OEIS A099390.
    assert_eq!(total(Portfolio::new(&dominoes(6, 8), settings).unwrap(), None), 167_089_u32.into());
}

#[test]
fn a_sparse_problem_with_few_solutions_is_left_to_the_learner() {
    let mut counter =
        Portfolio::new(&fixture("sudoku25.dlx"), Settings::default()).unwrap().count(None);
    // The tree search alone needs over five million nodes.
    while !counter.advance(Budget::UNLIMITED.with_nodes(2_000_000)).unwrap() {}
    assert_eq!(counter.found(), 2457_u32.into());
}

#[test]
fn many_queens_in_their_natural_order_are_placed_alike_on_any_threads() {
    let problem = queens(200);
    let [alone, shared] =
        [1, 3].map(|threads| on_threads(threads, || listed(portfolio(&problem, Engine::Auto), 3)));
    assert!(alone == shared && alone.iter().all_unique() && alone.len() == 3);
    assert!(alone.iter().all(|solution| is_solution(&problem, solution)));
    assert_eq!(total(portfolio(&problem, Engine::Auto), Some(3)), 3_u32.into());
}

#[test]
fn a_listing_keeps_the_order_of_a_search_across_interruptions() {
    let problem = queens(9);
    for engine in ENGINES.into_iter().chain([Engine::Auto]) {
        let expected: Vec<_> =
            solver(&problem, engine).search(Budget::UNLIMITED).try_collect().unwrap();
        let (mut lister, mut nodes, mut found) =
            (portfolio(&problem, engine).list(), 0, Vec::new());
        loop {
            match lister.next_solution(Budget::UNLIMITED.with_nodes(nodes)) {
                Ok(Some(solution)) => found.push(solution.to_vec()),
                Ok(None) => break,
                Err(_) => nodes += 7,
            }
        }
        assert!(found == expected && nodes > 1000);
    }
}

#[test]
fn an_unfinished_count_is_a_lower_bound_and_can_go_on() {
    for threads in [1, 3] {
        on_threads(threads, || {
            let mut counter = portfolio(&queens(13), Engine::Bitset).count(None);
            let mut run = |budget| {
                std::iter::repeat_with(|| counter.advance(budget)).find(|it| *it != Ok(false))
            };
            assert_eq!(
                run(Budget::UNLIMITED.with_nodes(300_000)),
                Some(Err(Interrupted::OutOfWork))
            );
            assert!((1000_u32.into()..73_712_u32.into()).contains(&counter.found()));
            while !counter.advance(Budget::UNLIMITED).unwrap() {}
            assert_eq!(counter.found(), 73_712_u32.into());
        });
    }
}
