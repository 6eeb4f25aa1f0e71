//! Counting solutions, by whichever method finishes first.

use std::fmt;

use num_bigint::BigUint;

use super::rival::{Rival, Turn};
use super::{Portfolio, size_of};
use crate::budget::{MILLISECOND, Work};
use crate::frontier::{Frontier, TooWide};
use crate::walk::{Halt, Memo, Share, Tally, WorkerPool};
use crate::{Budget, Engine, Interrupted};

/// A turn is a quarter of the work so far, within these bounds.
const SHORTEST_TURN: Work = MILLISECOND / 8;
const LONGEST_TURN: Work = 64 * MILLISECOND;

/// A method that does not look promising gets one part in this many of the tree search's work.
const UNPROMISING: Work = 128;

/// The frontier gets at most this many times the tree search's work, which gives the lower bound.
const FRONTIER_LEAD: Work = 4;

/// Each solution leaves the learner a clause, so with more than this it would be slow.
const MOST_LEARNED: u64 = 1 << 15;

/// A count of a [`Portfolio`]'s solutions, which goes on in short turns and has no bound on its size.
pub struct Counter<'a> {
    pub(super) portfolio: Portfolio<'a>,
    limit: Option<BigUint>,
    /// The tree search's solutions are those of its tally, and these from other threads and runs.
    pub(super) earlier: BigUint,
    pub(super) tally: Tally,
    workers: WorkerPool,
    /// The tree search's nodes on other threads, and its work on all.
    shared_out: u64,
    work: Work,
    /// What the tree search would take in all, going by the fraction that it has done.
    pub(super) expected_work: Work,
    /// With the work that it has had. It is built at its first turn.
    pub(super) frontier: Option<(Work, Option<Frontier>)>,
    /// The memory in which the frontier saves its layers, if samples are wanted.
    pub(super) saved_bytes: Option<usize>,
    learning: Option<Rival>,
    restarts: Option<Rival>,
    /// The most solutions that one of the rivals has found.
    rivals_found: BigUint,
    pub(super) winner: Option<Method>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Tree,
    Frontier,
    Learning,
    Restarts,
}

impl<'a> Portfolio<'a> {
    /// Starts to count the solutions, up to `limit` if there is one.
    pub fn count(mut self, limit: Option<BigUint>) -> Counter<'a> {
        self.solver.walker.assign(self.shares.clone());
        // The frontier cannot keep the options that one subtree excludes apart from another's.
        let has_frontier =
            self.has_rivals() || self.is_auto() && !self.problem().has_multiplicities();
        let frontier = has_frontier.then(|| Frontier::setup_work(self.problem())).flatten();
        let mut counter = Counter {
            earlier: BigUint::ZERO,
            tally: Tally::new(limit.clone(), None),
            workers: WorkerPool::new(0),
            shared_out: 0,
            work: 0,
            expected_work: 0,
            frontier: frontier.map(|work| (work, None)),
            saved_bytes: None,
            learning: Rival::learning(&self.solver).filter(|_| self.has_rivals()),
            restarts: (self.has_rivals() && limit.is_some()).then(|| Rival::restarts(&self.solver)),
            rivals_found: BigUint::ZERO,
            winner: (limit == Some(BigUint::ZERO)).then_some(Method::Tree),
            limit,
            portfolio: self,
        };
        counter.renew_memos();
        counter
    }
}

