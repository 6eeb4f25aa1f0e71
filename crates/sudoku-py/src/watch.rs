//! Working without the GIL, until Ctrl-C or a timeout.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use sudoku_solve::{Budget, Refusal, Stop};

use crate::setting::bad_value;

/// How often Python gets to run its signal handlers.
const POLL: Duration = Duration::from_millis(50);

/// Is raised once a signal handler has raised an exception. Only the calling thread can run those.
pub struct Watch {
    caller: ThreadId,
    next_poll: Mutex<Instant>,
    exception: OnceLock<PyErr>,
}

impl Stop for Watch {
    fn requested(&self) -> bool {
        if thread::current().id() == self.caller {
            let mut next_poll = self.next_poll.lock().unwrap_or_else(PoisonError::into_inner);
            if Instant::now() >= *next_poll && self.exception.get().is_none() {
                Python::attach(|py| {
                    py.check_signals().err().map(|raised| self.exception.set(raised))
                });
                *next_poll = Instant::now() + POLL;
            }
        }
        self.exception.get().is_some()
    }
}

impl Watch {
    /// Does the work on this thread.
    pub fn here<T: Send>(py: Python<'_>, work: impl FnOnce(&Self) -> T + Send) -> PyResult<T> {
        let next_poll = Mutex::new(Instant::now() + POLL);
        let watch = Self { caller: thread::current().id(), next_poll, exception: OnceLock::new() };
        let result = py.detach(|| work(&watch));
        watch.exception.into_inner().map_or(Ok(result), Err)
    }

    /// Does the work in a rayon pool of its own, since a lasting one would not survive a fork.
    pub fn on_pool<T: Send>(
        py: Python<'_>,
        threads: usize,
        work: impl FnOnce(&Self) -> T + Send,
    ) -> PyResult<T> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| {
            PyRuntimeError::new_err(format!("cannot start the threads: {cause}"))
        })?;
        Self::here(py, |watch| {
            let (mut result, (working, done)) = (None, mpsc::channel::<()>());
            pool.in_place_scope(|scope| {
                let slot = &mut result;
                scope.spawn(move |_| {
                    let _until_done = working;
                    *slot = Some(work(watch));
                });
                while done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    watch.requested();
                }
            });
            result.expect("the scope has ended without a panic")
        })
    }

    /// Does something with a budget that also ends after the timeout.
    pub fn within<T>(&self, timeout: Option<Duration>, act: impl FnOnce(Budget<'_>) -> T) -> T {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let stop = || self.requested() || deadline.is_some_and(|end| Instant::now() >= end);
        act(Budget::UNLIMITED.with_stop(&stop))
    }
}

pub fn timed_out() -> PyErr {
    PyTimeoutError::new_err("timed out")
}

pub fn refused(refusal: Refusal) -> PyErr {
    match refusal {
        Refusal::Interrupted(_) => timed_out(),
        other => bad_value(other),
    }
}
