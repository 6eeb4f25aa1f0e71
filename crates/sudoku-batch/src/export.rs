//! A Sudoku as an exact-cover problem in Knuth's text format.

use dlx::Model;
use itertools::Itertools;
use sudoku_model::text::Record;
use sudoku_model::{ExactCover, Rules};

use crate::input::Blocks;
use crate::judge::{division_of, fitting};
use crate::output::Sink;
use crate::{Batch, Error};

/// Writes the one puzzle of a batch's inputs.
pub(crate) fn export(batch: &Batch, sink: &mut dyn Sink) -> Result<(), Error> {
    let (mut blocks, mut records) =
        (Blocks::new(&batch.inputs, batch.read_options()?, &[]), Vec::new());
    while records.len() < 2
        && let Some(parcel) = blocks.next().transpose()?
    {
        let read = parcel.block.iter().flat_map(|block| block.records());
        records.extend(read.map(|record| (&batch.inputs[parcel.origin.index], record)));
    }
    let (input, Record { line, puzzle, .. }) = match <[_; 1]>::try_from(records) {
        Ok([only]) => only,
        Err(none) if none.is_empty() => return Err(Error::NoPuzzle(batch.input_names())),
        Err(_) => return Err(Error::SeveralPuzzles(batch.input_names())),
    };
    let puzzle = puzzle
        .map_err(|cause| input.error(sudoku_model::text::ReadError::Content { line, cause }))?;
    let rules = division_of(batch, &puzzle).rules(&batch.rules)?;
    let (problem, _) = fitting(ExactCover::of_puzzle(&rules, &puzzle.board));

    let (names, mut model, mut text) =
        (item_names(&rules), Model::<&str, (), &str>::default(), Vec::new());
    let sound = "the names are distinct words, and each option has its items once";
    names.iter().try_for_each(|name| model.add_primary(name)).expect(sound);
    for items in problem.options() {
        model.add_option((), items.iter().map(|item| &*names[item.index()])).expect(sound);
    }
    dlx::text::write(&model, &mut text).expect(sound);
    sink.write(&text)
}

/// `r1c2` for a cell; `r1#5`, `c2#5`, `b1#5` and `x1#5` for the symbol 5 in a row, a column, a box
/// or region, and an extra unit. None is longer than the 8 bytes that Knuth's programs allow.
fn item_names(rules: &Rules) -> Vec<String> {
    let side = rules.side();
    let cells =
        (1..=side).cartesian_product(1..=side).map(|(row, column)| format!("r{row}c{column}"));
    let in_unit = |(unit, symbol): (usize, usize)| {
        let kind = (unit / side).min(3);
        format!("{}{}#{symbol}", ['r', 'c', 'b', 'x'][kind], unit - kind * side + 1)
    };
    cells.chain((0..rules.units().len()).cartesian_product(1..=side).map(in_unit)).collect()
}
