//! One row of a race while it is run: an entrant, at one thread count.

use std::time::Duration;

use itertools::Itertools;
use rayon::ThreadPool;
use sudoku_solve::{Goal, Verdict};

use super::answers::Answer;
use super::checker::{Checker, Claim, Claims, Fault};
use super::outside::CommandRun;
use super::planted::Planted;
use super::report::median;
use super::stopwatch::Times;
use super::timed_run::TimedRun;
use super::workload::Workload;
use super::{Standing, Status, profile};
use crate::Error;

/// A strategy goes through a small workload again and again until a round is about this long.
const SHORTEST_ROUND: Duration = Duration::from_millis(50);

/// The time for a run with planted puzzles, in budgets.
const PLANTED_BUDGETS: u32 = 3;

/// How many times an outside solver's start-up is measured.
const STARTS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Method<'a> {
    Strategy {
        timed: TimedRun<'a>,
        pool: &'a ThreadPool,
        in_bulk: bool,
    },
    Command(CommandRun<'a>),
    /// The strategy cannot take the rules.
    None,
}

pub(super) struct Runner<'a> {
    method: Method<'a>,
    workload: &'a Workload,
    pub claims: Claims,
    /// How often a strategy goes through the workload in its next round.
    repeats: usize,
    /// A strategy's last answer to each case.
    checked: Vec<Option<Verdict>>,
    /// The cases finished and the time taken, in the warm-up and then in each round.
    rounds: Vec<(usize, Times)>,
    /// The fewest cases that a round has finished.
    finished: usize,
    /// Why it is out of the race.
    fault: Option<Fault>,
    /// The figures that do not come from the rounds' times.
    pub standing: Standing,
}

impl<'a> Runner<'a> {
    pub fn new(name: &str, method: Method<'a>, workload: &'a Workload) -> Self {
        let cases = workload.cases.len();
        let (threads, checked, fault) = match method {
            Method::Strategy { pool, .. } => (Some(pool.current_num_threads()), cases, None),
            Method::Command(_) => (None, 0, None),
            Method::None => {
                (None, 0, Some((Status::Skipped, "it does not take these boards".into())))
            }
        };
        Self {
            method,
            workload,
            claims: Claims::new(cases),
            repeats: 1,
            checked: vec![None; checked],
            rounds: Vec::new(),
            finished: cases,
            fault,
            standing: Standing::new(name, threads),
        }
    }

    pub fn name(&self) -> &str {
        &self.standing.strategy
    }

    /// Whether it is still in line for a rank.
    pub fn is_running(&self) -> bool {
        self.fault.is_none() && self.finished > 0
    }

    pub fn run_round(&mut self, checker: &mut Checker<'_>) -> Result<(), Error> {
        let (finished, times) = match self.method {
            _ if !self.is_running() => return Ok(()),
            Method::Strategy { timed, pool, in_bulk } => {
                let result = timed.run(pool, in_bulk, self.repeats, &self.checked);
                if result.miscounted {
                    let note = "it did not give one verdict for each puzzle";
                    self.disqualify(Some((Status::Wrong, note.into())));
                }
                for (case, verdict) in result.unchecked {
                    self.record_verdict(checker, timed.goal, case, &verdict);
                    self.checked[case] = Some(verdict);
                }
                let scale =
                    SHORTEST_ROUND.min(timed.budget / 2).div_duration_f64(result.times.wall);
                self.repeats = (self.repeats as f64 * scale).clamp(1.0, 1e6) as usize;
                (result.finished, result.times)
            }
            Method::Command(command) => {
                let result = command.run()?;
                self.disqualify(result.fault);
                // Count only up to the first puzzle that it gave up on: after it, only easy ones finish.
                let finished =
                    result.answers.iter().take_while(|answer| answer.claim.is_some()).count();
                self.record_effort(&result.answers[..finished]);
                for (case, Answer { claim, doubt, .. }) in result.answers.into_iter().enumerate() {
                    if let Some(claim) = claim.filter(|_| self.fault.is_none()) {
                        self.fault = checker.record(case, claim, doubt, &mut self.claims).err();
                    }
                }
                (finished, result.times)
            }
            Method::None => return Ok(()),
        };
        // Puzzles left unfinished in the warm-up do not count, unless it finished none at all.
        if !self.rounds.is_empty() || finished == 0 {
            self.finished = self.finished.min(finished);
        }
        self.rounds.push((finished, times));
        Ok(())
    }

    pub fn take_profile(&mut self, checker: &mut Checker<'_>) {
        if let (Method::Strategy { timed, .. }, true) = (self.method, self.is_running()) {
            self.standing.profile = profile::profile(timed, |case, verdict| {
                self.record_verdict(checker, timed.goal, case, verdict)
            });
        }
    }

    /// Puts it out of the race if one of its claims is false or could not be checked.
    pub fn judge(&mut self, checker: &Checker<'_>) {
        self.disqualify(checker.first_wrong(&self.claims));
        self.disqualify(checker.first_unchecked(&self.claims));
    }

