//! The `auto` strategy under constraints: the lanes, and for a long search clause learning in turns with them.
//!
//! The lanes settle nearly every puzzle first. Clause learning is for the few that need an argument about the
//! whole board. The turns are in nodes, so the same engine answers on every machine.

use dlx::Interrupted;
use sudoku_model::{Board, Rules};

use crate::engine::{Engine, Found, Job, Outcome};
use crate::lanes::VariantLanes;
use crate::learn::LearnSearch;

/// The nodes of the lanes' first turn, which take about as long as a few thousand decisions and building
/// the learner.
const FIRST_TURN: u64 = 4_000_000;

/// The lanes get this many nodes for each decision of the learner, and so most of the time.
const NODES_PER_DECISION: u64 = 1000;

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
        let (mut search, mut learning, mut nodes) = (self.lanes.start(puzzle), None, FIRST_TURN);
        loop {
            match self.lanes.resume(&mut search, job.within(nodes), found) {
                Err(Interrupted::OutOfWork) if nodes < job.budget.nodes() => {}
                outcome => return outcome,
            }
            if found.count < MANY_SOLUTIONS {
                let start = || (LearnSearch::new(&self.rules, puzzle, false), Found::default());
                let (learner, learned) = learning.get_or_insert_with(start);
                match learner.resume(job.within(nodes / NODES_PER_DECISION), learned) {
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
