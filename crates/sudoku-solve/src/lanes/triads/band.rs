//! What can be inferred within one band.

use fearless_simd::prelude::*;

use crate::lanes::sets::Sets;

/// Something for each triad of a band, by line and box.
pub(in crate::lanes) type Band<V> = [[V; 3]; 3];

/// The other two of three.
pub(super) const fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

/// What to infer besides [`placeable`]. These are constants, so what is left out costs nothing.
#[derive(Clone, Copy)]
pub(super) struct Inference {
    /// A solved cell's digit is in no other triad of its line.
    pub naked: bool,
    /// A digit that must be in a triad, and has just one cell there, is that cell's.
    pub hidden: bool,
    /// Three digits that must be in a triad leave no room for another.
    pub full: bool,
}

/// The candidates of a triad's cells.
#[derive(Clone, Copy)]
pub(super) struct Triad<V>(pub [V; 3]);

impl<V> Triad<V> {
    /// The digits that are candidates in some cell.
    #[inline(always)]
    pub fn present<S: Simd>(self) -> V
    where
        V: Sets<S>,
    {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The digits that the rest of the line cannot have.
    #[inline(always)]
    pub fn claimed<S: Simd>(self, inference: Inference) -> V
    where
        V: Sets<S>,
    {
        let [x, y, z] = self.0;
        if inference.naked { x.if_single() | y.if_single() | z.if_single() } else { x.none() }
    }

    /// What is left, given the digits that are `allowed` here, and those allowed `elsewhere` in the
    /// line.
    #[inline(always)]
    pub fn narrowed<S: Simd>(self, allowed: V, elsewhere: V, inference: Inference) -> Self
    where
        V: Sets<S>,
    {
        let (required, [x, y, z]) = (allowed & !elsewhere, self.0);
        let has_room = required.without_lowest().without_lowest().simd_eq(0);
        let kept = if inference.full { has_room.select(allowed, required) } else { allowed };
        let singles = required & !majority(x, y, z);
        Self(thrice!(|k| match inference.hidden {
            true => (self.0[k] & singles).or_if_empty(self.0[k] & kept),
            false => self.0[k] & kept,
        }))
    }
}

/// Of the digits that are open to each triad, those for which that extends to a whole permutation.
#[inline(always)]
pub(super) fn placeable<S: Simd, V: Sets<S>>(open: Band<V>) -> Band<V> {
    band!(|l, b| {
        let ((l1, l2), (b1, b2)) = (others(l), others(b));
        open[l][b] & ((open[l1][b1] & open[l2][b2]) | (open[l1][b2] & open[l2][b1]))
    })
}

#[inline(always)]
pub(super) fn majority<S: Simd, V: Sets<S>>(x: V, y: V, z: V) -> V {
    (x & y) | (z & (x | y))
}
