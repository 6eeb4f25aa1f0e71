//! What is asked of a puzzle, and the requests that are known to be impossible.

use std::ops::RangeInclusive;

use sudoku_logic::Grade;
use sudoku_model::text::Alphabet;
use sudoku_model::{RegionsError, Rules, ShapeError};

use crate::Pattern;

/// Above this, no way is known to prove a dug puzzle minimal in reasonable time.
const LARGEST_SIDE: usize = 25;

/// What is asked of each puzzle. By default it is minimal, with any grade and no symmetry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The grade that the puzzle must have. It keeps the clues without which it would be harder.
    pub difficulty: Option<Grade>,
    /// How the clues are laid out.
    pub symmetry: Pattern,
    /// How many clues the puzzle may have. It is dug as far as this allows.
    pub clues: Option<RangeInclusive<usize>>,
}

/// Why some [`Options`] are refused without a search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// The rules are for boards of this side, which is too large.
    #[error("puzzles can be generated up to {LARGEST_SIDE}x{LARGEST_SIDE}, not {0}x{0}")]
    Side(usize),
    /// The side that is asked for is not the one that the rules are for.
    #[error("the size is {side}x{side}, but the rules are for {rules}x{rules}")]
    #[non_exhaustive]
    OtherSide {
        /// The side that was asked for.
        side: usize,
        /// The side that the rules are for.
        rules: usize,
    },
    /// The side has no usual boxes.
    #[error("{0}")]
    Shape(ShapeError),
    /// The rules contradict each other.
    #[error(transparent)]
    Rules(#[from] RegionsError),
    /// The alphabet is too short.
    #[error("the alphabet {alphabet} has too few symbols for {side}x{side}")]
    #[non_exhaustive]
    Alphabet {
        /// The alphabet.
        alphabet: Alphabet,
        /// The board's side.
        side: usize,
    },
    /// The range of clues ends before it starts.
    #[error("no number of clues is at least {} and at most {}", .0.start(), .0.end())]
    EmptyRange(RangeInclusive<usize>),
    /// One solution takes more clues than the range allows.
    #[error("under these rules, a puzzle with one solution has at least {fewest} clues")]
    #[non_exhaustive]
    TooFewClues {
        /// The proved lower bound, which may itself be out of reach.
        fewest: usize,
    },
    /// The range leaves no cell blank.
    #[error("a puzzle of this size has at most {most} clues")]
    #[non_exhaustive]
    TooManyClues {
        /// One less than the number of cells.
        most: usize,
    },
    /// Whole orbits of the symmetry do not add up to any number in the range.
    #[error("{symmetry} symmetry cannot give that number of clues; the nearest is {nearest}")]
    #[non_exhaustive]
    Asymmetric {
        /// The symmetry.
        symmetry: Pattern,
        /// The number nearest to the range that it can give.
        nearest: usize,
    },
    /// Every puzzle under the rules is easier.
    #[error("no puzzle under these rules is {asked}; the hardest are {hardest}")]
    #[non_exhaustive]
    Grade {
        /// The grade that was asked for.
        asked: Grade,
        /// The hardest that there is.
        hardest: Grade,
    },
}

impl Options {
    /// The numbers of clues that are allowed, unless the request is known to be impossible.
    pub(crate) fn check(&self, rules: &Rules) -> Result<RangeInclusive<usize>, Impossible> {
        if rules.side() > LARGEST_SIDE {
            return Err(Impossible::Side(rules.side()));
        }
        let hardest = hardest_grade(rules);
        if let Some(asked) = self.difficulty.filter(|&asked| asked > hardest) {
            return Err(Impossible::Grade { asked, hardest });
        }
        let (fewest, most) = (fewest_clues(rules), rules.side().pow(2) - 1);
        let clues = self.clues.clone().unwrap_or(0..=most);
        let (&low, &high) = (clues.start(), clues.end());
        if clues.is_empty() {
            return Err(Impossible::EmptyRange(clues));
        } else if high < fewest {
            return Err(Impossible::TooFewClues { fewest });
        } else if low > most {
            return Err(Impossible::TooManyClues { most });
        }
        let is_sum = sums_of_orbits(self.symmetry, rules.side());
        let counts = (fewest..=most).rev().filter(|&count| is_sum[count]);
        match counts.min_by_key(|&count| count.abs_diff(count.clamp(low, high))) {
            Some(nearest) if !clues.contains(&nearest) => {
                Err(Impossible::Asymmetric { symmetry: self.symmetry, nearest })
            }
            _ => Ok(low..=high.min(most)),
        }
    }
}

/// Whether the units are just rows, columns and boxes that are more than lines.
fn is_plain(rules: &Rules) -> bool {
    rules.extra_units().is_empty()
        && rules.shape().is_some_and(|shape| shape.rows().min(shape.columns()) > 1)
}

/// The bounds for plain rules come from exhaustive searches; that for 9x9 is McGuire, Tugemann and
/// Civario's. Under any rules, two symbols that no clue has could be exchanged.
fn fewest_clues(rules: &Rules) -> usize {
    match (is_plain(rules), rules.side()) {
        (true, 4) => 4,
        (true, 6) => 8,
        (true, 9) => 17,
        (_, side) => side - 1,
    }
}

/// The tests try every plain 4x4 puzzle.
fn hardest_grade(rules: &Rules) -> Grade {
    if is_plain(rules) && rules.side() == 4 { Grade::Easy } else { Grade::Diabolical }
}

/// For each number of clues, whether some of the orbits have that many cells.
fn sums_of_orbits(pattern: Pattern, side: usize) -> Vec<bool> {
    let mut is_sum = vec![false; side * side + 1];
    is_sum[0] = true;
    for orbit in pattern.orbits(side) {
        for sum in (orbit.len()..is_sum.len()).rev() {
            is_sum[sum] |= is_sum[sum - orbit.len()];
        }
    }
    is_sum
}
