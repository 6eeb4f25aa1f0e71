//! One of several parts of a search.

use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

/// The Kth of N parts of a search, written `K/N`. Each solution is in exactly one of the N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    number: u32,
    of: u32,
}

/// There is no such [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartError {
    /// The text is not two whole numbers with a slash between them.
    #[error("a part is written K/N with whole numbers, such as 1/8")]
    Malformed,
    /// N is 0 or too large.
    #[error("the number of parts must be from 1 to {}", Part::MAX)]
    BadTotal,
    /// K is not from 1 to N, which this is.
    #[error("the parts are numbered from 1 to {0}")]
    BadNumber(u32),
}

impl Part {
    /// The whole search.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The most parts of one search.
    pub const MAX: u32 = 1_000_000;

    /// Part `number`, from 1, of so many.
    ///
    /// # Errors
    /// See [`PartError`].
    pub fn new(number: u32, of: u32) -> Result<Self, PartError> {
        if !(1..=Self::MAX).contains(&of) {
            Err(PartError::BadTotal)
        } else if !(1..=of).contains(&number) {
            Err(PartError::BadNumber(of))
        } else {
            Ok(Self { number, of })
        }
    }

    /// How many subtrees to cut the search into. They differ much in size, so a part needs many.
    /// It has fewer among very many parts, since each must walk past the subtrees of all.
    pub(crate) fn subtrees(self) -> u64 {
        let parts = u64::from(self.of);
        (256 * parts).min((16 * parts).max(1 << 20))
    }

    /// Whether the subtree with this index is this part's. Each round of N subtrees starts at
    /// another part, so that no part always gets a fork's first branch.
    pub(crate) fn is_dealt(self, subtree: u64) -> bool {
        let parts = u64::from(self.of);
        let first = xxh3_64(&(subtree / parts).to_le_bytes()) % parts;
        (first + subtree) % parts + 1 == u64::from(self.number)
    }
}

impl Default for Part {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Part {
    type Err = PartError;

    fn from_str(text: &str) -> Result<Self, PartError> {
        let number = |digits: &str| match digits.trim().parse::<u128>() {
            Ok(number) => Ok(number.try_into().unwrap_or(u32::MAX)),
            Err(_) => Err(PartError::Malformed),
        };
        let (first, second) = text.split_once('/').ok_or(PartError::Malformed)?;
        Self::new(number(first)?, number(second)?)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
