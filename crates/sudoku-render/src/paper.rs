//! Sizes of paper.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::canvas::Rect;

/// The size of a PDF's pages, which are upright. It parses from its name, in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 148 by 210 millimetres, for a book.
    A5,
    /// 6 by 9 inches, for a book.
    Trade,
}

/// A text is not the name of a [`Paper`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no paper called {0:?}; choose one of {names}", names = Paper::ALL.iter().join(", "))]
pub struct UnknownPaper(String);

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter, Self::A5, Self::Trade];

    /// The name in lower case: `a4`, `letter`, `a5` or `6x9`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
            Self::A5 => "a5",
            Self::Trade => "6x9",
        }
    }

    /// Whether it has about half the area of the others.
    pub(crate) const fn is_book(self) -> bool {
        matches!(self, Self::A5 | Self::Trade)
    }

    /// The whole page, in points.
    pub(crate) const fn bounds(self) -> Rect {
        let (width, height) = match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
            Self::A5 => (419.528, 595.276),
            Self::Trade => (432.0, 648.0),
        };
        Rect { left: 0.0, top: 0.0, width, height }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Paper {
    type Err = UnknownPaper;

    fn from_str(name: &str) -> Result<Self, UnknownPaper> {
        let found = Self::ALL.iter().find(|paper| paper.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownPaper(name.to_owned()))
    }
}
