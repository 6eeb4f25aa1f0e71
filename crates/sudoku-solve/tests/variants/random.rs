//! Seeded constraints of each kind, and every grid that fits some givens.

use itertools::{Itertools, iproduct};
use sudoku_model::ConstraintKind::*;
use sudoku_model::{Cell, Constraint, ConstraintKind, SeededRng};

use crate::plain::cells;

/// Every way to fill the blanks of a board whose boxes have two rows.
pub fn completions(values: &mut [u8], found: &mut Vec<Vec<u8>>) {
    let side = values.len().isqrt();
    let Some(at) = values.iter().position(|&value| value == 0) else {
        return found.push(values.to_vec());
    };
    let units =
        |cell: usize| [cell / side, cell % side, cell / side / 2 * 2 + cell % side / (side / 2)];
    let peers =
        (0..values.len()).filter(|&other| (0..3).any(|unit| units(at)[unit] == units(other)[unit]));
    let taken = peers.map(|peer| values[peer]).collect_vec();
    for digit in (1..=side as u8).filter(|digit| !taken.contains(digit)) {
        values[at] = digit;
        completions(values, found);
    }
    values[at] = 0;
}

/// A king's walk, which now and then comes back to a cell.
fn walk(length: usize, side: usize, rng: &mut SeededRng) -> Vec<Cell> {
    let mut path = vec![cells(side).nth(rng.below(side * side)).unwrap()];
    while path.len() < length {
        let (last, next) = (path[path.len() - 1], cells(side).nth(rng.below(side * side)).unwrap());
        let is_near = last.row.abs_diff(next.row).max(last.column.abs_diff(next.column)) == 1;
        path.extend(Some(next).filter(|_| is_near && (!path.contains(&next) || rng.below(8) == 0)));
    }
    path
}

/// A well-formed constraint, which may be one that no grid keeps.
pub fn constraint(kind: ConstraintKind, side: usize, rng: &mut SeededRng) -> Constraint {
    let (length, line, is_row) =
        (2 + rng.below(4), rng.below(2 * side - 1) as u8, rng.below(2) == 0);
    let mut rule = Constraint::new(kind, walk(length, side, rng));
    let straight = |it: &Cell| line % side as u8 == if is_row { it.row } else { it.column };
    let diagonal =
        |it: &Cell| line == it.row + if is_row { it.column } else { side as u8 - 1 - it.column };
    match kind {
        NegativeDifference | NegativeRatio | NegativeXv | AntiKnight | AntiKing
        | NonConsecutive | DisjointGroups => rule.cells.clear(),
        Difference | Ratio | X | V | Greater | ColumnIndex | RowIndex | BoxIndex | Maximum
        | Minimum => rule.cells.truncate(2),
        Sandwich | XSum | Skyscraper | NumberedRoom => {
            rule.cells = cells(side).filter(straight).collect()
        }
        LittleKiller => rule.cells = cells(side).filter(diagonal).collect(),
        EqualSums | Clone | SameDigits => {
            let mut group =
                |at: usize| walk(1 + (length + at * usize::from(kind == EqualSums)) % 3, side, rng);
            (rule.cells, rule.groups) =
                (Vec::new(), (0..2 + usize::from(is_row)).map(&mut group).collect());
        }
        Contains | ContainsExactly => {
            rule.digits = (0..1 + rng.below(5)).map(|_| 1 + rng.below(side) as u8).collect()
        }
        Relation | RelationOnAll => {
            let pairs = iproduct!(1..=side as u8, 1..=side as u8).map(|(a, b)| [a, b]);
            rule.pairs = pairs.filter(|_| rng.below(3) > 0).collect();
        }
        Sum if is_row => rule.weights = (0..length).map(|_| rng.below(7) as i32 - 3).collect(),
        _ => {}
    }
    if rng.below(2) == 0 {
        rule.cells.reverse();
    }
    let value = match kind {
        Sum | LittleKiller | Sandwich | Lunchbox | XSum | SumLine => Some(rng.below(4 * side)),
        SumLoop | Skyscraper | NumberedRoom => Some(1 + rng.below(2 * side)),
        Cage => Some(rng.below(3 * side)).filter(|_| line > 0),
        Arrow => Some(2).filter(|_| is_row && length > 3),
        Whisper | Lockout | Modular | Difference | Ratio | NegativeDifference | NegativeRatio => {
            Some(1 + rng.below(4)).filter(|_| is_row)
        }
        _ => None,
    };
    rule.with_value(value.map(|value| value as i32))
}
