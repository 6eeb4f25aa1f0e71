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

use super::logic::Logic;
use super::sets::Sets;
use super::transpose::transposed;

/// The cells in a piece.
pub(super) const GROUP: usize = 8;

/// One lane's candidates for a group of cells.
pub(super) type Piece = [u16; GROUP];

pub(super) struct LaneCells<'a, S, V, L> {
    simd: S,
    /// The side is read from here each time, which makes it a constant for 9x9 boards.
    pub logic: &'a L,
    /// For each group, a piece for each lane. They are used from `start`, which is on a cache line.
    pieces: Vec<Piece>,
    start: usize,
    width: PhantomData<V>,
}

impl<'a, S: Simd, V: Sets<S>, L: Logic> LaneCells<'a, S, V, L> {
    #[inline(always)]
    pub fn new(simd: S, logic: &'a L) -> Self {
        const PER_LINE: usize = 64 / size_of::<Piece>();
        let pieces = vec![[0; GROUP]; logic.side().pow(2).div_ceil(GROUP) * V::LEN + PER_LINE];
        let start = (pieces.as_ptr().addr() / size_of::<Piece>()).wrapping_neg() % PER_LINE;
        Self { simd, logic, pieces, start, width: PhantomData }
    }

    /// The number of pieces in a lane.
    #[inline(always)]
    pub fn groups(&self) -> usize {
        self.logic.side().pow(2).div_ceil(GROUP)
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
        self.all().chunks_exact(V::LEN).map(move |group| group[slot::<S, V>(lane)])
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, pieces: &[Piece]) {
        let length = self.groups();
        for (group, piece) in self.all_mut().chunks_exact_mut(V::LEN).zip(&pieces[..length]) {
            group[slot::<S, V>(lane)] = *piece;
        }
    }

    #[inline(always)]
    pub fn cell_mut(&mut self, lane: usize, cell: usize) -> &mut u16 {
        &mut self.all_mut()[cell / GROUP * V::LEN + slot::<S, V>(lane)][cell % GROUP]
    }

    /// Starts a lane on a puzzle.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, puzzle: &Board) {
        let (simd, cells) = (self.simd, self.logic.side().pow(2));
        let all = u16x8::splat(simd, u16::MAX >> (16 - self.logic.side()));
        let (whole, rest) = puzzle.values()[..cells].as_chunks::<GROUP>();
        let mut last = [0; GROUP];
        last[..rest.len()].copy_from_slice(rest);
        for (index, group) in self.all_mut().chunks_exact_mut(V::LEN).enumerate() {
            let values = whole.get(index).unwrap_or(&last);
            group[slot::<S, V>(lane)] = candidates_of(simd, *values).or_if_empty(all).into();
        }
        if puzzle.has_candidates() {
            for (cell, set) in puzzle.candidates().enumerate() {
                *self.cell_mut(lane, cell) = set.bits() as u16;
            }
        }
    }

    /// The board in a lane whose cells each have one candidate.
    #[inline(always)]
    pub fn solution(&self, lane: usize) -> Option<Board> {
        let mut values = [[0; 2 * GROUP]; super::MAX_SIDE * super::MAX_SIDE / GROUP / 2];
        let piece =
            |group: usize| self.all()[group.min(self.groups() - 1) * V::LEN + slot::<S, V>(lane)];
        for (pair, values) in values[..self.groups().div_ceil(2)].iter_mut().enumerate() {
            *values = values_of(self.simd, piece(2 * pair), piece(2 * pair + 1));
        }
        Board::from_values(&values.as_flattened()[..self.logic.side().pow(2)]).ok()
    }

    /// Transposes the pieces into a vector for each cell.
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
            *cells = transposed(vectors);
        }
    }

    /// The inverse of [`Self::copy_to`].
    #[inline(always)]
    pub fn copy_from(&mut self, cells: &[V]) {
        for (group, cells) in
            self.all_mut().chunks_exact_mut(V::LEN).zip(cells.as_chunks::<GROUP>().0)
        {
            let vectors = transposed(*cells);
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

/// The inverse of [`candidates_of`], for two pieces.
#[inline(always)]
fn values_of<S: Simd>(simd: S, first: Piece, second: Piece) -> [u8; 2 * GROUP] {
    /// Each of the 16 left shifts of this number has a different value in its top four bits.
    const DE_BRUIJN: u16 = 0x09af;
    const VALUES: [u8; 16] = {
        let (mut values, mut bit) = ([0; 16], 0);
        while bit < 16 {
            values[(DE_BRUIJN << bit) as usize >> 12] = bit + 1;
            bit += 1;
        }
        values
    };
    let first = (u16x8::simd_from(simd, first) * DE_BRUIJN) >> 12;
    let second = (u16x8::simd_from(simd, second) * DE_BRUIJN) >> 12;
    u8x16::simd_from(simd, VALUES).swizzle_dyn(first.relaxed_narrow(second)).into()
}

/// Where a lane's piece lies among those of a group: lanes 0, 8, 1, 9 and so on, if there are 16.
#[inline(always)]
fn slot<S: Simd, V: Sets<S>>(lane: usize) -> usize {
    (lane % GROUP * (V::LEN / GROUP) + lane / GROUP) % V::LEN
}
