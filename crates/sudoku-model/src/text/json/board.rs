//! A JSON list as a board: a list of cells, or a list of rows.

use serde_json::value::RawValue;

use super::row::{fields, list_of, scalar_of};
use crate::text::Reading;
use crate::text::cells::refuse_one_hot;
use crate::text::content::Content;
use crate::text::error::Fault;
use crate::text::grid::{GridRow, are_whole_puzzles, assemble, usual_width};
use crate::text::marks::{Mark, Marks, Spacing};
use crate::text::options::Dialect;
use crate::{Board, MAX_SIDE};

/// A longer list is not one puzzle, even with a line for each cell.
pub(super) const LONGEST_BOARD: usize = 32 * MAX_SIDE * MAX_SIDE;

/// The board that a text is, if it is a list of cells or of rows and not a list of puzzles.
pub(in crate::text) fn read_board(text: &str, dialect: &Dialect) -> Option<Reading> {
    if let Some(puzzle) = classic_cells(text).and_then(|cells| dialect.decode_classic(&cells)) {
        return Some(Ok(puzzle));
    }
    let values =
        list_of(text).filter(|values| !values.is_empty() && text.len() <= LONGEST_BOARD)?;
    let fault = |fault: Fault| fault.about(text);
    if let Some(cells) = cells_of(&values) {
        return Some(dialect.decode(&cells, Spacing::Separated).map_err(fault));
    } else if text.bytes().all(|byte| b"01.,[]".contains(&byte) || byte.is_ascii_whitespace())
        && let Err(one_hot) = refuse_one_hot(&Marks::of_labels(text))
    {
        return Some(Err(fault(one_hot)));
    } else if has_cell_objects(&values, dialect) {
        return Some(Err(fault(Fault::Unsupported("a board with an object for each cell"))));
    }
    let row = |value: &&RawValue| {
        Some(GridRow::new(match list_of(value.get()) {
            Some(values) => Marks { cells: cells_of(&values)?, spacing: Spacing::Separated },
            None => {
                dialect.marks(&scalar_of(value.get()).filter(|it| it.len() <= Marks::MAX_BYTES)?)
            }
        }))
    };
    let is_short = values.len() <= 4 * MAX_SIDE;
    let rows: Vec<GridRow> = is_short.then(|| values.iter().map(row).collect::<Option<_>>())??;
    let has_cells = rows.iter().flat_map(|row| &row.marks.cells).any(|mark| mark.is_plain());
    // A table's row has short fields beside a long one.
    let widest = 2 * usual_width(&rows) + 2;
    let is_grid = rows.iter().all(|row| row.width() <= widest) && !are_whole_puzzles(&rows);
    let puzzle = is_grid.then(|| assemble(&rows, dialect))?;
    (has_cells || puzzle.is_ok()).then_some(puzzle)
}

/// The cells of the commonest list, 81 single digits in rows of nine or in none.
fn classic_cells(text: &str) -> Option<[u8; 81]> {
    let (mut cells, mut count, mut is_after_cell) = ([0; 81], 0, false);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' | b'.' if !is_after_cell => {
                (*cells.get_mut(count)?, is_after_cell) = (byte, true);
                count += 1;
            }
            b',' if is_after_cell => is_after_cell = false,
            b'[' | b']' if count % 9 == 0 => {}
            b' ' | b'"' => {}
            _ => return None,
        }
    }
    (count == 81).then_some(cells)
}

fn cells_of(values: &[&RawValue]) -> Option<Vec<Mark>> {
    values.iter().map(|value| cell_of(value.get())).collect()
}

/// The mark of a value that is one cell.
pub(super) fn cell_of(value: &str) -> Option<Mark> {
    let text = scalar_of(value)?;
    Mark::of_value(text.trim()).or_else(|| Mark::of_word(text.trim()).filter(|_| text.len() <= 4))
}

/// Whether there is an object for each cell of a board, flat or in rows, and none holds a board.
fn has_cell_objects(values: &[&RawValue], dialect: &Dialect) -> bool {
    let is_cell = |value: &&RawValue| {
        let has_no_board = |text: &str| dialect.content(text) == Content::Other;
        value.get().starts_with('{')
            && value.get().len() < 512
            && fields(value.get(), dialect).iter().all(|(_, text)| has_no_board(text))
    };
    let is_row = |row: &&RawValue| {
        list_of(row.get()).is_some_and(|row| row.len() == values.len() && row.iter().all(is_cell))
    };
    (Board::side_for(values.len()).is_some() && values.iter().all(is_cell))
        || (values.len() >= crate::MIN_SIDE && values.iter().all(is_row))
}
