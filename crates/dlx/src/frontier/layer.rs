//! The states after some step, each with the number of ways to reach it.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::plan::State;

/// The counts have the same number of digits each, and lie one after another with the lowest digit
/// first. A big integer for each would cost an allocation for each state of each step.
pub(super) struct Layer {
    /// In the order that they were first reached, which is the same on every machine.
    states: Vec<State>,
    counts: Vec<u32>,
    digits: usize,
    /// The position of each state.
    table: HashTable<u32>,
}

/// A state's bytes in a table that may be half empty, and in the smaller one that this grew from.
const TABLE_BYTES: usize = 16;

#[inline(always)]
pub(super) fn hash(state: State) -> u64 {
    let product = u128::from(state as u64 ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from((state >> 64) as u64 ^ 0xd1b5_4a32_d192_ed03);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(26)
}

impl Layer {
    pub fn new(digits: usize) -> Self {
        Self { states: Vec::new(), counts: Vec::new(), digits, table: HashTable::new() }
    }

    /// A copy to read from.
    pub fn snapshot(&self) -> Self {
        Self { states: self.states.clone(), counts: self.counts.clone(), ..Self::new(self.digits) }
    }

    /// Empties the layer for about `states` new ones.
    pub fn clear(&mut self, digits: usize, states: usize) {
        self.states.clear();
        self.counts.clear();
        self.table.clear();
        // Clearing takes time by the table's size, so one wide layer must not slow all later ones.
        self.table.shrink_to(4 * states, |_| 0);
        self.digits = digits;
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        self.len() * (size_of::<State>() + TABLE_BYTES) + size_of_val(&*self.counts)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> (State, &[u32]) {
        (self.states[at], &self.counts[at * self.digits..][..self.digits])
    }

    /// The digits that the largest count would have if it were `factor` times as large.
    pub fn digits_after_growing(&self, factor: u64) -> usize {
        let bits_of = |digit: usize| {
            let all = self.counts.iter().skip(digit).step_by(self.digits).fold(0, |a, b| a | b);
            all.checked_ilog2().map(|log| 32 * digit + log as usize + 1)
        };
        let bits = (0..self.digits).rev().find_map(bits_of).unwrap_or(0);
        (bits + factor.max(1).ilog2() as usize + 1).div_ceil(32)
    }

    /// Adds ways to reach a state. The sum must fit in this layer's digits.
    #[inline(always)]
    pub fn add(&mut self, state: State, count: &[u32]) {
        let Self { states, counts, digits, table } = self;
        let count = &count[..count.len().min(*digits)];
        let is_state = |&at: &u32| states[at as usize] == state;
        match table.entry(hash(state), is_state, |&at| hash(states[at as usize])) {
            Entry::Occupied(entry) => {
                let (sum, mut carry) =
                    (&mut counts[*entry.get() as usize * *digits..][..*digits], 0);
                for (at, digit) in sum.iter_mut().enumerate() {
                    carry += u64::from(*digit) + u64::from(count.get(at).copied().unwrap_or(0));
                    (*digit, carry) = (carry as u32, carry >> 32);
                }
            }
            Entry::Vacant(entry) => {
                entry.insert(states.len() as u32);
                states.push(state);
                counts.extend_from_slice(count);
                counts.resize(states.len() * *digits, 0);
            }
        }
    }
}
