//! Listing solutions, by whichever method finds the first.
//!
//! The tree search has a head start, so any problem that it solves quickly keeps its order. After
//! that the rivals get work in step with the nodes that the tree search has passed. That number does
//! not depend on threads, and so neither does the winner.

use std::fmt;
use std::ops::ControlFlow;

use super::rival::{Rival, RivalSearch, Turn};
use super::{Portfolio, size_of};
use crate::budget::{MILLISECOND, Work};
use crate::walk::{Halt, Share, Tally};
use crate::{Budget, Engine, Interrupted, Learner, OptionId, Solver};

const HEAD_START: Work = 800 * MILLISECOND;

/// Up to this much work the rivals keep level with the tree search, and then their share falls. They
/// have one thread only, and so would hold up a long search on many.
const LEVEL_UP_TO: Work = 60_000 * MILLISECOND;

/// The nodes between two looks at the rivals and the progress.
const STRETCH: u64 = 4096;

/// The solutions of a [`Portfolio`], found one at a time.
pub struct Lister<'a> {
    portfolio: Portfolio<'a>,
    stage: Stage,
    tally: Tally,
    /// The nodes that other threads have visited.
    shared_out: u64,
    solution: Vec<OptionId>,
}

enum Stage {
    /// No method has found a solution yet.
    Race(Race),
    Tree,
    /// The walk began at this solution, in the middle of the tree.
    FromRestart(Vec<OptionId>),
    /// It has started again from the root, and ends at this solution.
    UpToRestart(Vec<OptionId>),
    Learning(Box<Learner>),
    Finished,
}

struct Race {
    rivals: Vec<Rival>,
    /// The work of a node of the tree search, from when its head start has ended.
    node_work: Option<Work>,
}

/// The rival that settled the race, with its solution, or with none if there is none.
type Win = (Rival, Option<Vec<OptionId>>);

impl Race {
    /// Gives the rivals their share of so many nodes. One of them may settle the race.
    fn catch_up(
        &mut self,
        solver: &Solver,
        nodes: u64,
        budget: Budget<'_>,
    ) -> Result<Option<Win>, Interrupted> {
        let work = nodes.saturating_mul(self.node_work.unwrap_or(0)).saturating_sub(HEAD_START);
        // Small dense problems are those on which the tree search is hardest to beat.
        let work = if solver.engine() == Engine::Bitset { work / 4 } else { work };
        let allowed = work.min(work.isqrt() * LEVEL_UP_TO.isqrt());
        while self.rivals.iter().map(Rival::work).sum::<Work>() < allowed {
            let next = (0..self.rivals.len()).min_by_key(|&at| self.rivals[at].work()).unwrap_or(0);
            match self.rivals[next].take_turn(solver, budget)? {
                Turn::Found(first) => return Ok(Some((self.rivals.remove(next), Some(first)))),
                Turn::Exhausted => return Ok(Some((self.rivals.remove(next), None))),
                Turn::Unfinished | Turn::GaveUp => {}
            }
        }
        Ok(None)
    }
}

impl<'a> Portfolio<'a> {
    /// Starts to list the solutions. They come in the order of a [`Search`](crate::Search), unless the
    /// engine is [`Engine::Auto`] and that finds none in a second or two.
    pub fn list(mut self) -> Lister<'a> {
        self.solver.walker.assign(self.shares.clone());
        let rivals = [Some(Rival::restarts(&self.solver)), Rival::learning(&self.solver)];
        let race = Race { rivals: rivals.into_iter().flatten().collect(), node_work: None };
        let stage = if self.has_rivals() { Stage::Race(race) } else { Stage::Tree };
        let (tally, solution) = (Tally::for_next_solution(), Vec::new());
        Lister { portfolio: self, stage, tally, shared_out: 0, solution }
    }
}

