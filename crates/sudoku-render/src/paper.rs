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
}

/// A text is not the name of a [`Paper`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no paper called {0:?}; choose {names}", names = Paper::ALL.iter().join(" or "))]
pub struct UnknownPaper(String);

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// The name in lower case: `a4` or `letter`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    /// The whole page, in points.
    pub(crate) const fn bounds(self) -> Rect {
        let (width, height) = match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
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
