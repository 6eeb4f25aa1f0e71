//! Passing over the subtrees whose solutions would all cost too much.

use std::sync::Arc;

use crate::OptionId;

/// No solution is wanted whose options' weights add up to more than `most`. No weight is negative, so
/// the options on the way to a node can rule out all that is below it. The tree keeps its shape.
pub(crate) struct Ceiling {
    pub weights: Arc<[i128]>,
    pub most: i128,
}

impl Ceiling {
    #[inline(always)]
    pub fn rules_out(&self, path: impl Iterator<Item = OptionId>) -> bool {
        path.map(|option| self.weights[option.index()]).sum::<i128>() > self.most
    }
}