impl Lister<'_> {
    /// The next solution, found on the calling thread; `None` when there are no more. The budget's
    /// nodes are those of the tree search, counted from the start.
    ///
    /// # Errors
    /// The budget ran out. A call with a larger one carries on from there.
    pub fn next_solution(
        &mut self,
        budget: Budget<'_>,
    ) -> Result<Option<&[OptionId]>, Interrupted> {
        loop {
            match self.advance(budget)? {
                Halt::Limit => return Ok(Some(&self.solution)),
                Halt::Finished => return Ok(None),
                Halt::Paused => {}
            }
        }
    }

    /// Hands `visit` each solution that remains, in the same order but on all the portfolio's threads,
    /// until it breaks. Returns whether it did. The threads take turns to call it, as with
    /// `Search::par_for_each`.
    ///
    /// # Errors
    /// The budget ran out first. The solutions that were visited are then the first ones.
    pub fn for_each(
        mut self,
        budget: Budget<'_>,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()> + Send,
    ) -> Result<ControlFlow<()>, Interrupted> {
        loop {
            let flow = match self.advance(budget)? {
                Halt::Limit => visit(&self.solution),
                Halt::Finished => return Ok(ControlFlow::Continue(())),
                #[cfg(feature = "rayon")]
                Halt::Paused if self.may_share_out() => self.share_out(budget, &mut visit)?,
                Halt::Paused => ControlFlow::Continue(()),
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
    }

    /// Goes on to the next solution, or for a short stretch.
    fn advance(&mut self, budget: Budget<'_>) -> Result<Halt, Interrupted> {
        let walker = &mut self.portfolio.solver.walker;
        self.solution.clear();
        match &mut self.stage {
            Stage::Finished => return Ok(Halt::Finished),
            Stage::Learning(learner) => {
                let Some(solution) = learner.next_solution(budget.with_nodes(u64::MAX))? else {
                    return Ok(self.finish());
                };
                self.solution.extend_from_slice(solution);
                return Ok(Halt::Limit);
            }
            _ => self.tally.want_next_solution(),
        }
        let pause_at = (walker.stats().nodes / STRETCH + 1) * STRETCH;
        let halt = walker.run_within(budget.after(self.shared_out), pause_at, &mut self.tally)?;
        if halt == Halt::Finished {
            return Ok(self.reach_end_of_tree());
        }
        if let Stage::Race(race) = &mut self.stage {
            if halt == Halt::Paused && walker.work() >= HEAD_START {
                race.node_work.get_or_insert_with(|| walker.node_work());
            }
            let nodes = walker.stats().nodes;
            // A solution of the tree search must not be lost to an interruption of its rivals.
            let budget = if halt == Halt::Limit { Budget::UNLIMITED } else { budget };
            if let Some((winner, first)) = race.catch_up(&self.portfolio.solver, nodes, budget)? {
                return Ok(self.follow(winner, first));
            }
        }
        if halt == Halt::Paused {
            self.report();
            return Ok(halt);
        }
        self.portfolio.solver.walker.extend_with_path(&mut self.solution);
        Ok(if self.stage.accepts(&self.solution) { Halt::Limit } else { self.finish() })
    }

    /// Leaves the rest of the listing to the rival that settled the race.
    fn follow(&mut self, winner: Rival, first: Option<Vec<OptionId>>) -> Halt {
        let (Some(search), Some(first)) = (winner.search, first) else { return self.finish() };
        self.solution.clone_from(&first);
        self.stage = match search {
            RivalSearch::Learning(learner) => Stage::Learning(learner),
            RivalSearch::Restarts(restarts) => {
                self.portfolio.solver.walker = restarts.walker;
                self.tally = Tally::for_next_solution();
                Stage::FromRestart(first)
            }
        };
        Halt::Limit
    }

    fn reach_end_of_tree(&mut self) -> Halt {
        let Stage::FromRestart(first) = &mut self.stage else { return self.finish() };
        self.stage = Stage::UpToRestart(std::mem::take(first));
        self.portfolio.solver.walker.assign(vec![Share::WHOLE_TREE]);
        Halt::Paused
    }

    fn finish(&mut self) -> Halt {
        self.stage = Stage::Finished;
        self.portfolio.report(1.0);
        Halt::Finished
    }

    fn report(&self) {
        let Portfolio { solver, progress, .. } = &self.portfolio;
        // To divide the walk takes time by its depth.
        let is_due = (solver.walker.stats().nodes / STRETCH)
            .is_multiple_of(16 + solver.walker.depth() as u64 / 256);
        if progress.is_some() && is_due && self.stage.is_in_order() {
            self.portfolio.report(self.portfolio.fraction_done(size_of(&solver.walker.divide())));
        }
    }
}

#[cfg(feature = "rayon")]
impl Lister<'_> {
    /// The head start is measured on one thread, where its work is the same in every run.
    fn may_share_out(&self) -> bool {
        self.portfolio.threads > 1
            && !matches!(self.stage, Stage::Race(Race { node_work: None, .. }))
    }

    /// Does the rest of the walk on all threads, unless a rival wins first.
    fn share_out(
        &mut self,
        budget: Budget<'_>,
        visit: &mut (impl FnMut(&[OptionId]) -> ControlFlow<()> + Send),
    ) -> Result<ControlFlow<()>, Interrupted> {
        use std::ops::ControlFlow::{Break, Continue};

        use crate::parallel::{Event, Goal, share_out};
        use crate::walk::WorkerPool;

        let (portfolio, stage) = (&self.portfolio, &mut self.stage);
        let (mut nodes, is_in_order) = (portfolio.solver.walker.stats().nodes, stage.is_in_order());
        let budget = budget.after(nodes + self.shared_out);
        let (mut flow, mut winner) = (Continue(()), Ok(None));
        let mut on_event = |event: Event<'_>| match (event, &mut *stage) {
            (Event::Passed(more), Stage::Race(race)) => {
                nodes += more;
                winner = race.catch_up(&portfolio.solver, nodes, budget);
                if matches!(winner, Ok(None)) { Continue(()) } else { Break(()) }
            }
            (Event::Passed(_), _) => Continue(()),
            (Event::Solution(solution), stage) => match stage.accepts(solution) {
                true => {
                    flow = visit(solution);
                    flow
                }
                false => Break(()),
            },
        };
        let report =
            |left| portfolio.report(if is_in_order { portfolio.fraction_done(left) } else { 0.0 });
        let goal = Goal::List(&mut on_event);
        let outcome = share_out(&portfolio.solver, &WorkerPool::new(0), goal, budget, &report);
        outcome.ending?;
        self.shared_out += outcome.stats.nodes;
        self.portfolio.solver.walker.assign(Vec::new());
        Ok(match winner?.map(|(winner, first)| self.follow(winner, first)) {
            Some(Halt::Limit) => visit(&self.solution),
            _ => flow,
        })
    }
}

