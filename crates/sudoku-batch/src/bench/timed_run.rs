//! One timed run of a strategy through the workload.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use itertools::Itertools;
use rayon::ThreadPool;
use sudoku_solve::{Budget, Goal, Verdict};

use super::Contender;
use super::entrant::ContenderFactory;
use super::stopwatch::{Clock, Stopwatch, Times};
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
    pub times: Times,
    /// The answers that are still to be checked, by case.
    pub unchecked: Vec<(usize, Verdict)>,
    /// Set if the contender gave more or fewer verdicts than it was given puzzles.
    pub miscounted: bool,
}

/// One thread's contender, and the rules that it was made for.
type Cache = Option<(usize, Box<dyn Contender>)>;

impl TimedRun<'_> {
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
        let cases = &self.workload.cases;
        let share = cases.len().div_ceil(pool.current_num_threads());
        let batches = self.workload.batches(if in_bulk { share.min(BULK) } else { 1 });
        let boards = cases.iter().map(|case| &case.board).collect_vec();
        let (next_index, started) = (AtomicUsize::new(0), Stopwatch::start(Clock::ThisProcess));
        let is_late = || started.elapsed() >= self.budget;
        let results = pool.broadcast(|_| {
            let (mut result, mut cache) = (RunResult::default(), None);
            while let index = next_index.fetch_add(1, Ordering::Relaxed)
                && index < batches.len() * repeats
                && !is_late()
                && let batch = batches[index % batches.len()].clone()
                && let Some(contender) = self.contender(&cases[batch.start], &mut cache)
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
        let mut whole = RunResult { times: started.times(), ..RunResult::default() };
        for part in results {
            whole.finished += part.finished;
            whole.miscounted |= part.miscounted;
            whole.unchecked.extend(part.unchecked);
        }
        whole
    }

    /// The contender for a case's rules. The one in `cache` is kept until the rules change.
    pub fn contender<'c>(self, case: &Case, cache: &'c mut Cache) -> Option<&'c mut dyn Contender> {
        if cache.as_ref().is_none_or(|(rules, _)| *rules != case.rules) {
            let made = (self.make)(self.workload.rules_of(case), self.seed);
            *cache = made.map(|made| (case.rules, made));
        }
        Some(cache.as_mut()?.1.as_mut())
    }
}

pub(super) fn is_final(verdict: &Verdict) -> bool {
    !matches!(verdict, Verdict::Unknown(_))
}
