//! Variant rules, such as cages and thermometers.
//!
//! A [`Constraint`] is what a setter states. Each compiles to a few [`Primitive`]s, and those are all that
//! validation, the mapping to exact cover and the engines know.

mod automaton;
mod compiler;
mod constraint;
mod encoding;
pub(crate) mod geometry;
mod kinds;
mod primitive;

use std::sync::Arc;

pub use automaton::{Automaton, Transition};
pub(crate) use compiler::compile_alone;
pub use constraint::Constraint;
pub(crate) use encoding::Encoding;
pub use kinds::ConstraintKind;
pub use primitive::{Primitive, Relation};
pub(crate) use primitive::{all_digits, bit, digits_in, relation};

use crate::{Board, Cell, Rules};

/// The side of the largest board that can have constraints. A set of its digits fits in a `u16`.
pub(crate) const MAX_SIDE: usize = 16;

/// A reader that makes several constraints of one item stops here. So many are past the compiler's limit.
pub(crate) const MOST_CONSTRAINTS: usize = 200_000;

/// A board's constraints, and what they compile to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub constraints: Arc<[Constraint]>,
    pub primitives: Vec<Primitive>,
    /// For each constraint, where its primitives end.
    ends: Vec<usize>,
}

impl Variant {
    pub fn is_broken(&self, board: &Board) -> bool {
        self.broken(board).next().is_some()
    }

    /// Each constraint that the filled cells break, with those of them that do, in reading order.
    pub fn broken<'a>(
        &'a self,
        board: &'a Board,
    ) -> impl Iterator<Item = (&'a Constraint, Vec<Cell>)> {
        let starts = std::iter::once(&0).chain(&self.ends);
        let parts = starts.zip(&self.ends).map(|(&start, &end)| &self.primitives[start..end]);
        self.constraints.iter().zip(parts).flat_map(move |(constraint, primitives)| {
            primitives.iter().filter_map(move |primitive| {
                let mut cells = primitive.culprits(board);
                cells.sort_unstable();
                cells.dedup();
                let cells = cells.into_iter().map(|cell| Cell::at(cell.into(), board.side()));
                (cells.len() > 0).then(|| (constraint, cells.collect()))
            })
        })
    }
}

impl Rules {
    /// The constraints beyond the units, such as cages and lines.
    pub fn constraints(&self) -> &[Constraint] {
        self.variant().map_or(&[], |variant| &variant.constraints)
    }

    /// What the [constraints](Self::constraints) compile to. A full grid keeps those if it keeps these.
    pub fn primitives(&self) -> &[Primitive] {
        self.variant().map_or(&[], |variant| &variant.primitives)
    }
}
