//! One row of a race while it is run: an entrant, at one thread count.

use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use rayon::ThreadPool;
use sudoku_solve::{Goal, Verdict};

use super::answers::{Answer, read_answer};
use super::checker::{Checker, Claim, Claims};
use super::timed_run::TimedRun;
use super::workload::Workload;
use super::{Profile, Standing, Status, process, profile};
use crate::Error;
use crate::error::printable;

/// A strategy goes through a small workload again and again until a round is about this long.
const SHORTEST_ROUND: Duration = Duration::from_millis(50);

pub(super) enum Method<'a> {
    Strategy {
        timed: TimedRun<'a>,
        pool: &'a ThreadPool,
        in_bulk: bool,
        repeats: usize,
        /// Its last answer to each case.
        checked: Vec<Option<Verdict>>,
    },
    Command(CommandRun<'a>),
    /// The strategy cannot take the rules.
    None,
}

/// An outside solver, and what it is to do.
#[derive(Clone, Copy)]
pub(super) struct CommandRun<'a> {
    pub words: &'a [String],
    pub workload: &'a Workload,
    /// The workload as a file.
    pub file: &'a Path,
    pub goal: Goal,
    pub budget: Duration,
}

pub(super) struct Runner<'a> {
    pub name: &'a str,
    method: Method<'a>,
    pub log: Log,
    pub profile: Option<Profile>,
}

/// What a runner has done so far.
pub(super) struct Log {
    pub claims: Claims,
    /// Puzzles a second, in the warm-up and then in each round.
    rates: Vec<f64>,
    /// The fewest cases that a round has finished.
    finished: usize,
    /// Why it is out of the race.
    fault: Option<(Status, String)>,
}

impl<'a> Runner<'a> {
    pub fn new(name: &'a str, method: Method<'a>, workload: &Workload) -> Self {
        let fault = matches!(method, Method::None)
            .then(|| (Status::Skipped, "it does not take these boards".to_owned()));
        let claims = Claims(vec![0; workload.cases.len()]);
        let log = Log { claims, rates: Vec::new(), finished: usize::MAX, fault };
        Self { name, method, log, profile: None }
    }

    /// Whether more rounds could tell anything.
    fn is_running(&self) -> bool {
        self.log.fault.is_none() && self.log.finished > 0
    }

    pub fn run_round(&mut self, checker: &mut Checker<'_>) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        match &mut self.method {
            Method::Strategy { timed, pool, in_bulk, repeats, checked } => {
                let result = timed.run(pool, *in_bulk, *repeats, checked);
                if result.miscounted {
                    let fault = "it did not give one verdict for each puzzle";
                    self.log.disqualify(Status::Wrong, fault.into());
                }
                for (case, verdict) in result.unchecked {
                    self.log.record_claim(checker, case, Claim::of(&verdict));
                    checked[case] = Some(verdict);
                }
                self.log.record_round(result.finished, result.elapsed);
                let scale = SHORTEST_ROUND.min(timed.budget / 2).div_duration_f64(result.elapsed);
                *repeats = (*repeats as f64 * scale).clamp(1.0, 1e6) as usize;
            }
            Method::Command(command) => command.run(&mut self.log, checker).map_err(|cause| {
                let program = &command.words[0];
                Error::Bench(format!("cannot run {program:?} for {}: {cause}", self.name))
            })?,
            Method::None => {}
        }
        Ok(())
    }

    pub fn take_profile(&mut self, checker: &mut Checker<'_>) {
        if let (Method::Strategy { timed, .. }, true) = (&self.method, self.is_running()) {
            self.profile = profile::profile(*timed, |case, verdict| {
                self.log.record_claim(checker, case, Claim::of(verdict))
            });
        }
    }

    /// The runner's result, not yet ranked.
    pub fn into_standing(self, checker: &Checker<'_>) -> Standing {
        let Log { claims, rates, finished, fault } = self.log;
        let cases = claims.0.len();
        let fault = fault
            .or_else(|| checker.first_wrong(&claims).map(|fault| (Status::Wrong, fault)))
            .or_else(|| checker.first_unchecked(&claims).map(|note| (Status::Unchecked, note)));
        let threads = match self.method {
            Method::Strategy { pool, .. } => Some(pool.current_num_threads()),
            _ => None,
        };
        let mut standing = Standing::new(self.name, threads);
        match fault {
            Some((status, note)) => (standing.status, standing.note) = (status, Some(note)),
            None => {
                standing.status =
                    if finished >= cases { Status::Complete } else { Status::Partial };
                (standing.finished, standing.profile) = (finished.min(cases) as u64, self.profile);
                standing.set_rounds(&rates[1..]);
            }
        }
        standing
    }
}

