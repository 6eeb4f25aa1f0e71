//! Measuring wall time and CPU time together.

use std::time::{Duration, Instant};

/// How long something took.
#[derive(Clone, Copy, Default)]
pub(super) struct Times {
    pub wall: Duration,
    /// User and system time over all threads; `None` where the system does not tell.
    pub cpu: Option<Duration>,
}

/// Whose CPU time is measured.
#[derive(Clone, Copy)]
pub(super) enum Clock {
    ThisProcess,
    /// The child processes that have ended and been waited for, and theirs in turn.
    Children,
}

pub(super) struct Stopwatch {
    clock: Clock,
    cpu: Option<Duration>,
    started: Instant,
}

impl Stopwatch {
    pub fn start(clock: Clock) -> Self {
        Self { clock, cpu: cpu_time(clock), started: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn times(&self) -> Times {
        let (wall, now) = (self.elapsed(), cpu_time(self.clock));
        Times { wall, cpu: now.zip(self.cpu).map(|(now, before)| now.saturating_sub(before)) }
    }
}

#[cfg(unix)]
fn cpu_time(clock: Clock) -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(match clock {
        Clock::ThisProcess => UsageWho::RUSAGE_SELF,
        Clock::Children => UsageWho::RUSAGE_CHILDREN,
    });
    let total = usage.map(|usage| usage.user_time() + usage.system_time()).ok()?;
    total.num_microseconds().try_into().ok().map(Duration::from_micros)
}

#[cfg(not(unix))]
fn cpu_time(_: Clock) -> Option<Duration> {
    None
}
