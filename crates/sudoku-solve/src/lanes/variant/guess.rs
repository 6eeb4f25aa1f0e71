//! Where to guess: on the item with the most weight for each of its options, as in Boussemart and others'
//! dom/wdeg. An item is a cell, which must get a digit, or a unit's digit, which must get a cell. It gains
//! weight whenever it has a part in a failure.

use std::cmp::Reverse;

use fearless_simd::prelude::*;

use super::digits::{Vector, look_up};
use crate::lanes::MAX_SIDE;
use crate::lanes::sets::{Sets, lanes_in};

/// What a failure adds to each cell of a primitive or of a unit, to the unit's digit that was at fault, and
/// to the item of the last guess if that is a cell and if it is a digit.
pub(super) const OF_PRIMITIVE: u32 = 6;
pub(super) const OF_UNIT: u32 = 1;
const OF_DIGIT: u32 = 50;
const OF_GUESS: [u32; 2] = [4, 16];

/// Weights are halved after this many failures, so that recent ones count for more.
const HALF_LIFE: u64 = 32_768;

/// Counting a digit's places costs far more than counting a cell's candidates, so only so many are ranked.
const RANKED_DIGITS: usize = 32;

/// By the number of options less one, about 508 divided by that number. A settled item gets nothing.
const SHARES: [u8; 16] = [0, 254, 170, 127, 102, 85, 73, 64, 57, 51, 46, 42, 39, 36, 34, 32];

/// The cells come first, and then 16 digits for each unit.
pub(super) type Item = u16;

pub(super) struct Weights {
    cells: usize,
    of_items: Vec<u32>,
    failures: u64,
    /// The failures after which the next two are worked out again.
    next_ranking: u64,
    /// The cells' weights, scaled to at most 256.
    scaled: Vec<u16>,
    /// The heaviest of the other items, with theirs.
    ranked: Vec<(Item, u16)>,
}

/// For each lane.
pub(super) struct Choice<S: Simd> {
    item: Vector<S>,
    score: Vector<S>,
    /// The number of candidates on the whole board.
    pub candidates: Vector<S>,
}

impl Weights {
    pub fn new(cells: usize) -> Self {
        let (of_items, scaled) = (vec![100; cells], vec![1; cells]);
        Self { cells, of_items, failures: 0, next_ranking: 1, scaled, ranked: Vec::new() }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = u8>, weight: u32) {
        cells.into_iter().for_each(|cell| self.of_items[usize::from(cell)] += weight);
    }

    /// Blames some digits that a unit lacks or has twice.
    pub fn blame_digits(&mut self, unit: usize, digits: u16) {
        let first = self.cells + unit * MAX_SIDE;
        if first + MAX_SIDE <= Item::MAX.into() {
            self.of_items.resize(self.of_items.len().max(first + MAX_SIDE), 0);
            lanes_in(digits.into()).for_each(|digit| self.of_items[first + digit] += OF_DIGIT);
        }
    }

    pub fn count_failure(&mut self, last_guess: Item) {
        self.of_items[usize::from(last_guess)] +=
            OF_GUESS[usize::from(usize::from(last_guess) >= self.cells)];
        self.failures += 1;
        if self.failures.is_multiple_of(HALF_LIFE) {
            self.of_items.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
        }
        if self.failures == self.next_ranking {
            self.next_ranking += (1 + self.failures / 4).min(512);
            self.rank();
        }
    }

    /// Lets the latest weights take effect.
    pub fn rank(&mut self) {
        let shift = self.of_items.iter().fold(1, |any, weight| any | weight).leading_zeros();
        let scale = |weight: &u32| (weight << shift >> 24) as u16 + 1;
        self.scaled.iter_mut().zip(&self.of_items).for_each(|(it, weight)| *it = scale(weight));
        // An item that weighs far less than every cell would never be chosen.
        let least = self.scaled.iter().min().map_or(0, |least| least / 2).max(1);
        let others = (0..).zip(self.of_items.iter().map(scale)).skip(self.cells);
        self.ranked.clear();
        self.ranked.extend(others.filter(|it| it.1 > least));
        self.ranked.sort_by_key(|it| Reverse(it.1));
        self.ranked.truncate(RANKED_DIGITS);
    }

    /// The cells of an item's unit, and its digit as a set; `None` if it is a cell.
    #[inline(always)]
    fn digit_in<'a>(&self, item: Item, unit_cells: &'a [u8]) -> Option<(&'a [u8], u16)> {
        let (number, side) = (usize::from(item).checked_sub(self.cells)?, self.cells.isqrt());
        Some((&unit_cells[number / MAX_SIDE * side..][..side], 1 << (number % MAX_SIDE)))
    }

    #[inline(always)]
    pub fn choose<S: Simd>(&self, grid: &[Vector<S>], unit_cells: &[u8]) -> Choice<S> {
        let none = grid[0].none();
        let mut best = Choice { item: none, score: none, candidates: none };
        for (cell, (set, &weight)) in (0..).zip(grid.iter().zip(&self.scaled)) {
            best.candidates += set.count_ones();
            best.consider(cell, set.count_ones(), weight);
        }
        for &(item, weight) in &self.ranked {
            let (cells, digit) = self.digit_in(item, unit_cells).unwrap_or_default();
            let mut places = none;
            for &cell in cells {
                places += (grid[usize::from(cell)] & digit).min(1);
            }
            best.consider(item, places, weight);
        }
        best
    }

    /// The cell and the digit to try first for an item: a cell's lowest, or a digit's heaviest open cell.
    #[inline(always)]
    pub fn first_option(
        &self,
        item: Item,
        unit_cells: &[u8],
        candidates: impl Fn(usize) -> u16,
    ) -> Option<(usize, u16)> {
        let Some((cells, digit)) = self.digit_in(item, unit_cells) else {
            return Some((item.into(), 1 << candidates(item.into()).trailing_zeros()));
        };
        let is_open = |&cell: &usize| candidates(cell) & digit != 0 && candidates(cell) != digit;
        let open = cells.iter().map(|&cell| usize::from(cell)).filter(is_open);
        Some((open.max_by_key(|&cell| self.scaled[cell])?, digit))
    }
}

impl<S: Simd> Choice<S> {
    /// A weight and a share each get eight bits of a score.
    #[inline(always)]
    fn consider(&mut self, item: Item, options: Vector<S>, weight: u16) {
        let score = look_up(&SHARES, options.saturating_sub(1)) * weight;
        self.item = score.simd_gt(self.score).select(score.none() + item, self.item);
        self.score = self.score.max(score);
    }

    /// `None` if every cell is solved.
    #[inline(always)]
    pub fn item(&self, lane: usize) -> Option<Item> {
        (self.score[lane] != 0).then_some(self.item[lane])
    }
}
