//! Seeded random problems, and their solutions by brute force. The crate's unit tests use them too.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Colour, ItemId, OptionId, Problem};

type Entries = Vec<(ItemId, Option<Colour>)>;

/// A problem as it was asked for, so that brute force owes nothing to [`Problem`].
pub struct Statement {
    /// The bounds of each primary item.
    items: Vec<Option<(u32, u32)>>,
    pub options: Vec<Entries>,
    costs: Vec<u64>,
}

impl Statement {
    pub fn random(rng: &mut ChaCha8Rng, items: usize, options: usize, density: f64) -> Self {
        let [coloured, multiple] = [(); 2].map(|()| if rng.random() { 0.7 } else { 0.0 });
        let bounds = [(0, 1), (0, 2), (1, 2), (2, 2), (1, 3), (2, 3), (3, 3), (0, u32::MAX)];
        let mut item = || match (rng.random_bool(0.7), rng.random_bool(multiple / 2.0)) {
            (false, _) => None,
            (true, false) => Some((1, 1)),
            (true, true) => bounds.choose(rng).copied(),
        };
        let mut statement =
            Self { items: (0..items).map(|_| item()).collect(), options: vec![], costs: vec![] };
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
        // Many ties, ordinary costs, a common factor, and costs that floats cannot tell apart.
        let (least, spread, factor) =
            *[(0, 3, 1), (0, 1000, 1), (0, 9, 50), (u64::MAX - 9, 9, 1)].choose(rng).unwrap();
        statement.costs = statement
            .options
            .iter()
            .map(|_| least + factor * rng.random_range(0..spread))
            .collect();
        statement
    }

    /// Choose so many of some options.
    pub fn choices(options: usize, chosen: u32) -> Self {
        let options = vec![vec![(ItemId::new(0), None)]; options];
        Self { items: vec![Some((chosen, chosen))], costs: vec![0; options.len()], options }
    }

    pub fn problem(&self) -> Problem {
        let mut problem = Problem::new();
        for bounds in &self.items {
            match *bounds {
                Some((fewest, most)) => problem.add_primary_within(fewest..=most).unwrap(),
                None => problem.add_secondary(),
            };
        }
        for (entries, &cost) in self.options.iter().zip(&self.costs) {
            let option = problem.add_coloured_option(entries.iter().copied()).unwrap();
            problem.set_cost(option, cost);
        }
        problem
    }

    /// With each one and the whole list in order.
    pub fn solutions(&self) -> Vec<Vec<OptionId>> {
        let subsets = (0..self.options.len()).map(OptionId::new).powerset();
        subsets.filter(|set| self.allows(set, true)).sorted().collect()
    }

    pub fn cost(&self, options: &[OptionId]) -> u128 {
        options.iter().map(|option| u128::from(self.costs[option.index()])).sum()
    }

    pub fn assert_cheapest(&self, wanted: usize, found: &[(u128, Vec<OptionId>)]) {
        let least = self.solutions().into_iter().map(|it| self.cost(&it)).k_smallest(wanted);
        assert_eq!(found.iter().map(|it| it.0).collect_vec(), least.collect_vec());
        assert!(found.iter().all_unique());
        assert!(found.iter().all(|(cost, it)| self.allows(it, true) && self.cost(it) == *cost));
    }

    /// Whether the options fit together, and if `whole`, also meet every lower bound.
    pub fn allows(&self, options: &[OptionId], whole: bool) -> bool {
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

/// Small enough for brute force.
pub fn small_statements(count: usize) -> impl Iterator<Item = Statement> {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    (0..count).map(move |case| Statement::random(&mut rng, case % 8, case % 13, 0.35))
}
