//! The layouts that keep a set of rules.

use std::ops::ControlFlow;

use super::layout::{Layout, Order, mirror};
use super::lines::{LineGroup, Visitor};
use super::motion::{Motion, Motions};
use super::rng::SeededRng;
use crate::{Diagonal, Rules, Shape, Unit, UnitName};

/// How the columns may be ordered.
#[derive(Clone, Debug)]
enum Columns {
    /// Independently of the rows.
    Free(LineGroup),
    /// In step with the rows, so that this diagonal stays where it is.
    Tied(Diagonal),
}

/// A group of layouts. Each is made in just one way: by one of the motions, then an order of the
/// rows, then an order of the columns.
#[derive(Clone, Debug)]
pub(super) struct Group {
    motions: Motions,
    rows: LineGroup,
    columns: Columns,
}

impl Group {
    pub(super) fn of(rules: &Rules) -> Self {
        let diagonal = |unit: &Unit| match unit.name() {
            UnitName::Diagonal(diagonal) => Some(diagonal),
            _ => None,
        };
        let diagonals: Option<Vec<_>> = rules.extra_units().iter().map(diagonal).collect();
        match (rules.shape(), diagonals.as_deref()) {
            _ if !rules.constraints().is_empty() => Self::rigid(rules),
            (Some(shape), Some([])) => Self::of_boxes(shape),
            (Some(shape), Some(&[diagonal])) => Self::of_one_diagonal(shape, diagonal),
            (Some(shape), Some(_)) => Self::of_both_diagonals(shape),
            _ => Self::rigid(rules),
        }
    }

    /// The rotations and reflections that keep the rules.
    pub(super) fn rigid(rules: &Rules) -> Self {
        let keeps = |motion: &Motion| match rules.shape() {
            Some(shape) if rules.is_plain() => keeps_boxes(*motion, shape),
            _ => motion.keeps(rules),
        };
        Self {
            motions: Motion::all().filter(keeps).collect(),
            rows: LineGroup::fixed(rules.side()),
            columns: Columns::Tied(Diagonal::Main),
        }
    }

    fn of_boxes(shape: Shape) -> Self {
        Self {
            motions: keeping_boxes(shape, &[Motion::IDENTITY, Motion::ABOUT_MAIN_DIAGONAL]),
            rows: LineGroup::keeping_blocks(shape.side(), shape.rows()),
            columns: Columns::Free(LineGroup::keeping_blocks(shape.side(), shape.columns())),
        }
    }

    fn of_one_diagonal(shape: Shape, diagonal: Diagonal) -> Self {
        let reflection = match diagonal {
            Diagonal::Main => Motion::ABOUT_MAIN_DIAGONAL,
            Diagonal::Anti => Motion::ABOUT_ANTI_DIAGONAL,
        };
        Self {
            motions: keeping_boxes(shape, &[Motion::IDENTITY, reflection]),
            rows: LineGroup::keeping_both(shape.side(), [shape.rows(), shape.columns()], false),
            columns: Columns::Tied(diagonal),
        }
    }

    fn of_both_diagonals(shape: Shape) -> Self {
        // The other four motions are these and a half turn, which is one of the orders.
        let motions = [
            Motion::IDENTITY,
            Motion::LEFT_TO_RIGHT,
            Motion::ABOUT_MAIN_DIAGONAL,
            Motion::QUARTER_TURN,
        ];
        Self {
            motions: keeping_boxes(shape, &motions),
            rows: LineGroup::keeping_both(shape.side(), [shape.rows(), shape.columns()], true),
            columns: Columns::Tied(Diagonal::Main),
        }
    }

    pub(super) fn side(&self) -> usize {
        self.rows.side()
    }

    pub(super) fn try_for_each(&self, visit: &mut Visitor<'_, Layout>) -> ControlFlow<()> {
        self.motions.iter().try_for_each(|motion| {
            self.rows.try_for_each(&mut |rows| match &self.columns {
                Columns::Free(all) => all
                    .try_for_each(&mut |columns| visit(&motion.then(rows.into(), columns.into()))),
                Columns::Tied(diagonal) => {
                    visit(&motion.then(rows.into(), tied_to(rows, *diagonal)))
                }
            })
        })
    }

    pub(super) fn random(&self, rng: &mut SeededRng) -> Layout {
        let motion = self.motions[rng.below(self.motions.len())];
        let rows = self.rows.random(rng);
        let columns = match &self.columns {
            Columns::Free(columns) => columns.random(rng),
            Columns::Tied(diagonal) => tied_to(&rows, *diagonal),
        };
        motion.then(rows, columns)
    }
}

/// Whether boxes of this shape are still units after transposing. A Latin square's are its lines.
pub(super) fn can_transpose(shape: Shape) -> bool {
    shape.rows() == shape.columns() || shape.rows() == 1 || shape.columns() == 1
}

fn keeps_boxes(motion: Motion, shape: Shape) -> bool {
    !motion.transposed || can_transpose(shape)
}

fn keeping_boxes(shape: Shape, motions: &[Motion]) -> Motions {
    motions.iter().copied().filter(|&motion| keeps_boxes(motion, shape)).collect()
}

/// The order of the columns that keeps a diagonal in place when the rows are in this order.
fn tied_to(rows: &[u8], diagonal: Diagonal) -> Order {
    let mut columns = Order::from_slice(rows);
    if diagonal == Diagonal::Anti {
        columns.reverse();
        mirror(&mut columns);
    }
    columns
}
