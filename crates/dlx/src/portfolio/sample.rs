//! Uniform samples: count the solutions, draw ranks below the count, and find the solutions that have them.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Portfolio;
use super::count::Method;
use super::rival::{Rival, Turn};
use crate::budget::{MILLISECOND, Work};
use crate::frontier::Frontier;
use crate::walk::{Halt, Share, Worker, WorkerPool};
use crate::{Budget, Interrupted, OptionId, Part};

/// The ranks that are drawn together stand for solutions of about this many options in all.
const BATCH_OPTIONS: usize = 1 << 23;

/// The tree is counted in subtrees of about this much work, but in no more than so many. Only those
/// that hold a rank are searched again.
const SUBTREE_WORK: Work = MILLISECOND / 16;
const MOST_SUBTREES: u64 = 1 << 14;

/// What a count leaves behind, by which solutions can be found from their ranks.
enum Ranking {
    Frontier(Box<Frontier>),
    /// The learner's own order.
    Learning,
    /// The depth-first order, as subtrees with their counts.
    Tree(Vec<(Share, BigUint)>, WorkerPool),
}

impl Portfolio<'_> {
    /// Hands `visit` so many solutions, each drawn uniformly and independently, until it breaks.
    /// Returns the number of solutions that they were drawn from; if that is 0, none were.
    ///
    /// The same seed gives the same samples, and more samples begin with the same ones.
    ///
    /// # Errors
    /// The budget's stop signal was raised. Its nodes are not heeded.
    pub fn sample(
        self,
        samples: u64,
        seed: u64,
        budget: Budget<'_>,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<BigUint, Interrupted> {
        let budget = budget.with_nodes(u64::MAX);
        let (ranking, total) = self.rank(budget)?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        // A rank takes as much memory as a few options, besides its digits.
        let size = self.longest_solution() + 16 + total.bits() as usize / 16;
        let mut left = if total == BigUint::ZERO { 0 } else { samples };
        while left > 0 {
            let batch = left.min((BATCH_OPTIONS / size).max(1) as u64);
            let drawn: Vec<BigUint> = (0..batch).map(|_| draw_below(&total, &mut rng)).collect();
            let mut ranks = drawn.clone();
            ranks.sort_unstable();
            ranks.dedup();
            let solutions = match &ranking {
                Ranking::Frontier(frontier) => frontier.solutions(&ranks, &self.cubes(), budget),
                Ranking::Learning => self.learn_again(&ranks, budget),
                Ranking::Tree(subtrees, workers) => {
                    self.search_again(subtrees, workers, &ranks, budget)
                }
            }?;
            let solution = |rank| &*solutions[ranks.partition_point(|lower| lower < rank)];
            if drawn.iter().map(solution).try_for_each(&mut visit).is_break() {
                break;
            }
            budget.check_stop()?;
            left -= batch;
        }
        Ok(total)
    }

    /// Each option of a solution takes a place in some primary item.
    fn longest_solution(&self) -> usize {
        let problem = self.problem();
        let places: u64 = problem
            .item_ids()
            .filter_map(|it| problem.bounds(it))
            .map(|it| u64::from(*it.end()))
            .sum();
        let taken = |items: &[_]| items.iter().filter(|&&item| problem.is_primary(item)).count();
        let fewest_taken = problem.options().map(taken).min().unwrap_or(1);
        (places / fewest_taken as u64).min(problem.option_count() as u64) as usize
    }

    /// Counts the solutions. The methods compete on one thread, so that the same one always wins.
    fn rank(&self, budget: Budget<'_>) -> Result<(Ranking, BigUint), Interrupted> {
        let mut counter = Self { threads: 1, ..self.clone() }.count(None);
        counter.saved_bytes = Some(self.solver.settings.memo_bytes);
        counter.renew_memos();
        while counter.is_contested() && !counter.advance(budget)? {}
        let (total, workers) =
            (counter.found(), WorkerPool::new(self.solver.settings.memo_bytes / self.threads));
        let (winner, expected_work) = (counter.winner, counter.expected_work);
        let frontier = counter.frontier.take().and_then(|(_, frontier)| frontier);
        drop(counter);
        match (winner, frontier) {
            (Some(Method::Frontier), Some(frontier)) => {
                return Ok((Ranking::Frontier(frontier.into()), total));
            }
            (Some(Method::Learning), _) => return Ok((Ranking::Learning, total)),
            (Some(_), _) if self.part == Part::WHOLE => {
                let whole = vec![(Share::WHOLE_TREE, total.clone())];
                return Ok((Ranking::Tree(whole, workers), total));
            }
            _ => {}
        }
        let wanted = (expected_work / SUBTREE_WORK).min(MOST_SUBTREES);
        let shares = match self.part {
            Part::WHOLE => self.solver.walker.duplicate().cut(wanted, Part::WHOLE, budget)?,
            _ => self.shares.clone(),
        };
        let count = |share: Share| {
            workers.with_share(&self.solver, share.clone(), |Worker { walker, tally }| {
                walker.run_within(budget, u64::MAX, tally)?;
                Ok((share.clone(), tally.found()))
            })
        };
        let subtrees: Vec<_> = self.map(shares, count).into_iter().collect::<Result<_, _>>()?;
        let total = subtrees.iter().map(|(_, count)| count).sum();
        Ok((Ranking::Tree(subtrees, workers), total))
    }

    fn search_again(
        &self,
        subtrees: &[(Share, BigUint)],
        workers: &WorkerPool,
        mut ranks: &[BigUint],
        budget: Budget<'_>,
    ) -> Result<Vec<Vec<OptionId>>, Interrupted> {
        let (mut jobs, mut before) = (Vec::new(), BigUint::ZERO);
        for (share, count) in subtrees {
            let end = &before + count;
            let own = ranks.split_off(..ranks.partition_point(|rank| *rank < end));
            jobs.extend(own.filter(|own| !own.is_empty()).map(|own| (share, before, own)));
            before = end;
        }
        let search = |(share, before, ranks): (&Share, BigUint, &[BigUint])| {
            workers.with_share(&self.solver, share.clone(), |Worker { walker, tally }| {
                let solution = |rank: &BigUint| {
                    tally.set_limit(Some(rank - &before + 1_u32));
                    let halt = walker.run_within(budget, u64::MAX, tally)?;
                    assert_eq!(halt, Halt::Limit, "the subtree has been counted");
                    let mut options = Vec::new();
                    walker.extend_with_path(&mut options);
                    Ok(options)
                };
                ranks.iter().map(solution).collect::<Result<Vec<_>, _>>()
            })
        };
        let found: Vec<_> = self.map(jobs, search).into_iter().collect::<Result<_, _>>()?;
        Ok(found.into_iter().flatten().collect())
    }

    fn learn_again(
        &self,
        ranks: &[BigUint],
        budget: Budget<'_>,
    ) -> Result<Vec<Vec<OptionId>>, Interrupted> {
        let mut learning = Rival::learning(&self.solver).expect("it has counted the problem");
        let mut solutions = Vec::new();
        while let Some(rank) = ranks.get(solutions.len()) {
            if let Turn::Found(solution) = learning.take_turn(&self.solver, budget)?
                && *rank == (learning.found - 1).into()
            {
                solutions.push(solution);
            }
        }
        Ok(solutions)
    }
}

/// Draws numbers of as many bits as the bound until one is below it.
fn draw_below(bound: &BigUint, rng: &mut ChaCha8Rng) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let drawn = BigUint::new((0..digits).map(|_| rng.next_u32()).collect());
        let drawn = drawn >> (32 * digits - bound.bits());
        if drawn < *bound {
            return drawn;
        }
    }
}
