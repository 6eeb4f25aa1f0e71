//! Choosing the item to branch on.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::Bitset;
use super::costs::CHEAP_AREA;
use super::line::{LANES, Line, lane_numbers};

/// An item's branches and its lane in one word, so that the least word is the first item with the
/// fewest branches.
#[derive(Clone, Copy, Default)]
pub(super) struct Rank {
    word: u32,
    lane_bits: u32,
}

impl Rank {
    /// Whether no item is left to branch on.
    #[inline(always)]
    pub fn is_solution(self) -> bool {
        self.word == !0
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        (self.word & !(!0 << self.lane_bits)) as usize
    }

    #[inline(always)]
    pub fn branches(self) -> u32 {
        self.word >> self.lane_bits
    }
}

impl<const BOUNDED: bool> Bitset<BOUNDED> {
    /// The lane of the item to branch on at the current node, and its branches.
    #[inline(always)]
    pub(super) fn choose_item<S: Simd>(&self, simd: S) -> Option<(usize, u32)> {
        let state = &self.states[self.top..][..self.masks.shape.width];
        let rank =
            Some(self.least_rank_or_dead_end(simd, state)).filter(|rank| !rank.is_solution())?;
        let lane = rank.lane();
        if BOUNDED && rank.branches() == self.satisfied() {
            return Some((lane, self.masks.lens(simd, state, lane / LANES)[lane % LANES] + 1));
        }
        Some((lane, rank.branches()))
    }

    /// Whether the latest option has again left one of its `wipeouts` open with no options. Many
    /// dead ends are like this, and the check costs far less than counting every item's options.
    #[inline(always)]
    pub(super) fn repeats_wipeout<S: Simd>(&self, simd: S) -> bool {
        let shape = self.masks.shape;
        if shape.area() <= CHEAP_AREA {
            return false;
        }
        let state = &self.states[self.top..][..shape.width];
        let mut wiped_out = false;
        for item in self.wipeouts[self.latest_option] {
            wiped_out |= self.masks.is_wiped_out(simd, state, item);
        }
        wiped_out
    }

    /// Stands for the branches of an item that has enough covers. To branch on one of those rules
    /// out little, so they come last.
    #[inline(always)]
    fn satisfied(&self) -> u32 {
        !0 >> self.lane_bits >> 1
    }

    /// The least rank of any item.
    #[inline(always)]
    pub(super) fn least_rank<S: Simd>(&self, simd: S, state: &[Line]) -> Rank {
        let mut least = u32x16::splat(simd, !0);
        for block in 0..self.masks.shape.blocks {
            least = least.min(self.ranks(simd, state, block));
        }
        Rank { word: least.reduce_min(), lane_bits: self.lane_bits }
    }

    /// Like [`Self::least_rank`], but stops at an item with no branches.
    #[inline(always)]
    fn least_rank_or_dead_end<S: Simd>(&self, simd: S, state: &[Line]) -> Rank {
        let mut least = u32x16::splat(simd, !0);
        for block in 0..self.masks.shape.blocks {
            if BOUNDED || self.masks.open_items(state, block) != 0 {
                least = least.min(self.ranks(simd, state, block));
                if least.simd_lt(1 << self.lane_bits).any_true() {
                    break;
                }
            }
        }
        Rank { word: least.reduce_min(), lane_bits: self.lane_bits }
    }

    #[inline(always)]
    fn ranks<S: Simd>(&self, simd: S, state: &[Line], block: usize) -> u32x16<S> {
        let lens = self.masks.lens(simd, state, block);
        let (eligible, branches) = if BOUNDED {
            let need = self.fewest[block].load(simd).saturating_sub(self.covers[block].load(simd));
            let satisfied = u32x16::splat(simd, self.satisfied());
            let branches = need.simd_eq(0).select(satisfied, (lens + 1).saturating_sub(need));
            ((need | lens).simd_ne(0), branches)
        } else {
            (mask32x16::from_bitmask(simd, self.masks.open_items(state, block).into()), lens)
        };
        let lanes = lane_numbers(simd) + (block * LANES) as u32;
        eligible.select(branches << self.lane_bits | lanes, u32x16::splat(simd, !0))
    }
}
