//! What is asked of a puzzle, and the requests that are known to be impossible.

use std::ops::RangeInclusive;

use sudoku_logic::Grade;
use sudoku_model::text::Alphabet;
use sudoku_model::{ConstraintKind, RegionsError, Rules, ShapeError};

use crate::{Pattern, Variant};

/// Above this, no way is known to prove a dug puzzle minimal in reasonable time.
const LARGEST_SIDE: usize = 25;

/// The largest side for a puzzle with rules of its own.
const LARGEST_VARIANT: usize = 16;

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
    /// The ratings that the puzzle may have, in [tenths](sudoku_logic::Rating::tenths). A range up to
    /// `u8::MAX` has no end.
    pub rating: Option<RangeInclusive<u8>>,
    /// The kinds of marks to draw for each puzzle.
    pub variants: Vec<Variant>,
    /// Whether to draw regions for each puzzle, in place of the boxes.
    pub jigsaw: bool,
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
    /// The range of ratings is empty, or has none of the grade.
    #[error("no rating is in that range{}", .0.map(|grade| format!(" and {grade}")).unwrap_or_default())]
    Rating(Option<Grade>),
    /// A grade or a rating is asked for, but the techniques do not know this rule or variant.
    #[error("the techniques do not know the rule {0}, so such a puzzle has no grade or rating")]
    Unrated(&'static str),
    /// Variants or regions are to be drawn on a board of this side, which is too large.
    #[error(
        "variants and jigsaws can be drawn up to {LARGEST_VARIANT}x{LARGEST_VARIANT}, not {0}x{0}"
    )]
    VariantSide(usize),
    /// Regions are to be drawn, but the rules have their own or go by the boxes.
    #[error(
        "a jigsaw cannot be drawn, since the rules already have regions or depend on the boxes"
    )]
    Jigsaw,
}

impl Options {
    /// Whether each puzzle gets rules of its own.
    pub fn draws_rules(&self) -> bool {
        self.jigsaw || !self.variants.is_empty()
    }

    /// The ratings that both the grade and the range allow, if there is either.
    pub(crate) fn tenths(&self) -> Option<RangeInclusive<u8>> {
        let both = self.rating.clone().into_iter().chain(self.difficulty.map(Grade::tenths));
        both.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    fn check_difficulty(&self, rules: &Rules) -> Result<(), Impossible> {
        let Some(tenths) = self.tenths() else { return Ok(()) };
        let variants = self.variants.iter().map(|variant| variant.name());
        let mut unknown = variants.chain(rules.constraints().iter().map(|it| it.kind.name()));
        let easiest = Grade::ALL.into_iter().find(|grade| grade.tenths().contains(tenths.start()));
        let hardest = if self.jigsaw { Grade::Diabolical } else { hardest_grade(rules) };
        match (unknown.next(), easiest) {
            (Some(name), _) => Err(Impossible::Unrated(name)),
            _ if tenths.is_empty() => Err(Impossible::Rating(self.difficulty)),
            (_, Some(asked)) if asked > hardest => Err(Impossible::Grade { asked, hardest }),
            _ => Ok(()),
        }
    }

    /// The numbers of clues that are allowed, unless the request is known to be impossible.
    pub(crate) fn check(&self, rules: &Rules) -> Result<RangeInclusive<usize>, Impossible> {
        use ConstraintKind::{BoxIndex, DisjointGroups, RegionSumLine};
        let needs_boxes = rules
            .constraints()
            .iter()
            .any(|it| matches!(it.kind, BoxIndex | DisjointGroups | RegionSumLine));
        if rules.side() > LARGEST_SIDE {
            return Err(Impossible::Side(rules.side()));
        } else if rules.side() > LARGEST_VARIANT && self.draws_rules() {
            return Err(Impossible::VariantSide(rules.side()));
        } else if self.jigsaw && (rules.shape().is_none() || needs_boxes) {
            return Err(Impossible::Jigsaw);
        }
        self.check_difficulty(rules)?;
        let (fewest, most) = (self.fewest_clues(rules), rules.side().pow(2) - 1);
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

    /// The bounds for plain rules come from exhaustive searches; that for 9x9 is McGuire, Tugemann and
    /// Civario's. Under any units, two symbols that no clue has could be exchanged.
    fn fewest_clues(&self, rules: &Rules) -> usize {
        match (is_plain(rules) && !self.jigsaw, rules.side()) {
            _ if !self.variants.is_empty() || !rules.constraints().is_empty() => 0,
            (true, 4) => 4,
            (true, 6) => 8,
            (true, 9) => 17,
            (_, side) => side - 1,
        }
    }
}

/// Whether the rules are just rows, columns and boxes that are more than lines.
fn is_plain(rules: &Rules) -> bool {
    rules.is_plain() && !is_latin(rules)
}

/// Whether the boxes are the rows or the columns.
pub(crate) fn is_latin(rules: &Rules) -> bool {
    rules.shape().is_some_and(|shape| shape.rows().min(shape.columns()) == 1)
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
