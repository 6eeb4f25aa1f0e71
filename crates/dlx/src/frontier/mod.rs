//! Counting by dynamic programming over an order of the items, as in Knuth's Simpath.
//!
//! The options are decided item by item. At any step the *frontier* is the items that both decided
//! and undecided options hold, and all that the future needs to know of the past is their state. So
//! a [`Layer`] holds each state once, with the number of ways to reach it. The time goes with the
//! number of states and not of solutions, and a count needs only two layers at once.

mod layer;
mod order;
mod plan;
mod trace;

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use self::layer::Layer;
use self::plan::Plan;
use self::trace::SavedLayers;
use crate::Problem;
use crate::budget::Work;
use crate::incidence::Incidence;
use crate::walk::Cube;

/// To order the items takes a look at each two that share an option, so there may be only so many.
const MAX_PAIRS: u64 = 1 << 25;

/// The work of finding a state in a layer.
const LOOKUP_WORK: Work = 24;

/// A layer would have taken more memory than it may.
pub(crate) struct TooWide;

pub(crate) struct Frontier {
    plan: Arc<Plan>,
    /// The steps that are left. `current` is the layer before the first of them.
    steps: Range<usize>,
    current: Layer,
    next: Layer,
    /// How many of the current layer's states have been carried into the next.
    done: usize,
    layer_bytes: usize,
    saved: Option<SavedLayers>,
}

impl Frontier {
    /// About what [`Self::new`] will take; `None` if that is too much.
    pub fn setup_work(problem: &Problem) -> Option<Work> {
        let pairs: u64 = problem.options().map(|items| (items.len() as u64).pow(2)).sum();
        (pairs <= MAX_PAIRS).then(|| 16 * pairs + 128 * problem.size() as Work)
    }

    /// A count of the solutions in some cubes, within `bytes`. `None` if no order of the items that
    /// it tries has a narrow enough frontier. The cubes' excluded options are not looked at.
    pub fn new(problem: &Problem, cubes: &[Cube], bytes: usize) -> Option<Self> {
        let incidence = Incidence::new(problem);
        // The cubes' items widen the frontier, but add few states, so the order is chosen without them.
        let bound =
            |order: Vec<u32>| Some((Plan::new(problem, &incidence, &order, &[])?.bound, order));
        let (_, order) =
            order::candidates(&incidence).filter_map(bound).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let plan = Plan::new(problem, &incidence, &order, cubes)?;
        let (mut first, steps) = (Layer::new(1), 0..plan.steps.len());
        plan.starts.iter().for_each(|&state| first.add(state, &[1]));
        Some(Self::between(Arc::new(plan), steps, first, bytes / 2))
    }

    fn between(plan: Arc<Plan>, steps: Range<usize>, first: Layer, layer_bytes: usize) -> Self {
        Self { plan, steps, current: first, next: Layer::new(0), done: 0, layer_bytes, saved: None }
    }

    /// Goes on for about so much work, and returns what it did.
    pub fn run(&mut self, until: Work) -> Result<Work, TooWide> {
        let mut work = 0;
        while work < until && !self.steps.is_empty() {
            let (step, current, next) =
                (&self.plan.steps[self.steps.start], &self.current, &mut self.next);
            if self.done == 0 {
                // No count can grow by more than the number of ways into the next layer.
                let ways = current.len() as u64 * step.choice_count() as u64;
                next.clear(current.digits_after_growing(ways), current.len());
            }
            while work < until && self.done < current.len() {
                let (state, count) = current.get(self.done);
                work += step.choice_count() as Work;
                step.for_each_successor(state, |_, successor| {
                    work += LOOKUP_WORK + count.len() as Work;
                    next.add(successor, count);
                });
                self.done += 1;
                if next.bytes() > self.layer_bytes {
                    return Err(TooWide);
                }
            }
            if self.done == current.len() {
                work += LOOKUP_WORK;
                self.saved.iter_mut().for_each(|saved| saved.offer(self.steps.start, current));
                std::mem::swap(&mut self.current, &mut self.next);
                (self.steps.start, self.done) = (self.steps.start + 1, 0);
            }
        }
        Ok(work)
    }

    /// The number of solutions, once it is known.
    pub fn total(&self) -> Option<BigUint> {
        // After the last step the frontier is empty, so there is one state at most.
        let counts = (0..self.current.len()).map(|at| BigUint::from_slice(self.current.get(at).1));
        self.steps.is_empty().then(|| counts.sum())
    }

    /// The share of the steps that are done.
    pub fn fraction(&self) -> f64 {
        self.steps.start as f64 / self.steps.end.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::Budget;
    use crate::statement::small_statements;

    #[test]
    fn the_ranks_below_the_count_are_the_solutions_that_brute_force_finds() {
        for (case, statement) in small_statements(3000).enumerate() {
            let (expected, cubes) = (statement.solutions(), [Cube::default()]);
            let frontier = Frontier::new(&statement.problem(), &cubes, 1 << 20).unwrap();
            // With no memory to save layers in, they are computed again and again.
            let mut frontier = frontier.saving_layers([0, 1000, 1 << 20][case % 3]);
            while frontier.total().is_none() {
                assert!(frontier.run(40).is_ok());
            }
            assert_eq!(frontier.total(), Some(expected.len().into()));
            let ranks = (0..expected.len()).map_into().collect_vec();
            let solutions = frontier.solutions(&ranks, &cubes, Budget::UNLIMITED).unwrap();
            let solutions = solutions.into_iter().map(|it| it.into_iter().sorted().collect_vec());
            assert_eq!(solutions.sorted().collect_vec(), expected);
        }
    }
}
