//! What a task concludes about a row's puzzle.

use serde::{Deserialize, Serialize};

/// A record's verdict, without the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Exactly one solution.
    Unique,
    /// At least one solution; no more were looked for.
    Solved,
    /// No filled cell breaks a rule.
    Valid,
    /// At least two solutions.
    Multiple,
    /// No clash, and no solution.
    Unsolvable,
    /// Filled cells clash.
    Invalid,
    /// The text is not a puzzle.
    Malformed,
    /// The time ran out.
    Unknown,
    /// The puzzle was read, for a task that does not judge it.
    Read,
}

impl Outcome {
    /// Every outcome, in order.
    pub const ALL: &[Self] = &[
        Self::Unique,
        Self::Solved,
        Self::Valid,
        Self::Multiple,
        Self::Unsolvable,
        Self::Invalid,
        Self::Malformed,
        Self::Unknown,
        Self::Read,
    ];

    /// The outcome in one word, as records spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Solved => "solved",
            Self::Valid => "valid",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Malformed => "malformed",
            Self::Unknown => "unknown",
            Self::Read => "read",
        }
    }

    /// Whether something is wrong with the puzzle, or may be.
    pub const fn is_finding(self) -> bool {
        !matches!(self, Self::Unique | Self::Solved | Self::Valid | Self::Read)
    }
}
