//! The cheapest solutions, by branch and bound and by the tree search in turn.
//!
//! Branch and bound finds new prices at every node, which pays where they bound the cost closely.
//! The tree search keeps the root's prices, and so takes hundreds of nodes in the time of one.
//!
//! Each works in rounds. A round's tasks share nothing but the cutoff at its start, and their results
//! are taken in order, so the threads have no say in which of equally cheap solutions are kept.

use std::num::NonZeroUsize;

use super::rival::{Rival, Turn};
use super::{Portfolio, size_of};
use crate::budget::{MILLISECOND, Work};
use crate::costs::{Aspiration, Best, BranchAndBound, RootBound, Stretch};
use crate::walk::{Halt, Share, Worker, WorkerPool};
use crate::{Budget, Interrupted, OptionId};

/// The work on one task in a round.
const TURN: Work = MILLISECOND;

/// A round has a task for each so many turns that there have been, since a stale cutoff matters less
/// the longer a search is; but no more than the most.
const TURNS_PER_TASK: Work = 4;
const MOST_TASKS: usize = 256;

/// Once the tree search has done this fraction it is sure to end soon, and gets most of the work.
const NEAR_THE_END: f64 = 0.125;

/// The result of [`Portfolio::cheapest`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest {
    /// Solutions with their costs, cheapest first. Each has its options in rising order.
    pub solutions: Vec<(u128, Vec<OptionId>)>,
    /// `Ok` if no other solution costs less than the last of these, and there is no other at all if
    /// these are fewer than were asked for. Otherwise why the search ended early.
    pub proved: Result<(), Interrupted>,
}

/// What one method has left to do, with the next task last, and the work that it has had.
struct Tasks<T> {
    left: Vec<T>,
    work: Work,
}

impl Portfolio<'_> {
    /// The `wanted` solutions whose options have the least [cost](crate::Problem::set_cost) in all,
    /// or the best so far if the budget's stop signal is raised. Its nodes are not heeded.
    pub fn cheapest(self, wanted: NonZeroUsize, budget: Budget<'_>) -> Cheapest {
        let mut best = Best::new(wanted.get());
        let proved = self.search_cheapest(&mut best, budget.with_nodes(u64::MAX));
        self.report(if proved.is_ok() { 1.0 } else { 0.0 });
        Cheapest { solutions: best.solutions.into_iter().collect(), proved }
    }

    fn search_cheapest(&self, best: &mut Best, budget: Budget<'_>) -> Result<(), Interrupted> {
        let (problem, workers) = (self.problem(), WorkerPool::new(0));
        let mut shares = Tasks { left: self.shares.iter().rev().cloned().collect(), work: 0 };
        // The root's prices take a while, in which a small problem is done and a large one has a solution.
        while !shares.left.is_empty() && shares.work <= 256 * problem.size() as Work {
            self.round(&mut shares, best, None, budget, |share, best| {
                self.walk(share, best, None, &workers, budget)
            })?;
        }
        if shares.left.is_empty() {
            return Ok(());
        }
        let (search, bound) = BranchAndBound::new(problem, budget)?;
        let (cubes, mut aspiration) = (self.cubes(), Aspiration::new(&bound));
        let mut branches = Tasks { left: search.roots(&cubes), work: 0 };
        let rivals = [Some(Rival::restarts(&self.solver)), Rival::learning(&self.solver)];
        let mut rivals: Vec<Rival> =
            rivals.into_iter().flatten().filter(|_| self.has_rivals()).collect();
        let mut tree_lead = 1;
        while !shares.left.is_empty() && !branches.left.is_empty() {
            // Without enough solutions nothing can be ruled out by cost, so the rivals help to find some.
            let rival = rivals.iter_mut().min_by_key(|rival| rival.work());
            if let Some(rival) =
                rival.filter(|it| best.cutoff().is_none() && 2 * it.work() < shares.work)
            {
                match rival.take_turn(&self.solver, budget)? {
                    Turn::Found(solution) => best.offer(problem.cost_of(&solution), &solution),
                    Turn::Exhausted => break,
                    Turn::Unfinished => {}
                    Turn::GaveUp => rivals.clear(),
                }
            } else if shares.work < branches.work * tree_lead {
                let walk = |share, best| self.walk(share, best, Some(&bound), &workers, budget);
                self.round(&mut shares, best, None, budget, walk)?;
                let done = self.fraction_done(size_of(&shares.left));
                tree_lead = if done > NEAR_THE_END { 4 } else { 1 };
                self.report(done);
            } else {
                let hope = aspiration.cutoff(best);
                self.round(&mut branches, best, hope, budget, |branch, best| {
                    search.search(branch, best, TURN, budget)
                })?;
                if aspiration.gives_up(best, branches.left.len(), branches.work) {
                    branches.left = search.roots(&cubes);
                } else if hope.is_none() {
                    self.report(1.0 - branches.left.iter().map(|branch| branch.size).sum::<f64>());
                }
            }
        }
        Ok(())
    }

    /// Gives each of the next few tasks a turn, with the cutoff that is hoped for or else the true one.
    fn round<T: Send>(
        &self,
        tasks: &mut Tasks<T>,
        best: &mut Best,
        hope: Option<u128>,
        budget: Budget<'_>,
        take_turn: impl Fn(T, Best) -> Stretch<T> + Send + Sync,
    ) -> Result<(), Interrupted> {
        // Each task in hand may hold copies of the problem's size.
        let widest = ((1 << 22) / self.problem().size().max(1)).clamp(2, MOST_TASKS);
        let width = ((tasks.work / (TURNS_PER_TASK * TURN)) as usize).clamp(1, widest);
        let round = tasks.left.split_off(tasks.left.len().saturating_sub(width));
        let mut ending = Ok(());
        for stretch in self.map(round, |task| take_turn(task, best.challenger(hope))) {
            stretch.best.solutions.iter().for_each(|(cost, options)| best.offer(*cost, options));
            tasks.left.extend(stretch.left);
            (tasks.work, ending) = (tasks.work + stretch.work, ending.and(stretch.ending));
        }
        ending.and_then(|()| budget.check_stop())
    }

    /// Walks a share of the tree for one turn.
    fn walk(
        &self,
        share: Share,
        mut best: Best,
        bound: Option<&RootBound>,
        workers: &WorkerPool,
        budget: Budget<'_>,
    ) -> Stretch<Share> {
        let depth = share.start.len();
        workers.with_share(&self.solver, share, |Worker { walker, tally }| {
            // The work goes by the nodes alone, which unlike the walker's own measure have no history.
            let (start, mut solution, mut pricing) = (walker.stats().nodes, Vec::new(), 0);
            let node_work = 32 + (self.problem().size().isqrt() + depth) as Work;
            let end = start + (TURN / node_work).max(64);
            let ending = loop {
                tally.ceiling =
                    bound.zip(best.cutoff()).map(|(bound, cutoff)| bound.ceiling(cutoff));
                tally.want_next_solution();
                match walker.run_within(budget, end, tally) {
                    Ok(Halt::Limit) => {}
                    ending => break ending.map(drop),
                }
                solution.clear();
                walker.extend_with_path(&mut solution);
                best.offer(self.problem().cost_of(&solution), &solution);
                pricing += 4 * solution.len() as Work;
                if pricing > TURN {
                    break Ok(());
                }
            };
            let work = (walker.stats().nodes - start + 1) * node_work + pricing;
            Stretch { left: walker.divide().into_iter().rev().collect(), best, work, ending }
        })
    }
}
