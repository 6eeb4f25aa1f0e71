//! What the threads of one search share: the work to be done, and the solutions not yet visited.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;

use crate::walk::{Halt, Share, Walker};
use crate::{Interrupted, OptionId, Stats};

/// When the solutions that wait for earlier ones hold this many options for each thread, only the
/// earliest share is worked on.
const BACKLOG_PER_THREAD: usize = 1 << 20;

/// What a listing comes to, in the depth-first order.
pub(crate) enum Event<'a> {
    /// So many more nodes. Up to the first solution they add up as on one thread.
    Passed(u64),
    Solution(&'a [OptionId]),
}

pub(crate) enum Goal<'a> {
    /// The number of solutions, up to any limit.
    Count(Option<BigUint>),
    /// Each solution, until this breaks.
    List(&'a mut (dyn FnMut(Event<'_>) -> ControlFlow<()> + Send)),
}

/// What came of sharing a search out.
pub(crate) struct Outcome {
    /// [`Halt::Limit`] means that the count reached its limit, or the visitor broke.
    pub ending: Result<Halt, Interrupted>,
    /// A count may have gone past its limit.
    pub found: BigUint,
    pub stats: Stats,
    /// What a count has left to do, in order.
    pub rest: Vec<Share>,
}

/// Solutions, one after another.
#[derive(Default)]
pub(super) struct Solutions {
    /// The nodes of the turn up to the first solution; all of them if there is none.
    pub nodes_before: u64,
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
    pub found: BigUint,
    pub solutions: Solutions,
    /// What is left of the share.
    pub rest: Vec<Share>,
    pub interrupted: Option<Interrupted>,
    pub stats: Stats,
}

/// A part of the depth-first order whose solutions have not been passed to the visitor.
enum Segment {
    Waiting(Share),
    Taken,
    Solved(Solutions),
}

pub(super) struct WorkQueue<'a, 'v> {
    state: Mutex<State<'v>>,
    changed: Condvar,
    max_nodes: u64,
    report: &'a (dyn Fn(f64) + Sync),
    max_backlog: usize,
}

struct State<'v> {
    /// By the path to each segment's first node, which is their order in the search.
    segments: BTreeMap<Vec<u32>, Segment>,
    backlog: usize,
    goal: Goal<'v>,
    found: BigUint,
    stats: Stats,
    /// The sizes of the shares that are waiting or taken.
    remaining: f64,
    ending: Option<Result<Halt, Interrupted>>,
}

impl<'a, 'v> WorkQueue<'a, 'v> {
    pub fn new(
        shares: Vec<Share>,
        goal: Goal<'v>,
        max_nodes: u64,
        report: &'a (dyn Fn(f64) + Sync),
    ) -> Self {
        let (segments, backlog, found, stats, remaining) = Default::default();
        let ending = shares.is_empty().then_some(Ok(Halt::Finished));
        let mut state = State { segments, backlog, goal, found, stats, remaining, ending };
        state.add(shares);
        let max_backlog = rayon::current_num_threads() * BACKLOG_PER_THREAD;
        Self { state: Mutex::new(state), changed: Condvar::new(), max_nodes, report, max_backlog }
    }

    /// Takes turns until the search ends. A turn is told how many more solutions a count wants.
    pub fn work(&self, mut take_turn: impl FnMut(Share, Option<BigUint>) -> TurnResult) {
        let _guard = ExitGuard(self);
        let mut state = self.lock();
        while state.ending.is_none() {
            // With nothing to take, another thread is at work, and will signal when it is done.
            let Some(share) = state.take(self.max_backlog) else {
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let wanted = state.limit().map(|limit| limit - &state.found);
            drop(state);
            let result = take_turn(share.clone(), wanted);
            state = self.lock();
            self.record(&mut state, share, result);
            self.changed.notify_all();
        }
    }

    fn record(&self, state: &mut State<'v>, share: Share, result: TurnResult) {
        state.stats = state.stats.plus(result.stats);
        state.found += result.found;
        state.complete(share, result.solutions, result.rest);
        if state.ending.is_some() || self.state.is_poisoned() {
            return;
        }
        (self.report)(state.remaining);
        let has_enough = state.limit().is_some_and(|limit| state.found >= *limit);
        state.ending = if has_enough || state.visit_ready().is_break() {
            Some(Ok(Halt::Limit))
        } else if state.segments.is_empty() {
            Some(Ok(Halt::Finished))
        } else if let Some(reason) = result.interrupted {
            Some(Err(reason))
        } else {
            (state.stats.nodes >= self.max_nodes).then_some(Err(Interrupted::OutOfWork))
        };
    }

    pub fn into_outcome(self) -> Outcome {
        let State { ending, found, stats, segments, .. } =
            self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let rest = segments.into_values().filter_map(|segment| match segment {
            Segment::Waiting(share) => Some(share),
            _ => None,
        });
        Outcome {
            ending: ending.expect("every thread has left"),
            found,
            stats,
            rest: rest.collect(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<'v>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State<'_> {
    fn limit(&self) -> Option<&BigUint> {
        if let Goal::Count(limit) = &self.goal { limit.as_ref() } else { None }
    }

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

    fn complete(&mut self, share: Share, solutions: Solutions, rest: Vec<Share>) {
        self.remaining -= share.size;
        self.segments.remove(&share.start);
        // A turn that was stopped at once gives its share back, which then takes this place.
        if matches!(self.goal, Goal::List(_)) {
            self.backlog += solutions.size();
            self.segments.insert(share.start, Segment::Solved(solutions));
        }
        self.add(rest);
    }

    /// Visits the solutions that have nothing unfinished before them.
    fn visit_ready(&mut self) -> ControlFlow<()> {
        while let Some(first) = self.segments.first_entry()
            && let (Segment::Solved(solutions), Goal::List(visit)) = (first.get(), &mut self.goal)
        {
            self.backlog -= solutions.size();
            visit(Event::Passed(solutions.nodes_before))?;
            solutions.iter().map(Event::Solution).try_for_each(visit)?;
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
