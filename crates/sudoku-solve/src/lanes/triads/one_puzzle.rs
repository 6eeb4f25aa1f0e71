//! Searching one puzzle alone, with a box in each lane.
//!
//! A lone puzzle leaves the kernel's other lanes idle until it has guessed many times, so it is first
//! tried here. This makes exactly the kernel's inferences and guesses, and so finds the same solutions
//! in the same order. There is a vector for each of a box's nine cells, and the neighbouring boxes are
//! reached by rotating its lanes:
//!
//! ```text
//!   lanes  0- 3:  box 0  box 1  box 2  (box 0)
//!   lanes  4- 7:  box 3  box 4  box 5  (box 3)
//!   lanes  8-11:  box 6  box 7  box 8  (box 6)
//!   lanes 12-15: (box 0  box 1  box 2   box 0)
//! ```

use fearless_simd::{prelude::*, u8x32, u16x16};
use sudoku_model::Board;

use super::band::{Band, Inference, Triad, placeable};
use super::choice::{assess, first_choice};
use super::{ALL_DIGITS, ROUND};
use crate::engine::{Found, Job};
use crate::lanes::logic::Guess;
use crate::lanes::sets::Sets;

/// Past this many nodes the kernel is quicker, since it shares the branches among its lanes.
const MOST_NODES: u64 = 1000;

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

/// The row and the column of each lane's box.
const BOX_ROWS: [u16; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 0, 0, 0, 0];
const BOX_COLUMNS: [u16; 16] = [0, 1, 2, 0, 0, 1, 2, 0, 0, 1, 2, 0, 0, 1, 2, 0];

/// For each band, a lane that holds its first box. Those that run down are in the last four.
const FIRST_BOXES: [usize; 6] = [0, 4, 8, 12, 13, 14];

enum Outcome {
    Failed,
    Solved,
    Stalled(Guess),
}

/// Searches a classic puzzle; `None` if that takes more than the budget, or than is worth doing here.
#[inline(always)]
pub(in crate::lanes) fn search_alone<S: Simd>(
    simd: S,
    puzzle: &Board,
    job: Job<'_>,
) -> Option<Found> {
    let (mut boxes, mut untried) = (load(simd, puzzle)?, Vec::new());
    let (mut found, mut nodes) = (Found::default(), 0);
    loop {
        let goes_on = match narrow(&mut boxes) {
            Outcome::Stalled(guess) => {
                nodes += 2;
                if nodes > job.budget.nodes().min(MOST_NODES) {
                    return None;
                }
                untried.reserve(8);
                untried.push(split(&mut boxes, guess));
                continue;
            }
            Outcome::Solved => {
                let values = values_of(&boxes);
                found.add(job.goal, || Board::from_values(&values).ok())
            }
            Outcome::Failed => true,
        };
        let Some(other) = untried.pop().filter(|_| goes_on) else {
            job.add_effort(nodes, nodes / 2);
            return Some(found);
        };
        boxes = other;
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, puzzle: &Board) -> Option<Boxes<S>> {
    let values = puzzle.values().first_chunk::<81>()?;
    let mut sets = [0; 81];
    for (set, &value) in sets.iter_mut().zip(values) {
        *set = if value == 0 { ALL_DIGITS } else { 1 << (value - 1) };
    }
    if puzzle.has_candidates() {
        sets.iter_mut().zip(puzzle.candidates()).for_each(|(set, own)| *set = own.bits() as u16);
    }
    Some(band!(|r, c| u16x16::simd_from(simd, std::array::from_fn(|at| sets[cell_at(at, r, c)]))))
}

#[inline(always)]
fn values_of<S: Simd>(boxes: &Boxes<S>) -> [u8; 81] {
    let mut values = [0; 81];
    for (index, &cells) in boxes.as_flattened().iter().enumerate() {
        let cells = (cells - 1).count_ones() + 1;
        for lane in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
            values[cell_at(lane, index / 3, index % 3)] = cells[lane] as u8;
        }
    }
    values
}

/// The cell at a row and column of a lane's box.
const fn cell_at(lane: usize, row: usize, column: usize) -> usize {
    (BOX_ROWS[lane] as usize * 3 + row) * 9 + BOX_COLUMNS[lane] as usize * 3 + column
}

