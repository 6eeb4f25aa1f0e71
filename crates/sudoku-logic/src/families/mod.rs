//! The techniques that are not chains, one family to a file.

pub(crate) mod bug;
pub(crate) mod cross_unit;
pub(crate) mod exclusion;
pub(crate) mod fish;
pub(crate) mod locked;
pub(crate) mod loops;
pub(crate) mod singles;
pub(crate) mod split;
pub(crate) mod subsets;
pub(crate) mod wings;
