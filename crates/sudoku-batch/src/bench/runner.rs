//! One row of a race while it is run: an entrant, at one thread count.

use std::path::Path;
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
        if let Some(status) = ended.status.filter(|status| !matches!(status.code(), Some(0 | 1))) {
            log.drop_out(Status::Failed, format!("{status}{}", last_words(&ended.complaint)));
        } else if ended.output.len() > most_bytes {
            log.drop_out(Status::Failed, "it printed far more than its answers".into());
        }
        let (output, mut answered, mut finished) = (String::from_utf8_lossy(&ended.output), 0, 0);
        // A solver that was cut short may have been in the middle of a line.
        for line in output
            .split_inclusive('\n')
            .filter(|line| ended.status.is_some() || line.ends_with('\n'))
        {
            let case = answered.min(cases.len() - 1);
            let Some(answer) = read_answer(line, &cases[case].board, self.goal) else { continue };
            if let (Answer::Claim(claim), true) = (answer, answered < cases.len()) {
                log.testify(referee, case, Some(claim));
                finished += 1;
            }
            answered += 1;
        }
        if answered > cases.len() || (answered < cases.len() && ended.status.is_some()) {
            let fault = format!("it printed {answered} answers for {} puzzles", cases.len());
            log.drop_out(Status::Wrong, fault + &last_words(&ended.complaint));
        }
        log.time(finished, ended.elapsed);
        Ok(())
    }
}

fn last_words(complaint: &[u8]) -> String {
    let complaint = String::from_utf8_lossy(complaint);
    let last = complaint.lines().rfind(|line| !line.trim().is_empty());
    last.map(|line| format!("; its last words: {}", printable(line.trim()))).unwrap_or_default()
}
