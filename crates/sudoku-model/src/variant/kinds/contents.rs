//! Rules about which digits some cells hold.

use itertools::Itertools;

use crate::variant::compiler::{Compiler, Outcome};
use crate::variant::{all_digits, bit, digits_in};
use crate::{Cell, Constraint};

pub(super) fn odd(marks: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    marks.cells.iter().try_for_each(|&cell| to.restrict(cell, |digit| digit % 2 == 1))
}

pub(super) fn even(marks: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    marks.cells.iter().try_for_each(|&cell| to.restrict(cell, |digit| digit % 2 == 0))
}

pub(super) fn contains(clue: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    count_down(clue, true, to)
}

pub(super) fn contains_exactly(clue: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    count_down(clue, false, to)
}

/// The state is how often each digit is still wanted. Four digits share an automaton, which sees that they
/// compete for the cells and yet stays small.
fn count_down(clue: &Constraint, allows_more: bool, to: &mut Compiler<'_>) -> Outcome {
    let wanted =
        clue.digits.iter().map(|&it| i32::from(it)).sorted().dedup_with_count().collect_vec();
    let cells = each_once(&clue.cells);
    wanted.chunks(4).try_for_each(|wanted| {
        let start: [u16; 4] = std::array::from_fn(|at| wanted.get(at).map_or(0, |it| it.0 as u16));
        let step = |mut left: [u16; 4], _, digit| {
            match wanted.iter().position(|it| it.1 == digit) {
                Some(at) if left[at] > 0 => left[at] -= 1,
                Some(_) if !allows_more => return None,
                _ => {}
            }
            Some(left)
        };
        to.automaton(&cells, [start], step, |left| left == [0; 4])
    })
}

pub(super) fn clone(Constraint { groups, .. }: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let pairs = groups[1..].iter().flat_map(|group| groups[0].iter().zip(group));
    to.pairs(pairs.map(|(&a, &b)| [a, b]), |a, b| a == b)
}

/// For each digit, the state is how much oftener the first group has it than another.
pub(super) fn same_digits(same: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let (first, others) = (&same.groups[0], &same.groups[1..]);
    if first.len() == 1 {
        return clone(same, to);
    }
    others.iter().cartesian_product(1..=to.top()).try_for_each(|(other, counted)| {
        let step = |lead: i32, place: usize, digit| {
            Some(lead + i32::from(digit == counted) * if place < first.len() { 1 } else { -1 })
        };
        to.automaton(&[&first[..], other].concat(), [0], step, |lead| lead == 0)
    })
}

/// The digits in use add up to the number of cells, which rules some out and others in. For each digit, the
/// state is how many cells have it, and whether one of them is in the row that is being read.
pub(super) fn counting_circles(circles: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let (cells, all) = (each_once(&circles.cells), all_digits(to.side()));
    let sum_of = |set: u16| digits_in(set).sum::<i32>() as usize;
    let sets = (0..=all).filter(|&set| sum_of(set) == cells.len()).collect_vec();
    to.spend(all.into())?;
    (1..=to.top()).try_for_each(|counted| {
        let may_end =
            |count| sets.iter().any(|set| count == counted * i32::from(set & bit(counted) != 0));
        let ends = [0, counted].map(|count| may_end(count).then_some(count));
        let step = |(count, is_in_row): (i32, bool), place: usize, digit| {
            let is_in_row = is_in_row && cells[place].row == cells[place - 1].row;
            match digit == counted {
                true => (count < counted && !is_in_row).then_some((count + 1, true)),
                false => Some((count, is_in_row)),
            }
        };
        to.automaton(&cells, [(0, false)], step, |(count, _)| ends.contains(&Some(count)))
    })?;
    if sets.len() == 1 || to.side() > 9 {
        return Ok(());
    }
    // This follows from the rest, but lets one digit act on another. The state is the digits so far.
    let step = |used: u16, _, digit| {
        Some(used | bit(digit)).filter(|it| sets.iter().any(|set| it & !set == 0))
    };
    to.automaton(&cells, [0], step, |used| sets.contains(&used))
}

fn each_once(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().sorted().dedup().collect()
}