impl Stage {
    /// Notes a solution of the tree search, and says whether it is new.
    fn accepts(&mut self, solution: &[OptionId]) -> bool {
        match self {
            Self::UpToRestart(first) => return first != solution,
            Self::Race(_) => *self = Self::Tree,
            _ => {}
        }
        true
    }

    /// Whether the walk's place in the tree tells how much is done.
    fn is_in_order(&self) -> bool {
        !matches!(self, Self::FromRestart(_))
    }
}

impl fmt::Debug for Lister<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lister").field("portfolio", &self.portfolio).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::Settings;
    use crate::statement::{Statement, small_statements};

    /// A listing in which one rival has all the time that it needs.
    fn won_by(rival: Rival, portfolio: Portfolio<'_>) -> Lister<'_> {
        let race = Race { rivals: vec![rival], node_work: Some(Work::MAX) };
        Lister { stage: Stage::Race(race), ..portfolio.list() }
    }

    fn sorted(lister: Lister<'_>) -> Vec<Vec<OptionId>> {
        let mut all = Vec::new();
        let visit = |solution: &[OptionId]| {
            all.push(solution.iter().copied().sorted().collect());
            ControlFlow::Continue(())
        };
        assert_eq!(lister.for_each(Budget::UNLIMITED, visit), Ok(ControlFlow::Continue(())));
        all.into_iter().sorted().collect()
    }

    #[test]
    fn whichever_rival_wins_lists_each_solution_once() {
        for statement in small_statements(1500) {
            let (problem, expected) = (statement.problem(), statement.solutions());
            let portfolio = Portfolio::new(&problem, Settings::default()).unwrap();
            let restarts =
                Some(Rival::restarts(&portfolio.solver)).filter(|_| !expected.is_empty());
            for rival in restarts.into_iter().chain(Rival::learning(&portfolio.solver)) {
                assert_eq!(sorted(won_by(rival, portfolio.clone())), expected);
            }
        }
    }

    #[test]
    fn a_listing_from_a_restart_is_whole_on_several_threads() {
        let problem = Statement::choices(20, 5).problem();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let alone = Portfolio::new(&problem, Settings::default()).unwrap();
        let shared = Portfolio { threads: 3, ..alone.clone() };
        let listed = pool.install(|| sorted(won_by(Rival::restarts(&alone.solver), shared)));
        assert!(listed.len() == 15_504 && listed == sorted(alone.list()));
    }
}
