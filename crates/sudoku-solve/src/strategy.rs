//! The ways to search.

use std::fmt;
use std::str::FromStr;

/// A way to search. All but [`Self::Local`] give the same verdicts; they differ in speed, and in which solutions they
/// find first when there are several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// [`Self::Lanes`] where it applies, and [`Self::Learn`] for what that does not soon finish.
    /// On large boards, that takes turns with [`Self::Local`].
    #[default]
    Auto,
    /// One puzzle in each SIMD lane, or under constraints one search node. Boards above 16x16 are passed to
    /// [`Self::Links`].
    Lanes,
    /// Knuth's Dancing Links: the reference that the others are tested against.
    Links,
    /// Algorithm X on bitsets. A board too large for them is passed to [`Self::Links`].
    Bitset,
    /// Clause learning, for hard boards from 16x16 up.
    Learn,
    /// Plain backtracking on the cell with the fewest candidates, as a baseline. Constraints are passed to
    /// [`Self::Links`].
    Backtrack,
    /// Local search, for large boards with many solutions. It can find one or two, but proves nothing:
    /// where the others say that there is no more, it runs out of work. Constraints are passed to [`Self::Links`].
    Local,
}

impl Strategy {
    /// Every strategy that decides any puzzle, given the time.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Lanes, Self::Links, Self::Bitset, Self::Learn, Self::Backtrack];

    /// [`Self::ALL`], and then [`Self::Local`].
    pub fn all_and_local() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().chain([Self::Local])
    }

    /// The name that the strategy displays as and parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lanes => "lanes",
            Self::Links => "links",
            Self::Bitset => "bitset",
            Self::Learn => "learn",
            Self::Backtrack => "backtrack",
            Self::Local => "local",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// No [`Strategy`] has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy {0:?}")]
pub struct UnknownStrategy(String);

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(name: &str) -> Result<Self, UnknownStrategy> {
        let named =
            Self::all_and_local().find(|strategy| strategy.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| UnknownStrategy(name.to_owned()))
    }
}
