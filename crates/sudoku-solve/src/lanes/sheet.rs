//! The lanes' cells, laid out so that one lane is cheap to read and write.
//!
//! Inference wants a vector for each cell, in which one lane's cells lie far apart. So between
//! sweeps each group of eight vectors is transposed, and a lane becomes a few 16-byte pieces:
//!
//! ```text
//!   cell 0:  a0 b0 c0 ...              lane a: a0 a1 ... a7
//!   ...                       <-->     lane b: b0 b1 ... b7
//!   cell 7:  a7 b7 c7 ...              ...
//! ```

use std::marker::PhantomData;

use fearless_simd::{prelude::*, u8x16, u16x8};
use sudoku_model::Board;

use super::sets::Sets;

/// The cells in a piece.
pub(super) const GROUP: usize = 8;

/// One lane's candidates for a group of cells.
pub(super) type Piece = [u16; GROUP];

pub(super) struct Sheet<S, V> {
    simd: S,
    side: usize,
    /// For each group, a piece for each lane. They are used from `start`, which is on a cache line.
    pieces: Vec<Piece>,
    start: usize,
    width: PhantomData<V>,
}

impl<S: Simd, V: Sets<S>> Sheet<S, V> {
    #[inline(always)]
    pub fn new(simd: S, side: usize) -> Self {
        const PER_LINE: usize = 64 / size_of::<Piece>();
        let pieces = vec![[0; GROUP]; (side * side).div_ceil(GROUP) * V::LEN + PER_LINE];
        let start = (pieces.as_ptr().addr() / size_of::<Piece>()).wrapping_neg() % PER_LINE;
        Self { simd, side, pieces, start, width: PhantomData }
    }

    /// The number of pieces in a lane.
    #[inline(always)]
    pub fn groups(&self) -> usize {
        (self.side * self.side).div_ceil(GROUP)
    }

    #[inline(always)]
    fn all(&self) -> &[Piece] {
        &self.pieces[self.start..][..self.groups() * V::LEN]
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [Piece] {
        let length = self.groups() * V::LEN;
        &mut self.pieces[self.start..][..length]
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> impl Iterator<Item = Piece> {
        self.all().chunks_exact(V::LEN).map(move |group| group[lane % V::LEN])
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, pieces: &[Piece]) {
        let length = self.groups();
        for (group, piece) in self.all_mut().chunks_exact_mut(V::LEN).zip(&pieces[..length]) {
            group[lane % V::LEN] = *piece;
        }
    }

    #[inline(always)]
    pub fn cell_mut(&mut self, lane: usize, cell: usize) -> &mut u16 {
        &mut self.all_mut()[cell / GROUP * V::LEN + lane][cell % GROUP]
    }

    /// Starts a lane on a puzzle.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, puzzle: &Board) {
        let (simd, cells) = (self.simd, self.side * self.side);
        let all = u16x8::splat(simd, u16::MAX >> (16 - self.side));
        let (whole, rest) = puzzle.values()[..cells].as_chunks::<GROUP>();
        let mut last = [0; GROUP];
        last[..rest.len()].copy_from_slice(rest);
        for (index, group) in self.all_mut().chunks_exact_mut(V::LEN).enumerate() {
            let values = whole.get(index).unwrap_or(&last);
            group[lane % V::LEN] = candidates_of(simd, *values).or_if_empty(all).into();
        }
        if puzzle.has_candidates() {
            puzzle
                .candidates()
                .enumerate()
                .for_each(|(cell, set)| *self.cell_mut(lane, cell) = set.bits() as u16);
        }
    }

    /// The board in a lane whose cells each have one candidate.
    #[inline(always)]
    pub fn solution(&self, lane: usize) -> Option<Board> {
        let mut values = [[0; GROUP]; super::MAX_SIDE * super::MAX_SIDE / GROUP];
        for (values, piece) in values.iter_mut().zip(self.lane(lane)) {
            let single = u16x8::simd_from(self.simd, piece);
            let counts = (single ^ (single - 1)).count_ones().to_bytes();
            let packed: [u8; 16] = counts.unzip_low(counts).into();
            values.copy_from_slice(&packed[..GROUP]);
        }
        Board::from_values(&values.as_flattened()[..self.side * self.side]).ok()
    }

    /// Transposes the sheet into a vector for each cell.
    #[inline(always)]
    pub fn copy_to(&self, cells: &mut [V]) {
        for (group, cells) in self.all().chunks_exact(V::LEN).zip(cells.as_chunks_mut::<GROUP>().0)
        {
            let mut vectors = *cells;
            for (vector, values) in
                vectors.iter_mut().zip(group.as_flattened().chunks_exact(V::LEN))
            {
                *vector = V::from_slice(self.simd, values);
            }
            *cells = unshuffle(unshuffle(unshuffle(vectors)));
        }
    }

    /// The inverse of [`Self::copy_to`].
    #[inline(always)]
    pub fn copy_from(&mut self, cells: &[V]) {
        for (group, cells) in
            self.all_mut().chunks_exact_mut(V::LEN).zip(cells.as_chunks::<GROUP>().0)
        {
            let vectors = shuffle(shuffle(shuffle(*cells)));
            for (vector, values) in
                vectors.iter().zip(group.as_flattened_mut().chunks_exact_mut(V::LEN))
            {
                vector.store_slice(values);
            }
        }
    }
}

/// The set that holds each value alone, or the empty set for 0.
#[inline(always)]
fn candidates_of<S: Simd>(simd: S, values: [u8; GROUP]) -> u16x8<S> {
    let bits = u8x16::simd_from(simd, [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
    let values = u8x16::simd_from(simd, u128::from(u64::from_le_bytes(values)).to_le_bytes());
    // The low byte of a set is looked up at its value less 1, and the high byte at its value less 9.
    u16x8::from_bytes(bits.swizzle_dyn_precise((values - 1).zip_low(values - 9)))
}

/// A perfect shuffle of all the elements of eight vectors. It moves the top bit of an element's
/// position to the bottom, so three of them move the cell's number from above the lane's to below.
#[inline(always)]
fn shuffle<S: Simd, V: Sets<S>>([a, b, c, d, e, f, g, h]: [V; GROUP]) -> [V; GROUP] {
    let ((a, e), (b, f), (c, g), (d, h)) =
        (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [a, e, b, f, c, g, d, h]
}

#[inline(always)]
fn unshuffle<S: Simd, V: Sets<S>>([a, e, b, f, c, g, d, h]: [V; GROUP]) -> [V; GROUP] {
    let ((a, e), (b, f), (c, g), (d, h)) =
        (a.deinterleave(e), b.deinterleave(f), c.deinterleave(g), d.deinterleave(h));
    [a, b, c, d, e, f, g, h]
}
