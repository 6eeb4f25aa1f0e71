//! The JSON of f-puzzles: a `size`, a `grid` of objects, and a list for each kind of rule.

mod read;
mod write;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;

pub(super) use self::read::read;
pub(super) use self::write::write;
use crate::Constraint;
use crate::ConstraintKind::{self, *};

/// Where a rule's objects have their cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Cell,
    Cells,
    /// Each path of `lines` is a constraint.
    Lines,
    /// The `cell` is beside the row or column.
    Outside,
}

/// The lists whose objects are one kind of constraint and nothing more, and whether those have a `value`.
const LISTS: &[(&str, ConstraintKind, Form, bool)] = &[
    ("killercage", Cage, Form::Cells, true),
    ("difference", Difference, Form::Cells, true),
    ("ratio", Ratio, Form::Cells, true),
    ("columnindexer", ColumnIndex, Form::Cells, false),
    ("rowindexer", RowIndex, Form::Cells, false),
    ("boxindexer", BoxIndex, Form::Cells, false),
    ("thermometer", Thermo, Form::Lines, false),
    ("slowthermometer", SlowThermo, Form::Lines, false),
    ("palindrome", Palindrome, Form::Lines, false),
    ("renban", Renban, Form::Lines, false),
    ("nabner", Nabner, Form::Lines, false),
    ("whispers", Whisper, Form::Lines, true),
    ("regionsumline", RegionSumLine, Form::Lines, false),
    ("betweenline", Between, Form::Lines, false),
    ("lockout", Lockout, Form::Lines, false),
    ("entropicline", Entropic, Form::Lines, false),
    ("modularline", Modular, Form::Lines, false),
    ("doublearrow", DoubleArrow, Form::Lines, false),
    ("zipperline", Zipper, Form::Lines, false),
    ("odd", Odd, Form::Cell, false),
    ("even", Even, Form::Cell, false),
    ("maximum", Maximum, Form::Cell, false),
    ("minimum", Minimum, Form::Cell, false),
    ("sandwichsum", Sandwich, Form::Outside, true),
    ("xsum", XSum, Form::Outside, true),
    ("skyscraper", Skyscraper, Form::Outside, true),
];

const FLAGS: &[(&str, ConstraintKind)] = &[
    ("antiknight", AntiKnight),
    ("antiking", AntiKing),
    ("disjointgroups", DisjointGroups),
    ("nonconsecutive", NegativeDifference),
];

const DIRECTIONS: [(&str, (i8, i8)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// The fields beside the puzzle that a row has, if it is one of these objects.
pub(in crate::text) const OTHER_FIELDS: [&str; 3] = ["solution", "title", "author"];

/// Whether a text is an object with a size and a grid of objects.
pub(in crate::text) fn is_puzzle(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Outline<'a> {
        #[serde(borrow, rename = "size")]
        _size: &'a RawValue,
        #[serde(borrow)]
        grid: &'a RawValue,
    }
    let starts_with_objects = |it: Outline<'_>| {
        it.grid.get().bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).eq(*b"[[{")
    };
    text.starts_with('{')
        && text.contains("\"grid\"")
        && serde_json::from_str(text).is_ok_and(starts_with_objects)
}

/// The values that `negative` forbids for one kind of dot: each that a dot has, or else the usual one.
fn negative_values(constraints: &[Constraint], dot: ConstraintKind) -> Vec<i32> {
    let usual = if dot == Ratio { 2 } else { 1 };
    let values = constraints.iter().filter(|it| it.kind == dot).map(|it| it.value.unwrap_or(usual));
    values.sorted().dedup().pad_using(1, |_| usual).collect()
}
