//! Whole solution sets of seeded random problems.

use dlx::{Budget, Colour, Count, Engine, ItemId, OptionId, Problem, Rule, Settings, Solver};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::problems::{count, solver, sorted_solutions};

type Entries = Vec<(ItemId, Option<Colour>)>;

/// A problem as it was asked for, so that brute force owes nothing to [`Problem`].
struct Statement {
    /// The bounds of each primary item.
    items: Vec<Option<(u32, u32)>>,
    options: Vec<Entries>,
}

impl Statement {
    fn random(rng: &mut ChaCha8Rng, items: usize, options: usize, density: f64) -> Self {
        let [coloured, multiple] = [(); 2].map(|()| if rng.random() { 0.7 } else { 0.0 });
        let bounds = [(0, 1), (0, 2), (1, 2), (2, 2), (1, 3), (2, 3), (3, 3), (0, u32::MAX)];
        let mut item = || match (rng.random_bool(0.7), rng.random_bool(multiple / 2.0)) {
            (false, _) => None,
            (true, false) => Some((1, 1)),
            (true, true) => bounds.choose(rng).copied(),
        };
        let mut statement = Self { items: (0..items).map(|_| item()).collect(), options: vec![] };
        for _ in 0..options {
            let mut entries = Entries::new();
            for (item, bounds) in statement.items.iter().enumerate() {
                if rng.random_bool(density) {
                    let colour = Colour::new(rng.random_range(0..3));
                    let colour = (bounds.is_none() && rng.random_bool(coloured)).then_some(colour);
                    let place = rng.random_range(0..=entries.len());
                    entries.insert(place, (ItemId::new(item), colour));
                }
            }
            if rng.random_bool(0.1) {
                entries = statement.options.choose(rng).cloned().unwrap_or_default();
            }
            if entries.iter().any(|(item, _)| statement.items[item.index()].is_some()) {
                statement.options.push(entries);
            }
        }
        statement
    }

    fn problem(&self) -> Problem {
        let mut problem = Problem::new();
        for bounds in &self.items {
            match *bounds {
                Some((fewest, most)) => problem.add_primary_within(fewest..=most).unwrap(),
                None => problem.add_secondary(),
            };
        }
        for entries in &self.options {
            problem.add_coloured_option(entries.iter().copied()).unwrap();
        }
        problem
    }

    /// Whether the options fit together, and if `whole`, also meet every lower bound.
    fn allows(&self, options: &[OptionId], whole: bool) -> bool {
        self.items.iter().enumerate().all(|(item, bounds)| {
            let entries = options.iter().flat_map(|option| &self.options[option.index()]);
            let uses = entries.filter(|entry| entry.0.index() == item).collect_vec();
            let covers = uses.len() as u32;
            match *bounds {
                Some((fewest, most)) => covers <= most && (covers >= fewest || !whole),
                None => covers <= 1 || uses.iter().all(|u| u.1.is_some() && u.1 == uses[0].1),
            }
        })
    }
}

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
        let subsets = ids.clone().powerset();
        let expected = subsets.filter(|set| statement.allows(set, true)).sorted().collect_vec();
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
