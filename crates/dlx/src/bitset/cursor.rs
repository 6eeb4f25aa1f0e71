//! Stepping through the live options of one item.

use fearless_simd::Simd;

use super::line::{BITS, LANES, Line, occupied};

/// A place among the bits that two sets share. Within a line it moves with no branch to mispredict.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    line: usize,
    /// The words of that line with shared bits to come, and those bits of the first such word.
    words: u32,
    bits: u32,
}

impl Cursor {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, state: &[Line], holders: &[Line]) -> Self {
        Self { line: 0, words: occupied(state[0].load(simd) & holders[0].load(simd)), bits: !0 }
    }

    /// The next shared bit. The sets must be the same at each call, but for bits that were passed.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, state: &[Line], holders: &[Line]) -> Option<usize> {
        while self.words == 0 {
            self.line += 1;
            let holders = holders.get(self.line)?.load(simd);
            self.words = occupied(state[self.line].load(simd) & holders);
        }
        let word = self.words.trailing_zeros() as usize % LANES;
        let shared = state[self.line].0[word] & holders[self.line].0[word] & self.bits;
        let later = shared & (shared - 1);
        self.words &= self.words - u32::from(later == 0);
        self.bits = if later == 0 { !0 } else { later };
        Some((self.line * LANES + word) * BITS + shared.trailing_zeros() as usize)
    }
}
