//! Inference on one puzzle alone, with a box in each lane.
//!
//! A lone puzzle leaves the kernel's other lanes idle until it guesses, and most never need to. So
//! it is first tried here. There is a vector for each of a box's nine cells, and the neighbouring
//! boxes are reached by rotating its lanes:
//!
//! ```text
//!   lanes  0- 3:  box 0  box 1  box 2  (box 0)
//!   lanes  4- 7:  box 3  box 4  box 5  (box 3)
//!   lanes  8-11:  box 6  box 7  box 8  (box 6)
//!   lanes 12-15: (box 0  box 1  box 2   box 0)
//! ```

use fearless_simd::{prelude::*, u8x32, u16x16};
use sudoku_model::Board;

use super::ALL_DIGITS;
use super::band::{Inference, Triad, placeable};
use crate::lanes::sets::Sets;

/// A vector for each cell of a box, by row and column.
type Boxes<S> = [[u16x16<S>; 3]; 3];

/// The shuffle that gives each lane the box so many rows down and columns across from its own.
const fn rotation(down: usize, across: usize) -> [u8; 32] {
    let (mut bytes, mut byte) = ([0; 32], 0);
    while byte < 32 {
        let (row, column) = (byte / 8, byte / 2 % 4);
        let row = if down == 0 { row } else { (row + down) % 3 };
        let column = if across == 0 { column } else { (column + across) % 3 };
        bytes[byte] = (8 * row + 2 * column + byte % 2) as u8;
        byte += 1;
    }
    bytes
}

const ACROSS: [[u8; 32]; 2] = [rotation(0, 1), rotation(0, 2)];
const DOWN: [[u8; 32]; 2] = [rotation(1, 0), rotation(2, 0)];

/// The solution of a 9x9 puzzle, if inference alone finds it. It is then the only one.
#[inline(always)]
pub(in crate::lanes) fn solve_by_inference<S: Simd>(simd: S, puzzle: &Board) -> Option<Board> {
    let values = puzzle.values().first_chunk::<81>().filter(|_| !puzzle.has_candidates())?;
    let mut boxes: Boxes<S> = band!(|r, c| {
        let sets = std::array::from_fn(|lane| match values[cell_at(lane, r, c)] {
            0 => ALL_DIGITS,
            value => 1 << (value - 1),
        });
        u16x16::simd_from(simd, sets)
    });
    // Candidates are only ever removed, so their sum falls for as long as anything changes.
    let (mut before, mut sum) = (u16x16::splat(simd, 0), u16x16::splat(simd, u16::MAX));
    while before.simd_ne(sum).any_true() {
        boxes = pass(pass(boxes, ACROSS), DOWN);
        let [top, middle, bottom] = thrice!(|r| boxes[r][0] + boxes[r][1] + boxes[r][2]);
        (before, sum) = (sum, top + middle + bottom);
    }
    // Had two solved cells clashed, the last passes would have emptied them.
    let mut values = [0; 81];
    for (index, cells) in boxes.as_flattened().iter().enumerate() {
        if cells.if_single().empty_lanes() != 0 {
            return None;
        }
        for lane in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
            values[cell_at(lane, index / 3, index % 3)] = cells[lane].trailing_zeros() as u8 + 1;
        }
    }
    Board::from_values(&values).ok()
}

/// The cell at a row and column of a lane's box.
const fn cell_at(lane: usize, row: usize, column: usize) -> usize {
    (lane / 4 % 3 * 3 + row) * 9 + lane % 4 % 3 * 3 + column
}

/// Narrows each line of the boxes, and returns them transposed for a pass in the other direction.
#[inline(always)]
fn pass<S: Simd>(boxes: Boxes<S>, rotations: [[u8; 32]; 2]) -> Boxes<S> {
    const ALL: Inference = Inference { naked: true, hidden: true, full: true };
    let open = thrice!(|l| {
        let [_, next, last] = in_line(Triad(boxes[l]).claimed(ALL), rotations);
        in_line(Triad(boxes[l]).present() & !(next | last), rotations)
    });
    let narrowed = thrice!(|l| {
        let [allowed, next, last] = in_line(placeable(open)[l][0], rotations);
        Triad(boxes[l]).narrowed(allowed, next | last, ALL).0
    });
    band!(|l, k| narrowed[k][l])
}

/// What each box has, and what the other two in its band have.
#[inline(always)]
fn in_line<S: Simd>(own: u16x16<S>, [next, last]: [[u8; 32]; 2]) -> [u16x16<S>; 3] {
    let (next, last) = (u8x32::simd_from(own.simd, next), u8x32::simd_from(own.simd, last));
    [own, own.swizzle_dyn(next), own.swizzle_dyn(last)]
}
