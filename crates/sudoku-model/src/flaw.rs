//! Checking a grid that is offered as a puzzle's solution.

use crate::{Board, Rules};

/// Why a grid is no solution. Of several reasons, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It is of another size.
    Size,
    /// A cell is blank.
    Blank,
    /// It does not keep the puzzle's givens or candidates.
    Givens,
    /// It breaks the rules.
    Rules,
}

impl Flaw {
    /// What is wrong with a grid as a solution of the puzzle; `None` if nothing is.
    pub fn of(grid: &Board, puzzle: &Board, rules: &Rules) -> Option<Self> {
        if grid.side() != rules.side() || grid.side() != puzzle.side() {
            Some(Self::Size)
        } else if !grid.is_full() {
            Some(Self::Blank)
        } else if !keeps_givens(grid, puzzle) {
            Some(Self::Givens)
        } else {
            rules.has_clash(grid).then_some(Self::Rules)
        }
    }

    /// What the grid does wrong, to follow its name.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Size => "is of another size",
            Self::Blank => "has a blank cell",
            Self::Givens => "does not keep the givens",
            Self::Rules => "breaks the rules",
        }
    }
}

fn keeps_givens(grid: &Board, puzzle: &Board) -> bool {
    if puzzle.has_candidates() {
        let mut cells = grid.candidates().zip(puzzle.candidates());
        return cells.all(|(held, allowed)| (held - allowed).is_empty());
    }
    // With no early exit, this is a few vector operations.
    let cells = grid.values().iter().zip(puzzle.values());
    cells.fold(true, |all, (&held, &given)| all & ((given == 0) | (given == held)))
}
