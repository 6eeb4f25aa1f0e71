//! What the threads of one search share: the work to be done, and the solutions not yet visited.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::walk::{Halt, Share, Walker};
use crate::{Budget, Interrupted, OptionId, Progress, Search, Stats};

/// When the solutions that wait for earlier ones hold this many options for each thread, only the
/// earliest share is worked on.
const BACKLOG_PER_THREAD: usize = 1 << 20;

pub(super) type Visitor<'a> = &'a mut (dyn FnMut(&[OptionId]) -> ControlFlow<()> + Send);

/// Solutions, one after another.
#[derive(Default)]
pub(super) struct Solutions {
    options: Vec<OptionId>,
    ends: Vec<usize>,
}

impl Solutions {
    pub fn push(&mut self, selected: &[OptionId], walker: &dyn Walker) {
        self.options.extend_from_slice(selected);
        walker.extend_with_path(&mut self.options);
        self.ends.push(self.options.len());
    }

    pub fn size(&self) -> usize {
        self.options.len() + self.ends.len()
    }

    fn iter(&self) -> impl Iterator<Item = &[OptionId]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.options[start..end])
    }
}

/// The result of one thread's turn of work on a share.
#[derive(Default)]
pub(super) struct TurnResult {
    pub found: u128,
    pub solutions: Solutions,
    /// What is left of the share.
    pub rest: Vec<Share>,
    pub interrupted: Option<Interrupted>,
    pub stats: Stats,
}

/// How a search ended. [`Halt::Limit`] means that the count reached its limit, or the visitor broke.
type Ending = Result<Halt, Interrupted>;

/// A part of the depth-first order whose solutions have not been passed to the visitor.
enum Segment {
    Waiting(Share),
    Taken,
    Solved(Solutions),
}

pub(super) struct WorkQueue<'a, 'v> {
    state: Mutex<State<'v>>,
    changed: Condvar,
    budget: Budget<'a>,
    /// The nodes that were visited before the work was shared out.
    nodes_before: u64,
    limit: u128,
    progress: Option<&'a Progress>,
    max_backlog: usize,
}

#[derive(Default)]
struct State<'v> {
    /// By the path to each segment's first node, which is their order in the search.
    segments: BTreeMap<Vec<u32>, Segment>,
    backlog: usize,
    visit: Option<Visitor<'v>>,
    found: u128,
    stats: Stats,
    /// The sizes of the shares that are waiting or taken.
    remaining: f64,
    ending: Option<Ending>,
}

impl<'a, 'v> WorkQueue<'a, 'v> {
    /// A queue with all that a paused search has left to do.
    pub fn new(search: &Search<'a>, limit: u128, visit: Option<Visitor<'v>>) -> Self {
        let mut state = State { visit, ..State::default() };
        state.add(search.solver.walker.divide());
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
            budget: search.budget,
            nodes_before: search.solver.walker.stats().nodes,
            limit,
            progress: search.progress,
            max_backlog: rayon::current_num_threads() * BACKLOG_PER_THREAD,
        }
    }

    /// Takes turns until the search ends. A turn is told how many more solutions are wanted.
    pub fn work(&self, mut take_turn: impl FnMut(&Share, u128) -> TurnResult) {
        let _guard = ExitGuard(self);
        let mut state = self.lock();
        while state.ending.is_none() {
            // With nothing to take, another thread is at work, and will signal when it is done.
            let Some(share) = state.take(self.max_backlog) else {
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let wanted = self.limit - state.found;
            drop(state);
            let result = take_turn(&share, wanted);
            state = self.lock();
            self.record(&mut state, share, result);
            self.changed.notify_all();
        }
    }

    fn record(&self, state: &mut State<'v>, share: Share, result: TurnResult) {
        state.stats = state.stats.plus(result.stats);
        if state.ending.is_some() || self.state.is_poisoned() {
            return;
        }
        state.found = state.found.saturating_add(result.found);
        state.add(result.rest);
        // A turn that was cut short leaves a gap, and no solution after a gap may be visited.
        if result.interrupted.is_none() {
            state.complete(share, result.solutions);
        }
        if let Some(progress) = self.progress {
            progress.raise_to(1.0 - state.remaining);
        }
        state.ending = if state.visit_ready().is_break() || state.found >= self.limit {
            Some(Ok(Halt::Limit))
        } else if state.segments.is_empty() {
            Some(Ok(Halt::Finished))
        } else if self.nodes_before + state.stats.nodes >= self.budget.nodes() {
            Some(Err(Interrupted::OutOfWork))
        } else {
            result.interrupted.map(Err)
        };
    }

    /// How the search ended, the solutions that were found, and the work that it took.
    pub fn into_result(self) -> (Ending, u128, Stats) {
        let state = self.lock();
        (state.ending.expect("every thread has left"), state.found, state.stats)
    }

    fn lock(&self) -> MutexGuard<'_, State<'v>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State<'_> {
    fn add(&mut self, shares: Vec<Share>) {
        self.remaining += shares.iter().map(|share| share.size).sum::<f64>();
        let waiting =
            shares.into_iter().map(|share| (share.start.clone(), Segment::Waiting(share)));
        self.segments.extend(waiting);
    }

    fn take(&mut self, max_backlog: usize) -> Option<Share> {
        let reach = if self.backlog < max_backlog { usize::MAX } else { 1 };
        self.segments.values_mut().take(reach).find_map(|segment| {
            match std::mem::replace(segment, Segment::Taken) {
                Segment::Waiting(share) => return Some(share),
                other => *segment = other,
            }
            None
        })
    }

    fn complete(&mut self, share: Share, solutions: Solutions) {
        self.remaining -= share.size;
        self.backlog += solutions.size();
        if solutions.size() == 0 {
            self.segments.remove(&share.start);
        } else {
            self.segments.insert(share.start, Segment::Solved(solutions));
        }
    }

    /// Visits the solutions that have nothing unfinished before them.
    fn visit_ready(&mut self) -> ControlFlow<()> {
        while let Some(first) = self.segments.first_entry()
            && let (Segment::Solved(solutions), Some(visit)) = (first.get(), &mut self.visit)
        {
            self.backlog -= solutions.size();
            solutions.iter().try_for_each(visit)?;
            first.remove();
        }
        ControlFlow::Continue(())
    }
}

/// Ends the search when a thread leaves it, so that a panic in a caller's closure leaves no other
/// thread waiting.
struct ExitGuard<'b, 'a, 'v>(&'b WorkQueue<'a, 'v>);

impl Drop for ExitGuard<'_, '_, '_> {
    fn drop(&mut self) {
        self.0.lock().ending.get_or_insert(Err(Interrupted::Stopped));
        self.0.changed.notify_all();
    }
}
