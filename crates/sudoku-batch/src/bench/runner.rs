//! One row of a race while it is run: an entrant, at one thread count.

use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use rayon::ThreadPool;
use sudoku_solve::{Goal, Verdict};

use super::answers::{Answer, read_answer};
use super::heat::Heat;
use super::referee::{Claim, Referee, Testimony};
use super::workload::Workload;
use super::{Profile, Standing, Status, process, profile};
use crate::Error;
use crate::error::printable;

/// A strategy goes through a small workload again and again until a round is about this long.
const SHORTEST_ROUND: Duration = Duration::from_millis(50);

pub(super) enum Course<'a> {
    Strategy {
        heat: Heat<'a>,
        pool: &'a ThreadPool,
        in_bulk: bool,
        repeats: usize,
        /// Its last answer to each case.
        checked: Vec<Option<Verdict>>,
    },
    Command(Errand<'a>),
    /// The strategy cannot take the rules.
    None,
}

/// An outside solver, and what it is to do.
#[derive(Clone, Copy)]
pub(super) struct Errand<'a> {
    pub words: &'a [String],
    pub workload: &'a Workload,
    /// The workload as a file.
    pub file: &'a Path,
    pub goal: Goal,
    pub budget: Duration,
}

pub(super) struct Runner<'a> {
    pub name: &'a str,
    threads: Option<usize>,
    course: Course<'a>,
    pub log: Log,
    pub profile: Option<Profile>,
}

/// What a runner has done so far.
pub(super) struct Log {
    pub testimony: Testimony,
    /// Puzzles a second, in the warm-up and then in each round.
    rates: Vec<f64>,
    /// The fewest cases that a round has finished.
    finished: usize,
    /// Why it is out of the race.
    fault: Option<(Status, String)>,
}

impl<'a> Runner<'a> {
    pub fn new(
        name: &'a str,
        threads: Option<usize>,
        course: Course<'a>,
        referee: &Referee<'_>,
    ) -> Self {
        let fault = matches!(course, Course::None)
            .then(|| (Status::Skipped, "it does not take these boards".to_owned()));
        let log =
            Log { testimony: referee.swear_in(), rates: Vec::new(), finished: usize::MAX, fault };
        Self { name, threads, course, log, profile: None }
    }

    /// Whether more rounds could tell anything.
    fn is_running(&self) -> bool {
        self.log.fault.is_none() && self.log.finished > 0
    }

    pub fn run_round(&mut self, referee: &mut Referee<'_>) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        match &mut self.course {
            Course::Strategy { heat, pool, in_bulk, repeats, checked } => {
                let lap = heat.run(pool, *in_bulk, *repeats, checked);
                if lap.miscounted {
                    self.log.drop_out(
                        Status::Wrong,
                        "it did not give one verdict for each puzzle".into(),
                    );
                }
                for (case, verdict) in lap.fresh {
                    self.log.testify(referee, case, Claim::of(&verdict));
                    checked[case] = Some(verdict);
                }
                self.log.time(lap.finished, lap.elapsed);
                let fitting = SHORTEST_ROUND.min(heat.budget / 2).div_duration_f64(lap.elapsed);
                *repeats = (*repeats as f64 * fitting).clamp(1.0, 1e6) as usize;
            }
            Course::Command(errand) => errand.run(&mut self.log, referee).map_err(|cause| {
                Error::Bench(format!("cannot run {:?} for {}: {cause}", errand.words[0], self.name))
            })?,
            Course::None => {}
        }
        Ok(())
    }

    pub fn take_profile(&mut self, referee: &mut Referee<'_>) {
        if let (Course::Strategy { heat, .. }, true) = (&self.course, self.is_running()) {
            self.profile = profile::profile(*heat, |case, verdict| {
                self.log.testify(referee, case, Claim::of(verdict))
            });
        }
    }

    /// The runner's result, not yet ranked.
    pub fn into_standing(self, referee: &Referee<'_>, cases: usize) -> Standing {
        let Log { testimony, rates, finished, fault } = self.log;
        let fault = fault
            .or_else(|| referee.refute(&testimony).map(|fault| (Status::Wrong, fault)))
            .or_else(|| referee.doubt(&testimony).map(|doubt| (Status::Unchecked, doubt)));
        let mut standing = Standing::new(self.name, self.threads);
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
    fn testify(&mut self, referee: &mut Referee<'_>, case: usize, claim: Option<Claim>) {
        if let Some(Err(fault)) = claim.map(|claim| referee.hear(case, claim, &mut self.testimony))
        {
            self.drop_out(Status::Wrong, fault);
        }
    }

    fn drop_out(&mut self, status: Status, fault: String) {
        self.fault.get_or_insert((status, fault));
    }

    fn time(&mut self, finished: usize, elapsed: Duration) {
        // The warm-up's shortfall is not held against it, unless it finished nothing at all.
        if !self.rates.is_empty() || finished == 0 {
            self.finished = self.finished.min(finished);
        }
        self.rates.push(finished as f64 / elapsed.as_secs_f64().max(1e-9));
    }
}

