//! The `auto` strategy: the quickest engine first, within a budget, and then clause learning.
//!
//! The budgets are in nodes, so which engine answers, and with which solutions, is the same on
//! every machine.

use dlx::Interrupted;
use sudoku_model::{Board, Rules, Shape};

use crate::algorithm_x::AlgorithmX;
use crate::construct::construct;
use crate::engine::{Engine, Found, Job, Quest};
use crate::lanes::{self, Lanes};
use crate::learn::Lesson;

/// Past this many, lanes count faster than clause learning, which each solution slows down further.
const MANY_SOLUTIONS: u64 = 500;

pub(crate) struct Auto {
    rules: Rules,
    /// Lanes where they fit, and otherwise Dancing Links, which is then used only for counting.
    quick: Box<dyn Engine>,
    /// The nodes that the quick engine gets before clause learning is tried.
    patience: u64,
}

impl Auto {
    pub fn new(rules: &Rules) -> Self {
        let quick: Box<dyn Engine> = match rules.side() {
            ..=lanes::MAX_SIDE => Box::new(Lanes::new(rules)),
            _ => Box::new(AlgorithmX::new(rules, dlx::Engine::Links)),
        };
        let patience = match rules.side() {
            // No classic puzzle is known that triads take long over.
            _ if rules.shape() == Some(Shape::CLASSIC) && rules.extra_units().is_empty() => {
                u64::MAX
            }
            ..=9 => 20_000,
            10..=lanes::MAX_SIDE => 256,
            _ => 0,
        };
        Self { rules: rules.clone(), quick, patience }
    }

    fn escalate(
        &mut self,
        puzzle: &Board,
        job: Job<'_>,
        found: &mut Found,
    ) -> Result<(), Interrupted> {
        match (construct(&self.rules, puzzle, job.quest, job.budget), job.quest) {
            (Some(built), _) => *found = built,
            (None, Quest::Count(_)) => self.count(puzzle, job, found)?,
            (None, _) => Lesson::new(&self.rules, puzzle, false).resume(job, found)?,
        }
        Ok(())
    }

    /// A hard puzzle with few solutions needs the learner, and one with many needs the quick engine.
    /// Nothing tells which this is, so they take turns with growing budgets.
    fn count(
        &mut self,
        puzzle: &Board,
        job: Job<'_>,
        found: &mut Found,
    ) -> Result<(), Interrupted> {
        /// About how many of the quick engine's nodes take as long as one of the learner's.
        const RATIO: u64 = 100;
        let mut lesson = Lesson::new(&self.rules, puzzle, false);
        let mut nodes = 1000 * RATIO;
        loop {
            match lesson.resume(job.within(nodes / RATIO), found) {
                Err(Interrupted::OutOfWork) => {}
                outcome => return outcome,
            }
            if found.count > MANY_SOLUTIONS && self.rules.side() <= lanes::MAX_SIDE {
                nodes = u64::MAX;
            }
            let quick =
                self.quick.search(Job { puzzles: &[puzzle], ..job.within(nodes) }).swap_remove(0);
            if !quick.is_out_of_work() || nodes >= job.budget.nodes() {
                found.count = quick.count;
                return quick.interrupted.map_or(Ok(()), Err);
            }
            nodes = nodes.saturating_mul(4);
        }
    }
}

impl Engine for Auto {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        if self.patience == 0 {
            return job.one_by_one(|puzzle, found| self.escalate(puzzle, job, found));
        }
        let mut found = self.quick.search(job.within(self.patience));
        if self.patience < job.budget.nodes() {
            for (found, puzzle) in
                found.iter_mut().zip(job.puzzles).filter(|(found, _)| found.is_out_of_work())
            {
                if std::mem::take(found).count > MANY_SOLUTIONS {
                    *found = self.quick.search(Job { puzzles: &[puzzle], ..job }).swap_remove(0);
                } else {
                    found.interrupted = self.escalate(puzzle, job, found).err();
                }
            }
        }
        found
    }
}
