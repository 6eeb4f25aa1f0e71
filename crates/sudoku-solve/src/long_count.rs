//! Counting one puzzle's many solutions: by bands, or else on every thread, by filling in a few cells in every
//! way and counting each of the boards that result.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dlx::Progress;
use rayon::prelude::*;
use sudoku_model::{Board, Cell, Rules, SideMismatch};

use crate::bands::{BandCount, End, Run};
use crate::{Budget, Count, Interrupted, Solver, Strategy};

/// Parts differ much in size, so it takes many to keep the threads level.
const PARTS_PER_THREAD: usize = 64;

/// A count that gets this far is worth the other threads' help.
const SOLO: u64 = 50_000;

/// Listing this many solutions of a 9x9 board takes about twice as long as getting ready to count by bands.
const BEFORE_BANDS: u64 = 150_000;

/// Up to this limit, bands could save little and might cost more.
const WORTH_BANDS: u64 = 500_000;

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
        self.count_long(puzzles, limit, budget, self.has_spare_threads.is_some())
    }

    /// Lists the first solutions of all the puzzles together, and starts again on each that has more.
    pub(crate) fn count_long(
        &mut self,
        puzzles: &[&Board],
        limit: u64,
        budget: Budget<'_>,
        may_share: bool,
    ) -> Result<Vec<Result<Count, PartialCount>>, SideMismatch> {
        let may_use_bands = self.strategy == Strategy::Auto
            && limit > WORTH_BANDS
            && budget.nodes() == u64::MAX
            && BandCount::suits(self.rules());
        let solo = match may_use_bands {
            true => BEFORE_BANDS,
            false if may_share => limit.min(SOLO),
            false => limit,
        };
        let mut counts = self.count_each(puzzles, solo, budget)?;
        for (count, &puzzle) in counts.iter_mut().zip(puzzles) {
            if solo < limit && matches!(count, Ok(Count::AtLeast(_))) {
                let is_parallel =
                    may_share && self.has_spare_threads.as_ref().is_some_and(|has| has());
                let by_bands =
                    may_use_bands.then(|| self.count_by_bands(puzzle, limit, budget, is_parallel));
                *count = by_bands
                    .flatten()
                    .unwrap_or_else(|| self.count_by_listing(puzzle, limit, budget, is_parallel));
                *count =
                    count.map_err(|it| PartialCount { found: it.found.max(solo.into()), ..it });
                self.progress.iter().for_each(|progress| progress.reset());
            }
        }
        Ok(counts)
    }

    /// `None` if listing is the quicker.
    fn count_by_bands(
        &mut self,
        puzzle: &Board,
        limit: u64,
        budget: Budget<'_>,
        is_parallel: bool,
    ) -> Option<Result<Count, PartialCount>> {
        let most = if limit == u64::MAX { u128::MAX } else { limit.into() };
        let run = Run { limit: most, budget, is_parallel, progress: self.progress.as_deref() };
        match BandCount::new(self.rules(), puzzle).run(&run) {
            (found, _) if found >= most => Some(Ok(Count::AtLeast(most))),
            (found, End::Complete) => Some(Ok(Count::Exactly(found))),
            (found, End::Early) => Some(Err(PartialCount { found, reason: Interrupted::Stopped })),
            (_, End::TooSlow) => None,
        }
    }

    fn count_by_listing(
        &mut self,
        puzzle: &Board,
        limit: u64,
        budget: Budget<'_>,
        is_parallel: bool,
    ) -> Result<Count, PartialCount> {
        match is_parallel {
            true => count_in_parallel(
                self.rules(),
                self.strategy,
                puzzle,
                limit,
                budget,
                self.progress.as_deref(),
            ),
            false => self.count_each(&[puzzle], limit, budget).expect(SAME_SIDE)[0],
        }
    }
}

/// Counts on the current rayon pool.
fn count_in_parallel(
    rules: &Rules,
    strategy: Strategy,
    board: &Board,
    limit: u64,
    budget: Budget<'_>,
    progress: Option<&Progress>,
) -> Result<Count, PartialCount> {
    let threads = rayon::current_num_threads();
    // Each part has the solutions that it has added to the total so far.
    let parts = split(rules, board, PARTS_PER_THREAD * threads).into_iter().map(|part| (part, 0));
    let (mut parts, total) = (Vec::from_iter(parts), AtomicU64::new(0));
    let (all, done) = (parts.len() as f64, AtomicU64::new(0));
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
            let is_done = matches!(count, Ok(Count::Exactly(_)));
            let done = done.fetch_add(is_done.into(), Relaxed) + u64::from(is_done);
            progress.iter().for_each(|it| it.raise_to(done as f64 / all));
            (!is_done).then_some((part, found))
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
        let cell = Cell::at(index, board.side());
        open.extend(possible[index].iter().filter_map(|symbol| {
            let mut part = board.clone();
            part.set(cell, Some(symbol)).ok().map(|()| part)
        }));
    }
    full.extend(open);
    full
}
