//! The `auto` strategy: the quickest engine first, within a budget, and then clause learning,
//! which on large boards takes turns with local search.
//!
//! The budgets are in nodes, so which engine answers, and with which solutions, is the same on
//! every machine.

use std::cell::OnceCell;

use dlx::Interrupted;
use sudoku_model::{Board, Rules, Shape};

use crate::algorithm_x::AlgorithmX;
use crate::engine::{Engine, Found, Job, Outcome, SearchGoal};
use crate::lanes::{self, Lanes};
use crate::learn::LearnSearch;
use crate::narrow::Narrowed;
use crate::turns::take_turns;
use crate::unit_table::UnitTable;

/// Past this many solutions, lanes count faster than clause learning, which slows with each one.
const MANY_SOLUTIONS: u64 = 500;

/// Taking turns keeps every solution, so a longer count is left to the engines that need not.
const MOST_KEPT_SOLUTIONS: u64 = 1000;

pub(crate) struct Auto {
    rules: Rules,
    /// Lanes where they fit, and otherwise Dancing Links, which is then used only for counting.
    quick: Box<dyn Engine>,
    /// The nodes that the quick engine gets before clause learning is tried.
    quick_nodes: u64,
    table: OnceCell<UnitTable>,
}

impl Auto {
    pub fn new(rules: &Rules) -> Self {
        let quick: Box<dyn Engine> = match rules.side() {
            ..=lanes::MAX_SIDE => Box::new(Lanes::new(rules)),
            _ => Box::new(AlgorithmX::new(rules, dlx::Engine::Links)),
        };
        let quick_nodes = match rules.side() {
            // No known classic puzzle takes the lanes long, so they need no limit.
            _ if rules.shape() == Some(Shape::CLASSIC) && rules.is_plain() => u64::MAX,
            ..=9 => 20_000,
            10..=lanes::MAX_SIDE => 96,
            _ => 0,
        };
        Self { rules: rules.clone(), quick, quick_nodes, table: OnceCell::new() }
    }

    fn search_hard(&mut self, puzzle: &Board, job: Job<'_>, found: &mut Found) -> Outcome {
        if self.rules.side() <= 9 {
            return self.learn(puzzle, job, found);
        }
        let table = self.table.get_or_init(|| UnitTable::new(&self.rules));
        let Some(narrowed) = Narrowed::new(table, puzzle) else { return Ok(()) };
        if narrowed.open_cells() == 0 {
            found.add(job.goal, || Some(narrowed.board()));
            Ok(())
        } else if self.rules.side() > lanes::MAX_SIDE && job.goal.limit() <= MOST_KEPT_SOLUTIONS {
            take_turns(&self.rules, table, &narrowed, job, found)
        } else {
            self.learn(&narrowed.board(), job, found)
        }
    }

    fn learn(&mut self, puzzle: &Board, job: Job<'_>, found: &mut Found) -> Outcome {
        match job.goal {
            SearchGoal::Count(_) => self.count(puzzle, job, found),
            _ => LearnSearch::new(&self.rules, puzzle, false).resume(job, found),
        }
    }

    /// A hard puzzle with few solutions needs the learner, and one with many needs the quick engine.
    /// Nothing tells which this is, so they take turns with growing budgets.
    fn count(&mut self, puzzle: &Board, job: Job<'_>, found: &mut Found) -> Outcome {
        /// About how many of the quick engine's nodes take as long as one of the learner's.
        const RATIO: u64 = 100;
        let mut search = LearnSearch::new(&self.rules, puzzle, false);
        let mut nodes = 1000 * RATIO;
        loop {
            match search.resume(job.within(nodes / RATIO), found) {
                Err(Interrupted::OutOfWork) => {}
                outcome => return outcome,
            }
            if found.count > MANY_SOLUTIONS && self.rules.side() <= lanes::MAX_SIDE {
                nodes = u64::MAX;
            }
            let quick =
                self.quick.search(Job { puzzles: &[puzzle], ..job.within(nodes) }).swap_remove(0);
            if !quick.is_out_of_work() || nodes >= job.budget.nodes() {
                // Each engine's solutions so far are a lower bound, and neither exceeds the true count.
                found.count = found.count.max(quick.count);
                return quick.interrupted.map_or(Ok(()), Err);
            }
            nodes = nodes.saturating_mul(4);
        }
    }
}

impl Engine for Auto {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        if self.quick_nodes == 0 {
            return job.one_by_one(|puzzle, found| self.search_hard(puzzle, job, found));
        }
        let mut found = self.quick.search(job.within(self.quick_nodes));
        if self.quick_nodes < job.budget.nodes() {
            let results = found.iter_mut().zip(job.puzzles);
            for (found, puzzle) in results.filter(|(found, _)| found.is_out_of_work()) {
                if std::mem::take(found).count > MANY_SOLUTIONS {
                    *found = self.quick.search(Job { puzzles: &[puzzle], ..job }).swap_remove(0);
                } else {
                    found.interrupted = self.search_hard(puzzle, job, found).err();
                }
            }
        }
        found
    }
}
