//! The cheapest solutions, by branch and bound.
//!
//! A node is a [`Subproblem`]. A Lagrangian relaxation bounds its cost from below, strikes out the
//! options that are too dear, and suggests which option to branch on: with it, or without it.

mod aspiration;
mod best;
mod pdhg;
mod relaxation;
mod subproblem;

use std::sync::Arc;

pub(crate) use self::aspiration::Aspiration;
pub(crate) use self::best::Best;
use self::relaxation::{FRACTION_BITS, Relaxation};
use self::subproblem::{Fits, Subproblem};
use crate::budget::Work;
use crate::walk::{Ceiling, Cube};
use crate::{Budget, Interrupted, OptionId, Problem};

/// How long the root and each other node look for prices.
const ROOT_PATIENCE: u64 = 64;
const NODE_PATIENCE: u64 = 2;

pub(crate) struct BranchAndBound<'a> {
    problem: &'a Problem,
    /// Every solution costs a multiple of this.
    cost_step: u128,
    root: Arc<Subproblem>,
}

/// What the root's prices say of every solution: it costs at least `least` and its options' `weights`.
pub(crate) struct RootBound {
    least: i128,
    weights: Arc<[i128]>,
    cost_step: u128,
    /// Of all the options together.
    total_cost: u128,
    /// A small part of what an option costs.
    first_margin: u128,
    /// What it took to find the prices.
    work: Work,
}

impl RootBound {
    fn least_cost(&self) -> u128 {
        (self.least.max(0) >> FRACTION_BITS) as u128
    }

    /// What a solution must keep to if it is to cost less than the cutoff.
    pub fn ceiling(&self, cutoff: u128) -> Ceiling {
        let dearest = (cutoff as i128 - self.cost_step as i128) << FRACTION_BITS;
        Ceiling { weights: Arc::clone(&self.weights), most: dearest - self.least }
    }
}

/// A node that has yet to be examined: its parent with some options chosen and others excluded.
pub(crate) struct Branch {
    parent: Arc<Subproblem>,
    options: Arc<[u32]>,
    /// The options before this index are chosen, and those from there up to `end` are excluded.
    chosen: usize,
    end: usize,
    /// The fraction of the search that it is, if all the branches of a node are the same size.
    pub size: f64,
}

/// What came of a turn of work on a task.
pub(crate) struct Stretch<T> {
    /// What is left of the task, with the next last.
    pub left: Vec<T>,
    pub best: Best,
    pub work: Work,
    pub ending: Result<(), Interrupted>,
}

impl<'a> BranchAndBound<'a> {
    /// Finds prices for the whole problem.
    pub fn new(problem: &'a Problem, budget: Budget<'_>) -> Result<(Self, RootBound), Interrupted> {
        let costs = problem.option_ids().map(|option| problem.cost(option));
        let cost_step: u128 = costs.clone().fold(0, num_integer::gcd).max(1).into();
        let total_cost = costs.map(u128::from).sum();
        let first_margin = 2 * cost_step + total_cost / (256 * problem.option_count() as u128 + 1);
        let (mut root, mut relaxation) = (Subproblem::whole(problem), Relaxation::default());
        root.count_options(problem);
        let work = relaxation.find_prices(problem, &mut root, None, ROOT_PATIENCE, budget)?;
        let (least, reduced_costs) = relaxation.exact_bound(problem, &root);
        let weights = reduced_costs.into_iter().map(|reduced| reduced.max(0)).collect();
        let search = Self { problem, cost_step, root: Arc::new(root) };
        Ok((search, RootBound { least, weights, cost_step, total_cost, first_margin, work }))
    }

    /// A branch for each cube, with the first last.
    pub fn roots(&self, cubes: &[Cube]) -> Vec<Branch> {
        let root = |Cube { chosen, excluded }: &Cube| {
            let options: Arc<[u32]> =
                chosen.iter().chain(excluded).map(|it| it.index() as u32).collect();
            let (parent, size) = (Arc::clone(&self.root), 1.0 / cubes.len() as f64);
            Branch { parent, chosen: chosen.len(), end: options.len(), options, size }
        };
        cubes.iter().rev().map(root).collect()
    }

    /// Searches below a branch for about so much work, and adds what it finds to `best`.
    pub fn search(
        &self,
        branch: Branch,
        best: Best,
        until: Work,
        budget: Budget<'_>,
    ) -> Stretch<Branch> {
        let mut stretch = Stretch { left: vec![branch], best, work: 0, ending: Ok(()) };
        let mut relaxation = Relaxation::default();
        while stretch.work < until
            && stretch.ending.is_ok()
            && let Some(branch) = stretch.left.pop()
        {
            stretch.ending = self.examine(&branch, &mut relaxation, &mut stretch, budget);
        }
        stretch
    }

    fn examine(
        &self,
        branch: &Branch,
        relaxation: &mut Relaxation,
        stretch: &mut Stretch<Branch>,
        budget: Budget<'_>,
    ) -> Result<(), Interrupted> {
        let mut node = Subproblem::clone(&branch.parent);
        let (chosen, excluded) = branch.options[..branch.end].split_at(branch.chosen);
        stretch.work += node.size() as Work;
        if node.decide(self.problem, chosen, excluded) == Fits::No {
            return Ok(());
        }
        loop {
            if node.propagate(self.problem, &mut stretch.work, budget)? == Fits::No {
                return Ok(());
            }
            if node.is_solution() {
                let options: Vec<_> =
                    node.chosen.iter().map(|&it| OptionId::new(it as usize)).collect();
                stretch.best.offer(node.cost, &options);
            }
            // To be of use a solution must cost less than the cutoff, and so at least a step less.
            let spare =
                stretch.best.cutoff().map(|cutoff| cutoff.checked_sub(node.cost + self.cost_step));
            if node.live.is_empty() || spare == Some(None) {
                return Ok(());
            }
            let before = node.live.len();
            let spare = spare.flatten();
            stretch.work +=
                relaxation.find_prices(self.problem, &mut node, spare, NODE_PATIENCE, budget)?;
            if spare.is_some_and(|spare| {
                relaxation.exclude_dear(self.problem, &mut node, spare) == Fits::No
            }) {
                return Ok(());
            }
            // With many options gone or some forced, new prices may well end the node.
            if 10 * node.live.len() > 7 * before && !node.count_options(self.problem) {
                break;
            }
        }
        let options: Arc<[u32]> = node.options_to_branch_on(self.problem).into();
        let (parent, size) = (Arc::new(node), branch.size / (options.len() + 1) as f64);
        stretch.left.extend((0..=options.len()).map(|chosen| Branch {
            parent: Arc::clone(&parent),
            options: Arc::clone(&options),
            chosen,
            end: options.len().min(chosen + 1),
            size,
        }));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::statement::small_statements;

    #[test]
    fn the_bounds_lose_none_of_the_cheapest_that_brute_force_finds() {
        for (case, statement) in small_statements(3000).enumerate() {
            let (problem, wanted) = (statement.problem(), 1 + case % 4);
            let (search, bound) = BranchAndBound::new(&problem, Budget::UNLIMITED).unwrap();
            let root = search.roots(&[Cube::default()]).remove(0);
            let found = search.search(root, Best::new(wanted), Work::MAX, Budget::UNLIMITED);
            statement.assert_cheapest(wanted, &found.best.solutions.into_iter().collect_vec());
            for solution in statement.solutions() {
                let ceiling = bound.ceiling(statement.cost(&solution) + bound.cost_step);
                assert!(!ceiling.rules_out(solution.into_iter()));
            }
        }
    }
}
