//! `augment`.

use std::num::NonZeroU16;
use std::sync::Arc;

use sudoku_model::{Symmetries, Symmetry};
use sudoku_solve::Strategy;

use crate::{Answer, Context, Field, Outcome, Row, Task};

/// Draws random symmetries of each row's rules. A row whose label cannot be read is malformed.
///
/// The answer's solution is the label, which is to be moved like the puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Augment {
    /// How many to draw for each row.
    pub copies: NonZeroU16,
    /// With a row's number, this decides its symmetries.
    pub seed: u64,
}

/// The symmetries for one row, each drawn when it is asked for.
#[derive(Clone, Debug)]
pub struct Isomorphs {
    symmetries: Arc<Symmetries>,
    task: Augment,
    row: u64,
}

impl Isomorphs {
    /// One symmetry for each copy.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let draw = |copy| self.symmetries.random(self.task.seed, self.row << 16 | u64::from(copy));
        (0..self.task.copies.get()).map(draw)
    }
}

impl Task for Augment {
    type Output = Isomorphs;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Isomorphs> {
        match row.label.map(|label| row.check("label", label)).transpose() {
            Ok(label) => {
                let symmetries = Arc::clone(context.symmetries());
                let isomorphs = Isomorphs { symmetries, task: *self, row: row.number };
                Answer { solution: label.cloned(), ..Answer::new(Outcome::Read, Some(isomorphs)) }
            }
            Err(fault) => {
                let mut answer = Answer::new(Outcome::Malformed, None);
                answer.warn("label", format!("{fault} (the first such row)"));
                answer.with_error(fault)
            }
        }
    }

    fn fields(&self) -> Vec<Field<Isomorphs>> {
        vec![Field::SOLUTION, Field::ERROR]
    }

    /// The rows that make about 2,048 copies.
    fn batch_size(&self, _: usize, _: Strategy) -> usize {
        2048_usize.div_ceil(self.copies.get().into())
    }
}
