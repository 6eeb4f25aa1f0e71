//! How far a search has come.

use std::sync::atomic::{AtomicU64, Ordering};

/// A gauge that a [`Search`](crate::Search) keeps up to date and any thread may read.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bits of an `f64`.
    fraction: AtomicU64,
}

impl Progress {
    /// A gauge at 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The share of the search tree that is done, from 0 to 1. It never falls during a search.
    ///
    /// All branches of a node are taken to be the same size, so it moves unevenly in time.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Ordering::Relaxed))
    }

    /// Puts the gauge back to 0, for another search.
    pub fn reset(&self) {
        self.fraction.store(0, Ordering::Relaxed);
    }

    /// Moves the gauge up to a share, unless it is past that.
    pub fn raise_to(&self, fraction: f64) {
        // Positive floats sort as their bits do.
        if fraction > 0.0 {
            self.fraction.fetch_max(fraction.min(1.0).to_bits(), Ordering::Relaxed);
        }
    }
}