impl Errand<'_> {
    fn run(self, log: &mut Log, referee: &mut Referee<'_>) -> std::io::Result<()> {
        let cases = &self.workload.cases;
        // Room for the puzzle, two solutions and some words on each line.
        let most_bytes = 4 * self.file.metadata()?.len() as usize + 1024 * (cases.len() + 1024);
        let ended = process::run(self.words, self.file, self.budget, most_bytes)?;
        let (answers, skipped) = self.answers_in(&ended);
        let has_crashed = |status: &ExitStatus| match status.code() {
            Some(1) => answers.is_empty(),
            code => code != Some(0),
        };
        if let Some(status) = ended.status.filter(has_crashed) {
            log.drop_out(Status::Failed, format!("{status}{}", last_words(&ended.complaint)));
        } else if ended.output.len() > most_bytes {
            log.drop_out(Status::Failed, "it printed far more than its answers".into());
        } else if answers.len() > cases.len()
            || (answers.len() < cases.len() && ended.status.is_some())
        {
            let fault = format!("it printed {} answers for {} puzzles", answers.len(), cases.len());
            let skipped = skipped.map(|line| {
                format!("; \"{line}\" is neither a solution on one line nor a verdict")
            });
            log.drop_out(
                Status::Wrong,
                fault + &skipped.unwrap_or_else(|| last_words(&ended.complaint)),
            );
        }
        // Past the first that it gave up on, the finished ones are just the easy ones.
        log.time(
            answers.iter().take_while(|&answer| *answer != Answer::GaveUp).count(),
            ended.elapsed,
        );
        for (case, answer) in (0..cases.len()).zip(answers) {
            if let Answer::Claim(claim) = answer {
                log.testify(referee, case, Some(claim));
            }
        }
        Ok(())
    }

    /// The answers that a solver printed, and the start of the first line that is none.
    fn answers_in(self, ended: &process::Finished) -> (Vec<Answer>, Option<String>) {
        let (cases, mut answers, mut skipped) = (&self.workload.cases, Vec::new(), None);
        let output = String::from_utf8_lossy(&ended.output);
        // A solver that was cut short may have been in the middle of a line.
        let lines = output
            .split_inclusive('\n')
            .filter(|line| ended.status.is_some() || line.ends_with('\n'));
        for line in lines.map(str::trim).filter(|line| !line.is_empty()) {
            match read_answer(line, &cases[answers.len().min(cases.len() - 1)].board, self.goal) {
                Some(answer) => answers.push(answer),
                None => {
                    _ = skipped.get_or_insert_with(|| {
                        printable(&line.chars().take(100).collect::<String>())
                    })
                }
            }
        }
        (answers, skipped)
    }
}

fn last_words(complaint: &[u8]) -> String {
    let complaint = String::from_utf8_lossy(complaint);
    let last = complaint.lines().rfind(|line| !line.trim().is_empty());
    last.map(|line| format!("; its last words: {}", printable(line.trim()))).unwrap_or_default()
}
