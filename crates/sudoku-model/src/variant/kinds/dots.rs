//! Marks between two cells, and the negative rules for neighbours that have none.

use itertools::iproduct;

use super::ConstraintKind::{self, Difference, Ratio, V, X};
use crate::variant::compiler::{Compiler, Outcome};
use crate::variant::geometry::{TO_NEIGHBOURS, neighbours};
use crate::{Cell, Constraint};

fn differ(dot: &Constraint) -> impl Fn(i32, i32) -> bool + use<> {
    let difference = dot.value.unwrap_or(1);
    move |a, b| (a - b).abs() == difference
}

fn are_in_ratio(dot: &Constraint) -> impl Fn(i32, i32) -> bool + use<> {
    let ratio = dot.value.unwrap_or(2);
    move |a, b| a == ratio * b || b == ratio * a
}

pub(super) fn difference(dot: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&dot.cells, differ(dot))
}

pub(super) fn ratio(dot: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&dot.cells, are_in_ratio(dot))
}

pub(super) fn x(mark: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&mark.cells, |a, b| a + b == 10)
}

pub(super) fn v(mark: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&mark.cells, |a, b| a + b == 5)
}

pub(super) fn greater(sign: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    to.successive(&sign.cells, |a, b| a > b)
}

pub(super) fn negative_difference(rule: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    forbid_unmarked([Difference, Ratio], differ(rule), to)
}

pub(super) fn negative_ratio(rule: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    forbid_unmarked([Difference, Ratio], are_in_ratio(rule), to)
}

pub(super) fn negative_xv(_: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    forbid_unmarked([X, V], |a, b| a + b == 10 || a + b == 5, to)
}

fn forbid_unmarked(
    marks: [ConstraintKind; 2],
    is_forbidden: impl Fn(i32, i32) -> bool,
    to: &mut Compiler<'_>,
) -> Outcome {
    let marked = to.constraints.iter().filter(|it| marks.contains(&it.kind));
    let pair = |it: &Constraint| it.cells.first_chunk().map(|&[a, b]| [a.min(b), a.max(b)]);
    let mut marked: Vec<[Cell; 2]> = marked.filter_map(pair).collect();
    marked.sort_unstable();
    to.spend(to.constraints.len())?;
    let unmarked = neighbours(to.side()).filter(|pair| marked.binary_search(pair).is_err());
    to.pairs(unmarked, |a, b| !is_forbidden(a, b))
}

pub(super) fn maximum(marks: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    extreme(marks, |own, other| own > other, to)
}

pub(super) fn minimum(marks: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    extreme(marks, |own, other| own < other, to)
}

fn extreme(marks: &Constraint, holds: fn(i32, i32) -> bool, to: &mut Compiler<'_>) -> Outcome {
    let alike = to.constraints.iter().filter(|it| it.kind == marks.kind);
    let mut marked: Vec<Cell> = alike.flat_map(Constraint::all_cells).collect();
    to.spend(to.constraints.len() + marked.len())?;
    marked.sort_unstable();
    let side = to.side();
    let pairs = iproduct!(&marks.cells, TO_NEIGHBOURS)
        .filter_map(|(&cell, step)| Some([cell, cell.step(step, side)?]));
    to.pairs(pairs.filter(|[_, other]| marked.binary_search(other).is_err()), holds)
}
