//! Arithmetic on the digits of sixteen candidate sets at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16};

use crate::lanes::MAX_SIDE;

pub(super) const LANES: usize = 16;

/// One cell's candidates in each lane.
pub(super) type Vector<S> = u16x16<S>;

/// It has a place for every `u8`, so that looking up a cell needs no check.
pub(super) type Grid<S> = [Vector<S>; MAX_SIDE * MAX_SIDE];

/// Each byte of `indices`, which must be below 16, replaced by that entry of the table.
#[inline(always)]
pub(super) fn look_up<S: Simd>(table: &[u8; 16], indices: Vector<S>) -> Vector<S> {
    let table = u8x32::block_splat(u8x16::from_slice(indices.token(), table));
    table.swizzle_dyn_within_blocks(indices.to_bytes()).bitcast()
}

/// The least digit of a set that is not empty.
#[inline(always)]
pub(super) fn least_digit<S: Simd>(set: Vector<S>) -> Vector<S> {
    (set ^ (set - 1)).count_ones()
}

/// Two to the power of a number, or of 15 if that is less. Multiplying by it shifts each lane by its own amount.
#[inline(always)]
pub(super) fn power_of_two<S: Simd>(exponent: Vector<S>) -> Vector<S> {
    let exponent = exponent.min(15);
    look_up(
        &[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
        exponent | ((exponent ^ 8) << 8),
    )
}

/// The set with each digit as far from the top as it was from the bottom.
#[inline(always)]
pub(super) fn mirrored<S: Simd>(set: Vector<S>, side: usize) -> Vector<S> {
    set.reverse_bits() >> (MAX_SIDE - side) as u32
}

/// All ones in the lanes where the set is empty.
#[inline(always)]
pub(super) fn is_empty<S: Simd>(set: Vector<S>) -> Vector<S> {
    set.simd_eq(0).to_vector().bitcast()
}

#[inline(always)]
pub(super) fn union<S: Simd>(grid: &Grid<S>, cells: &[u8]) -> Vector<S> {
    let mut union = Vector::splat(grid[0].token(), 0);
    for &cell in cells {
        union |= grid[usize::from(cell)];
    }
    union
}
