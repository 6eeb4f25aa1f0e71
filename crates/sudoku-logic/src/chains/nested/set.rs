//! Sets of a graph's candidates, and the graph's lists as such sets.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::chains::Graph;

/// It has room for 64 candidates in each of its `W` words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(members: impl IntoIterator<Item = u32>) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    #[inline]
    pub fn has(&self, member: u32) -> bool {
        self.0[member as usize / 64 % W] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: u32) {
        self.0[member as usize / 64 % W] |= 1 << (member % 64);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<u32> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word as u32 + self.0[word].trailing_zeros())
    }

    /// From the lowest.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u32> + Clone {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let member = 64 * word as u32 + bits.trailing_zeros();
            bits &= bits - 1;
            Some(member)
        })
    }

    #[inline]
    fn combined(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, u64::bitor)
    }
}

impl<const W: usize> BitOrAssign for Set<W> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, u64::bitand)
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }
}

pub(super) struct GraphSets<'a, const W: usize> {
    pub graph: &'a Graph,
    pub all: Set<W>,
    /// By candidate.
    pub rivals: Vec<Set<W>>,
    /// By choice.
    pub options: Vec<Set<W>>,
    pub sizes: Vec<u8>,
}

impl<'a, const W: usize> GraphSets<'a, W> {
    pub fn new(graph: &'a Graph) -> Self {
        let (candidates, choices) = (0..graph.len() as u32, 0..graph.choices.len() as u32);
        Self {
            graph,
            all: Set::of(candidates.clone()),
            rivals: candidates.map(|it| Set::of(graph.rivals[it].iter().copied())).collect(),
            options: choices.clone().map(|it| Set::of(graph.options[it].iter().copied())).collect(),
            sizes: choices.map(|it| graph.options[it].len() as u8).collect(),
        }
    }
}
