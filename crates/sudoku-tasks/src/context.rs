//! What a task works with: the rules of its rows, the solvers for those, and the time limit.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use sudoku_model::{Board, RegionsError, RuleOptions, Rules, SideMismatch, Symmetries};
use sudoku_solve::{Budget, Solver, Stop, Strategy};

use crate::{Row, Workers};

/// One set of rules, and all that one thread has built for it.
pub(crate) struct PreparedRules {
    /// The side, and the rules that the puzzles brought.
    key: (usize, Option<Arc<RuleOptions>>),
    rules: Arc<Rules>,
    cached: Vec<Box<dyn Any + Send>>,
}

/// The rules that one thread has met lately.
#[derive(Default)]
pub(crate) struct RulesCache(Vec<PreparedRules>);

impl RulesCache {
    /// Enough for the sizes in one file. Jigsaws may each have rules of their own.
    const CAPACITY: usize = 12;

    pub fn context<'a>(
        &'a mut self,
        workers: &'a Workers<'a>,
        side: usize,
        own: Option<&Arc<RuleOptions>>,
    ) -> Result<Context<'a>, RegionsError> {
        let known = self.0.iter().position(|p| (p.key.0, p.key.1.as_ref()) == (side, own));
        if known.is_none() {
            let rules = Arc::new(workers.rules_with(own).rules(side)?);
            if rules.side() != side {
                return Err(RegionsError::Side { regions: rules.side(), rules: side });
            }
            // A large board's solver holds on to much memory, and is quick to make again.
            self.0.retain(|prepared| prepared.key.0 <= 25);
            self.0.truncate(Self::CAPACITY - 1);
            self.0
                .insert(0, PreparedRules { key: (side, own.cloned()), rules, cached: Vec::new() });
        }
        Ok(Context { workers, cutoff: None, prepared: &mut self.0[known.unwrap_or(0)] })
    }
}

/// What a [`Task`](crate::Task) needs to answer rows that share their rules.
pub struct Context<'a> {
    pub(crate) workers: &'a Workers<'a>,
    pub(crate) cutoff: Option<&'a Cutoff>,
    prepared: &'a mut PreparedRules,
}

impl<'a> Context<'a> {
    /// The rows' rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.prepared.rules
    }

    /// How the user wants to search.
    pub fn strategy(&self) -> Strategy {
        self.workers.settings.strategy
    }

    /// Starts the timeout.
    pub fn deadline(&self) -> Deadline<'a> {
        Deadline { cutoff: self.cutoff, ..self.workers.deadline() }
    }

    /// Whether a search has been ended early so that the rows before it can be handed on.
    #[inline]
    pub(crate) fn is_cut_off(&self) -> bool {
        self.cutoff.is_some_and(Cutoff::has_ended_a_search)
    }

    /// The one `T` that this thread keeps for these rules. It must depend on nothing but the rules and
    /// the settings, since other tasks get it too.
    pub fn cached<T: Any + Send>(&mut self, make: impl FnOnce(&Rules) -> T) -> &mut T {
        let PreparedRules { rules, cached, .. } = self.prepared;
        let index = cached.iter().position(|value| value.is::<T>()).unwrap_or_else(|| {
            cached.push(Box::new(make(rules)));
            cached.len() - 1
        });
        cached[index].downcast_mut().expect("it was found by its type")
    }

    /// The solver for the rules, which uses any idle threads on a hard puzzle.
    pub fn solver(&mut self) -> &mut Solver {
        let (strategy, workers) = (self.strategy(), self.workers);
        self.cached(|rules| {
            let (mut solver, signals) =
                (Solver::new(rules, strategy), Arc::clone(&workers.signals));
            if let Some(progress) = &workers.settings.progress {
                solver = solver.with_progress(Arc::clone(progress));
            }
            // Outside the pool, parallel work would go to rayon's global threads instead.
            let are_idle =
                move || rayon::current_thread_index().is_some() && signals.has_none_waiting();
            if workers.pool.is_some() { solver.with_spare_threads(are_idle) } else { solver }
        })
    }

    pub(crate) fn symmetries(&mut self) -> &Arc<Symmetries> {
        self.cached(|rules| Arc::new(Symmetries::of(rules)))
    }

    /// A result for each puzzle, from a search that is quicker on many at once. They share one
    /// timeout, and each that `is_late` then gets its own.
    pub(crate) fn search_together<T>(
        &mut self,
        rows: &[Row<'_>],
        search: impl Fn(&mut Solver, &[&Board], Budget<'_>) -> Result<Vec<T>, SideMismatch>,
        is_late: impl Fn(&T) -> bool,
    ) -> Vec<T> {
        let (workers, cutoff, solver) = (self.workers, self.cutoff, self.solver());
        let deadline = || Deadline { cutoff, ..workers.deadline() };
        let mut search = |boards: &[&Board]| same_side(search(solver, boards, deadline().budget()));
        let boards: Vec<&Board> = rows.iter().map(|row| &row.puzzle.board).collect();
        let mut results = search(&boards);
        if boards.len() > 1 && workers.settings.timeout.is_some() {
            for (result, board) in results.iter_mut().zip(boards).filter(|(r, _)| is_late(r)) {
                *result = search(&[board]).swap_remove(0);
            }
        }
        results
    }
}

/// A stop signal that is raised when the timeout has passed, or when the work is no longer wanted.
pub struct Deadline<'a> {
    pub(crate) workers: &'a Workers<'a>,
    pub(crate) end: Option<Instant>,
    pub(crate) cutoff: Option<&'a Cutoff>,
}

impl Deadline<'_> {
    /// A budget for searches that end by then.
    pub fn budget(&self) -> Budget<'_> {
        Budget::UNLIMITED.with_stop(self)
    }
}

impl Stop for Deadline<'_> {
    fn requested(&self) -> bool {
        let Workers { signals, stop, .. } = self.workers;
        let is_unwanted = signals.is_cancelled() || stop.is_some_and(Stop::requested);
        let is_late = self.end.is_some_and(|end| Instant::now() >= end);
        is_unwanted || is_late || self.cutoff.is_some_and(Stop::requested)
    }
}

/// The time at which some rows' unfinished searches are put off, to be started again later.
pub(crate) struct Cutoff {
    at: Instant,
    has_ended_a_search: AtomicBool,
}

impl Cutoff {
    pub fn new(at: Instant) -> Self {
        Self { at, has_ended_a_search: AtomicBool::new(false) }
    }

    #[inline]
    pub fn has_ended_a_search(&self) -> bool {
        self.has_ended_a_search.load(Ordering::Relaxed)
    }
}

impl Stop for Cutoff {
    fn requested(&self) -> bool {
        if Instant::now() >= self.at {
            self.has_ended_a_search.store(true, Ordering::Relaxed);
        }
        self.has_ended_a_search()
    }
}

/// Unwraps a result that fails only for a board of another size than its context's rules.
pub(crate) fn same_side<T>(result: Result<T, SideMismatch>) -> T {
    result.expect("the rules were chosen for the board's size")
}
