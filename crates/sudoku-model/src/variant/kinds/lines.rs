//! Lines that compare their digits.

use itertools::Itertools;

use crate::variant::compiler::{Compiler, Outcome};
use crate::variant::{all_digits, bit};
use crate::{Cell, Constraint, Primitive};

pub(super) fn thermo(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&line.cells, |a, b| a < b)
}

pub(super) fn slow_thermo(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&line.cells, |a, b| a <= b)
}

pub(super) fn palindrome(Constraint { cells, .. }: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
    to.pairs(mirrored.map(|(&a, &b)| [a, b]), |a, b| a == b)
}

pub(super) fn renban(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let cells = to.distinct(&line.cells);
    let ranges =
        (cells.len()..=to.side()).map(|top| all_digits(cells.len()) << (top - cells.len()));
    let sets = ranges.collect();
    to.push(Primitive::Sets { cells, sets })
}

pub(super) fn nabner(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let cells = to.distinct(&line.cells);
    let suits = |set: &u16| set & (set >> 1) == 0 && set.count_ones() as usize == cells.len();
    let sets = (0..=all_digits(to.side())).filter(suits).collect();
    to.spend(1 << to.side())?;
    to.push(Primitive::Sets { cells, sets })
}

pub(super) fn whisper(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let least = line.value.unwrap_or((to.top() + 1) / 2);
    to.successive(&line.cells, |a, b| (a - b).abs() >= least)
}

pub(super) fn between(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    bounded_by_ends(&line.cells, 0, |low, high, digit| low < digit && digit < high, to)
}

pub(super) fn lockout(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let least = line.value.unwrap_or(to.top() / 2);
    bounded_by_ends(&line.cells, least, |low, high, digit| digit < low || high < digit, to)
}

/// Reads both ends first, so that the state is their lower and their higher digit.
fn bounded_by_ends(
    line: &[Cell],
    least_gap: i32,
    allows: impl Fn(i32, i32, i32) -> bool,
    to: &mut Compiler<'_>,
) -> Outcome {
    let mut cells = line.to_vec();
    cells.rotate_right(1);
    let step = |(low, high): (i32, i32), place, digit: i32| match place {
        0 => Some((digit, digit)),
        1 => ((digit - low).abs() >= least_gap).then_some((low.min(digit), low.max(digit))),
        _ => allows(low, high, digit).then_some((low, high)),
    };
    to.automaton(&cells, [(0, 0)], step, |_| true)
}

pub(super) fn entropic(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let (top, outer) = (to.top(), (to.top() + 1) / 3);
    cycling(&line.cells, 3, |digit| i32::from(digit > outer) + i32::from(digit > top - outer), to)
}

pub(super) fn modular(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let modulus = line.value.unwrap_or(3);
    cycling(&line.cells, modulus as usize, |digit| digit % modulus, to)
}

/// Any `period` successive cells are of different classes, of which there are that many. So the classes
/// repeat, and saying so lets a digit at one end act on the other.
fn cycling(
    line: &[Cell],
    period: usize,
    class: impl Fn(i32) -> i32,
    to: &mut Compiler<'_>,
) -> Outcome {
    let apart = |gap: usize| line.iter().zip(line.iter().skip(gap)).map(|(&a, &b)| [a, b]);
    to.pairs((1..period.min(line.len())).flat_map(apart), |a, b| class(a) != class(b))?;
    to.pairs(apart(period), |a, b| class(a) == class(b))
}

pub(super) fn relation(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&line.cells, listed(line))
}

pub(super) fn relation_on_all(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.pairs(line.cells.iter().copied().array_combinations(), listed(line))
}

fn listed(line: &Constraint) -> impl Fn(i32, i32) -> bool {
    let mut after = crate::Relation::default();
    line.pairs.iter().for_each(|&[a, b]| after[usize::from(a) - 1] |= bit(b.into()));
    move |a, b| after[a as usize - 1] & bit(b) != 0
}
