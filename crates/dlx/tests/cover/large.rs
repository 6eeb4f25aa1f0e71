//! Problems with very many items, options or levels.

use dlx::{Budget, Count, Engine, Problem, Settings, SettingsError, Solver};
use itertools::Itertools;

use crate::problems::{ENGINES, count, independent, solver};

#[test]
fn a_deep_search_needs_no_call_stack() {
    let mut solver = Solver::new(&independent(200_000, 1));
    let lengths = solver.search(Budget::UNLIMITED).map_ok(|solution| solution.len()).collect_vec();
    assert_eq!(lengths, [Ok(200_000)]);
}

#[test]
fn a_search_with_a_choice_at_each_of_100_000_levels_is_shared_among_threads() {
    let mut solver = Solver::new(&independent(100_000, 2));
    let counted = solver.search(Budget::UNLIMITED).par_count_up_to(1000);
    assert_eq!(counted, Ok(Count::AtLeast(1000)));
}

#[test]
fn one_item_may_have_a_million_options() {
    let problem = independent(1, 1_000_000);
    assert_eq!(count(&mut Solver::new(&problem)), Count::Exactly(1_000_000));
}

#[test]
fn an_option_may_have_100_000_items() {
    let mut problem = Problem::new();
    let items = (0..100_000).map(|_| problem.add_primary()).collect_vec();
    for part in [&items[..], &items[..70_000], &items[70_000..], &items[1..]] {
        problem.add_option(part.iter().copied()).unwrap();
    }
    assert_eq!(count(&mut solver(&problem, Engine::Links)), Count::Exactly(2));
}

#[test]
fn thousands_of_satisfied_items_do_not_hide_a_later_one() {
    let mut problem = Problem::new();
    for _ in 0..4200 {
        problem.add_primary_within(0..=2).unwrap();
    }
    let last = problem.add_primary_within(1..=2).unwrap();
    for _ in 0..3 {
        problem.add_option([last]).unwrap();
    }
    for engine in ENGINES {
        assert_eq!(count(&mut solver(&problem, engine)), Count::Exactly(6));
    }
}

#[test]
fn bitsets_refuse_a_problem_that_would_exhaust_memory() {
    let settings = Settings::default().with_engine(Engine::Bitset);
    let refused = Solver::with_settings(&independent(50_000, 1), settings).err();
    assert_eq!(refused, Some(SettingsError::TooLargeForBitset));
}
