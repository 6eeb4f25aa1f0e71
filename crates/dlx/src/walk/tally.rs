//! A count of solutions in progress.
//!
//! No walk lives to visit 2⁶⁴ solutions, so its inner loop counts in a machine word. Only what the
//! memo recalls needs a number of any size.

use num_bigint::BigUint;

use super::{Ceiling, Memo};
use crate::OptionId;

pub(crate) struct Tally {
    pub visited: u64,
    recalled: BigUint,
    limit: Option<BigUint>,
    /// What `visited` will be at the limit.
    last: u64,
    /// The total of nodes that a sweep may not take the walk past.
    pub max_nodes: u64,
    /// The total of nodes up to which the budget need not be asked.
    pub allowed: u64,
    pub memo: Option<Box<Memo>>,
    /// Only for a walk that halts at every solution, and has no memo.
    pub ceiling: Option<Ceiling>,
}

impl Tally {
    pub fn new(limit: Option<BigUint>, memo: Option<Memo>) -> Self {
        let mut tally = Self { memo: memo.map(Box::new), ..Self::for_next_solution() };
        tally.set_limit(limit);
        tally
    }

    #[inline]
    pub fn for_next_solution() -> Self {
        let (recalled, max_nodes) = (BigUint::ZERO, u64::MAX);
        Self {
            visited: 0,
            recalled,
            limit: None,
            last: 1,
            max_nodes,
            allowed: 0,
            memo: None,
            ceiling: None,
        }
    }

    /// Counts from 0 again, in a walk that has been moved. The memo keeps what it knows.
    pub fn restart(&mut self, limit: Option<BigUint>) {
        (self.visited, self.recalled) = (0, BigUint::ZERO);
        self.memo.iter_mut().for_each(|memo| memo.abandon_open_nodes());
        self.set_limit(limit);
    }

    /// The limit may not be below what has been found.
    pub fn set_limit(&mut self, limit: Option<BigUint>) {
        let last = limit.as_ref().and_then(|limit| (limit - &self.recalled).try_into().ok());
        (self.limit, self.last) = (limit, last.unwrap_or(u64::MAX));
    }

    /// Makes a walk with no memo halt at its next solution.
    #[inline]
    pub fn want_next_solution(&mut self) {
        self.last = self.visited + 1;
    }

    pub fn found(&self) -> BigUint {
        &self.recalled + self.visited
    }

    /// How many more solutions the walk may visit. It is above 0 whenever a walk is asked to run.
    #[inline(always)]
    pub fn room(&self) -> u64 {
        self.last - self.visited
    }

    /// Adds the solutions below the node that `path` leads to if they are known, and says whether
    /// they were added. A subtree that holds the limit is searched after all, so that the walk stops
    /// at the very solution.
    #[inline(never)]
    pub fn recall(
        &mut self,
        path: impl Iterator<Item = OptionId>,
        depth: usize,
        nodes: u64,
    ) -> bool {
        let found = self.found();
        let Some(known) = self.memo.as_mut().and_then(|memo| memo.enter(path, depth, nodes, found))
        else {
            return false;
        };
        let fits = self.limit.as_ref().is_none_or(|limit| self.found() + &known < *limit);
        if fits {
            self.recalled += known;
            let limit = self.limit.take();
            self.set_limit(limit);
        }
        fits
    }

    /// Tells the memo the count of the node that it is waiting for.
    #[inline(never)]
    pub fn remember(&mut self, nodes: u64) {
        let found = self.found();
        self.memo.as_mut().expect("it is waiting").leave(nodes, found);
    }
}
