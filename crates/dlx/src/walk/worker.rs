//! The copies of a walk that threads work on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Memo, Share, Tally, Walker};
use crate::Solver;

pub(crate) struct Worker {
    pub walker: Box<dyn Walker>,
    pub tally: Tally,
}

/// The workers that no thread is using. They are kept for what their memos know.
pub(crate) struct WorkerPool {
    idle: Mutex<Vec<Worker>>,
    /// For each worker.
    memo_bytes: usize,
}

impl WorkerPool {
    pub fn new(memo_bytes: usize) -> Self {
        Self { idle: Mutex::default(), memo_bytes }
    }

    fn take(&self, solver: &Solver) -> Worker {
        let idle = self.lock().pop();
        idle.unwrap_or_else(|| Worker {
            walker: solver.walker.duplicate(),
            tally: Tally::new(None, Memo::new(&solver.problem, self.memo_bytes)),
        })
    }

    /// Does some work with a worker that has just this share to do. It must always be the same solver.
    pub fn with_share<T>(
        &self,
        solver: &Solver,
        share: Share,
        work: impl FnOnce(&mut Worker) -> T,
    ) -> T {
        let mut worker = self.take(solver);
        worker.walker.assign(vec![share]);
        worker.tally.restart(None);
        let result = work(&mut worker);
        self.lock().push(worker);
        result
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
