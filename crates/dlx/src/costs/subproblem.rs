//! What is left of a problem after some options have been chosen and others excluded.

use crate::budget::Work;
use crate::{Budget, Colour, Interrupted, OptionId, Problem};

/// With more live options than this, to choose them one at a time would take too many nodes.
const LARGE: usize = 1000;

/// Whether a subproblem may still hold a solution that is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(super) enum Fits {
    Maybe,
    No,
}

#[derive(Clone)]
pub(super) struct Subproblem {
    /// The options that are still open, in rising order.
    pub live: Vec<Live>,
    pub items: Vec<Item>,
    pub chosen: Vec<u32>,
    pub cost: u128,
    /// About how far the relaxation's prices move for each unit of an amount.
    pub price_scale: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Live {
    pub option: u32,
    /// How much of the option the relaxation takes, from 0 to 1.
    pub amount: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    /// How many more options must hold the item, and how many may without a colour.
    pub need: u32,
    pub room: u32,
    colour: Option<Colour>,
    /// The live options that hold it without a colour, when they were last counted.
    pub options: u32,
    /// Its multiplier in the relaxation.
    pub price: f64,
}

fn id(option: u32) -> OptionId {
    OptionId::new(option as usize)
}

impl Subproblem {
    pub fn whole(problem: &Problem) -> Self {
        let item = |item| {
            let (need, room) = problem.bounds(item).unwrap_or(0..=1).into_inner();
            Item { need, room, colour: None, options: 0, price: 0.0 }
        };
        let costs = problem.option_ids().map(|option| problem.cost(option) as f64);
        let mean_cost = costs.sum::<f64>() / problem.option_count().max(1) as f64;
        Self {
            live: (0..problem.option_count() as u32)
                .map(|option| Live { option, amount: 0.0 })
                .collect(),
            items: problem.item_ids().map(item).collect(),
            chosen: Vec::new(),
            cost: 0,
            price_scale: 1.0 + mean_cost / 4.0,
        }
    }

    pub fn size(&self) -> usize {
        self.live.len() + self.items.len() + self.chosen.len()
    }

    /// Whether the chosen options are a solution with no more.
    pub fn is_solution(&self) -> bool {
        self.items.iter().all(|item| item.need == 0)
    }

    /// Chooses some live options, and excludes others.
    pub fn decide(&mut self, problem: &Problem, chosen: &[u32], excluded: &[u32]) -> Fits {
        for &option in chosen {
            if !has_room(&self.items, problem, option) {
                return Fits::No;
            }
            for (item, colour) in problem.entries(id(option)) {
                let item = &mut self.items[item.index()];
                (item.need, item.room, item.colour) =
                    (item.need.saturating_sub(1), item.room.saturating_sub(1), colour);
            }
            self.cost += u128::from(problem.cost(id(option)));
        }
        self.chosen.extend_from_slice(chosen);
        let mut gone = [chosen, excluded].concat();
        gone.sort_unstable();
        let Self { live, items, .. } = self;
        live.retain(|it| {
            gone.binary_search(&it.option).is_err() && has_room(items, problem, it.option)
        });
        Fits::Maybe
    }

    /// Counts each item's options, and says whether some item has none to spare.
    pub fn count_options(&mut self, problem: &Problem) -> bool {
        self.items.iter_mut().for_each(|item| item.options = 0);
        for live in &self.live {
            problem
                .for_each_uncoloured(id(live.option), |item| self.items[item.index()].options += 1);
        }
        self.items.iter().any(Item::is_tight)
    }

    /// Chooses the options that some item cannot do without, until there are none.
    pub fn propagate(
        &mut self,
        problem: &Problem,
        work: &mut Work,
        budget: Budget<'_>,
    ) -> Result<Fits, Interrupted> {
        while self.count_options(problem) {
            *work += 32 * self.size() as Work;
            budget.check_stop()?;
            let is_forced = |&option: &u32| {
                problem.items_of(id(option)).iter().any(|it| self.items[it.index()].is_tight())
            };
            if self.items.iter().any(|item| item.options < item.need) {
                return Ok(Fits::No);
            }
            let forced: Vec<u32> = self.live.iter().map(|it| it.option).filter(is_forced).collect();
            if self.decide(problem, &forced, &[]) == Fits::No {
                return Ok(Fits::No);
            }
        }
        Ok(Fits::Maybe)
    }

    /// The first branch chooses all of these, and each other excludes one and chooses those before it.
    pub fn options_to_branch_on(&self, problem: &Problem) -> Vec<u32> {
        if self.live.len() > LARGE {
            let mut likely: Vec<&Live> = self.live.iter().filter(|it| it.amount > 0.55).collect();
            likely.sort_by(|a, b| b.amount.total_cmp(&a.amount));
            if likely.len() > 4 {
                return likely.iter().map(|it| it.option).collect();
            }
        }
        // An option that the relaxation takes much of, in an item that has few others.
        let score = |live: &Live| {
            let items = problem.items_of(id(live.option)).iter().map(|it| &self.items[it.index()]);
            let fewest = items.filter(|item| item.need > 0).map(|item| item.options).min();
            ((live.amount + 0.01) / fewest.unwrap_or(u32::MAX) as f32, live.option)
        };
        let best = self.live.iter().map(score).max_by(|a, b| a.0.total_cmp(&b.0));
        best.into_iter().map(|(_, option)| option).collect()
    }
}

impl Item {
    fn is_tight(&self) -> bool {
        self.need > 0 && self.options <= self.need
    }
}

#[inline]
fn has_room(items: &[Item], problem: &Problem, option: u32) -> bool {
    if !problem.has_colours() {
        return problem
            .items_of(id(option))
            .iter()
            .fold(true, |all, item| all & (items[item.index()].room > 0));
    }
    problem.entries(id(option)).all(|(item, colour)| {
        let item = &items[item.index()];
        item.room > 0 || colour.is_some() && colour == item.colour
    })
}
