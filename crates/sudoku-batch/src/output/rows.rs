//! The input's rows as they were written, under its header.

use sudoku_model::text::Layout;

use super::{Results, Source, Writer};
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
        first.header.trim_ascii() == later.header.trim_ascii() && is_json(first) == is_json(later)
    }

    fn end(
        &self,
        source: Option<&Source<'_>>,
        _: &dyn Results,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let Some(source) = source else { return Ok(()) };
        // A puzzle that has changed but is no field of its own is written alone, as a grid's is.
        let is_as_read = source
            .read
            .is_some_and(|(.., record)| record.puzzle.as_ref().ok() == source.puzzle.ok());
        match source
            .row()
            .filter(|row| row.text().is_some() && (is_as_read || !source.changes.is_empty()))
        {
            Some(row) => row.write(source.changes, out),
            None => {
                match source.puzzle {
                    Ok(puzzle) => puzzle.alphabet.write_line(&puzzle.board, out),
                    Err(text) => out.extend_from_slice(text.as_bytes()),
                }
                out.push(b'\n');
            }
        }
        Ok(())
    }
}
