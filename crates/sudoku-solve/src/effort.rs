//! How much searching an answer took.

/// How much searching an answer took. What a node is depends on the strategy: an option or a
/// candidate that is tried, a branch of a guess in `lanes`, or a decision in `learn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The nodes of the search tree that were visited.
    pub nodes: u64,
    /// The times that nothing was forced, and the search had to choose.
    pub guesses: u64,
}

impl Effort {
    /// An effort of this many nodes and guesses.
    pub const fn new(nodes: u64, guesses: u64) -> Self {
        Self { nodes, guesses }
    }
}
