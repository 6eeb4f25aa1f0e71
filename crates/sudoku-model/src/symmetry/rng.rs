//! Random numbers that are the same on every platform.
//!
//! Only ChaCha's own output is relied on: a library's shuffle may change between its versions, and
//! that would change what every seed means.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A random number generator whose output depends only on a seed and a stream number.
#[derive(Clone, Debug)]
pub struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// The generator for one stream of a seed. Different streams are independent.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(stream);
        Self(rng)
    }

    /// A uniform number in `0..bound`, by Lemire's method. `bound` must be from 1 to `u32::MAX`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let scaled = u64::from(self.0.next_u32()) * u64::from(bound);
            let fraction = scaled as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (scaled >> u32::BITS) as usize;
            }
        }
    }

    /// A uniform 64-bit number, such as the seed of another generator.
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of the items, each as likely as any other; `None` if there are none.
    pub fn pick<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        (1..).zip(items).filter(|&(count, _)| self.below(count) == 0).last().map(|it| it.1)
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
