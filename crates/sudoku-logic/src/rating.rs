//! Ratings on the Sudoku Explainer scale, and the grades that group them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Technique;

/// A place on the scale of Sudoku Explainer 1.2.1. It displays as `7.2`, or as `9.5+` if it is
/// only a lower bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating {
    tenths: u8,
    is_lower_bound: bool,
}

impl Rating {
    pub(crate) const fn exactly(tenths: u8) -> Self {
        Self { tenths, is_lower_bound: false }
    }

    pub(crate) const fn at_least(tenths: u8) -> Self {
        Self { tenths, is_lower_bound: true }
    }

    /// The rating as a whole number: 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.tenths
    }

    /// The tenths of a number such as 7.2; `None` if it has more decimals or is far off the scale.
    pub fn tenths_of(value: f64) -> Option<u8> {
        let tenths = (value * 10.0).round() as u8;
        ((f64::from(tenths) - value * 10.0).abs() < 1e-6).then_some(tenths)
    }

    /// The rating as a number.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// Whether the true rating may be higher, since it took a case split.
    pub const fn is_lower_bound(self) -> bool {
        self.is_lower_bound
    }

    /// The grade that the rating falls in.
    pub fn grade(self) -> Grade {
        let holds = |grade: &Grade| self <= Self::exactly(*grade.tenths().end());
        Grade::ALL.into_iter().find(holds).unwrap_or(Grade::Diabolical)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.is_lower_bound { "+" } else { "" };
        f.pad(&format!("{}.{}{more}", self.tenths / 10, self.tenths % 10))
    }
}

/// How hard a puzzle is. It displays as `7.2 forcing chain`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating of the hardest step; 0.0 for a full board.
    pub rating: Rating,
    /// The technique of that step; `None` for a full board.
    pub technique: Option<Technique>,
    /// The rating of the hardest step up to the first placement, known as EP.
    pub pearl: Rating,
    /// The rating of the first step, known as ED.
    pub diamond: Rating,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rating, self.technique.map_or("none", Technique::name))
    }
}

/// A range of ratings, as in the Sudoku Exchange puzzle bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Below 1.5: hidden singles in boxes are enough.
    Easy,
    /// Below 2.5: it can be solved without pencil marks.
    Medium,
    /// Below 5.0: subsets, fish, wings and unique rectangles.
    Hard,
    /// From 5.0 up: mostly chains.
    Diabolical,
}

impl Grade {
    /// Every grade, the easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    /// The name that the grade displays as and parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
        }
    }

    /// The grade's ratings, in [tenths](Rating::tenths).
    pub const fn tenths(self) -> RangeInclusive<u8> {
        match self {
            Self::Easy => 0..=14,
            Self::Medium => 15..=24,
            Self::Hard => 25..=49,
            Self::Diabolical => 50..=u8::MAX,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// No [`Grade`] has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no grade {0:?}; the grades are easy, medium, hard and diabolical")]
pub struct UnknownGrade(String);

impl FromStr for Grade {
    type Err = UnknownGrade;

    fn from_str(name: &str) -> Result<Self, UnknownGrade> {
        let named = Self::ALL.into_iter().find(|grade| grade.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| UnknownGrade(name.to_owned()))
    }
}
