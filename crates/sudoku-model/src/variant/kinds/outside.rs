//! Clues outside the grid, about a whole row or column.

use itertools::Itertools;

use crate::Constraint;
use crate::variant::bit;
use crate::variant::compiler::{Compiler, Outcome};

/// The sum of some different digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Total {
    sum: i16,
    /// The digits, which makes for stronger inference. Above 9x9 there are too many sets, and it stays empty.
    used: u16,
}

impl Total {
    fn plus(self, digit: i32, most: i32, top: i32) -> Option<Self> {
        let (sum, new) = (self.sum + digit as i16, if top <= 9 { bit(digit) } else { 0 });
        (i32::from(sum) <= most && self.used & new == 0)
            .then_some(Self { sum, used: self.used | new })
    }

    fn is(self, sum: i32) -> bool {
        i32::from(self.sum) == sum
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sandwich {
    Before,
    /// The filling so far, after the low crust or the high one.
    Inside(bool, Total),
    After,
}

impl Sandwich {
    /// The state after a digit, given the two crusts and the filling's sum.
    fn step(self, digit: i32, [low, high]: [i32; 2], sum: i32, top: i32) -> Option<Self> {
        let is_crust = digit == low || digit == high;
        match self {
            _ if digit < low || digit > high => None,
            Self::Before if is_crust => Some(Self::Inside(digit == low, Total::default())),
            Self::Inside(from_low, filling) if is_crust => {
                (from_low == (digit == high) && filling.is(sum)).then_some(Self::After)
            }
            Self::Inside(from_low, it) => Some(Self::Inside(from_low, it.plus(digit, sum, top)?)),
            outside => (!is_crust).then_some(outside),
        }
    }
}

pub(super) fn sandwich(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let (sum, top) = (line.clue(), to.top());
    let step = |state: Sandwich, _, digit| state.step(digit, [1, top], sum, top);
    to.automaton(&line.cells, [Sandwich::Before], step, |state| state == Sandwich::After)
}

/// There is a start for each two crusts.
pub(super) fn lunchbox(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let (sum, top, length) = (line.clue(), to.top(), line.cells.len() as i32);
    let crusts = (1..=top).array_combinations().filter(|[low, high]| high - low + 1 >= length);
    let step = |(crusts, state): (_, Sandwich), _, digit| {
        Some((crusts, state.step(digit, crusts, sum, top)?))
    };
    let starts = crusts.map(|crusts| (crusts, Sandwich::Before));
    to.different(&line.cells)?;
    to.automaton(&line.cells, starts, step, |(_, state)| state == Sandwich::After)
}

/// The state is X and the sum so far. Past the first X digits it stays as it is.
pub(super) fn x_sum(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let (sum, top) = (line.clue(), to.top());
    let step = |(x, total): (u8, Total), place: usize, digit: i32| {
        let x = if place == 0 { digit as u8 } else { x };
        match usize::from(x).checked_sub(place + 1) {
            Some(0) => total.plus(digit, sum, top).filter(|it| it.is(sum)).map(|it| (x, it)),
            Some(_) => Some((x, total.plus(digit, sum, top)?)),
            None => (total.used & bit(digit) == 0).then_some((x, total)),
        }
    };
    to.automaton(&line.cells, [(0, Total::default())], step, |_| true)
}

/// The state is the greatest digit so far, and how many were seen. As the digits differ, a hidden one needs
/// a greater one than its place before it.
pub(super) fn skyscraper(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let (count, top) = (line.clue(), to.top());
    let step = |(tallest, seen): (i32, i32), place: usize, digit: i32| match digit > tallest {
        true => (seen < count).then_some((digit, seen + 1)),
        false => (digit < tallest && tallest > place as i32).then_some((tallest, seen)),
    };
    to.automaton(&line.cells, [(0, 0)], step, |end| end == (top, count))
}
