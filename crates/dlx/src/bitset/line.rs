//! The unit that sets are stored in and worked on.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

/// The words in a line, and the items that are measured at once.
pub(super) const LANES: usize = 16;

/// The bits in a word.
pub(super) const BITS: usize = u32::BITS as usize;

/// One cache line: one vector with AVX-512, two with AVX2.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Line(pub [u32; LANES]);

impl Line {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: u32x16<S>) {
        vector.store_array(&mut self.0);
    }

    /// The lowest bit that is in both lines, which must have one in common.
    #[inline(always)]
    pub fn first_shared_bit<S: Simd>(&self, simd: S, other: &Self) -> usize {
        let shared = self.load(simd) & other.load(simd);
        let word = shared.simd_eq(0).to_bitmask().trailing_ones() as usize % LANES;
        word * BITS + shared[word].trailing_zeros() as usize
    }
}

/// Each lane's own number.
#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> u32x16<S> {
    u32x16::from_fn(simd, |lane| lane as u32)
}

/// Clears a bit that is set.
#[inline(always)]
pub(super) fn without<S: Simd>(vector: u32x16<S>, bit: usize) -> u32x16<S> {
    let is_its_word = lane_numbers(vector.simd).simd_eq((bit / BITS) as u32);
    is_its_word.select(vector ^ (1 << (bit % BITS)), vector)
}

/// A bit for each lane that is not zero.
#[inline(always)]
pub(super) fn occupied<S: Simd>(vector: u32x16<S>) -> u32 {
    vector.simd_ne(0).to_bitmask() as u32
}

/// Lines that are read as one run of words or bits.
pub(super) trait Words {
    fn word(&self, at: usize) -> u32;
    fn word_mut(&mut self, at: usize) -> &mut u32;

    #[inline(always)]
    fn insert(&mut self, bit: usize) {
        *self.word_mut(bit / BITS) |= 1 << (bit % BITS);
    }

    #[inline(always)]
    fn remove(&mut self, bit: usize) {
        *self.word_mut(bit / BITS) &= !(1 << (bit % BITS));
    }
}

impl Words for [Line] {
    #[inline(always)]
    fn word(&self, at: usize) -> u32 {
        self[at / LANES].0[at % LANES]
    }

    #[inline(always)]
    fn word_mut(&mut self, at: usize) -> &mut u32 {
        &mut self[at / LANES].0[at % LANES]
    }
}

/// The places of a word's bits, from the lowest.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}
