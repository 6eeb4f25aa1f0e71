//! Whole solution sets of seeded random problems.

use dlx::{Budget, Count, Engine, OptionId, Problem, Rule, Settings, Solver};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::problems::{count, solver, sorted_solutions};
use crate::statement::Statement;

fn every_solver(problem: &Problem) -> impl Iterator<Item = Solver> {
    let bitset = Settings::default().with_engine(Engine::Bitset);
    let links = [Rule::Fewest, Rule::First, Rule::Random { seed: 7 }]
        .map(|rule| Settings::default().with_engine(Engine::Links).with_rule(rule));
    links
        .into_iter()
        .chain([bitset])
        .map(|settings| Solver::with_settings(problem, settings).unwrap())
}

#[test]
fn small_problems_have_the_solutions_that_brute_force_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut with_several = [0; 2];
    for _ in 0..3000 {
        let (items, options) = (rng.random_range(0..8), rng.random_range(0..12));
        let statement = Statement::random(&mut rng, items, options, 0.35);
        let (problem, ids) = (statement.problem(), (0..statement.options.len()).map(OptionId::new));
        let expected = statement.solutions();
        with_several[usize::from(problem.is_plain())] += usize::from(expected.len() > 1);
        let ids = ids.collect_vec();
        for mut solver in every_solver(&problem) {
            let mut selected = Vec::new();
            for &option in (0..3).filter_map(|_| ids.choose(&mut rng)) {
                let is_new = !selected.contains(&option);
                selected.push(option);
                let fits = is_new && statement.allows(&selected, false);
                assert_eq!(solver.select(option).is_ok(), fits);
                selected.truncate(selected.len() - usize::from(!fits));
                let holding =
                    expected.iter().filter(|set| selected.iter().all(|o| set.contains(o)));
                let found = sorted_solutions(solver.search(Budget::UNLIMITED));
                assert_eq!(found, holding.cloned().collect_vec());
            }
            assert_eq!(solver.release(), selected.pop());
            solver.release_all();
            let _ = solver.search(Budget::UNLIMITED.with_nodes(rng.random_range(0..6))).count();
            assert_eq!(sorted_solutions(solver.search(Budget::UNLIMITED)), expected);
            assert_eq!(count(&mut solver), Count::Exactly(expected.len() as u128));
        }
    }
    assert!(with_several.iter().all(|&problems| problems > 200), "{with_several:?}");
}

/// These are wide enough for sets of several lines, renumbering and the memo.
#[test]
fn the_engines_agree_on_problems_too_large_for_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut with_several = 0;
    for _ in 0..120 {
        let (items, options) = (rng.random_range(12..44), rng.random_range(30..900));
        let statement = Statement::random(&mut rng, items, options, 0.3);
        let problem = statement.problem();
        let (mut links, mut bitset) =
            (solver(&problem, Engine::Links), solver(&problem, Engine::Bitset));
        if bitset.search(Budget::UNLIMITED.with_nodes(20_000)).any(|found| found.is_err()) {
            continue;
        }
        let expected = sorted_solutions(links.search(Budget::UNLIMITED));
        assert!(expected.iter().all(|solution| statement.allows(solution, true)));
        assert_eq!(sorted_solutions(bitset.search(Budget::UNLIMITED)), expected);
        assert_eq!(
            [count(&mut links), count(&mut bitset)],
            [Count::Exactly(expected.len() as u128); 2]
        );
        with_several += usize::from(expected.len() > 1);
    }
    assert!(with_several > 20, "{with_several}");
}
