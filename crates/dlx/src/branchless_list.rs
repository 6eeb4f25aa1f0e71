//! A list that grows with no branch to mispredict.

use std::ops::Deref;

/// Each number is written past the end, and the length then grows by 0 or 1. Which it will be cannot
/// be predicted, and mispredictions would be half the cost of propagation.
#[derive(Clone, Debug, Eq)]
pub(crate) struct BranchlessList {
    items: Vec<u32>,
    len: usize,
}

impl BranchlessList {
    pub fn new(capacity: usize) -> Self {
        Self { items: vec![0; capacity + 1], len: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: u32) {
        self.items[self.len] = item;
        self.len += usize::from(wanted);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }
}

impl Deref for BranchlessList {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.items[..self.len]
    }
}

impl PartialEq for BranchlessList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
