//! Grids that come after so many puzzles on one line that the input was taken for lines.
//!
//! Blocks are cut only after a line that is plainly a whole puzzle. So each run of other lines lies in
//! one block, which reads it as grids if it is some.

use std::io::{self, Read};

use memchr::memrchr2;

use super::Grids;
use super::row::WIDEST_COMPACT;
use crate::text::options::Dialect;
use crate::text::window::{Next, Window};
use crate::text::{MAX_RECORD_BYTES, Reading, Record};

/// What to take next from an input of lines; `None` if more grids follow than a block can hold.
pub(in crate::text) fn next_lines<R: Read>(
    window: &mut Window<R>,
    dialect: &Dialect,
) -> io::Result<Option<Next>> {
    let mut searched = 0;
    loop {
        let length = match window.next_lines()? {
            Next::Lines(length) if dialect.options.layout.is_none() && !window.holds_end() => {
                length
            }
            next => return Ok(Some(next)),
        };
        let text = &window.bytes()[..length];
        if let Some(end) = end_of_last_puzzle(&text[searched..], dialect) {
            return Ok(Some(Next::Lines(searched + end)));
        } else if window.bytes().len() > MAX_RECORD_BYTES + 2 {
            let mut grids = Grids::default();
            grids.read(text, 1, dialect);
            return Ok((grids.sure_grids == 0).then_some(Next::Lines(length)));
        }
        searched = length;
        window.grow()?;
    }
}

fn end_of_last_puzzle(mut text: &[u8], dialect: &Dialect) -> Option<usize> {
    while !text.is_empty() {
        let end = text.iter().rposition(|byte| !b"\r\n".contains(byte))? + 1;
        let start = memrchr2(b'\n', b'\r', &text[..end]).map_or(0, |at| at + 1);
        if dialect.read_line(&text[start..end]).is_some_and(|it| is_whole_puzzle(&it, dialect)) {
            return Some(text.len());
        }
        text = &text[..start];
    }
    None
}

/// Whether a line that reads so can be no part of a grid.
fn is_whole_puzzle(reading: &Reading, dialect: &Dialect) -> bool {
    match reading {
        Ok(puzzle) => puzzle.board.side() >= dialect.usual_side.unwrap_or(9).min(9),
        Err(cause) => {
            let is_cell = |c: char| c.is_ascii_alphanumeric() || c == '.';
            cause.text().len() > WIDEST_COMPACT && cause.text().chars().all(is_cell)
        }
    }
}

/// The records of some lines of a text, with grids in place of each run that is the rows of some.
pub(in crate::text) fn with_grids(
    records: Vec<Record>,
    text: &[u8],
    dialect: &Dialect,
) -> Vec<Record> {
    let is_row = |record: &Record| !is_whole_puzzle(&record.puzzle, dialect);
    if dialect.options.layout.is_some() || !records.iter().any(is_row) {
        return records;
    }
    let read = |run: &[Record]| {
        let (first, last, mut grids) = (&run[0], &run[run.len() - 1], Grids::default());
        if run.len() >= crate::MIN_SIDE {
            grids.read(&text[first.row.start as usize..last.row.end as usize], first.line, dialect);
            grids.finish(dialect);
        }
        if grids.found_grids() { grids.records } else { run.to_vec() }
    };
    records.chunk_by(|a, b| is_row(a) && is_row(b)).flat_map(read).collect()
}
