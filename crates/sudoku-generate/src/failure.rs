//! Why a puzzle was not made.

use sudoku_logic::{Grade, Rating};
use sudoku_solve::Interrupted;

use crate::Variant;

/// Why a puzzle was not made. But for an interruption, the same request always fails the same way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It is proved that no full grid keeps the rules.
    #[error("no full grid keeps these rules, so they have no puzzles")]
    NoGrid,
    /// The search for a full grid was given up.
    #[error("found no full grid that keeps these rules, and there may be none")]
    GridNotFound,
    /// The search for the grade and the number of clues was given up.
    #[error(
        "found no such puzzle in {tries} tries; the closest {}had {clues} clues",
        .rating.map(|rating| format!("was {} ({rating}) and ", rating.grade())).unwrap_or_default()
    )]
    #[non_exhaustive]
    NotFound {
        /// How many puzzles were dug.
        tries: usize,
        /// The number of clues in the one that came closest.
        clues: usize,
        /// Its grade, if a grade or a rating was asked for and it was not too hard.
        grade: Option<Grade>,
        /// Likewise its rating.
        rating: Option<Rating>,
    },
    /// No grid that was tried had room for the marks of this variant.
    #[error("found no grid under these rules with room for the variant {0}")]
    NoRoom(Variant),
    /// So many puzzles in a row were isomorphs of earlier ones, in a run that wants none of those.
    #[error(
        "no more distinct puzzles seem to exist: the last {0} were all isomorphs of earlier ones"
    )]
    NoMoreDistinct(u64),
    /// The caller's budget ran out.
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
