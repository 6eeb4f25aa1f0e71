//! Bounds on a search.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

/// A stand-in for time that is the same on every machine: about a nanosecond of a current one.
/// Methods that take turns are given their shares in it.
pub(crate) type Work = u64;

pub(crate) const MILLISECOND: Work = 1_000_000;

/// A signal that asks a running search to stop: an [`AtomicBool`], or a closure such as one that
/// reads a clock.
pub trait Stop: Sync {
    /// Whether the search should stop now.
    fn requested(&self) -> bool;
}

impl Stop for AtomicBool {
    fn requested(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

impl<F: Fn() -> bool + Sync> Stop for F {
    fn requested(&self) -> bool {
        self()
    }
}

/// Why a search ended early. It says nothing about the solutions that were not reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Interrupted {
    /// The search needed more nodes than its [`Budget`] allows.
    #[error("the search ran out of its work budget")]
    OutOfWork,
    /// The [`Stop`] signal was raised.
    #[error("the search was stopped")]
    Stopped,
}

/// How much a search may do. Work is counted in nodes, so a budget gives the same result on every
/// machine.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    nodes: u64,
    stop: Option<&'a dyn Stop>,
}

impl<'a> Budget<'a> {
    /// A search with this budget runs to its end.
    pub const UNLIMITED: Self = Self { nodes: u64::MAX, stop: None };

    /// Nodes between two looks at the stop signal, which may cost as much as a node does.
    const POLL_INTERVAL: u64 = 64;

    /// Allows at most `nodes` nodes of the search tree.
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Ends the search soon after `stop` is raised.
    #[must_use]
    pub const fn with_stop(self, stop: &'a dyn Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The most nodes that a search may visit.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the stop signal is raised.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(Stop::requested)
    }

    /// What is left of the budget after so many nodes.
    pub(crate) const fn after(self, visited: u64) -> Self {
        self.with_nodes(self.nodes.saturating_sub(visited))
    }

    /// For work that has no nodes, and so heeds only the stop signal.
    pub(crate) fn check_stop(&self) -> Result<(), Interrupted> {
        if self.is_stopped() { Err(Interrupted::Stopped) } else { Ok(()) }
    }

    /// Asks to visit one more node, after `visited` of them. An engine calls this at every node.
    ///
    /// # Errors
    /// The reason why the search must end instead.
    #[inline]
    pub fn allow_node(&self, visited: u64) -> Result<(), Interrupted> {
        if visited >= self.nodes {
            Err(Interrupted::OutOfWork)
        } else if visited.is_multiple_of(Self::POLL_INTERVAL) && self.is_stopped() {
            Err(Interrupted::Stopped)
        } else {
            Ok(())
        }
    }

    /// Asks to go on after `visited` nodes, and says at what total to ask again.
    pub(crate) fn allow_run(&self, visited: u64) -> Result<u64, Interrupted> {
        let allowed = self.nodes.min(visited + Self::POLL_INTERVAL);
        if allowed <= visited {
            return Err(Interrupted::OutOfWork);
        }
        self.check_stop().map(|()| allowed)
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}
