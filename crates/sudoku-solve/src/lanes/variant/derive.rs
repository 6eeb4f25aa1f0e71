//! Sums that follow from the stated ones, known to players as innies and outies.
//!
//! The digits of some whole units have a known sum. Taking away the cages that lie mostly within them leaves
//! the few cells that stick in or out.

use std::cmp::Ordering;

use itertools::Itertools;
use sudoku_model::{Primitive, Rules};

use super::cell_set::CellSet;
use super::network::Network;

/// The most cells of a derived sum whose digits differ, and of any other.
const LONGEST_CAGE: usize = 8;
const LONGEST_SUM: usize = 7;

/// The most terms of a combined sum.
const LONGEST_COMBINED: usize = 256;

/// The most derived sums whose digits may repeat. They are the costlier to narrow, and say the less.
const MOST_SUMS: usize = 20;

/// The digits of `plus` less those of `minus` come to the total.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Equation {
    plus: CellSet,
    minus: CellSet,
    total: i32,
}

/// The terms and totals of the shortest sums that follow.
pub(super) fn sums(network: &Network, rules: &Rules) -> Vec<(Vec<(u8, i32)>, i32)> {
    let known = known_sums(rules);
    let regions = if known.is_empty() { Vec::new() } else { regions(network) };
    let of_unit = (network.side * (network.side + 1) / 2) as i32;
    let mut equations = Vec::new();
    for region in regions {
        let whole = Equation {
            plus: region,
            minus: CellSet::default(),
            total: (region.len() / network.side) as i32 * of_unit,
        };
        let short =
            whole.without(&known).into_iter().filter(|it| (1..=LONGEST_CAGE).contains(&it.len()));
        equations.extend(short.map(Equation::normalised));
    }
    equations.sort_by_cached_key(|&it| (it.len(), it));
    let new = equations.into_iter().dedup().filter(|it| !known.contains(it));
    let (cages, others): (Vec<_>, Vec<_>) =
        new.partition(|it| it.minus.is_empty() && network.are_peers(it.plus));
    let others = others.into_iter().filter(|it| it.len() <= LONGEST_SUM).take(MOST_SUMS);
    let terms = |it: Equation| {
        it.plus.iter().map(|cell| (cell, 1)).chain(it.minus.iter().map(|cell| (cell, -1)))
    };
    cages.into_iter().chain(others).map(|it| (terms(it).collect(), it.total)).collect()
}

/// The sum of all the plain sums that are above their cells' average, and that of those below. Where they
/// cross, they compete for the same few high or low digits. A cell has a term for each sum that it is in.
pub(super) fn combined_sums(rules: &Rules) -> impl Iterator<Item = (Vec<(u8, i32)>, i32)> {
    [Ordering::Less, Ordering::Greater].into_iter().filter_map(|wanted| {
        let (mut all, mut sum, mut count) = (Vec::new(), 0, 0);
        for primitive in rules.primitives() {
            if let Primitive::Sum { terms, total } = primitive
                && terms.iter().all(|it| it.1 == 1)
                && (2 * total).cmp(&((terms.len() * (rules.side() + 1)) as i32)) == wanted
                && all.len() + terms.len() <= LONGEST_COMBINED
            {
                all.extend(terms);
                (sum, count) = (sum + total, count + 1);
            }
        }
        (count > 1).then_some((all, sum))
    })
}

/// The primitives that fix the plain sum of their cells.
fn known_sums(rules: &Rules) -> Vec<Equation> {
    let sum_of =
        |set: &u16| (0..16).filter(|digit| set >> digit & 1 == 1).map(|digit| digit + 1).sum();
    let known = |primitive: &Primitive| {
        let (plus, total) = match primitive {
            Primitive::Sets { cells, sets } => {
                (CellSet::of(cells), sets.iter().map(sum_of).all_equal_value().ok()?)
            }
            Primitive::Sum { terms, total } if terms.iter().all(|it| it.1 == 1) => {
                (terms.iter().fold(CellSet::default(), |set, it| set.with(it.0)), *total)
            }
            _ => return None,
        };
        Some(Equation { plus, minus: CellSet::default(), total })
    };
    rules.primitives().iter().filter_map(known).collect()
}

/// Each unit, each run of rows or of columns, and unions of boxes: all of them up to 9x9, and above that any two.
fn regions(network: &Network) -> Vec<CellSet> {
    let (side, mut regions) = (network.side, network.units.clone());
    let [rows, columns, boxes] = [0, 1, 2].map(|kind| &network.units[kind * side..][..side]);
    for (lines, first) in [rows, columns].into_iter().cartesian_product(0..side) {
        let runs = lines[first + 1..].iter().scan(lines[first], |run, &line| {
            *run = *run | line;
            Some(*run)
        });
        regions.extend(runs);
    }
    let start = regions.len();
    for (at, &next) in boxes.iter().enumerate() {
        let others = if side <= 9 { regions[start..].to_vec() } else { boxes[..at].to_vec() };
        regions.extend(others.into_iter().map(|other| other | next).chain([next]));
    }
    regions
}

impl Equation {
    fn len(&self) -> usize {
        (self.plus | self.minus).len()
    }

    /// What is left of a region's equation without known sums that do not overlap: those that lie wholly in
    /// it, those that reach into it, and those that lie mostly in it.
    fn without(self, known: &[Self]) -> [Self; 3] {
        let mut forms = [self; 3];
        for sum in known {
            let (inside, outside) = (sum.plus & self.plus, sum.plus - self.plus);
            if !inside.is_empty() {
                let is_mostly_inside = outside.is_empty() || outside.len() < inside.len();
                for (form, suits) in
                    forms.iter_mut().zip([outside.is_empty(), true, is_mostly_inside])
                {
                    if suits && ((inside - form.plus) | (outside & form.minus)).is_empty() {
                        *form = Self {
                            plus: form.plus - inside,
                            minus: form.minus | outside,
                            total: form.total - sum.total,
                        };
                    }
                }
            }
        }
        forms
    }

    fn normalised(self) -> Self {
        let negated = Self { plus: self.minus, minus: self.plus, total: -self.total };
        self.max(negated)
    }
}
