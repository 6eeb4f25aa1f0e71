//! Statements about options.

use std::ops::Not;

/// An option's number, as a variable.
pub(super) type Var = u32;

/// "This option is chosen", or "this option is excluded".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub u32);

impl Literal {
    pub fn chosen(var: Var) -> Self {
        Self(var << 1)
    }

    pub fn excluded(var: Var) -> Self {
        Self(var << 1 | 1)
    }

    pub fn var(self) -> Var {
        self.0 >> 1
    }

    pub fn is_chosen(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
