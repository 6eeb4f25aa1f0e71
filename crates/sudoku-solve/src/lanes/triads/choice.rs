//! Where to guess.

use fearless_simd::prelude::*;

use super::band::{Band, majority, others};
use crate::lanes::sets::Sets;

/// The place and the digit for each lane: in the unsolved band with the fewest placements left, on
/// a digit with the fewest of them, in the first line where that digit has a choice.
#[inline(always)]
pub(super) fn choose<S: Simd, V: Sets<S>>(bands: &[Band<V>; 6]) -> (V, V) {
    let none = bands[0][0][0].none();
    let (mut fewest, mut first_place, mut digits, mut best) = (!none, none, none, bands[0]);
    for (index, band) in bands.iter().enumerate() {
        let (score, own_digits) = assess(band);
        let is_better = score.simd_lt(fewest);
        fewest = fewest.min(score);
        first_place = is_better.select(none + 9 * index as u16, first_place);
        digits = is_better.select(own_digits, digits);
        best = band!(|l, b| is_better.select(band[l][b], best[l][b]));
    }
    let digit = digits.lowest();
    (first_place + first_choice(&best, digit), digit)
}

/// A band's placements, or all ones if it is solved; and its best digits to guess on.
#[inline(always)]
pub(super) fn assess<S: Simd, V: Sets<S>>(band: &Band<V>) -> (V, V) {
    let [ones, twos, fours] = count_placements(band);
    let total = ones.count_ones() + (twos.count_ones() << 1) + (fours.count_ones() << 2);
    let (unsolved, in_two_or_three, in_two) = (twos | fours, twos & !fours, twos & !fours & !ones);
    let digits = in_two.or_if_empty(in_two_or_three).or_if_empty(unsolved);
    (total | (!ones.none()).where_empty(unsolved), digits)
}

/// A triad, as `3 * line + box`, in the first line where a digit has a choice.
#[inline(always)]
pub(super) fn first_choice<S: Simd, V: Sets<S>>(band: &Band<V>, digit: V) -> V {
    let (none, mut triad) = (digit.none(), digit.none());
    // Two lines at least have a choice, so the last is never the first of them.
    for (line, &[left, middle, right]) in band.iter().enumerate().take(2).rev() {
        triad = (digit & right & (left | middle))
            .simd_eq(0)
            .select(triad, none + (3 * line + 2) as u16);
        triad = (digit & middle & left).simd_eq(0).select(triad, none + (3 * line + 1) as u16);
    }
    triad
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
