//! The generator's own limit on a search, within the caller's budget.

use sudoku_solve::{Budget, Interrupted};

/// When a search reaches `nodes`, the generator tries something else. Running out of the caller's
/// `budget` must be an error, or the budget would change which puzzles a seed gives.
#[derive(Clone, Copy)]
pub(crate) struct NodeLimit<'a> {
    pub budget: Budget<'a>,
    pub nodes: u64,
}

impl<'a> NodeLimit<'a> {
    /// The tighter of the two limits.
    pub fn budget(self) -> Budget<'a> {
        self.budget.with_nodes(self.budget.nodes().min(self.nodes))
    }

    /// Passes an interruption on, unless the generator's own limit caused it.
    pub fn ignore_if_own(self, reason: Interrupted) -> Result<(), Interrupted> {
        let is_ours = reason == Interrupted::OutOfWork && self.nodes <= self.budget.nodes();
        if is_ours { Ok(()) } else { Err(reason) }
    }
}
