//! Doing a batch's task on some records.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use itertools::Itertools;
use sudoku_model::text::Record;
use sudoku_model::{Board, Clash, Shape, SideMismatch};
use sudoku_solve::{Budget, Count, Goal, Interrupted, Solver, Strategy, Verdict};

use crate::finding::{Answer, Finding};
use crate::{Batch, Error, Outcome, Task};

/// Above this side a solver takes so much memory that only one is kept, and no search is spent on
/// a mere hint.
const LARGE_SIDE: usize = 25;

/// One thread's solvers, kept from record to record.
pub(crate) struct Judge<'a> {
    batch: &'a Batch,
    cancelled: &'a AtomicBool,
    solvers: Vec<Solver>,
    /// The time that each board of the last attempt took.
    pace: Option<Duration>,
}

impl<'a> Judge<'a> {
    pub fn new(batch: &'a Batch, cancelled: &'a AtomicBool) -> Self {
        Self { batch, cancelled, solvers: Vec::new(), pace: None }
    }

    /// How many boards of a side to judge together: enough to fill the lanes, and few enough that
    /// slow ones are shared among the threads. It goes by how long the last ones took.
    pub fn grain(&mut self, side: usize) -> usize {
        /// Long enough that handing a piece from thread to thread costs next to nothing.
        const PIECE_TIME: Duration = Duration::from_millis(2);
        let timely = self.pace.map_or(0, |pace| PIECE_TIME.div_duration_f64(pace) as usize);
        let task = self.batch.task;
        let solver = self.solver(self.batch.shape_for(side));
        match (task, solver.strategy()) {
            (Task::Validate, _) => usize::MAX,
            (Task::Solve(_), Strategy::Lanes) if solver.rules().is_classic() => timely.max(192),
            (Task::Solve(_) | Task::Count(_), Strategy::Lanes) => timely.max(4),
            _ => 1,
        }
    }

    /// A finding for each record.
    pub fn judge(&mut self, records: &[Record]) -> Vec<Finding> {
        let boards = records.iter().filter_map(|record| record.puzzle.as_ref().ok());
        let boards = boards.map(|puzzle| &puzzle.board).collect_vec();
        if boards.len() == records.len() && boards.iter().map(|board| board.side()).all_equal() {
            return self.judge_alike(&boards);
        }
        let by_side = boards.into_iter().into_group_map_by(|board| board.side());
        let judge = |(side, boards): (usize, Vec<_>)| (side, self.judge_alike(&boards).into_iter());
        let mut findings: HashMap<_, _> = by_side.into_iter().map(judge).collect();
        let mut next =
            |record: &Record| findings.get_mut(&record.puzzle.as_ref().ok()?.board.side())?.next();
        records.iter().map(|record| next(record).unwrap_or(Answer::Malformed.into())).collect()
    }

    /// Hands each solution of a board to `write`, and counts them.
    pub fn list(
        &mut self,
        board: &Board,
        limit: Option<NonZeroU64>,
        mut write: impl FnMut(u64, &Board) -> Result<(), Error>,
    ) -> Result<Finding, Error> {
        let stop = self.stop_signal();
        let solver = self.solver(self.batch.shape_for(board.side()));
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
        finding.better_shape = self.better_shape(board, finding.outcome());
        Ok(finding)
    }

    /// Judges boards that are all of one size.
    fn judge_alike(&mut self, boards: &[&Board]) -> Vec<Finding> {
        let started = Instant::now();
        let mut findings = self.attempt(boards);
        self.pace = started.elapsed().checked_div(boards.len() as u32);
        for (finding, &board) in findings.iter_mut().zip(boards) {
            // Boards that are judged together share one timeout. Each that missed it gets its own.
            if finding.outcome() == Outcome::Unknown && boards.len() > 1 {
                *finding = self.attempt(&[board]).swap_remove(0);
            }
            finding.better_shape = self.better_shape(board, finding.outcome());
        }
        findings
    }

    fn attempt(&mut self, boards: &[&Board]) -> Vec<Finding> {
        let Some(first) = boards.first() else { return Vec::new() };
        let (task, stop) = (self.batch.task, self.stop_signal());
        let budget = Budget::UNLIMITED.with_stop(&stop);
        let solver = self.solver(self.batch.shape_for(first.side()));
        match task {
            Task::Solve(goal) => {
                let verdicts = fitting(solver.solve_all(boards, goal, budget));
                verdicts.into_iter().map(|verdict| Answer::Verdict(verdict).into()).collect()
            }
            Task::Validate => {
                let answer = |board: &&Board| match clashes(solver, board) {
                    clashes if clashes.is_empty() => Answer::Valid,
                    clashes => Answer::Verdict(Verdict::Invalid(clashes)),
                };
                boards.iter().map(answer).map(Finding::from).collect()
            }
            Task::Count(limit) | Task::List(limit) => {
                let counts =
                    fitting(solver.count_all(boards, limit.map_or(u64::MAX, u64::from), budget));
                boards
                    .iter()
                    .zip(counts)
                    .map(|(board, count)| counted(solver, board, count))
                    .collect()
            }
        }
    }

    /// A signal that is raised when the run is cancelled, or when one timeout from now has passed.
    fn stop_signal(&self) -> impl Fn() -> bool + Sync + use<'a> {
        let deadline = self.batch.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let cancelled = self.cancelled;
        move || {
            cancelled.load(Ordering::Relaxed) || deadline.is_some_and(|end| Instant::now() >= end)
        }
    }

    /// Another box shape under which a board works, if it has failed under one that was assumed.
    #[inline]
    fn better_shape(&mut self, board: &Board, outcome: Outcome) -> Option<Shape> {
        /// The search that a hint is worth. A board that outlasts it has at least no plain fault.
        const NODES: u64 = 5000;
        if self.batch.shape.is_some() || !matches!(outcome, Outcome::Invalid | Outcome::Unsolvable)
        {
            return None;
        }
        let searches = self.batch.task != Task::Validate && board.side() <= LARGE_SIDE;
        Shape::all_for_side(board.side()).skip(1).find(|&shape| {
            if board.side() > LARGE_SIDE {
                return outcome == Outcome::Invalid
                    && fitting(self.batch.rules_for(shape).clashes(board)).is_empty();
            }
            let (solver, budget) = (self.solver(shape), Budget::UNLIMITED.with_nodes(NODES));
            clashes(solver, board).is_empty()
                && !(searches
                    && fitting(solver.solve_all(&[board], Goal::First, budget))[0]
                        == Verdict::Unsolvable)
        })
    }

    fn solver(&mut self, shape: Shape) -> &mut Solver {
        let known = self.solvers.iter().position(|solver| solver.rules().shape() == shape);
        let index = known.unwrap_or_else(|| {
            self.solvers.retain(|solver| solver.rules().side().min(shape.side()) <= LARGE_SIDE);
            self.solvers.push(Solver::new(&self.batch.rules_for(shape), self.batch.strategy));
            self.solvers.len() - 1
        });
        &mut self.solvers[index]
    }
}

fn counted(solver: &Solver, board: &Board, count: Result<Count, Interrupted>) -> Finding {
    let has_none = count == Ok(Count::Exactly(0));
    Answer::Count(count, if has_none { clashes(solver, board) } else { Vec::new() }).into()
}

fn clashes(solver: &Solver, board: &Board) -> Vec<Clash> {
    fitting(solver.rules().clashes(board))
}

fn fitting<T>(result: Result<T, SideMismatch>) -> T {
    result.expect("the rules were chosen for the board's size")
}