impl Counter<'_> {
    /// Counts on for a turn, of a tenth of a second or less, and says whether the count has ended.
    /// The budget's nodes are those of the tree search, counted from the start.
    ///
    /// # Errors
    /// The budget ran out. Nothing is lost, and a call with a larger one carries on from there.
    pub fn advance(&mut self, budget: Budget<'_>) -> Result<bool, Interrupted> {
        if self.winner.is_none() {
            budget.check_stop()?;
            let (method, turn) =
                (self.next_method(), (self.work / 4).clamp(SHORTEST_TURN, LONGEST_TURN));
            let has_ended = match method {
                Method::Tree => self.search_tree(turn, budget)?,
                Method::Frontier => self.run_frontier(turn.min(LONGEST_TURN / 8)),
                rival => self.run_rival(rival, turn / 8, budget)?,
            };
            if has_ended || self.limit.as_ref().is_some_and(|limit| self.found() == *limit) {
                self.winner = Some(method);
                self.portfolio.report(1.0);
            }
        }
        Ok(self.winner.is_some())
    }

    /// The solutions so far, which is a lower bound until the count has ended. It stops at the limit.
    pub fn found(&self) -> BigUint {
        let found = self.found_in_tree().max(self.rivals_found.clone());
        self.limit.iter().cloned().fold(found, BigUint::min)
    }

    pub(super) fn found_in_tree(&self) -> BigUint {
        &self.earlier + self.tally.found()
    }

    /// The first method that has had less than its share, or else the tree search.
    fn next_method(&self) -> Method {
        let rivals = [(Method::Learning, &self.learning), (Method::Restarts, &self.restarts)];
        let rivals = rivals.map(|(method, rival)| (method, rival.as_ref().map(Rival::work)));
        let frontier = (Method::Frontier, self.frontier.as_ref().map(|&(work, _)| work));
        let is_due = |&(method, work): &(_, Option<Work>)| {
            work.is_some_and(|it| it < self.allowance(method))
        };
        [frontier].into_iter().chain(rivals).find(is_due).map_or(Method::Tree, |(method, _)| method)
    }

    /// The work that a method is due by now.
    fn allowance(&self, method: Method) -> Work {
        let keeps_up =
            |rival: &Rival, slack: u64| self.found_in_tree() <= (8 * (rival.found + slack)).into();
        let is_promising = match method {
            Method::Frontier => {
                let affordable = self.expected_work.max(self.work) / UNPROMISING;
                return affordable.min(self.work.saturating_mul(FRONTIER_LEAD));
            }
            Method::Learning => self.learning.as_ref().is_some_and(|rival| {
                self.portfolio.solver.engine() == Engine::Links && keeps_up(rival, 128)
            }),
            Method::Restarts => self.restarts.as_ref().is_some_and(|rival| keeps_up(rival, 0)),
            Method::Tree => true,
        };
        // The rivals have one thread, so they go by what each thread of the tree search has done.
        let level = (self.work / self.portfolio.threads as Work).min(self.expected_work / 4);
        if is_promising { level } else { level / UNPROMISING }
    }

    /// Whether a method other than the tree search has more than a small share.
    pub(super) fn is_contested(&self) -> bool {
        let is_large = |method| self.allowance(method) > self.work / 8;
        self.work < 16 * SHORTEST_TURN
            || self.frontier.is_some() && is_large(Method::Frontier)
            || self.learning.is_some() && is_large(Method::Learning)
    }

    fn search_tree(&mut self, turn: Work, budget: Budget<'_>) -> Result<bool, Interrupted> {
        let walker = &mut self.portfolio.solver.walker;
        let (nodes, work) = (walker.stats().nodes, walker.work());
        let stretch = (turn / walker.node_work().max(16)).clamp(16, 4 * nodes + 16);
        #[cfg(feature = "rayon")]
        if self.portfolio.threads > 1 && turn > 4 * SHORTEST_TURN {
            let stretch = turn / walker.node_work();
            return self.share_out(stretch, budget);
        }
        let halt =
            walker.run_within(budget.after(self.shared_out), nodes + stretch, &mut self.tally);
        self.work += walker.work() - work;
        self.review();
        Ok(halt? != Halt::Paused)
    }

    #[cfg(feature = "rayon")]
    fn share_out(&mut self, nodes: u64, budget: Budget<'_>) -> Result<bool, Interrupted> {
        use crate::parallel::{Goal, share_out};

        let Portfolio { solver, threads, .. } = &self.portfolio;
        let budget = budget.after(solver.walker.stats().nodes + self.shared_out);
        budget.allow_run(0)?;
        let turn = budget.with_nodes(budget.nodes().min(nodes * *threads as u64));
        let goal = Goal::Count(self.limit.as_ref().map(|limit| limit - self.found_in_tree()));
        self.tally.memo = None;
        let outcome = share_out(solver, &self.workers, goal, turn, &|_| ());
        self.earlier += outcome.found;
        self.shared_out += outcome.stats.nodes;
        self.work += outcome.stats.nodes * solver.walker.node_work();
        self.portfolio.solver.walker.assign(outcome.rest);
        self.review();
        match outcome.ending {
            Err(Interrupted::OutOfWork) => Ok(false),
            ending => ending.map(|_| true),
        }
    }

    /// Goes on from a checkpoint.
    pub(super) fn skip_to(&mut self, found: BigUint, left: Vec<Share>) {
        match &self.limit {
            Some(limit) if found >= *limit => self.winner = Some(Method::Tree),
            limit => self.tally.set_limit(limit.as_ref().map(|limit| limit - &found)),
        }
        self.earlier = found;
        self.portfolio.solver.walker.assign(left);
    }

    /// Notes how far the tree search has come.
    fn review(&mut self) {
        let done = self.portfolio.fraction_done(size_of(&self.portfolio.solver.walker.divide()));
        self.portfolio.report(done);
        self.expected_work = (self.work as f64 / done.max(0.0)) as Work;
    }

    fn run_frontier(&mut self, turn: Work) -> bool {
        let Some((work, built)) = &mut self.frontier else { return false };
        if built.is_none() {
            let bytes = self.portfolio.solver.settings.memo_bytes / 4 * 3;
            *built = Frontier::new(self.portfolio.problem(), &self.portfolio.cubes(), bytes).map(
                |frontier| match self.saved_bytes {
                    Some(bytes) => frontier.saving_layers(bytes),
                    None => frontier,
                },
            );
        }
        match built.as_mut().ok_or(TooWide).and_then(|it| Ok((it.run(turn)?, &*it))) {
            Ok((more, frontier)) => {
                *work += more;
                // A frontier that only has a small share says little of how long the count will take.
                if *work > self.work {
                    self.portfolio.report(frontier.fraction());
                }
                frontier.total().map(|total| self.rivals_found = total).is_some()
            }
            Err(TooWide) => {
                self.frontier = None;
                self.renew_memos();
                false
            }
        }
    }

    /// Gives the tree search's memos the memory that the frontier does not need.
    pub(super) fn renew_memos(&mut self) {
        let Portfolio { solver, threads, .. } = &self.portfolio;
        let bytes = match (&self.frontier, self.saved_bytes) {
            (None, _) => solver.settings.memo_bytes,
            (Some(_), None) => solver.settings.memo_bytes / 4,
            // Samples come far quicker from the frontier, so a memo must not win the count from it.
            (Some(_), Some(_)) => 0,
        };
        self.tally.memo = Memo::new(&solver.problem, bytes).map(Box::new);
        self.workers = WorkerPool::new(bytes / threads);
    }

    fn run_rival(
        &mut self,
        method: Method,
        turn: Work,
        budget: Budget<'_>,
    ) -> Result<bool, Interrupted> {
        let slot = if method == Method::Learning { &mut self.learning } else { &mut self.restarts };
        let Some(rival) = slot else { return Ok(false) };
        let end = rival.work() + turn;
        while rival.work() < end {
            match rival.take_turn(&self.portfolio.solver, budget)? {
                Turn::Exhausted => return Ok(true),
                Turn::Unfinished => {}
                Turn::Found(_) if method == Method::Restarts || rival.found <= MOST_LEARNED => {
                    self.rivals_found = BigUint::from(rival.found).max(self.rivals_found.clone());
                }
                Turn::Found(_) | Turn::GaveUp => {
                    *slot = None;
                    break;
                }
            }
        }
        Ok(false)
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter").field("found", &self.found()).finish_non_exhaustive()
    }
}
