//! Random isomorphs of each row.

use std::num::NonZeroU16;

use sudoku_model::Board;
use sudoku_model::text::{Columns, Role};
use sudoku_tasks::Augment;

use crate::dataset::Dataset;
use crate::output::Source;
use crate::runner::{Chosen, Chunk, Command};
use crate::{Error, Summary};

/// The settings of [`Dataset::augment`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AugmentOptions {
    /// How many isomorphs to make of each row; by default 1.
    pub copies: NonZeroU16,
    /// With a row's place among the inputs, this decides its isomorphs.
    pub seed: u64,
    /// The column of labels, by name or number; by default it is detected.
    pub label_column: Option<String>,
}

impl Default for AugmentOptions {
    fn default() -> Self {
        Self { copies: NonZeroU16::MIN, seed: 0, label_column: None }
    }
}

impl Dataset<'_> {
    /// Writes copies of each row, each with its puzzle and its label under a random symmetry of the
    /// rules. A row whose puzzle or label cannot be read is malformed, and is written once, unchanged.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run); also if the column of labels is in doubt, or the inputs'
    /// headers differ.
    pub fn augment(self, options: &AugmentOptions) -> Result<Summary, Error> {
        let AugmentOptions { copies, seed, label_column } = options;
        let choose = |columns: &mut Columns| {
            let label = columns.take(Role::Label, label_column.as_deref())?;
            Ok(Chosen { label, ..Chosen::default() })
        };
        let command = Command {
            options: vec![
                ("copies", Some(copies.to_string())),
                ("seed", Some(seed.to_string())),
                ("label column", label_column.clone()),
            ],
            choose: Some(&choose),
            is_numbered: true,
            records_per_row: copies.get().into(),
            writes_rows: true,
            ..Command::new("augment", Augment { copies: *copies, seed: *seed })
        };
        self.run_with(&command, write_copies, |(), _| {})
    }
}

fn write_copies(chunk: &mut Chunk<'_, '_, Augment>) -> Result<(), Error> {
    for (index, mut answer) in chunk.answers().into_iter().enumerate() {
        let (Ok(puzzle), Some(isomorphs)) = (&chunk.records[index].puzzle, answer.output.take())
        else {
            chunk.write(chunk.source(index), &answer)?;
            continue;
        };
        let mut boards = chunk.text_row(index).boards(puzzle, chunk.label_column(index));
        // A puzzle that is no field of its own is written alone.
        if boards.iter().all(|written| written.board != puzzle.board) {
            boards.clear();
        }
        let (label, mut copy) = (answer.solution.take(), puzzle.clone());
        for symmetry in isomorphs.symmetries() {
            let moved = |board: &Board| symmetry.apply(board).expect("all have the puzzle's side");
            let changes = &mut Vec::new();
            boards.iter().for_each(|written| written.replace(&moved(&written.board), changes));
            (copy.board, answer.solution) = (moved(&puzzle.board), label.as_ref().map(moved));
            chunk.write(Source { puzzle: Ok(&copy), changes, ..chunk.source(index) }, &answer)?;
        }
    }
    Ok(())
}
