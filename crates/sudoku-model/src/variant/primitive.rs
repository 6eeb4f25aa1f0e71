//! The few forms that every constraint compiles to.

use std::borrow::Cow;
use std::sync::OnceLock;

use itertools::Itertools;

use super::{Automaton, MAX_SIDE};
use crate::Board;

/// A condition on some cells. A cell is its [index](crate::Cell::index), and a set of digits has bit 0 for
/// the digit 1.
///
/// The list is closed on purpose: code that matches on it cannot overlook a rule.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Primitive {
    /// The cells hold different digits.
    Different(Vec<u8>),
    /// The cells hold different digits, which together are one of the sets.
    Sets {
        /// Each cell once.
        cells: Vec<u8>,
        /// Each has as many digits as there are cells.
        sets: Cow<'static, [u16]>,
    },
    /// The cells' digits, each times its weight, add up to the total.
    Sum {
        /// Each cell once, with a weight other than 0. The weights' sizes times the side are below 2^15.
        terms: Vec<(u8, i32)>,
        /// The total.
        total: i32,
    },
    /// The relation holds from the first cell's digit to the second's. They are different cells.
    Pair([u8; 2], Relation),
    /// The automaton accepts its cells' digits.
    Automaton(Automaton),
}

/// For each digit from 1, the set of digits that may follow it.
pub type Relation = [u16; MAX_SIDE];

impl Primitive {
    /// These cells of a board of this side hold different digits with this sum.
    ///
    /// # Panics
    /// If the side is above 16.
    pub fn cage(side: usize, cells: Vec<u8>, sum: i32) -> Self {
        /// By side, length and sum.
        static SETS: [OnceLock<Vec<Vec<Vec<u16>>>>; MAX_SIDE + 1] = [const { OnceLock::new() }; _];
        let table = SETS[side].get_or_init(|| {
            let mut table = vec![vec![Vec::new(); side * (side + 1) / 2 + 1]; side + 1];
            for set in 0..=all_digits(side) {
                table[set.count_ones() as usize][digits_in(set).sum::<i32>() as usize].push(set);
            }
            table
        });
        let sets = table.get(cells.len()).and_then(|by_sum| by_sum.get(usize::try_from(sum).ok()?));
        Self::Sets { cells, sets: sets.map_or(&[][..], Vec::as_slice).into() }
    }

    /// The filled cells that break it, whatever the blank ones come to hold.
    pub(super) fn culprits(&self, board: &Board) -> Vec<u8> {
        let (side, value) = (board.side(), |cell: u8| i32::from(board.values()[usize::from(cell)]));
        let possible =
            |cell: u8| if value(cell) == 0 { all_digits(side) } else { bit(value(cell)) };
        let filled = |cells: &[u8]| cells.iter().copied().filter(|&c| value(c) != 0).collect_vec();
        let unless = |fits: bool, cells: &[u8]| if fits { Vec::new() } else { filled(cells) };
        match self {
            Self::Different(cells) => {
                let (mut seen, mut repeated, mut cells) = (0, 0, filled(cells));
                for &cell in &cells {
                    repeated |= seen & possible(cell);
                    seen |= possible(cell);
                }
                cells.retain(|&cell| repeated & possible(cell) != 0);
                cells
            }
            Self::Sets { cells, sets } => {
                let filled = filled(cells);
                let held = filled.iter().fold(0, |held, &cell| held | possible(cell));
                let are_different = held.count_ones() as usize == filled.len();
                unless(are_different && sets.iter().any(|set| held & !set == 0), cells)
            }
            Self::Sum { terms, total } => {
                let (mut least, mut most) = (0, 0);
                for &(cell, weight) in terms {
                    let ends = if value(cell) == 0 { [1, side as i32] } else { [value(cell); 2] };
                    least += (weight * ends[0]).min(weight * ends[1]);
                    most += (weight * ends[0]).max(weight * ends[1]);
                }
                unless((least..=most).contains(total), &terms.iter().map(|it| it.0).collect_vec())
            }
            Self::Pair(cells, relation) => {
                let may_follow =
                    |digit: i32| relation[digit as usize - 1] & possible(cells[1]) != 0;
                unless(digits_in(possible(cells[0])).any(may_follow), cells)
            }
            Self::Automaton(automaton) => unless(automaton.accepts_any(possible), &automaton.cells),
        }
    }

    /// Whether it holds after any relabelling of the digits if it held before.
    pub(crate) fn ignores_labels(&self, side: usize) -> bool {
        match self {
            Self::Different(_) => true,
            Self::Pair(_, it) => {
                *it == relation(side, |a, b| a == b) || *it == relation(side, |a, b| a != b)
            }
            Self::Sets { .. } | Self::Sum { .. } | Self::Automaton(_) => false,
        }
    }

    /// The same condition on other cells, in a form that does not depend on their order where that is free.
    pub(crate) fn moved(&self, to: impl Fn(u8) -> u8) -> Self {
        let sorted = |cells: &[u8]| cells.iter().copied().map(&to).sorted().collect();
        match self {
            Self::Different(cells) => Self::Different(sorted(cells)),
            Self::Sets { cells, sets } => Self::Sets { cells: sorted(cells), sets: sets.clone() },
            Self::Sum { terms, total } => {
                let terms = terms.iter().map(|&(cell, weight)| (to(cell), weight));
                Self::Sum { terms: terms.sorted().collect(), total: *total }
            }
            &Self::Pair([a, b], it) if to(a) < to(b) => Self::Pair([to(a), to(b)], it),
            &Self::Pair([a, b], it) => {
                let converse = relation(MAX_SIDE, |a, b| it[b as usize - 1] & bit(a) != 0);
                Self::Pair([to(b), to(a)], converse)
            }
            Self::Automaton(it) => {
                let cells = it.cells.iter().copied().map(&to).collect();
                Self::Automaton(Automaton { cells, ..it.clone() })
            }
        }
    }
}

pub(crate) fn relation(side: usize, holds: impl Fn(i32, i32) -> bool) -> Relation {
    let mut relation = [0; MAX_SIDE];
    for (digit, after) in (1..).zip(&mut relation[..side]) {
        *after = set_of(side, |next| holds(digit, next));
    }
    relation
}

pub(crate) fn set_of(side: usize, has: impl Fn(i32) -> bool) -> u16 {
    (1..side as i32 + 1).fold(0, |set, digit| set | u16::from(has(digit)) << (digit - 1))
}

pub(crate) const fn bit(digit: i32) -> u16 {
    1 << (digit - 1)
}

pub(crate) const fn all_digits(side: usize) -> u16 {
    u16::MAX >> (MAX_SIDE - side)
}

pub(crate) fn digits_in(set: u16) -> impl Iterator<Item = i32> + Clone {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as i32 + 1)
}
