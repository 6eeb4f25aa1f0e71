//! Working without the GIL, until Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use sudoku_solve::Stop;

/// How often Python gets to run its signal handlers.
const POLL: Duration = Duration::from_millis(50);

/// Is raised once a signal handler has raised an exception. Only the calling thread can run those.
pub struct Interrupt {
    caller: ThreadId,
    next_poll: Mutex<Instant>,
    exception: OnceLock<PyErr>,
}

impl Stop for Interrupt {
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

impl Interrupt {
    /// Does the work on this thread.
    pub fn here<T: Send>(
        py: Python<'_>,
        work: impl FnOnce(&Self) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let next_poll = Mutex::new(Instant::now() + POLL);
        let stop = Self { caller: thread::current().id(), next_poll, exception: OnceLock::new() };
        let result = py.detach(|| work(&stop));
        stop.exception.into_inner().map_or(result, Err)
    }

    /// Does the work on another thread, which may wait for others, while this one runs the handlers.
    pub fn beside<T: Send>(
        py: Python<'_>,
        work: impl FnOnce(&Self) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        Self::here(py, |stop| {
            let (working, done) = mpsc::channel::<()>();
            thread::scope(|scope| {
                let thread = thread::Builder::new().spawn_scoped(scope, move || {
                    let _until_done = working;
                    work(stop)
                })?;
                while done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    stop.requested();
                }
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}

pub fn timed_out() -> PyErr {
    PyTimeoutError::new_err("timed out")
}
