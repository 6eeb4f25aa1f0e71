//! Inference for 9x9 boards with the usual boxes, by triads.
//!
//! A *band* is three lines (rows or columns) through three boxes, and a *triad* is the three cells
//! where one of its lines meets one of its boxes. A digit is in each line and each box once, so the
//! triads that hold it form a 3x3 permutation matrix:
//!
//! ```text
//!            box 0   box 1   box 2
//!   line 0   . . .   . 7 .   . . .       0 1 0
//!   line 1   7 . .   . . .   . . .       1 0 0
//!   line 2   . . .   . . .   . . 7       0 0 1
//! ```
//!
//! That, with the fact that a triad holds exactly three digits, covers singles, pointing and
//! claiming, and some subsets besides. Reasoning by bands comes from the authors of JCZSolve;
//! triads, and guessing in the band with the fewest placements, from Tom Dillon's tdoku.

/// Builds a [`Band`](band::Band) from an expression in its line and box. A closure would not be compiled for
/// the instruction set that is chosen at run time.
macro_rules! band {
    (|$line:ident, $box:ident| $triad:expr) => {
        thrice!(|$line| thrice!(|$box| $triad))
    };
}

macro_rules! thrice {
    (|$index:ident| $value:expr) => {
        [
            {
                let $index = 0;
                $value
            },
            {
                let $index = 1;
                $value
            },
            {
                let $index = 2;
                $value
            },
        ]
    };
}

mod band;
mod choice;
mod one_puzzle;

use fearless_simd::prelude::*;

pub(super) use self::band::Band;
use self::band::{Inference, Triad, others, placeable};
pub(super) use self::one_puzzle::search_alone;
use super::logic::{Flags, Guess, Logic, Outcome};
use super::sets::{LaneSet, Sets};
use super::units::Units;

const ALL_DIGITS: u16 = 0x1ff;

/// The `k`th cell of a triad. Lines 0 to 8 run across the board, and 9 to 17 down it.
const fn cell_at(line: usize, box_: usize, k: usize) -> usize {
    if line < 9 { line * 9 + box_ * 3 + k } else { (box_ * 3 + k) * 9 + line - 9 }
}

/// The first line of each direction.
const ACROSS: usize = 0;
const DOWN: usize = 9;

/// The passes of a round: across, down, across and down.
///
/// Which makes which inferences was settled by timing some hundreds of schedules on easy, hard and
/// improper puzzles. Making them all in every pass saves a few guesses, and is slower. So is waiting
/// for a fixed point: a lane guesses as soon as the last pass changes nothing.
const ROUND: [Inference; 4] = [
    Inference { naked: true, hidden: false, full: true },
    Inference { naked: true, hidden: true, full: false },
    Inference { naked: true, hidden: false, full: true },
    Inference { naked: false, hidden: false, full: true },
];

/// For each place to guess, `3 * line + box`: the cells of the line, the triad's first.
const LINE_FROM: [[u8; 9]; 54] = {
    let (mut lines, mut index) = ([[0; 9]; 54], 0);
    while index < 54 * 9 {
        let (place, k) = (index / 9, index % 9);
        lines[place][k] = cell_at(place / 3, (place + k / 3) % 3, k % 3) as u8;
        index += 1;
    }
    lines
};

pub(super) struct Triads<'a> {
    /// Diagonals and extra regions.
    pub extra: &'a Units,
}

impl Logic for Triads<'_> {
    #[inline(always)]
    fn side(&self) -> usize {
        9
    }

    #[inline(always)]
    fn narrow<S: Simd, V: Sets<S>>(
        &self,
        _: S,
        cells: &mut [V],
        bands: &mut [Band<V>; 6],
        busy: LaneSet,
    ) -> Outcome<V> {
        let cells: &mut [V; 81] = cells.first_chunk_mut().expect("a 9x9 board has 81 cells");
        pass(cells, bands, ACROSS, ROUND[0]);
        pass(cells, bands, DOWN, ROUND[1]);
        pass(cells, bands, ACROSS, ROUND[2]);
        let mut flags = pass(cells, bands, DOWN, ROUND[3]);
        for [[left, middle, right], ..] in *bands {
            flags.failed |= (left | middle | right) ^ ALL_DIGITS;
        }
        self.extra.sweep(cells, &mut flags);

        let mut outcome = flags.outcome(busy);
        (outcome.places, outcome.symbols) = choice::choose(bands);
        // With one placement in every band, a digit has one cell in each box. If no cell is empty,
        // that is a solution, whatever has just changed.
        outcome.stalled |= outcome.symbols.empty_lanes() & busy & !outcome.failed;
        outcome
    }

    /// First the digit is in the triad, and so nowhere else in its line; then it is not.
    #[inline(always)]
    fn split(
        &self,
        guess: Guess,
        mut keep: impl FnMut(usize, u16),
        mut postpone: impl FnMut(usize, u16),
    ) {
        let (triad, rest) = LINE_FROM[guess.place].split_at(3);
        rest.iter().for_each(|&cell| keep(cell.into(), !guess.symbol));
        triad.iter().for_each(|&cell| postpone(cell.into(), !guess.symbol));
    }
}

/// Narrows the nine lines from `first`, and notes in `bands` the digits that their triads may hold.
/// The flags tell whether a triad has lost a digit, and whether a cell has none.
///
/// Each of the two loops is short enough for its values to stay in registers.
#[inline(always)]
fn pass<S: Simd, V: Sets<S>>(
    cells: &mut [V; 81],
    bands: &mut [Band<V>; 6],
    first: usize,
    inference: Inference,
) -> Flags<V> {
    let triad = |cells: &[V; 81], line, b| Triad(thrice!(|k| cells[cell_at(line, b, k)]));
    for (band, allowed) in (first / 3..).zip(&mut bands[first / 3..][..not_unrolled(3)]) {
        *allowed = placeable(thrice!(|l| {
            let line = thrice!(|b| triad(cells, 3 * band + l, b));
            let claims = thrice!(|b| line[b].claimed(inference));
            thrice!(|b| line[b].present() & !(claims[others(b).0] | claims[others(b).1]))
        }));
    }
    let none = cells[0].none();
    let (mut changed, mut least) = (none, !none);
    for line in first..first + not_unrolled(9) {
        let allowed = bands.as_flattened()[line];
        for b in 0..3 {
            let (before, elsewhere) =
                (triad(cells, line, b), allowed[others(b).0] | allowed[others(b).1]);
            let after = before.narrowed(allowed[b], elsewhere, inference);
            changed |= before.present() ^ after.present();
            for (k, cell) in after.0.into_iter().enumerate() {
                cells[cell_at(line, b, k)] = cell;
                least = least.min(cell);
            }
        }
    }
    Flags { changed, failed: (!none).where_empty(least) }
}

/// The length of a loop that must not be unrolled, since its values would then spill.
#[inline(always)]
fn not_unrolled(length: usize) -> usize {
    std::hint::black_box(length).min(length)
}
