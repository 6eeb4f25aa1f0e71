//! A limit of our own on a search, within the caller's budget.

use sudoku_solve::{Budget, Interrupted};

/// Running out of our own nodes is a setback to work around. Running out of the caller's must be an
/// error, or the budget would change which puzzles a seed gives.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    pub budget: Budget<'a>,
    pub nodes: u64,
}

impl<'a> Allowance<'a> {
    /// The tighter of the two limits.
    pub fn budget(self) -> Budget<'a> {
        self.budget.with_nodes(self.budget.nodes().min(self.nodes))
    }

    /// Passes an interruption on, unless our own limit caused it.
    pub fn excuse(self, reason: Interrupted) -> Result<(), Interrupted> {
        let is_ours = reason == Interrupted::OutOfWork && self.nodes <= self.budget.nodes();
        if is_ours { Ok(()) } else { Err(reason) }
    }
}
