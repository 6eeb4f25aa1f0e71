//! The input's rows as they were written, under its header.

use sudoku_model::text::Layout;

use super::{Record, Writer};
use crate::Error;
use crate::input::InputInfo;

pub(super) struct Rows;

impl Writer for Rows {
    fn header(&self, input: Option<&InputInfo>) -> Vec<u8> {
        input.map(|input| input.header.clone()).unwrap_or_default()
    }

    fn can_join(&self, first: &InputInfo, later: &InputInfo) -> bool {
        let is_json =
            |input: &InputInfo| matches!(input.layout, Some(Layout::Json | Layout::JsonLines));
        first.header.trim_ascii() == later.header.trim_ascii()
            && is_json(first) == is_json(later)
            && first.table.is_some() == later.table.is_some()
    }

    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let Some(source) = record.source else { return Ok(()) };
        // A puzzle that has changed but is no field of its own is written alone, as a grid's is.
        let as_read = source.read.map(|(.., record)| record.puzzle.as_ref().ok());
        let fits_row = as_read == Some(source.puzzle.ok()) || !source.changes.is_empty();
        if fits_row && source.row().is_some_and(|row| row.write(source.changes, out)) {
            return Ok(());
        }
        match source.puzzle {
            Ok(puzzle) => puzzle.alphabet.write_line(&puzzle.board, out),
            Err(text) => out.extend_from_slice(text.as_bytes()),
        }
        out.extend_from_slice(source.row().map_or(b"\n", |row| row.ending()));
        Ok(())
    }
}
