//! Doing a batch's task on some records.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use sudoku_model::text::{Puzzle, Record};
use sudoku_model::{Board, Clash, Shape, SideMismatch};
use sudoku_solve::{Budget, Certificate, Count, Goal, Interrupted, Solver, Verdict};

use crate::count::count_all;
use crate::finding::{Answer, Finding};
use crate::pipeline::Signals;
use crate::rules::Division;
use crate::solvers::Solvers;
use crate::{Batch, Error, Outcome, Task};

/// What one thread needs to judge records.
pub(crate) struct Judge<'a> {
    batch: &'a Batch,
    signals: &'a Signals,
    solvers: Solvers<'a>,
    /// The time that each board of the last attempt took.
    pace: Option<Duration>,
}

impl<'a> Judge<'a> {
    pub fn new(batch: &'a Batch, signals: &'a Arc<Signals>) -> Self {
        Self { batch, signals, solvers: Solvers::new(batch, signals), pace: None }
    }

    /// How many of `count` boards of a side to judge together: enough to fill the lanes, and few enough that
    /// slow ones are shared among the threads. It goes by how long the last ones took.
    pub fn grain(&mut self, side: usize, count: usize) -> usize {
        /// Long enough that handing a piece from thread to thread costs next to nothing.
        const PIECE_TIME: Duration = Duration::from_millis(2);
        let timely = self.pace.map_or(0, |pace| PIECE_TIME.div_duration_f64(pace) as usize);
        let half_a_share = count / (2 * self.signals.threads);
        let solver = self.solvers.get(Division::of(&self.batch.rules, side, None));
        match (&self.batch.task, solver.is_ok_and(|solver| solver.works_in_bulk())) {
            (Task::Validate, _) => usize::MAX,
            (Task::Solve(_), true) if side <= 9 => timely.max(192),
            (Task::Solve(_), true) => timely.saturating_mul(4).max(half_a_share.clamp(4, 64)),
            (Task::Count(_), true) => timely.saturating_mul(4).max(4),
            _ => 1,
        }
    }

    /// A finding for each record.
    pub fn judge(&mut self, records: &[Record]) -> Vec<Finding> {
        let rules = &self.batch.rules;
        let puzzles = || records.iter().filter_map(|record| record.puzzle.as_ref().ok());
        let boards =
            puzzles().filter(|puzzle| puzzle.regions.is_none()).map(|p| &p.board).collect_vec();
        if let (true, Ok(side)) =
            (boards.len() == records.len(), boards.iter().map(|b| b.side()).all_equal_value())
        {
            return self.judge_alike(Division::of(rules, side, None), &boards);
        }
        let groups = puzzles()
            .map(|puzzle| (division_of(self.batch, puzzle), &puzzle.board))
            .into_group_map();
        let judge = |(division, boards): (_, Vec<_>)| {
            (division, self.judge_alike(division, &boards).into_iter())
        };
        let mut findings: HashMap<_, _> = groups.into_iter().map(judge).collect();
        let batch = self.batch;
        let divisions =
            records.iter().map(|record| record.puzzle.as_ref().ok().map(|p| division_of(batch, p)));
        let next = divisions.map(|division| findings.get_mut(&division?)?.next());
        next.map(|finding| finding.unwrap_or(Answer::Malformed.into())).collect()
    }

    /// Hands each solution of a puzzle to `write`, and counts them.
    pub fn list(
        &mut self,
        puzzle: &Puzzle,
        limit: Option<NonZeroU64>,
        mut write: impl FnMut(u64, &Board) -> Result<(), Error>,
    ) -> Result<Finding, Error> {
        let (board, division, stop) =
            (&puzzle.board, division_of(self.batch, puzzle), self.stop_signal());
        let solver = match self.solvers.get(division) {
            Ok(solver) => solver,
            Err(cause) => return Ok(Answer::Unfit(cause.into()).into()),
        };
        let mut count = Ok(Count::Exactly(0));
        for (before, solution) in
            (0..).zip(fitting(solver.solutions(board, Budget::UNLIMITED.with_stop(&stop))))
        {
            solution.iter().try_for_each(|solution| write(before, solution))?;
            count = solution.map(|_| Count::Exactly(u128::from(before) + 1));
            if count.is_ok() && limit.is_some_and(|limit| before + 1 == limit.get()) {
                count = Ok(Count::AtLeast(u128::from(before) + 1));
                break;
            }
        }
        let mut finding = counted(solver, board, count);
        finding.better_shape = self.better_shape(division, board, finding.outcome());
        Ok(finding)
    }

