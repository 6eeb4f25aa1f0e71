//! Cages, arrows, and other rules about sums.

use std::iter::repeat;

use itertools::Itertools;

use crate::variant::compiler::{Compiler, Outcome};
use crate::{Cell, Constraint, Primitive};

pub(super) fn cage(cage: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    match (cage.value, to.distinct(&cage.cells)) {
        (None, cells) => to.push(Primitive::Different(cells)),
        (Some(sum), cells) if cells.len() == cage.cells.len() => {
            to.push(Primitive::cage(to.side(), cells, sum))
        }
        (Some(_), _) => to.different(&cage.cells).and(sum(cage, to)),
    }
}

pub(super) fn sum(sum: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let weights = sum.weights.iter().copied().chain(repeat(1));
    to.sum(sum.cells.iter().copied().zip(weights), sum.clue())
}

pub(super) fn equal_sums(sums: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    all_equal(&sums.groups, to)
}

/// Each group is compared with the shortest, whose sum has the narrowest range.
fn all_equal(groups: &[impl AsRef<[Cell]>], to: &mut Compiler<'_>) -> Outcome {
    let mut groups = groups.iter().map(AsRef::as_ref).sorted_by_key(|group| group.len());
    let shortest = groups.next().unwrap_or_default();
    groups.try_for_each(|group| to.equal_sums(group, shortest))
}

pub(super) fn arrow(arrow: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let length = arrow.value.unwrap_or(1) as usize;
    if length > 3 || length >= arrow.cells.len() {
        return Err("it needs a bulb of up to three cells, and a cell after that".into());
    }
    let (bulb, shaft) = arrow.cells.split_at(length);
    let bulb = bulb.iter().rev().copied().zip([-1, -10, -100]);
    to.sum(shaft.iter().map(|&cell| (cell, 1)).chain(bulb), 0)
}

pub(super) fn double_arrow(
    Constraint { cells, .. }: &Constraint,
    to: &mut Compiler<'_>,
) -> Outcome {
    let last = cells.len() - 1;
    to.equal_sums(&cells[1..last], &[cells[0], cells[last]])
}

pub(super) fn zipper(Constraint { cells, .. }: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let pairs = (0..cells.len() / 2).map(|at| vec![cells[at], cells[cells.len() - 1 - at]]);
    let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
    all_equal(&pairs.chain(middle).collect_vec(), to)
}

pub(super) fn region_sum_line(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let regions = to.regions()?;
    let region = |cell| regions.iter().position(|region| region.cells().contains(cell));
    let regions = line.cells.iter().map(|cell| (region(cell), *cell)).chunk_by(|it| it.0);
    let pieces = regions.into_iter().map(|(_, piece)| piece.map(|it| it.1).collect_vec());
    all_equal(&pieces.collect_vec(), to)
}

/// The state is the sum of the unfinished run.
pub(super) fn sum_line(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let total = line.clue();
    let step = |run: i32, _, digit| (run + digit <= total).then(|| (run + digit) % total);
    to.automaton(&line.cells, [0], step, |run| run == 0)
}

/// The first cut may come after any sum below the total, and several may work. So the state has the set of
/// those that still do, and the sum so far less any whole totals.
pub(super) fn sum_loop(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let total = line.clue();
    if !(1..=64).contains(&total) {
        return Err("its value must be from 1 to 64".into());
    }
    let step = |(cuts, sum): (u64, i32), _, digit| {
        let cuts =
            (sum + 1..sum + digit).fold(cuts, |cuts, inside| cuts & !(1 << (inside % total)));
        (cuts != 0).then_some((cuts, (sum + digit) % total))
    };
    to.automaton(&line.cells, [(u64::MAX >> (64 - total), 0)], step, |(_, sum)| sum == 0)
}
