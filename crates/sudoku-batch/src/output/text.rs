//! The `line` and `grid` formats, which are for people.

use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Shape};
use sudoku_tasks::Text;

use super::{Record, Source, Writer, alphabet_of};
use crate::Error;

pub(super) struct Lines;

impl Writer for Lines {
    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let alphabet = alphabet_of(record.source);
        record.results.describe(&mut Line { alphabet, separator: None, out });
        out.push(b'\n');
        Ok(())
    }
}

struct Line<'a> {
    alphabet: &'a Alphabet,
    /// What goes before the next part.
    separator: Option<u8>,
    out: &'a mut Vec<u8>,
}

impl Text for Line<'_> {
    fn words(&mut self, words: &str) {
        self.out.extend(self.separator.replace(b' '));
        self.out.extend_from_slice(words.as_bytes());
    }

    fn board(&mut self, board: &Board) {
        self.out.extend(self.separator.replace(b' '));
        self.alphabet.write_line(board, self.out);
    }

    fn tab(&mut self) {
        self.separator = Some(b'\t');
    }

    fn draws_grids(&self) -> bool {
        false
    }
}

pub(super) struct Grids {
    /// Whether to draw the puzzle in place of the results.
    pub writes_rows: bool,
}

impl Writer for Grids {
    fn list_item(&self, source: &Source<'_>, _before: u64, board: &Board, out: &mut Vec<u8>) {
        Drawing { source: Some(source), is_in_line: false, out }.board(board);
    }

    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let Record { source, results } = record;
        let mut drawing = Drawing { source, is_in_line: false, out };
        match source.filter(|_| self.writes_rows).map(|source| source.puzzle) {
            Some(Ok(puzzle)) => drawing.board(&puzzle.board),
            Some(Err(_)) => drawing.words(&format!("malformed {}", results.error())),
            None => results.describe(&mut drawing),
        }
        if drawing.is_in_line {
            out.extend_from_slice(b"\n\n");
        }
        Ok(())
    }
}

struct Drawing<'a> {
    source: Option<&'a Source<'a>>,
    /// Whether words have been written on a line that has not ended.
    is_in_line: bool,
    out: &'a mut Vec<u8>,
}

impl Text for Drawing<'_> {
    fn words(&mut self, words: &str) {
        self.out.extend(std::mem::replace(&mut self.is_in_line, true).then_some(b' '));
        self.out.extend_from_slice(words.as_bytes());
    }

    fn board(&mut self, board: &Board) {
        self.out.extend(std::mem::take(&mut self.is_in_line).then_some(b'\n'));
        let boxes = match self.source.and_then(|source| source.rules) {
            Some(rules) => rules.boxes(board.side()).filter(|_| rules.regions.is_none()),
            None => Shape::for_side(board.side()).ok(),
        };
        self.out.extend(alphabet_of(self.source).grid(board, boxes).bytes().chain([b'\n']));
    }

    fn tab(&mut self) {}

    fn draws_grids(&self) -> bool {
        true
    }
}
