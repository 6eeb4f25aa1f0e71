//! Checking a grid that is offered as a puzzle's solution.

use sudoku_model::{Board, Rules};

/// Why a grid is no solution. Of several reasons, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Size,
    Blank,
    Givens,
    Rules,
}

impl Flaw {
    pub fn of(grid: &Board, puzzle: &Board, rules: &Rules) -> Option<Self> {
        let Ok(clashes) = rules.clashes(grid) else { return Some(Self::Size) };
        let mut cells = grid.candidates().zip(puzzle.candidates());
        if !grid.is_full() {
            Some(Self::Blank)
        } else if !cells.all(|(held, allowed)| (held - allowed).is_empty()) {
            Some(Self::Givens)
        } else {
            (!clashes.is_empty()).then_some(Self::Rules)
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
