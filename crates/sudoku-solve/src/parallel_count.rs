//! Counting one puzzle's solutions on every thread: fill in a few cells in every way, and count
//! each of the boards that result.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use sudoku_model::{Board, Cell, Rules, SideMismatch};

use crate::{Budget, Count, Interrupted, Solver, Strategy};

/// Parts differ much in size, so it takes many to keep the threads level.
const PARTS_PER_THREAD: usize = 64;

/// A count that gets this far is worth the other threads' help.
const SOLO: u64 = 50_000;

const SAME_SIDE: &str = "a part has the side of its puzzle";

/// A count that ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartialCount {
    /// There are at least this many solutions.
    pub found: u128,
    /// Why it ended.
    pub reason: Interrupted,
}

impl Solver {
    /// Like [`Self::count_all`], but a long count is shared among any
    /// [spare threads](Self::with_spare_threads). The budget's nodes are then for each part of it.
    /// A count that ends early tells what it had.
    ///
    /// # Errors
    /// A board is of another size than the rules.
    pub fn par_count_all(
        &mut self,
        puzzles: &[&Board],
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<Vec<Result<Count, PartialCount>>, SideMismatch> {
        let solo = if self.has_spare_threads.is_some() { limit.min(SOLO) } else { limit };
        let mut counts = self.count_each(puzzles, solo, budget)?;
        for (count, &puzzle) in counts.iter_mut().zip(puzzles) {
            if solo < limit && matches!(count, Ok(Count::AtLeast(_))) {
                *count = match self.has_spare_threads.as_ref().is_some_and(|has| has()) {
                    true => count_in_parallel(self.rules(), self.strategy, puzzle, limit, budget),
                    false => self.count_each(&[puzzle], limit, budget)?[0],
                };
                *count =
                    count.map_err(|it| PartialCount { found: it.found.max(solo.into()), ..it });
            }
        }
        Ok(counts)
    }
}

/// Counts on the current rayon pool.
fn count_in_parallel(
    rules: &Rules,
    strategy: Strategy,
    board: &Board,
    limit: u64,
    budget: Budget<'_>,
) -> Result<Count, PartialCount> {
    let threads = rayon::current_num_threads();
    // Each part has the solutions that it has added to the total so far.
    let parts = split(rules, board, PARTS_PER_THREAD * threads).into_iter().map(|part| (part, 0));
    let (mut parts, total) = (Vec::from_iter(parts), AtomicU64::new(0));
    let partial = |reason| Err(PartialCount { found: total.load(Relaxed).into(), reason });
    let has_enough = || total.load(Relaxed) >= limit;
    let stop = || has_enough() || budget.is_stopped();
    // Any one part might reach the limit alone, on one thread. With a small share of it each, the
    // parts reach it together; only if they do not is a part that filled its share counted again.
    let share = limit.div_ceil(8 * threads as u64);
    for cap in [share, limit] {
        let count = |solver: &mut Solver, (part, credited): (Board, u64)| {
            let count =
                solver.count_each(&[&part], cap, budget.with_stop(&stop)).expect(SAME_SIDE)[0];
            let (Ok(Count::Exactly(found) | Count::AtLeast(found))
            | Err(PartialCount { found, .. })) = count;
            let found = u64::try_from(found).unwrap_or(u64::MAX);
            let more = found.saturating_sub(credited);
            let _ = total.fetch_update(Relaxed, Relaxed, |sum| Some(sum.saturating_add(more)));
            (!matches!(count, Ok(Count::Exactly(_)))).then_some((part, found))
        };
        let each = parts.into_par_iter().with_max_len(1);
        parts = each.map_init(|| Solver::new(rules, strategy), count).flatten().collect();
        if has_enough() {
            return Ok(Count::AtLeast(limit.into()));
        } else if parts.is_empty() {
            return Ok(Count::Exactly(total.load(Relaxed).into()));
        } else if budget.is_stopped() {
            return partial(Interrupted::Stopped);
        }
    }
    partial(Interrupted::OutOfWork)
}

/// At least `wanted` boards, if there is room for so many, that share out a board's solutions.
fn split(rules: &Rules, board: &Board, wanted: usize) -> Vec<Board> {
    let (mut open, mut full) = (VecDeque::from([board.clone()]), Vec::new());
    while open.len() + full.len() < wanted
        && let Some(board) = open.pop_front()
    {
        let possible = rules.possible(&board).expect(SAME_SIDE);
        let blanks = (0..possible.len()).filter(|&index| board.values()[index] == 0);
        let Some(index) = blanks.min_by_key(|&index| possible[index].len()) else {
            full.push(board);
            continue;
        };
        let cell = Cell { row: (index / board.side()) as u8, column: (index % board.side()) as u8 };
        open.extend(possible[index].iter().filter_map(|symbol| {
            let mut part = board.clone();
            part.set(cell, Some(symbol)).ok().map(|()| part)
        }));
    }
    full.extend(open);
    full
}