impl Log {
    fn record_claim(&mut self, checker: &mut Checker<'_>, case: usize, claim: Option<Claim>) {
        if let Some(Err(fault)) = claim.map(|claim| checker.record(case, claim, &mut self.claims)) {
            self.disqualify(Status::Wrong, fault);
        }
    }

    fn disqualify(&mut self, status: Status, fault: String) {
        self.fault.get_or_insert((status, fault));
    }

    fn record_round(&mut self, finished: usize, elapsed: Duration) {
        // Puzzles left unfinished in the warm-up do not count, unless it finished none at all.
        if !self.rates.is_empty() || finished == 0 {
            self.finished = self.finished.min(finished);
        }
        self.rates.push(finished as f64 / elapsed.as_secs_f64().max(1e-9));
    }
}

impl CommandRun<'_> {
    fn run(self, log: &mut Log, checker: &mut Checker<'_>) -> std::io::Result<()> {
        let cases = &self.workload.cases;
        // Room for the puzzle, two solutions and some words on each line.
        let max_bytes = 4 * self.file.metadata()?.len() as usize + 1024 * (cases.len() + 1024);
        let ended = process::run(self.words, self.file, self.budget, max_bytes)?;
        let (answers, skipped) = self.answers_in(&ended);
        let has_crashed = |status: &ExitStatus| match status.code() {
            Some(1) => answers.is_empty(),
            code => code != Some(0),
        };
        if let Some(status) = ended.status.filter(has_crashed) {
            log.disqualify(Status::Failed, format!("{status}{}", last_error_line(&ended.stderr)));
        } else if ended.output.len() > max_bytes {
            log.disqualify(Status::Failed, "it printed far more than its answers".into());
        } else if answers.len() > cases.len()
            || (answers.len() < cases.len() && ended.status.is_some())
        {
            let fault = format!("it printed {} answers for {} puzzles", answers.len(), cases.len());
            let skipped = skipped.map(|line| {
                format!("; \"{line}\" is neither a solution on one line nor a verdict")
            });
            let detail = skipped.unwrap_or_else(|| last_error_line(&ended.stderr));
            log.disqualify(Status::Wrong, fault + &detail);
        }
        // Count only up to the first puzzle that it gave up on: after it, only easy ones finish.
        let finished = answers.iter().take_while(|&answer| *answer != Answer::GaveUp).count();
        log.record_round(finished, ended.elapsed);
        for (case, answer) in (0..cases.len()).zip(answers) {
            if let Answer::Claim(claim) = answer {
                log.record_claim(checker, case, Some(claim));
            }
        }
        Ok(())
    }

    /// The answers that a solver printed, and the start of the first line that is none.
    fn answers_in(self, ended: &process::Finished) -> (Vec<Answer>, Option<String>) {
        let (cases, mut answers, mut skipped) = (&self.workload.cases, Vec::new(), None);
        let output = String::from_utf8_lossy(&ended.output);
        // A solver that was cut short may have been in the middle of a line.
        let is_whole = |line: &&str| ended.status.is_some() || line.ends_with('\n');
        let lines = output.split_inclusive('\n').filter(is_whole);
        for line in lines.map(str::trim).filter(|line| !line.is_empty()) {
            match read_answer(line, &cases[answers.len().min(cases.len() - 1)].board, self.goal) {
                Some(answer) => answers.push(answer),
                None if skipped.is_some() => {}
                None => skipped = Some(printable(&line.chars().take(100).collect::<String>())),
            }
        }
        (answers, skipped)
    }
}

fn last_error_line(stderr: &[u8]) -> String {
    let stderr = String::from_utf8_lossy(stderr);
    let last = stderr.lines().rfind(|line| !line.trim().is_empty());
    last.map(|line| format!("; its last words: {}", printable(line.trim()))).unwrap_or_default()
}