    /// Times an outside solver on a workload that gives it nothing to do.
    pub fn measure_startup(&mut self, workload: &Workload) -> Result<(), Error> {
        if let (Method::Command(command), true) = (self.method, self.is_running()) {
            let runs = (0..STARTS).map(|_| CommandRun { workload, ..command }.run());
            self.standing.startup_seconds = runs.process_results(|runs| {
                median(
                    runs.take_while(|run| run.has_exited).map(|run| run.times.wall.as_secs_f64()),
                )
            })?;
        }
        Ok(())
    }

    /// Gives it the planted puzzles among those that it finished, in a run that is not timed. It keeps
    /// its place only if it gets none wrong and finds a second solution.
    pub fn try_planted(&mut self, planted: &Planted) -> Result<(), Error> {
        if !self.is_running() || planted.multiple.is_empty() {
            return Ok(());
        }
        // A slow solver may not get as far as a planted puzzle in the first of these.
        for workload in [planted.among(self.workload, self.finished), planted.easy(self.workload)] {
            let mut checker = Checker::new(&workload, Goal::Prove);
            let mut runner = Runner::new("", self.method.for_planted(&workload), &workload);
            runner.run_round(&mut checker)?;
            runner.disqualify(checker.first_wrong(&runner.claims));
            let in_context =
                |(status, note)| (status, format!("in the run with planted puzzles, {note}"));
            self.fault = runner.fault.map(in_context);
            if self.fault.is_some() || checker.confirms_a_planted_multiple(&runner.claims) {
                return Ok(());
            }
        }
        let note =
            "it answered no planted puzzle with several solutions in time, so it may prove nothing";
        self.disqualify(Some((Status::Unchecked, note.into())));
        Ok(())
    }

    /// The runner's result, not yet ranked.
    pub fn into_standing(self) -> Standing {
        let (mut standing, cases) = (self.standing, self.workload.cases.len());
        if let Some((status, note)) = self.fault {
            let without_figures = Standing::new(&standing.strategy, standing.threads);
            return Standing { status, note: Some(note), ..without_figures };
        }
        standing.status = if self.finished == cases { Status::Complete } else { Status::Partial };
        standing.finished = self.finished as u64;
        let rounds = &self.rounds[1..];
        let rate = |(finished, times): &(usize, Times)| {
            *finished as f64 / times.wall.as_secs_f64().max(1e-9)
        };
        standing.set_rounds(&rounds.iter().map(rate).collect_vec());
        let for_one_pass = |time: fn(&Times) -> Option<Duration>| {
            median(rounds.iter().filter_map(|(finished, times)| {
                Some(time(times)?.as_secs_f64() / (*finished as f64 / cases as f64).max(1.0))
            }))
        };
        standing.wall_seconds = for_one_pass(|times| Some(times.wall));
        standing.cpu_seconds = for_one_pass(|times| times.cpu);
        standing
    }

    fn record_verdict(
        &mut self,
        checker: &mut Checker<'_>,
        goal: Goal,
        case: usize,
        verdict: &Verdict,
    ) {
        let fault = match Claim::of(verdict) {
            Some(_) if goal == Goal::Prove && matches!(verdict, Verdict::Solved(_)) => {
                Some(checker.wrong_at(case, "it did not say whether its solution is unique", None))
            }
            claim => {
                claim.and_then(|claim| checker.record(case, claim, None, &mut self.claims).err())
            }
        };
        self.disqualify(fault);
    }

    /// Notes the means of what an outside solver reports, if it does so with every solution.
    fn record_effort(&mut self, answers: &[Answer]) {
        let mean = |of: fn(&Answer) -> Option<u64>| {
            let is_solved = |answer: &Answer| {
                answer.claim.as_ref().is_some_and(|claim| !claim.solutions.is_empty())
            };
            let counted = answers.iter().filter(|answer| is_solved(answer) || of(answer).is_some());
            let values: Vec<f64> =
                counted.map(|answer| Some(of(answer)? as f64)).collect::<Option<_>>()?;
            (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        };
        self.standing.guesses_per_puzzle = mean(|answer| answer.guesses);
        self.standing.nodes_per_puzzle = mean(|answer| answer.nodes);
        self.standing.share_without_guessing = mean(|answer| Some((answer.guesses? == 0).into()));
    }

    fn disqualify(&mut self, fault: Option<Fault>) {
        self.fault = self.fault.take().or(fault);
    }
}

impl<'a> Method<'a> {
    fn for_planted(mut self, planted: &'a Workload) -> Self {
        if let Self::Strategy { timed: TimedRun { workload, budget, .. }, .. }
        | Self::Command(CommandRun { workload, budget, .. }) = &mut self
        {
            (*workload, *budget) = (planted, budget.saturating_mul(PLANTED_BUDGETS));
        }
        self
    }
}
