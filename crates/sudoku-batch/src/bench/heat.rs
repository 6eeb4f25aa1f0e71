//! One strategy's turn in one round.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::ThreadPool;
use sudoku_solve::{Budget, Goal, Verdict};

use super::Contender;
use super::entrant::Maker;
use super::workload::{Case, Workload};

/// The most puzzles that a contender is given at once: about as many as a batch gives a solver.
const BULK: usize = 1024;

/// A strategy, and what it is to do.
#[derive(Clone, Copy)]
pub(super) struct Heat<'a> {
    pub make: &'a Maker,
    pub workload: &'a Workload,
    pub goal: Goal,
    pub seed: u64,
    pub budget: Duration,
}

/// What came of a heat.
#[derive(Default)]
pub(super) struct Lap {
    pub finished: usize,
    pub elapsed: Duration,
    /// The answers that are still to be checked, by case.
    pub fresh: Vec<(usize, Verdict)>,
    /// Set if the contender gave more or fewer verdicts than it was given puzzles.
    pub miscounted: bool,
}

impl<'a> Heat<'a> {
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
    ) -> Lap {
        let share = self.workload.cases.len().div_ceil(pool.current_num_threads());
        let runs = self.workload.runs(if in_bulk { share.min(BULK) } else { 1 });
        let boards = self.workload.cases.iter().map(|case| &case.board).collect_vec();
        let (tickets, started) = (AtomicUsize::new(0), Instant::now());
        let is_late = || started.elapsed() >= self.budget;
        let laps = pool.broadcast(|_| {
            let (mut lap, mut seat) = (Lap::default(), self.seat());
            while let ticket = tickets.fetch_add(1, Ordering::Relaxed)
                && ticket < runs.len() * repeats
                && !is_late()
                && let run = runs[ticket % runs.len()].clone()
                && let Some(contender) = seat.contender(&self.workload.cases[run.start])
            {
                let budget = Budget::UNLIMITED.with_stop(&is_late);
                let verdicts = contender.solve_all(&boards[run.clone()], self.goal, budget);
                lap.miscounted |= verdicts.len() != run.len();
                // Past the first that was cut short, the finished ones are just the easy ones.
                lap.finished += verdicts.iter().take_while(|verdict| is_final(verdict)).count();
                let is_fresh =
                    |(case, verdict): &(usize, Verdict)| checked[*case].as_ref() != Some(verdict);
                lap.fresh.extend(run.zip(verdicts).filter(is_fresh));
            }
            lap
        });
        let whole = Lap { elapsed: started.elapsed(), ..Lap::default() };
        laps.into_iter().fold(whole, Lap::plus)
    }

    pub fn seat(self) -> Seat<'a> {
        Seat { heat: self, current: None }
    }
}

pub(super) fn is_final(verdict: &Verdict) -> bool {
    !matches!(verdict, Verdict::Unknown(_))
}

impl Lap {
    fn plus(mut self, mut part: Self) -> Self {
        self.finished += part.finished;
        self.miscounted |= part.miscounted;
        self.fresh.append(&mut part.fresh);
        self
    }
}

/// One thread's contender, which is kept until the rules change.
pub(super) struct Seat<'a> {
    heat: Heat<'a>,
    current: Option<(usize, Box<dyn Contender>)>,
}

impl Seat<'_> {
    pub fn contender(&mut self, case: &Case) -> Option<&mut dyn Contender> {
        if self.current.as_ref().is_none_or(|(rules, _)| *rules != case.rules) {
            let Heat { make, workload, seed, .. } = self.heat;
            self.current = make(workload.rules_of(case), seed).map(|made| (case.rules, made));
        }
        Some(self.current.as_mut()?.1.as_mut())
    }
}
