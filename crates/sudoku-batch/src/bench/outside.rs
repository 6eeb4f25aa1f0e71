//! One run of an outside solver through a workload, and what its output comes to.

use std::process::ExitStatus;
use std::time::Duration;

use itertools::Itertools;
use sudoku_solve::Goal;

use super::Status;
use super::answers::{Answer, Answers};
use super::checker::Fault;
use super::process::{self, Finished};
use super::puzzle_file::PuzzleFile;
use super::stopwatch::Times;
use super::workload::Workload;
use crate::Error;
use crate::error::printable;

/// An outside solver, and what it is to do.
#[derive(Clone, Copy)]
pub(super) struct CommandRun<'a> {
    pub words: &'a [String],
    pub workload: &'a Workload,
    pub goal: Goal,
    pub budget: Duration,
}

#[derive(Default)]
pub(super) struct CommandResult {
    pub answers: Vec<Answer>,
    pub times: Times,
    pub has_exited: bool,
    /// What is amiss, apart from the content of the answers.
    pub fault: Option<Fault>,
}

impl CommandRun<'_> {
    /// Only a failure to write the puzzles is an error; the solver's own are faults.
    pub fn run(self) -> Result<CommandResult, Error> {
        let (cases, text) = (&self.workload.cases, self.workload.text());
        let file = PuzzleFile::new(&text, process::takes_path(self.words)).map_err(|cause| {
            Error::Write { output: "a temporary file of the puzzles".into(), cause }
        })?;
        // Room for the puzzle, two solutions and some words on each line.
        let max_bytes = 4 * text.len() + 1024 * (cases.len() + 1024);
        let failed =
            |note| CommandResult { fault: Some((Status::Failed, note)), ..Default::default() };
        Ok(match process::run(self.words, &file, self.budget, max_bytes) {
            Err(cause) => failed(format!("cannot run \"{}\": {cause}", printable(&self.words[0]))),
            Ok(ended) if ended.output.len() > max_bytes => {
                failed("it printed far more than its answers".into())
            }
            Ok(ended) => {
                let (output, has_exited) =
                    (String::from_utf8_lossy(&ended.output), ended.status.is_some());
                let answers = Answers::read(&output, cases, !has_exited);
                let fault = self.fault(&ended, &answers);
                let answers = answers.iter(self.goal).collect_vec();
                CommandResult { answers, times: ended.times, has_exited, fault }
            }
        })
    }

    fn fault(self, ended: &Finished, answers: &Answers<'_>) -> Option<Fault> {
        let (given, wanted) = (answers.len(), self.workload.cases.len());
        // A solver that was right on the corpus may have its own ways with an improper puzzle.
        let has_planted = self.workload.cases.iter().any(|case| case.planted.is_some());
        let unread = answers.unread_answer();
        let has_crashed = |status: &ExitStatus| match status.code() {
            Some(0) => false,
            Some(_) if has_planted && given == wanted => false,
            Some(1) => given == 0,
            _ => true,
        };
        let last_words = last_error_line(&ended.stderr);
        let miscount = format!("it printed {given} answers for {wanted} puzzles");
        if let Some(status) = ended.status.filter(has_crashed) {
            Some((Status::Failed, format!("{status}{last_words}")))
        } else if let Some(line) = unread {
            Some((Status::Unreadable, format!("{line}; without it, {miscount}")))
        } else if given > wanted || (given < wanted && ended.status.is_some()) {
            let status = if has_planted { Status::Unreadable } else { Status::Wrong };
            Some((status, miscount + &last_words))
        } else {
            None
        }
    }
}

fn last_error_line(stderr: &[u8]) -> String {
    let stderr = String::from_utf8_lossy(stderr);
    let last = stderr.lines().rfind(|line| !line.trim().is_empty());
    last.map(|line| format!("; its last words: {}", printable(line.trim()))).unwrap_or_default()
}
