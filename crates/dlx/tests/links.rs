//! Dancing Links against brute force and published counts.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use dlx::{Budget, BuildError, Count, Interrupted, ItemId, Links, OptionId, Problem, SelectError};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn queens(n: usize) -> Problem {
    let mut problem = Problem::new();
    let lines = (0..2 * n).map(|_| problem.add_primary()).collect_vec();
    let diagonals = (0..4 * n).map(|_| problem.add_secondary()).collect_vec();
    for (r, c) in (0..n).cartesian_product(0..n) {
        let items = [lines[r], lines[n + c], diagonals[r + c], diagonals[3 * n + r - c]];
        problem.add_option(items).unwrap();
    }
    problem
}

/// A random problem, and whether each of its items is primary.
fn random_problem(rng: &mut ChaCha8Rng) -> (Problem, Vec<bool>) {
    let primary = (0..rng.random_range(0..8)).map(|_| rng.random_bool(0.7)).collect_vec();
    let mut problem = Problem::new();
    let items = primary
        .iter()
        .map(|&primary| if primary { problem.add_primary() } else { problem.add_secondary() })
        .collect_vec();
    for _ in 0..rng.random_range(0..12) {
        let _ = problem.add_option(items.iter().copied().filter(|_| rng.random_bool(0.3)));
    }
    (problem, primary)
}

fn brute_force(problem: &Problem, primary: &[bool]) -> BTreeSet<Vec<OptionId>> {
    let options = problem.options().collect_vec();
    let is_cover = |subset: &Vec<OptionId>| {
        let uses = subset.iter().flat_map(|option| options[option.index()]).counts();
        primary.iter().enumerate().all(|(item, &primary)| {
            let uses = uses.get(&ItemId::new(item)).copied().unwrap_or(0);
            uses == 1 || (uses == 0 && !primary)
        })
    };
    (0..options.len()).map(OptionId::new).powerset().filter(is_cover).collect()
}

fn sorted_solutions(links: &mut Links) -> Vec<Vec<OptionId>> {
    let solutions = links.search(Budget::UNLIMITED);
    solutions.map(|solution| solution.unwrap().into_iter().sorted().collect()).sorted().collect()
}

#[test]
fn random_problems_have_the_solutions_that_brute_force_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut with_several = 0;
    for _ in 0..1500 {
        let (problem, primary) = random_problem(&mut rng);
        let expected = brute_force(&problem, &primary);
        with_several += usize::from(expected.len() > 1);
        let mut links = Links::new(&problem);
        assert_eq!(sorted_solutions(&mut links), expected.iter().cloned().collect_vec());
        for option in (0..problem.option_count()).map(OptionId::new) {
            links.select(option).unwrap();
            let holding = expected.iter().filter(|solution| solution.contains(&option));
            assert_eq!(sorted_solutions(&mut links), holding.cloned().collect_vec());
            assert_eq!(links.release(), Some(option));
        }
    }
    assert!(with_several > 200);
}

#[test]
fn queens_have_their_published_counts() {
    // OEIS A000170.
    for (n, count) in [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724].into_iter().enumerate() {
        let counted = Links::new(&queens(n)).search(Budget::UNLIMITED).count_up_to(u128::MAX);
        assert_eq!(counted, Ok(Count::Exactly(count)), "{n} queens");
    }
}

#[test]
fn counting_tells_the_limit_from_the_end() {
    let mut links = Links::new(&queens(8));
    assert_eq!(links.search(Budget::UNLIMITED).count_up_to(92), Ok(Count::AtLeast(92)));
    assert_eq!(links.search(Budget::UNLIMITED).count_up_to(93), Ok(Count::Exactly(92)));
}

#[test]
fn a_budget_allows_exactly_its_nodes() {
    let mut links = Links::new(&queens(8));
    let mut search = links.search(Budget::UNLIMITED);
    search.count_up_to(u128::MAX).unwrap();
    let stats = search.stats();
    assert!(stats.updates > stats.nodes && stats.nodes > stats.guesses && stats.guesses > 0);
    drop(search);

    let enough = Budget::UNLIMITED.with_nodes(stats.nodes);
    assert_eq!(links.search(enough).count_up_to(u128::MAX), Ok(Count::Exactly(92)));
    let mut short = links.search(Budget::UNLIMITED.with_nodes(stats.nodes - 1));
    assert_eq!(short.by_ref().last(), Some(Err(Interrupted::OutOfWork)));
    assert_eq!(short.next_solution(), Err(Interrupted::OutOfWork));
}

#[test]
fn a_raised_flag_stops_the_search() {
    let stop = AtomicBool::new(true);
    let mut links = Links::new(&queens(30));
    let counted = links.search(Budget::UNLIMITED.with_stop(&stop)).count_up_to(u128::MAX);
    assert_eq!(counted, Err(Interrupted::Stopped));
}

#[test]
fn a_deep_search_needs_no_call_stack() {
    let mut problem = Problem::new();
    for _ in 0..200_000 {
        let item = problem.add_primary();
        problem.add_option([item]).unwrap();
    }
    let mut links = Links::new(&problem);
    let lengths = links.search(Budget::UNLIMITED).map_ok(|solution| solution.len()).collect_vec();
    assert_eq!(lengths, [Ok(200_000)]);
}

#[test]
fn a_refused_option_names_its_fault_and_changes_nothing() {
    let mut problem = Problem::new();
    let (a, b, stranger) = (problem.add_primary(), problem.add_secondary(), ItemId::new(7));
    let first = OptionId::new(0);
    assert_eq!(problem.add_option([a, b, a]), Err(BuildError::RepeatedItem(first, a)));
    assert_eq!(problem.add_option([a, stranger]), Err(BuildError::UnknownItem(first, stranger)));
    assert_eq!(problem.add_option([b]), Err(BuildError::NoPrimaryItem(first)));
    assert_eq!(problem.add_option([]), Err(BuildError::NoPrimaryItem(first)));
    assert_eq!(problem.add_option([a, b]), Ok(first));
    assert_eq!(problem.options().collect_vec(), [[a, b]]);
}

#[test]
fn a_refused_selection_names_its_fault_and_changes_nothing() {
    let mut links = Links::new(&queens(4));
    let [r1c2, r1c3, beyond] = [1, 2, 16].map(OptionId::new);
    links.select(r1c2).unwrap();
    assert_eq!(links.select(r1c3), Err(SelectError::Conflict(r1c3, ItemId::new(0))));
    assert_eq!(links.select(beyond), Err(SelectError::UnknownOption(beyond)));
    assert_eq!(sorted_solutions(&mut links), [[1, 7, 8, 14].map(OptionId::new)]);
}