/// Does rounds of inference until the kernel would stop doing so.
#[inline(always)]
fn narrow<S: Simd>(boxes: &mut Boxes<S>) -> Outcome {
    let simd = boxes[0][0].simd;
    let runs_down = u16x16::simd_from(simd, std::array::from_fn(|lane| u16::from(lane >= 12)));
    loop {
        pass(boxes, ACROSS, ROUND[0]);
        pass(boxes, DOWN, ROUND[1]);
        let across = pass(boxes, ACROSS, ROUND[2]);
        let before = *boxes;
        let down = pass(boxes, DOWN, ROUND[3]);
        let bands = band!(|l, b| runs_down.simd_eq(0).select(across[l][b], down[l][b]));

        let [top, middle, bottom] = thrice!(|r| boxes[r][0].min(boxes[r][1]).min(boxes[r][2]));
        let in_first_line = Triad(across[0]).present() & Triad(down[0]).present();
        let least = top.min(middle).min(bottom).where_empty(in_first_line ^ ALL_DIGITS);
        if least.empty_lanes() != 0 {
            return Outcome::Failed;
        }
        let changes =
            thrice!(|l| Triad(before[l]).present() ^ Triad(thrice!(|k| boxes[k][l])).present());
        let (scores, digits) = assess(&bands);
        if digits.simd_eq(0).all_true() {
            return Outcome::Solved;
        } else if Triad(changes).present().simd_eq(0).all_true() {
            let mut best = u32::MAX;
            for (band, lane) in (0..).zip(FIRST_BOXES) {
                best = best.min(u32::from(scores[lane]) << 3 | band);
            }
            let (band, digits) = (best as usize % 8, digits.lowest());
            let lane = FIRST_BOXES[band];
            let place = 9 * band + usize::from(first_choice(&bands, digits)[lane]);
            return Outcome::Stalled(Guess { place, symbol: digits[lane] });
        }
    }
}

/// Puts the digit in the guess's triad, and returns the position in which it is not there.
#[inline(always)]
fn split<S: Simd>(boxes: &mut Boxes<S>, Guess { place, symbol }: Guess) -> Boxes<S> {
    let (simd, runs_down, mut other) = (boxes[0][0].simd, place >= 27, *boxes);
    let (along, across) = if runs_down { (BOX_ROWS, BOX_COLUMNS) } else { (BOX_COLUMNS, BOX_ROWS) };
    let (line, symbol) = (place / 3 % 3, u16x16::splat(simd, symbol));
    let in_band = symbol.where_empty(u16x16::simd_from(simd, across) ^ (place / 9 % 3) as u16);
    let in_triad = in_band.where_empty(u16x16::simd_from(simd, along) ^ (place % 3) as u16);
    for k in 0..3 {
        let (row, column) = if runs_down { (k, line) } else { (line, k) };
        boxes[row][column] &= !(in_band ^ in_triad);
        other[row][column] &= !in_triad;
    }
    other
}

/// Narrows each line of the boxes, and transposes them for a pass in the other direction. Returns what
/// the triads of each lane's band may hold, with its own box first.
#[inline(always)]
fn pass<S: Simd>(
    boxes: &mut Boxes<S>,
    rotations: [[u8; 32]; 2],
    inference: Inference,
) -> Band<u16x16<S>> {
    let open = thrice!(|l| {
        let [_, next, last] = in_line(Triad(boxes[l]).claimed(inference), rotations);
        in_line(Triad(boxes[l]).present() & !(next | last), rotations)
    });
    let band = thrice!(|l| in_line(placeable(open)[l][0], rotations));
    let narrowed = thrice!(|l| {
        let [allowed, next, last] = band[l];
        Triad(boxes[l]).narrowed(allowed, next | last, inference).0
    });
    *boxes = band!(|l, k| narrowed[k][l]);
    band
}

/// What each box has, and what the other two in its band have.
#[inline(always)]
fn in_line<S: Simd>(own: u16x16<S>, [next, last]: [[u8; 32]; 2]) -> [u16x16<S>; 3] {
    let (next, last) = (u8x32::simd_from(own.simd, next), u8x32::simd_from(own.simd, last));
    [own, own.swizzle_dyn(next), own.swizzle_dyn(last)]
}
