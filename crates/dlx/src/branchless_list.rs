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
        self.appender().push_if(wanted, item);
    }

    /// For many pushes in a row. The length stays in a register until the appender is dropped.
    #[inline(always)]
    pub fn appender(&mut self) -> Appender<'_> {
        Appender { len: self.len, items: &mut self.items, stored_len: &mut self.len }
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }
}

pub(crate) struct Appender<'a> {
    items: &'a mut [u32],
    len: usize,
    stored_len: &'a mut usize,
}

impl Appender<'_> {
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: u32) {
        self.items[self.len] = item;
        self.len += usize::from(wanted);
    }
}

impl Drop for Appender<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.stored_len = self.len;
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
