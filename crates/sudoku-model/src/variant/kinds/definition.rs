//! Which fields a kind of constraint takes, and checking a constraint against that.

use itertools::Itertools;

use crate::variant::compiler::{Compiler, Outcome};
use crate::{Cell, Constraint};

/// No clue is near this, and no arithmetic on a value up to it overflows.
const LARGEST_VALUE: i32 = 1_000_000;

/// A line may visit a cell twice, but none is this long.
const MOST_CELLS: usize = 1024;

pub(in crate::variant) struct Definition {
    pub cells: Cells,
    pub value: Value,
    pub extra: Extra,
    /// It is called only on a constraint that has passed [`Self::check`].
    pub compile: fn(&Constraint, &mut Compiler<'_>) -> Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::variant) enum Cells {
    None,
    /// At least one, in any order.
    Set,
    /// At least one.
    List,
    /// At least two.
    Line,
    Two,
    /// A whole row or column, from either end.
    Straight,
    /// A whole diagonal of any length, from either end.
    Diagonal,
    Groups,
    EqualGroups,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::variant) enum Value {
    None,
    /// 0 or more, if there is one.
    Optional,
    /// 1 or more, if there is one.
    Positive,
    /// 0 or more.
    Required,
    Signed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::variant) enum Extra {
    None,
    Digits,
    Weights,
    Pairs,
}

impl Definition {
    pub fn check(&self, constraint: &Constraint, side: usize) -> Outcome {
        let Constraint { cells, groups, value, digits, weights, pairs, .. } = constraint;
        let has_groups = matches!(self.cells, Cells::Groups | Cells::EqualGroups);
        let unused = [
            ("cells", !cells.is_empty() && (has_groups || self.cells == Cells::None)),
            ("groups", !groups.is_empty() && !has_groups),
            ("value", value.is_some() && self.value == Value::None),
            ("digits", !digits.is_empty() && self.extra != Extra::Digits),
            ("weights", !weights.is_empty() && self.extra != Extra::Weights),
            ("pairs", !pairs.is_empty() && self.extra != Extra::Pairs),
        ];
        let is_off = |cell: &Cell| usize::from(cell.row.max(cell.column)) >= side;
        let is_no_digit = |digit: &&u8| !(1..=side).contains(&usize::from(**digit));
        if let Some((field, _)) = unused.iter().find(|it| it.1) {
            Err(format!("this rule takes no {field}"))
        } else if let Some(cell) = constraint.all_cells().find(is_off) {
            Err(format!("{cell} is off the {side}x{side} board"))
        } else if constraint.all_cells().count().max(digits.len()) > MOST_CELLS {
            Err(format!("it has more than the limit of {MOST_CELLS} cells or digits"))
        } else if let Some(digit) = digits.iter().chain(pairs.as_flattened()).find(is_no_digit) {
            Err(format!("{digit} is not a digit of a {side}x{side} board"))
        } else if self.extra == Extra::Digits && digits.is_empty() {
            Err("it needs digits".into())
        } else if !weights.is_empty() && weights.len() != cells.len() {
            Err("it needs one weight for each cell".into())
        } else {
            self.cells.check(constraint, side).and(self.value.check(*value))
        }
    }
}

impl Cells {
    fn check(self, Constraint { cells, groups, .. }: &Constraint, side: usize) -> Outcome {
        let crosses_the_board = |is_diagonal: bool| match cells[..] {
            [first, second, ..] if first != second => {
                let (down, across) = first.towards(second);
                (down != 0 && across != 0) == is_diagonal
                    && first.step((-down, -across), side).is_none()
                    && first.ray((down, across), side) == *cells
            }
            [Cell { row, column }] => {
                is_diagonal && [row, column].iter().all(|&it| usize::from(it) % (side - 1) == 0)
            }
            _ => false,
        };
        let has_groups = groups.len() > 1 && groups.iter().all(|group| !group.is_empty());
        let (suits, needed) = match self {
            Self::None => (true, ""),
            Self::Set | Self::List => (!cells.is_empty(), "cells"),
            Self::Line => (cells.len() > 1, "two cells or more"),
            Self::Two => (cells.len() == 2, "two cells"),
            Self::Straight => (crosses_the_board(false), "a whole row or column, in order"),
            Self::Diagonal => (crosses_the_board(true), "a diagonal from edge to edge, in order"),
            Self::Groups => (has_groups, "two groups of cells or more"),
            Self::EqualGroups => {
                let are_equal = groups.iter().map(Vec::len).all_equal();
                (has_groups && are_equal, "two groups or more, with as many cells each")
            }
        };
        suits.then_some(()).ok_or_else(|| format!("it needs {needed}"))
    }
}

impl Value {
    fn check(self, value: Option<i32>) -> Outcome {
        let least = match self {
            Self::Signed => -LARGEST_VALUE,
            Self::Positive => 1,
            Self::None | Self::Optional | Self::Required => 0,
        };
        match value {
            None if matches!(self, Self::Required | Self::Signed) => Err("it needs a value".into()),
            Some(value) if !(least..=LARGEST_VALUE).contains(&value) => {
                Err(format!("its value must be from {least} to {LARGEST_VALUE}"))
            }
            _ => Ok(()),
        }
    }
}

impl Constraint {
    /// The value of a kind that requires one.
    pub(super) fn clue(&self) -> i32 {
        self.value.expect("the constraint has been checked")
    }
}
