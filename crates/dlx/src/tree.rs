//! What an engine must offer: a position in the search tree, and moves from it.
//!
//! Listing, counting, estimating and sharing work among threads are all written once, on top of
//! these moves.

use fearless_simd::Simd;

use crate::OptionId;
use crate::budget::Work;

/// What a node of the search tree turns out to be.
pub(crate) enum Node<F> {
    Solution,
    DeadEnd,
    /// An item was chosen, and there are this many ways to go on, at least one.
    Fork(u32, F),
}

/// What lies below a fork.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subtotal {
    pub nodes: u64,
    pub guesses: u64,
    pub solutions: u64,
}

/// A position in a search tree.
///
/// The calls nest: `open (advance (descend .. ascend)?)* close`. What `open` finds depends only on
/// the branches that lead to the node, never on what was searched before, so a list of branch
/// numbers means the same node on every thread.
pub(crate) trait Tree: Clone + Send + Sync + 'static {
    /// The engine's own record of an open fork.
    type Fork: Clone + Send + Sync;

    /// Puts an option into every solution. No fork is open, and the option fits the earlier ones.
    fn select(&mut self, option: OptionId);

    /// Undoes the latest [`Self::select`], which was of `option`.
    fn release(&mut self, option: OptionId);

    /// Examines the current node, which has `depth` forks above it.
    fn open<S: Simd>(&mut self, simd: S, depth: usize) -> Node<Self::Fork>;

    /// Counts all that lies below a fork that has just been opened, if the engine has a faster way
    /// than to walk there and needs no more nodes than the limit.
    fn sweep<S: Simd>(
        &mut self,
        _: S,
        _: &Self::Fork,
        _depth: usize,
        _limit: u64,
    ) -> Option<Subtotal> {
        None
    }

    /// Turns to the fork's next branch, and returns its option. An item that has enough covers
    /// already has a last branch with no option, on which it gets no more.
    fn advance<S: Simd>(&mut self, simd: S, fork: &mut Self::Fork) -> Option<OptionId>;

    /// Goes down the branch that the fork is turned to.
    fn descend<S: Simd>(&mut self, simd: S, fork: &mut Self::Fork);

    /// Undoes [`Self::descend`].
    fn ascend(&mut self, fork: &Self::Fork);

    /// Undoes [`Self::open`] and every [`Self::advance`] since. The fork was `searched` if this
    /// walk dealt with all of it, so that its size says something of others at that depth.
    fn close(&mut self, fork: &Self::Fork, depth: usize, searched: bool);

    /// The [work](crate::budget::Work) of a node near the current one, apart from its updates.
    fn node_work(&self) -> Work;

    /// The links undone since the last call.
    fn take_updates(&mut self) -> u64 {
        0
    }
}
