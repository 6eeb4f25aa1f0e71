//! What a request may cost.

use std::time::Duration;

/// Bounds on what a [`Server`](crate::Server) takes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most bytes in a request's body; 1 MiB by default.
    pub request_bytes: usize,
    /// The most time from a request's headers to its reply; a minute by default.
    pub time: Duration,
    /// The most searches that run at once; 8 by default.
    pub searches: u16,
}

impl Default for Limits {
    fn default() -> Self {
        Self { request_bytes: 1 << 20, time: Duration::from_secs(60), searches: 8 }
    }
}
