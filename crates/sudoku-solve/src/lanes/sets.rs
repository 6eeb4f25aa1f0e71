//! Vectors of candidate sets. In each lane, bit 0 stands for the symbol 1.

use fearless_simd::prelude::*;

/// A set of lanes, as the bits of a word.
pub(super) type LaneSet = u64;

/// The lanes in a set, lowest first.
#[inline(always)]
pub(super) fn lanes_in(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// A set of symbols in each lane. Every method acts on all lanes at once.
pub(super) trait Sets<S: Simd>: SimdInt<S, Element = u16> {
    #[inline(always)]
    fn none(self) -> Self {
        Self::splat(self.token(), 0)
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - 1)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.without_lowest()
    }

    /// These sets in the lanes where `test` is empty, and the empty set in the others.
    #[inline(always)]
    fn where_empty(self, test: Self) -> Self {
        test.simd_eq(0).select(self, self.none())
    }

    /// These sets, with `fallback` in place of any that is empty.
    #[inline(always)]
    fn or_if_empty(self, fallback: Self) -> Self {
        self.simd_eq(0).select(fallback, self)
    }

    /// These sets where they have one member, and the empty set elsewhere.
    #[inline(always)]
    fn if_single(self) -> Self {
        // The first term is the lowest member and all bits below it. Any other member outweighs that.
        let below = self - 1;
        (self ^ below).saturating_sub(below)
    }

    #[inline(always)]
    fn empty_lanes(self) -> LaneSet {
        self.simd_eq(0).to_bitmask()
    }
}

impl<S: Simd, V: SimdInt<S, Element = u16>> Sets<S> for V {}
