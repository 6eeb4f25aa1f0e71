//! The cheapest solutions so far.

use std::collections::BTreeSet;

use crate::OptionId;

pub(crate) struct Best {
    /// Each with its cost, and its options in rising order. Two methods may find the same one.
    pub solutions: BTreeSet<(u128, Vec<OptionId>)>,
    wanted: usize,
    /// The cutoff of the solutions that these are to join.
    outer_cutoff: Option<u128>,
}

impl Best {
    /// At least one is wanted.
    pub fn new(wanted: usize) -> Self {
        Self { solutions: BTreeSet::new(), wanted, outer_cutoff: None }
    }

    /// A place for solutions that could join these, or that beat a lower cutoff if there is one.
    pub fn challenger(&self, lower: Option<u128>) -> Self {
        Self { outer_cutoff: lower.or(self.cutoff()), ..Self::new(self.wanted) }
    }

    /// What a solution must cost less than to be of use. Ties go to those that were found first, so
    /// a search need not find every solution of one cost.
    pub fn cutoff(&self) -> Option<u128> {
        let last = self.solutions.last().filter(|_| self.solutions.len() == self.wanted);
        last.map(|&(cost, _)| cost).or(self.outer_cutoff)
    }

    pub fn offer(&mut self, cost: u128, options: &[OptionId]) {
        if self.cutoff().is_none_or(|cutoff| cost < cutoff) {
            let mut options = options.to_vec();
            options.sort_unstable();
            self.solutions.insert((cost, options));
            if self.solutions.len() > self.wanted {
                self.solutions.pop_last();
            }
        }
    }
}
