//! Small sets of indices: a cell's symbols, or slots in a unit.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of numbers below 128. Iterating takes them out in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits(pub u128);

impl Bits {
    pub const EMPTY: Self = Self(0);
    pub const CAPACITY: usize = u128::BITS as usize;

    pub fn of(index: usize) -> Self {
        Self(1 << index)
    }

    /// The numbers below `count`, which is not 0.
    pub fn below(count: usize) -> Self {
        Self(u128::MAX >> (Self::CAPACITY - count))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn size(self) -> usize {
        // Few boards need the upper half, and without a popcount instruction it costs as much again.
        u64::try_from(self.0).map_or_else(|_| self.0.count_ones(), u64::count_ones) as usize
    }

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    pub fn is_pair(self) -> bool {
        self.without_first().only().is_some()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The one member, if there is just one.
    pub fn only(self) -> Option<usize> {
        self.first().filter(|_| !self.has_several())
    }

    pub fn first(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)
    }

    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.first().inspect(|_| self = self.without_first()))
    }

    /// Every way to pick `picks` of these indices so that their sets, together with `seed`, have
    /// exactly `room` members. Each way comes as the picked indices and the union. Sets with fewer
    /// than two members are never picked.
    pub fn tight_picks(
        self,
        set_of: impl Fn(usize) -> Self,
        picks: usize,
        seed: Self,
        room: usize,
    ) -> Vec<(Self, Self)> {
        let fits = |&index: &usize| set_of(index).has_several() && set_of(index).size() <= room;
        let mut search = Picking { set_of: &set_of, room, found: Vec::new() };
        search.extend(self.iter().filter(fits).collect(), picks, Self::EMPTY, seed);
        search.found
    }
}

struct Picking<F> {
    set_of: F,
    room: usize,
    found: Vec<(Bits, Bits)>,
}

impl<F: Fn(usize) -> Bits> Picking<F> {
    fn extend(&mut self, mut among: Bits, picks: usize, picked: Bits, union: Bits) {
        if picks == 0 {
            return self.found.extend((union.size() == self.room).then_some((picked, union)));
        }
        while let Some(index) = among.first() {
            among = among.without_first();
            let wider = union | (self.set_of)(index);
            if wider.size() <= self.room {
                self.extend(among, picks - 1, picked | Bits::of(index), wider);
            }
        }
    }
}

impl FromIterator<usize> for Bits {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().fold(Self::EMPTY, |set, index| set | Self::of(index))
    }
}

impl BitOr for Bits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Bits {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Bits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Bits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Bits {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
