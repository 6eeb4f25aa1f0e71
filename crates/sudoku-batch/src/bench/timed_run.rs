//! One timed run of a strategy through the workload.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::ThreadPool;
use sudoku_solve::{Budget, Goal, Verdict};

use super::Contender;
use super::entrant::ContenderFactory;
use super::workload::{Case, Workload};

/// The most puzzles that a contender is given at once: about as many as a batch gives a solver.
const BULK: usize = 1024;

/// A strategy, and what it is to do.
#[derive(Clone, Copy)]
pub(super) struct TimedRun<'a> {
    pub make: &'a ContenderFactory,
    pub workload: &'a Workload,
    pub goal: Goal,
    pub seed: u64,
    pub budget: Duration,
}

/// The result of a timed run.
#[derive(Default)]
pub(super) struct RunResult {
    pub finished: usize,
    pub elapsed: Duration,
    /// The answers that are still to be checked, by case.
    pub unchecked: Vec<(usize, Verdict)>,
    /// Set if the contender gave more or fewer verdicts than it was given puzzles.
    pub miscounted: bool,
}

impl<'a> TimedRun<'a> {
    /// Whether the strategy works in bulk; `None` if it cannot take all the workload's rules.
    pub fn works_in_bulk(self) -> Option<bool> {
        let in_bulk = |rules| Some((self.make)(rules, self.seed)?.works_in_bulk());
        self.workload.all_rules().map(in_bulk).fold_options(false, |any, this| any | this)
    }

    /// Goes through the workload `repeats` times on every thread of the pool, or as far as the budget
    /// allows.
    ///
    /// Keeping every answer would cost a quick strategy much of its time. So one that equals the
    /// case's entry in `checked` is dropped at once, and only the others are kept.
    pub fn run(
        self,
        pool: &ThreadPool,
        in_bulk: bool,
        repeats: usize,
        checked: &[Option<Verdict>],
    ) -> RunResult {
        let share = self.workload.cases.len().div_ceil(pool.current_num_threads());
        let batches = self.workload.batches(if in_bulk { share.min(BULK) } else { 1 });
        let boards = self.workload.cases.iter().map(|case| &case.board).collect_vec();
        let (next_index, started) = (AtomicUsize::new(0), Instant::now());
        let is_late = || started.elapsed() >= self.budget;
        let results = pool.broadcast(|_| {
            let (mut result, mut cache) = (RunResult::default(), self.contender_cache());
            while let index = next_index.fetch_add(1, Ordering::Relaxed)
                && index < batches.len() * repeats
                && !is_late()
                && let batch = batches[index % batches.len()].clone()
                && let Some(contender) = cache.contender(&self.workload.cases[batch.start])
            {
                let budget = Budget::UNLIMITED.with_stop(&is_late);
                let verdicts = contender.solve_all(&boards[batch.clone()], self.goal, budget);
                result.miscounted |= verdicts.len() != batch.len();
                // Count only up to the first unfinished puzzle: after it, only easy ones finish.
                result.finished += verdicts.iter().take_while(|verdict| is_final(verdict)).count();
                let is_unchecked =
                    |(case, verdict): &(usize, Verdict)| checked[*case].as_ref() != Some(verdict);
                result.unchecked.extend(batch.zip(verdicts).filter(is_unchecked));
            }
            result
        });
        let whole = RunResult { elapsed: started.elapsed(), ..RunResult::default() };
        results.into_iter().fold(whole, RunResult::merge)
    }

    pub fn contender_cache(self) -> ContenderCache<'a> {
        ContenderCache { timed: self, current: None }
    }
}

pub(super) fn is_final(verdict: &Verdict) -> bool {
    !matches!(verdict, Verdict::Unknown(_))
}

impl RunResult {
    fn merge(mut self, mut part: Self) -> Self {
        self.finished += part.finished;
        self.miscounted |= part.miscounted;
        self.unchecked.append(&mut part.unchecked);
        self
    }
}

/// One thread's contender, which is kept until the rules change.
pub(super) struct ContenderCache<'a> {
    timed: TimedRun<'a>,
    current: Option<(usize, Box<dyn Contender>)>,
}

impl ContenderCache<'_> {
    pub fn contender(&mut self, case: &Case) -> Option<&mut dyn Contender> {
        if self.current.as_ref().is_none_or(|(rules, _)| *rules != case.rules) {
            let TimedRun { make, workload, seed, .. } = self.timed;
            self.current = make(workload.rules_of(case), seed).map(|made| (case.rules, made));
        }
        Some(self.current.as_mut()?.1.as_mut())
    }
}
