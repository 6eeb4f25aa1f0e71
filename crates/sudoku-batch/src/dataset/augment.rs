//! Random isomorphs of each row.

use std::num::NonZeroU16;

use sudoku_model::text::{ColumnError, Columns, Role};

use super::Dataset;
use super::desk::Desk;
use super::drive::{Chosen, Job, drive};
use super::printer::Value;
use crate::finding::Answer;
use crate::judge::fitting;
use crate::{Error, Summary};

/// About how many rows are made of one piece.
const ROWS_AT_ONCE: usize = 2048;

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
        self.open(&[], |batch, sink, progress| {
            drive(options, batch, Summary::default(), sink, progress, |_, (), _| {})
        })
    }
}

impl Job for AugmentOptions {
    type Notes = ();
    const FIELDS: &[&str] = &["solution"];

    fn writes_rows(&self) -> bool {
        true
    }

    fn grain(&self) -> Option<impl Fn(usize) -> usize> {
        Some(|_| ROWS_AT_ONCE.div_ceil(self.copies.get().into()))
    }

    fn choose(&self, columns: &mut Columns) -> Result<Chosen, ColumnError> {
        Ok(Chosen {
            label: columns.take(Role::Label, self.label_column.as_deref())?,
            ..Chosen::default()
        })
    }

    fn work(&self, desk: &mut Desk<'_>) {
        let (mut findings, mut first_fault) = (desk.read(), None);
        for ((index, finding), number) in findings.iter_mut().enumerate().zip(desk.piece.numbers())
        {
            let Some((puzzle, law)) = desk.puzzle(index) else {
                desk.print(index, &[Value::Detail(None)], desk.error(index, finding));
                continue;
            };
            match desk.board(index, desk.chosen.label.as_ref(), "label", puzzle).transpose() {
                Ok(label) => {
                    let mut boards = desk.rows[index].boards(puzzle, desk.chosen.label.as_ref());
                    // A puzzle that is no field of its own is written alone.
                    if boards.iter().all(|(_, board)| *board != puzzle.board) {
                        boards.clear();
                    }
                    for copy in 0..self.copies.get() {
                        let symmetry =
                            law.symmetries.random(self.seed, number << 16 | u64::from(copy));
                        let moved = |board| fitting(symmetry.apply(board));
                        let changes = boards
                            .iter()
                            .map(|(at, board)| (*at, puzzle.alphabet.line(&moved(board))));
                        desk.print_changed(
                            index,
                            &moved(&puzzle.board),
                            &changes.collect::<Vec<_>>(),
                            label.as_ref().map(moved).as_ref(),
                        );
                    }
                }
                Err(fault) => {
                    *finding = Answer::Malformed.into();
                    first_fault.get_or_insert_with(|| fault.clone());
                    desk.print(index, &[Value::Detail(None)], Some(fault));
                }
            }
        }
        desk.tally(&findings);
        first_fault
            .into_iter()
            .for_each(|fault| desk.page.tally.warn("label", || fault + " (the first such row)"));
    }
}