    /// Judges boards that all have the same rules.
    fn judge_alike(&mut self, division: Division<'_>, boards: &[&Board]) -> Vec<Finding> {
        let started = Instant::now();
        let mut findings = self.attempt(division, boards);
        self.pace = started.elapsed().checked_div(boards.len() as u32);
        for (finding, &board) in findings.iter_mut().zip(boards) {
            // Boards that are judged together share one timeout. Each that missed it gets its own.
            if finding.outcome() == Outcome::Unknown && boards.len() > 1 {
                *finding = self.attempt(division, &[board]).swap_remove(0);
            }
            finding.better_shape = self.better_shape(division, board, finding.outcome());
        }
        findings
    }

    fn attempt(&mut self, division: Division<'_>, boards: &[&Board]) -> Vec<Finding> {
        let stop = self.stop_signal();
        let budget = Budget::UNLIMITED.with_stop(&stop);
        let solver = match self.solvers.get(division) {
            Ok(solver) => solver,
            Err(cause) => {
                return boards.iter().map(|_| Answer::Unfit(cause.clone().into()).into()).collect();
            }
        };
        match self.batch.task {
            Task::Solve(goal) => {
                let verdicts = fitting(solver.solve_all(boards, goal, budget));
                verdicts.into_iter().map(|verdict| Answer::Verdict(verdict).into()).collect()
            }
            Task::Prove(_) => {
                let finding = |board: &&Board| {
                    let (verdict, certificate) =
                        fitting(Certificate::prove(solver.rules(), board, budget));
                    Finding {
                        certificate: certificate.map(Box::new),
                        ..Answer::Verdict(verdict).into()
                    }
                };
                boards.iter().map(finding).collect()
            }
            Task::Validate => {
                let answer = |board: &&Board| match clashes(solver, board) {
                    clashes if clashes.is_empty() => Answer::Valid,
                    clashes => Answer::Verdict(Verdict::Invalid(clashes)),
                };
                boards.iter().map(answer).map(Finding::from).collect()
            }
            Task::Count(limit) | Task::List(limit) => {
                let limit = limit.map_or(u64::MAX, u64::from);
                let counts =
                    count_all(solver, self.batch.strategy, self.signals, boards, limit, budget);
                boards
                    .iter()
                    .zip(counts)
                    .map(|(board, count)| counted(solver, board, count))
                    .collect()
            }
        }
    }

    /// A signal that is raised when the run is cancelled, or when one timeout from now has passed.
    pub fn stop_signal(&self) -> impl Fn() -> bool + Sync + use<'a> {
        let deadline = self.batch.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let signals = self.signals;
        move || signals.is_cancelled() || deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Another box shape under which a board works, if it has failed under one that was assumed.
    #[inline]
    fn better_shape(
        &mut self,
        division: Division<'_>,
        board: &Board,
        outcome: Outcome,
    ) -> Option<Shape> {
        /// The search that a hint is worth. A board that outlasts it has at least no plain fault.
        const NODES: u64 = 5000;
        let has_failed = matches!(outcome, Outcome::Invalid | Outcome::Unsolvable);
        if !has_failed || !self.batch.rules.assumes_shape() || division.shape().is_none() {
            return None;
        }
        let (searches, stop) = (self.batch.task != Task::Validate, self.stop_signal());
        let budget = Budget::UNLIMITED.with_nodes(NODES).with_stop(&stop);
        Shape::all_for_side(board.side()).skip(1).find(|&shape| {
            self.solvers.get(Division::Boxes(shape)).is_ok_and(|solver| {
                clashes(solver, board).is_empty()
                    && !(searches
                        && fitting(solver.solve_all(&[board], Goal::First, budget))[0]
                            == Verdict::Unsolvable)
            })
        })
    }
}

pub(crate) fn division_of<'a>(batch: &'a Batch, puzzle: &'a Puzzle) -> Division<'a> {
    Division::of(&batch.rules, puzzle.board.side(), puzzle.regions.as_deref())
}

fn counted(solver: &Solver, board: &Board, count: Result<Count, Interrupted>) -> Finding {
    let has_none = count == Ok(Count::Exactly(0));
    Answer::Count(count, if has_none { clashes(solver, board) } else { Vec::new() }).into()
}

fn clashes(solver: &Solver, board: &Board) -> Vec<Clash> {
    fitting(solver.rules().clashes(board))
}

pub(crate) fn fitting<T>(result: Result<T, SideMismatch>) -> T {
    result.expect("the rules were chosen for the board's size")
}
