//! The items that have run short of options, in the order that they did.

use std::ops::Deref;

use super::matrix::Link;

/// An item is reported when it has one option and when it has none, so the list has room for every
/// item twice, and grows with no branch to mispredict.
#[derive(Clone, Debug, Eq)]
pub(super) struct ScarceItems {
    items: Vec<Link>,
    len: usize,
}

impl ScarceItems {
    pub fn new(items: usize) -> Self {
        Self { items: vec![0; 2 * items + 1], len: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: Link) {
        self.items[self.len] = item;
        self.len += usize::from(wanted);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }
}

impl Deref for ScarceItems {
    type Target = [Link];

    fn deref(&self) -> &[Link] {
        &self.items[..self.len]
    }
}

impl PartialEq for ScarceItems {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
