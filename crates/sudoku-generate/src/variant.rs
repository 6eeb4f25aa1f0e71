//! The kinds of variant puzzle that can be made.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

/// A kind of marks to draw. Among others, each kind draws fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Cages with sums. Alone, they cover the board.
    Killer,
    /// Arrows, whose digits add up to that in the circle.
    Arrow,
    /// Thermometers.
    Thermo,
    /// White and black dots. Alone, all of them are given, and the rules say so.
    Kropki,
    /// X and V. Alone, all of them are given, and the rules say so.
    Xv,
    /// Signs between neighbours. Alone, they are between all those that share a box or region.
    Greater,
    /// Sums between the least and the greatest digit of a line. Alone, every row and column has one.
    Sandwich,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[
        Self::Killer,
        Self::Thermo,
        Self::Kropki,
        Self::Arrow,
        Self::Xv,
        Self::Greater,
        Self::Sandwich,
    ];

    /// The name that the variant displays as and parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Killer => "killer",
            Self::Arrow => "arrow",
            Self::Thermo => "thermo",
            Self::Kropki => "kropki",
            Self::Xv => "xv",
            Self::Greater => "greater",
            Self::Sandwich => "sandwich",
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// No [`Variant`] has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no variant {:?}; the variants are {}", .0, Variant::ALL.iter().format(", "))]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        let named = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(name.trim()));
        named.copied().ok_or_else(|| UnknownVariant(name.to_owned()))
    }
}
