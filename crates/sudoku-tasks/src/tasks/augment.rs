//! `augment`.

use std::num::NonZeroU16;
use std::sync::Arc;

use sudoku_model::{Board, Symmetries, Symmetry};
use sudoku_solve::Strategy;

use crate::context::same_side;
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
        (0..self.task.copies.get())
            .map(|copy| draw(&self.symmetries, self.task.seed, self.row, copy))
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

/// The first copy that [`Augment`] makes of each row with this seed: its puzzle as the output, and its
/// label as the answer's solution.
#[derive(Clone, Copy, Debug)]
pub struct Isomorph(pub u64);

impl Task for Isomorph {
    type Output = Board;

    const SEARCHES: bool = false;

    #[inline]
    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Board> {
        let label = match row.label.map(|label| row.check("label", label)).transpose() {
            Ok(label) => label,
            Err(fault) => return Answer::new(Outcome::Malformed, None).with_error(fault),
        };
        let symmetry = draw(context.symmetries(), self.0, row.number, 0);
        let moved = |board| same_side(symmetry.apply(board));
        Answer {
            solution: label.map(moved),
            ..Answer::new(Outcome::Read, Some(moved(&row.puzzle.board)))
        }
    }

    fn fields(&self) -> Vec<Field<Board>> {
        vec![Field::Board("puzzle", |a| a.output.as_ref()), Field::SOLUTION, Field::ERROR]
    }
}

fn draw(symmetries: &Symmetries, seed: u64, row: u64, copy: u16) -> Symmetry {
    symmetries.random(seed, row << 16 | u64::from(copy))
}
