//! Rules for the whole board.

use itertools::Itertools;

use crate::Constraint;
use crate::variant::compiler::{Compiler, Outcome};
use crate::variant::geometry::{neighbours, pairs_apart};

pub(super) fn anti_knight(_: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let mut pairs = pairs_apart(&[(1, -2), (1, 2), (2, -1), (2, 1)], to.side());
    pairs.try_for_each(|pair| to.different(&pair))
}

/// Rows and columns see to the king's other moves.
pub(super) fn anti_king(_: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    pairs_apart(&[(1, -1), (1, 1)], to.side()).try_for_each(|pair| to.different(&pair))
}

pub(super) fn non_consecutive(_: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.pairs(neighbours(to.side()), |a, b| (a - b).abs() != 1)
}

pub(super) fn disjoint_groups(_: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let regions = to.regions()?;
    let group = |place: usize| regions.iter().map(|region| region.cells()[place]).collect_vec();
    (0..to.side()).try_for_each(|place| to.different(&group(place)))
}
