//! A Sudoku as an exact-cover problem in Knuth's text format.

use sudoku_model::text::{ReadError, Record};

use crate::input::Blocks;
use crate::{Batch, Error};

/// The problem for the one puzzle of a batch's inputs.
pub(crate) fn export(batch: &Batch) -> Result<Vec<u8>, Error> {
    let mut blocks = Blocks::new(&batch.inputs, batch.rules.constrain(&batch.read)?, &[]);
    let mut records = Vec::new();
    while records.len() < 2
        && let Some(next) = blocks.next().transpose()?
    {
        let read = next.block.iter().flat_map(|block| block.records());
        records.extend(read.map(|record| (&batch.inputs[next.input.index], record)));
    }
    let (input, Record { line, puzzle, .. }) = match <[_; 1]>::try_from(records) {
        Ok([only]) => only,
        Err(none) if none.is_empty() => return Err(Error::NoPuzzle(batch.input_names())),
        Err(_) => return Err(Error::SeveralPuzzles(batch.input_names())),
    };
    let puzzle = puzzle.map_err(|cause| input.error(ReadError::Content { line, cause }))?;
    let rules = puzzle.rules.iter().fold(batch.rules.clone(), |all, own| all.with(own));
    let problem = sudoku_tasks::export(&rules.rules(puzzle.board.side())?, &puzzle.board);
    problem.map_err(|cause| input.error(std::io::Error::other(cause)))
}
