//! What a search is asked, and what it concludes.

use dlx::Interrupted;
use sudoku_model::{Board, Clash, ConstraintKind, SideMismatch};

/// How far to go once a solution is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Search on until there is a second solution or a proof that there is none.
    #[default]
    Prove,
    /// Stop at the first solution.
    First,
}

impl Goal {
    /// The goal in one word: `prove` or `first`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Prove => "prove",
            Self::First => "first",
        }
    }
}

/// What is known of a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// This is the only solution.
    Unique(Board),
    /// These are two of its solutions. The box keeps every other verdict at half the size.
    Multiple(Board, Box<Board>),
    /// This is a solution, and no other was looked for: see [`Goal::First`].
    Solved(Board),
    /// No givens clash, yet there is no solution.
    Unsolvable,
    /// These givens clash.
    Invalid(Vec<Clash>),
    /// The search ended before it could tell.
    Unknown(Interrupted),
}

impl Verdict {
    /// The verdict in one word, such as `unique`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Invalid(_) => "invalid",
            Self::Unknown(_) => "unknown",
        }
    }

    /// The first solution, if the verdict has one.
    pub const fn solution(&self) -> Option<&Board> {
        match self {
            Self::Unique(first) | Self::Multiple(first, _) | Self::Solved(first) => Some(first),
            _ => None,
        }
    }
}

/// Why there is no answer to a question that only a proper puzzle has one to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The board is of another size than the rules.
    #[error(transparent)]
    Side(#[from] SideMismatch),
    /// The puzzle has several solutions or none.
    #[error("the puzzle must have exactly one solution, but its verdict is {}", .0.name())]
    Improper(Box<Verdict>),
    /// The question cannot be answered under a constraint of this kind.
    #[error("the techniques do not know the rule {}, so the puzzle cannot be rated or explained", .0.name())]
    Constraint(ConstraintKind),
    /// The budget ran out.
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
