//! Uniform random choices that are the same on every platform.
//!
//! Only ChaCha's own output is relied on: a library's shuffle may change between its versions, and
//! that would change what every seed means.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::transform::Labels;

/// One stream of random choices.
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The stream with this number under a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(stream);
        Self(rng)
    }

    /// A number below `ways`, by Lemire's method: scale a word, and reject the few that are uneven.
    #[inline]
    pub fn roll(&mut self, ways: usize) -> usize {
        let ways = ways as u32;
        loop {
            let scaled = u64::from(self.0.next_u32()) * u64::from(ways);
            let fraction = scaled as u32;
            if fraction >= ways || fraction >= ways.wrapping_neg() % ways {
                return (scaled >> u32::BITS) as usize;
            }
        }
    }

    /// Any 64 bits, such as the seed of other dice.
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Puts the items in any order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(last + 1));
        }
    }

    /// Any relabelling of this many symbols.
    pub(super) fn relabelling(&mut self, side: usize) -> Labels {
        let mut labels: Labels = (0..side + 1).map(|value| value as u8).collect();
        self.shuffle(&mut labels[1..]);
        labels
    }
}
