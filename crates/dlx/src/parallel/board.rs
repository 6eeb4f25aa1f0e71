//! What the threads of one search share: the work that waits, and the results that do.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::walk::{Share, Walker};
use crate::{Budget, Interrupted, OptionId, Progress, Stats};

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

/// What came of one turn.
#[derive(Default)]
pub(super) struct Report {
    pub found: u128,
    pub solutions: Solutions,
    /// What is left of the share.
    pub rest: Vec<Share>,
    pub interrupted: Option<Interrupted>,
    pub stats: Stats,
}

#[derive(Clone, Copy)]
pub(super) enum Ending {
    Finished,
    /// The count reached its limit, or the visitor broke.
    Enough,
    Interrupted(Interrupted),
}

/// A stretch of the depth-first order whose solutions have not been handed over.
enum Stretch {
    Waiting(Share),
    Taken,
    Solved(Solutions),
}

pub(super) struct Board<'a, 'v> {
    ledger: Mutex<Ledger<'v>>,
    changed: Condvar,
    budget: Budget<'a>,
    /// The nodes that were visited before the work was shared out.
    head_start: u64,
    limit: u128,
    progress: Option<&'a Progress>,
    max_backlog: usize,
}

struct Ledger<'v> {
    /// By the path to each stretch's first node, which is their order in the search.
    stretches: BTreeMap<Vec<u32>, Stretch>,
    backlog: usize,
    visit: Option<Visitor<'v>>,
    found: u128,
    stats: Stats,
    /// The sizes of the shares that are waiting or taken.
    undone: f64,
    ending: Option<Ending>,
}

impl<'a, 'v> Board<'a, 'v> {
    /// A board with all that a paused walk has left to do.
    pub fn new(
        walker: &dyn Walker,
        budget: Budget<'a>,
        limit: u128,
        visit: Option<Visitor<'v>>,
        progress: Option<&'a Progress>,
        threads: usize,
    ) -> Self {
        let mut ledger = Ledger {
            stretches: BTreeMap::new(),
            backlog: 0,
            visit,
            found: 0,
            stats: Stats::default(),
            undone: 0.0,
            ending: None,
        };
        ledger.post(walker.divide());
        Self {
            ledger: Mutex::new(ledger),
            changed: Condvar::new(),
            budget,
            head_start: walker.stats().nodes,
            limit,
            progress,
            max_backlog: threads * BACKLOG_PER_THREAD,
        }
    }

    /// Takes turns until the search ends. A turn is told how many more solutions are wanted.
    pub fn serve(&self, mut take_turn: impl FnMut(&Share, u128) -> Report) {
        let _leaving = Leaving(self);
        let mut ledger = self.lock();
        while ledger.ending.is_none() {
            // With nothing to take, another thread is at work, and will give word when it is done.
            let Some(share) = ledger.take(self.max_backlog) else {
                ledger = self.changed.wait(ledger).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let wanted = self.limit - ledger.found;
            drop(ledger);
            let report = take_turn(&share, wanted);
            ledger = self.lock();
            self.record(&mut ledger, share, report);
            self.changed.notify_all();
        }
    }

    fn record(&self, ledger: &mut Ledger<'v>, share: Share, report: Report) {
        ledger.stats = ledger.stats.plus(report.stats);
        if ledger.ending.is_some() || self.ledger.is_poisoned() {
            return;
        }
        ledger.found = ledger.found.saturating_add(report.found);
        ledger.post(report.rest);
        // A turn that was cut short leaves a gap, which no later solution may be handed over across.
        if report.interrupted.is_none() {
            ledger.file(share, report.solutions);
        }
        if let Some(progress) = self.progress {
            progress.raise_to(1.0 - ledger.undone);
        }
        ledger.ending = if ledger.hand_over().is_break() || ledger.found >= self.limit {
            Some(Ending::Enough)
        } else if ledger.stretches.is_empty() {
            Some(Ending::Finished)
        } else if self.head_start + ledger.stats.nodes >= self.budget.nodes() {
            Some(Ending::Interrupted(Interrupted::OutOfWork))
        } else {
            report.interrupted.map(Ending::Interrupted)
        };
    }

    /// How the search ended, the solutions that were found, and the work that it took.
    pub fn into_result(self) -> (Ending, u128, Stats) {
        let ledger = self.lock();
        (ledger.ending.expect("every thread has left"), ledger.found, ledger.stats)
    }

    fn lock(&self) -> MutexGuard<'_, Ledger<'v>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger<'_> {
    fn post(&mut self, shares: Vec<Share>) {
        self.undone += shares.iter().map(|share| share.size).sum::<f64>();
        let waiting =
            shares.into_iter().map(|share| (share.start.clone(), Stretch::Waiting(share)));
        self.stretches.extend(waiting);
    }

    fn take(&mut self, max_backlog: usize) -> Option<Share> {
        let reach = if self.backlog < max_backlog { usize::MAX } else { 1 };
        self.stretches.values_mut().take(reach).find_map(|stretch| {
            match std::mem::replace(stretch, Stretch::Taken) {
                Stretch::Waiting(share) => return Some(share),
                other => *stretch = other,
            }
            None
        })
    }

    fn file(&mut self, share: Share, solutions: Solutions) {
        self.undone -= share.size;
        self.backlog += solutions.size();
        if solutions.size() == 0 {
            self.stretches.remove(&share.start);
        } else {
            self.stretches.insert(share.start, Stretch::Solved(solutions));
        }
    }

    /// Visits the solutions that have nothing unfinished before them.
    fn hand_over(&mut self) -> ControlFlow<()> {
        while let Some(first) = self.stretches.first_entry()
            && let (Stretch::Solved(solutions), Some(visit)) = (first.get(), &mut self.visit)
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
struct Leaving<'b, 'a, 'v>(&'b Board<'a, 'v>);

impl Drop for Leaving<'_, '_, '_> {
    fn drop(&mut self) {
        self.0.lock().ending.get_or_insert(Ending::Interrupted(Interrupted::Stopped));
        self.0.changed.notify_all();
    }
}
