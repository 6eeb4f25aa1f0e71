//! The `auto` strategy under constraints: the lanes, and for a long search clause learning in turns with them.
//!
//! The lanes settle nearly every puzzle first. Clause learning is for the few that need an argument about the
//! whole board. The turns are in nodes, so the same engine answers on every machine.

use dlx::Interrupted;
use sudoku_model::{Board, Rules};

use crate::engine::{Engine, Found, Job, Outcome};
use crate::lanes::VariantLanes;
use crate::learn::LearnSearch;

/// The nodes of the lanes' first turn, and how many they get for each decision of the learner. Above 9x9 the
/// learner is often the quicker, as it is with no constraints.
const fn shares(side: usize) -> (u64, u64) {
    if side <= 9 { (3_000_000, 300) } else { (5_000, 10) }
}

/// A search that has found this many solutions is a long count, which clause learning is slow at.
const MANY_SOLUTIONS: u64 = 500;

pub(crate) struct VariantAuto {
    rules: Rules,
    lanes: VariantLanes,
}

impl VariantAuto {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), lanes: VariantLanes::new(rules) }
    }

    fn search_one(&mut self, puzzle: &Board, job: Job<'_>, found: &mut Found) -> Outcome {
        let (mut search, mut learning) = (self.lanes.start(puzzle), None);
        let (mut nodes, nodes_per_decision) = shares(puzzle.side());
        loop {
            match self.lanes.resume(&mut search, job.within(nodes), found) {
                Err(Interrupted::OutOfWork) if nodes < job.budget.nodes() => {}
                outcome => return outcome,
            }
            if found.count < MANY_SOLUTIONS {
                let start = || (LearnSearch::new(&self.rules, puzzle, false), Found::default());
                let (learner, learned) = learning.get_or_insert_with(start);
                match learner.resume(job.within(nodes / nodes_per_decision), learned) {
                    Ok(()) => {
                        *found = std::mem::take(learned);
                        return Ok(());
                    }
                    Err(Interrupted::OutOfWork) => {}
                    stopped => return stopped,
                }
            }
            nodes = nodes.saturating_add(nodes / 2);
        }
    }
}

impl Engine for VariantAuto {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        job.one_by_one(|puzzle, found| self.search_one(puzzle, job, found))
    }
}
