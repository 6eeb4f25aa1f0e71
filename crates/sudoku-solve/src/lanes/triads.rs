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

use fearless_simd::prelude::*;

use super::logic::{Guess, Logic, Outcome, Signs};
use super::sets::{LaneSet, Sets};
use super::units::Units;

const ALL_DIGITS: u16 = 0x1ff;

/// Something for each triad of a band, by line and box.
type Band<V> = [[V; 3]; 3];

/// Builds a [`Band`] from an expression in its line and box. A closure would not be compiled for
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

/// The other two of three.
const fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

/// The `k`th cell of a triad. Bands 0 to 2 run across the board, and 3 to 5 down it.
const fn cell_at(band: usize, line: usize, box_: usize, k: usize) -> usize {
    let (across, along) = (band % 3 * 3 + line, box_ * 3 + k);
    if band < 3 { across * 9 + along } else { along * 9 + across }
}

/// For each place to guess, `9 * band + 3 * line + box`: the cells of the line, the triad's first.
const LINE_FROM: [[u8; 9]; 54] = {
    let (mut lines, mut index) = ([[0; 9]; 54], 0);
    while index < 54 * 9 {
        let (place, k) = (index / 9, index % 9);
        lines[place][k] = cell_at(place / 9, place / 3 % 3, (place + k / 3) % 3, k % 3) as u8;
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
    fn narrow<S: Simd, V: Sets<S>>(&self, simd: S, cells: &mut [V], busy: LaneSet) -> Outcome<V> {
        /// Seeing to the lanes costs about as much as a sweep, and few stall after just one.
        const SWEEPS: usize = 2;
        let cells: &mut [V; 81] = cells.first_chunk_mut().expect("a 9x9 board has 81 cells");
        let none = V::splat(simd, 0);
        let mut signs = Signs { changed: none, failed: none };
        let mut bands = [[[none; 3]; 3]; 6];
        for _ in 0..SWEEPS {
            signs.changed = none;
            self.extra.sweep(cells, &mut signs);
            for (across, band) in bands[..3].iter_mut().enumerate() {
                *band = narrow_band(cells, across, &mut signs);
            }
            for (down, band) in bands[3..].iter_mut().enumerate() {
                *band = narrow_band(cells, 3 + down, &mut signs);
            }
        }
        let mut outcome = signs.outcome(busy);
        if outcome.stalled != 0 {
            (outcome.places, outcome.symbols) = choose(&bands);
        }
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

/// Narrows the cells of one band, and returns the digits that each of its triads may hold.
#[inline(always)]
fn narrow_band<S: Simd, V: Sets<S>>(
    cells: &mut [V; 81],
    band: usize,
    signs: &mut Signs<V>,
) -> Band<V> {
    let triads = band!(|l, b| Triad::of(thrice!(|k| cells[cell_at(band, l, b, k)])));
    let open = band!(|l, b| {
        let ((l1, l2), (b1, b2)) = (others(l), others(b));
        let in_line = triads[l][b1].claimed | triads[l][b2].claimed;
        triads[l][b].present & !(in_line | triads[l1][b].claimed | triads[l2][b].claimed)
    });
    // A digit can be in a triad only if that extends to a whole permutation.
    let allowed = band!(|l, b| {
        let ((l1, l2), (b1, b2)) = (others(l), others(b));
        open[l][b] & ((open[l1][b1] & open[l2][b2]) | (open[l1][b2] & open[l2][b1]))
    });
    let mut least = !signs.failed.none();
    band!(|l, b| {
        let (b1, b2) = others(b);
        let required = allowed[l][b] & !(allowed[l][b1] | allowed[l][b2]);
        let hidden_singles = required & !triads[l][b].repeated;
        // Three required digits leave no room for another.
        let kept =
            required.without_lowest().without_lowest().simd_eq(0).select(allowed[l][b], required);
        for k in 0..3 {
            let cell = &mut cells[cell_at(band, l, b, k)];
            let narrowed = (*cell & hidden_singles).or_if_empty(*cell & kept);
            signs.changed |= *cell ^ narrowed;
            least = least.min(narrowed);
            *cell = narrowed;
        }
    });
    let homeless = (allowed[0][0] | allowed[0][1] | allowed[0][2]) ^ ALL_DIGITS;
    signs.failed |= homeless | (!least).where_empty(least);
    allowed
}

/// What a triad's own cells show.
#[derive(Clone, Copy)]
struct Triad<V> {
    /// Digits that are candidates in some cell.
    present: V,
    /// Digits that are candidates in two or three cells.
    repeated: V,
    /// Digits that are certainly here: those of solved cells, or all once only three are present.
    claimed: V,
}

impl<V> Triad<V> {
    #[inline(always)]
    fn of<S: Simd>([x, y, z]: [V; 3]) -> Self
    where
        V: Sets<S>,
    {
        let present = x | y | z;
        let solved = x.if_single() | y.if_single() | z.if_single();
        let beyond_three = present.without_lowest().without_lowest().without_lowest();
        Self {
            present,
            repeated: majority(x, y, z),
            claimed: beyond_three.simd_eq(0).select(present, solved),
        }
    }
}

/// Where to guess in each lane: in the unsettled band with the fewest placements left, on a digit
/// with the fewest of them, in the first line where that digit has a choice.
#[inline(always)]
fn choose<S: Simd, V: Sets<S>>(bands: &[Band<V>; 6]) -> (V, V) {
    let none = bands[0][0][0].none();
    let (mut fewest, mut first_place, mut digits, mut best) = (!none, none, none, bands[0]);
    for (index, band) in bands.iter().enumerate() {
        let [ones, twos, fours] = count_placements(band);
        let total = ones.count_ones() + (twos.count_ones() << 1) + (fours.count_ones() << 2);
        let unsettled = twos | fours;
        let score = total | (!none).where_empty(unsettled);
        let is_better = score.simd_lt(fewest);
        let (in_two_or_three, in_two) = (twos & !fours, twos & !fours & !ones);
        fewest = fewest.min(score);
        first_place = is_better.select(none + 9 * index as u16, first_place);
        digits =
            is_better.select(in_two.or_if_empty(in_two_or_three).or_if_empty(unsettled), digits);
        best = band!(|l, b| is_better.select(band[l][b], best[l][b]));
    }
    let (digit, mut triad) = (digits.lowest(), none);
    for (line, [left, middle, right]) in best.into_iter().enumerate().rev() {
        triad = (digit & right & (left | middle))
            .simd_eq(0)
            .select(triad, none + (3 * line + 2) as u16);
        triad = (digit & middle & left).simd_eq(0).select(triad, none + (3 * line + 1) as u16);
    }
    (first_place + triad, digit)
}

/// How many of the six permutations each digit has left in a band, as three binary digits.
#[inline(always)]
fn count_placements<S: Simd, V: Sets<S>>(band: &Band<V>) -> [V; 3] {
    let [a, b, c] =
        thrice!(|first| band[0][first] & band[1][others(first).0] & band[2][others(first).1]);
    let [d, e, f] =
        thrice!(|first| band[0][first] & band[1][others(first).1] & band[2][others(first).0]);
    let (even, odd) = (a ^ b ^ c, d ^ e ^ f);
    let [p, q, r] = [majority(a, b, c), majority(d, e, f), even & odd];
    [even ^ odd, p ^ q ^ r, majority(p, q, r)]
}

#[inline(always)]
fn majority<S: Simd, V: Sets<S>>(x: V, y: V, z: V) -> V {
    (x & y) | (z & (x | y))
}
