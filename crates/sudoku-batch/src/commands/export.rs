//! A Sudoku as an exact-cover problem in Knuth's text format.

use sudoku_model::text::{ReadError, Record};
use sudoku_tasks::{Answer, Export, Row, Workers};

use crate::input::Blocks;
use crate::{Batch, Error};

/// The problem for the one puzzle of a batch's inputs.
pub(crate) fn export(batch: &Batch) -> Result<Vec<u8>, Error> {
    let (mut blocks, mut records) =
        (Blocks::new(&batch.inputs, batch.read_options()?, &[]), Vec::new());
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
    let workers = Workers::new(batch.settings())?;
    // With one puzzle, rules that do not suit it are an error of the run.
    workers.unusual_rules(&puzzle).unwrap_or_default().rules(puzzle.board.side())?;
    let Answer { output, error, .. } = workers.answer(&Export, Row::new(Ok(&puzzle)));
    output.ok_or_else(|| input.error(std::io::Error::other(error.unwrap_or_default())))
}
