//! Counting one puzzle's solutions on every thread: fill in a few cells in every way, and count
//! each of the boards that result.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use sudoku_model::{Board, Cell, Rules};
use sudoku_solve::{Budget, Count, Interrupted, Solver, Strategy};

use crate::judge::fitting;
use crate::pipeline::Signals;

/// Parts differ much in size, so it takes many to keep the threads level.
const PARTS_PER_THREAD: usize = 64;

/// A count that gets this far is worth the other threads' help.
const SOLO: u64 = 50_000;

/// Counts each board's solutions, the long counts with any threads that are idle by then.
pub(crate) fn count_all(
    solver: &mut Solver,
    strategy: Strategy,
    signals: &Signals,
    boards: &[&Board],
    limit: u64,
    budget: Budget<'_>,
) -> Vec<Result<Count, Interrupted>> {
    let solo = if signals.has_other_threads() { limit.min(SOLO) } else { limit };
    let counts = fitting(solver.count_all(boards, solo, budget));
    let finish = |(&board, count): (&&Board, _)| match count {
        Ok(Count::AtLeast(_)) if solo < limit && signals.has_spare_threads() => {
            count_in_parallel(solver.rules(), strategy, board, limit, budget)
        }
        Ok(Count::AtLeast(_)) if solo < limit => {
            fitting(solver.count_all(&[board], limit, budget))[0]
        }
        _ => count,
    };
    boards.iter().zip(counts).map(finish).collect()
}

/// Counts on the current rayon pool.
fn count_in_parallel(
    rules: &Rules,
    strategy: Strategy,
    board: &Board,
    limit: u64,
    budget: Budget<'_>,
) -> Result<Count, Interrupted> {
    let threads = rayon::current_num_threads();
    let (mut parts, total) = (split(rules, board, PARTS_PER_THREAD * threads), AtomicU64::new(0));
    let has_enough = || total.load(Ordering::Relaxed) >= limit;
    let stop = || has_enough() || budget.is_stopped();
    // Any one part might reach the limit alone, on one thread. With a small share of it each, the
    // parts reach it together; only if they do not is a part that filled its share counted again.
    let share = limit.div_ceil(8 * threads as u64);
    for (cap, credited) in [(share, 0), (limit, share)] {
        let count = |solver: &mut Solver, part: Board| {
            let count = fitting(solver.count_all(&[&part], cap, budget.with_stop(&stop)))[0];
            if let Ok(Count::Exactly(count) | Count::AtLeast(count)) = count {
                let more = u64::try_from(count).unwrap_or(u64::MAX).saturating_sub(credited);
                let _ = total.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |t| {
                    Some(t.saturating_add(more))
                });
            }
            (!matches!(count, Ok(Count::Exactly(_)))).then_some(part)
        };
        parts = parts
            .into_par_iter()
            .with_max_len(1)
            .map_init(|| Solver::new(rules, strategy), count)
            .flatten()
            .collect();
        if has_enough() {
            return Ok(Count::AtLeast(limit.into()));
        } else if parts.is_empty() {
            return Ok(Count::Exactly(total.load(Ordering::Relaxed).into()));
        } else if budget.is_stopped() {
            break;
        }
    }
    Err(Interrupted::Stopped)
}

/// At least `wanted` boards, if there is room for so many, that share out a board's solutions.
fn split(rules: &Rules, board: &Board, wanted: usize) -> Vec<Board> {
    let (mut open, mut full) = (VecDeque::from([board.clone()]), Vec::new());
    while open.len() + full.len() < wanted
        && let Some(board) = open.pop_front()
    {
        let possible = fitting(rules.possible(&board));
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
