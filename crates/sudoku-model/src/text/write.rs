//! Writing a board as one line or as a framed grid.

use std::fmt;

use itertools::{Either, Itertools};

use super::Alphabet;
use crate::{Board, Shape, Symbol, SymbolSet};

impl Alphabet {
    /// Appends a board as one line of ASCII, with `.` for a blank and no line ending. Numbers have
    /// commas between them, and any board above 35x35 is written in numbers. A board with
    /// candidates is written as a Sukaku, with a place for each symbol in each cell.
    #[inline]
    pub fn write_line(&self, board: &Board, out: &mut Vec<u8>) {
        if *self == Self::STANDARD && board.side() <= self.len() && !board.has_candidates() {
            let digit = |value: u8| if value == 0 { b'.' } else { b'0' + value };
            // With the length known, the commonest board takes a few vector operations and no loop.
            match <&[u8; 81]>::try_from(board.values()) {
                Ok(&(mut line)) => {
                    line.iter_mut().for_each(|cell| *cell = digit(*cell));
                    out.extend_from_slice(&line);
                }
                Err(_) => out.extend(board.values().iter().map(|&value| match value {
                    ..=9 => digit(value),
                    _ => value - 10 + b'A',
                })),
            }
        } else {
            self.for_side(board.side()).write_any_line(board, out);
        }
    }

    fn write_any_line(&self, board: &Board, out: &mut Vec<u8>) {
        let places = |set: SymbolSet| {
            SymbolSet::all(board.side()).iter().map(move |s| set.contains(s).then_some(s))
        };
        let symbols = match board.has_candidates() {
            true => Either::Left(board.candidates().flat_map(places)),
            false => Either::Right(board.values().iter().map(|&value| Symbol::new(value))),
        };
        match self.characters() {
            Some(all) => out.extend(symbols.map(|s| s.map_or(b'.', |symbol| all[symbol.index()]))),
            None => out.extend(symbols.map(|symbol| self.spell_cell(symbol)).join(",").bytes()),
        }
    }

    /// A board as one line; see [`Self::write_line`].
    pub fn line(&self, board: &Board) -> String {
        let mut line = Vec::new();
        self.write_line(board, &mut line);
        String::from_utf8(line).expect("a line is ASCII")
    }

    /// A board's filled cells as a grid, with a frame around each box if there are any. Every line ends in a newline.
    pub fn grid(&self, board: &Board, boxes: Option<Shape>) -> String {
        let alphabet = self.for_side(board.side());
        let width = alphabet.spell(Symbol::at(board.side() - 1)).len();
        let cell = |&value: &u8| format!("{:>width$}", alphabet.spell_cell(Symbol::new(value)));
        frame(&board.values().iter().map(cell).collect_vec(), board.side(), boxes)
    }

    /// Like [`Self::grid`], with each blank cell's `candidates` in brackets. They are in reading order.
    pub fn marked_grid(
        &self,
        board: &Board,
        candidates: &[SymbolSet],
        boxes: Option<Shape>,
    ) -> String {
        let alphabet = self.for_side(board.side());
        let separator = if alphabet.characters().is_some() { "" } else { "," };
        let cell = |(index, &value): (usize, &u8)| match Symbol::new(value) {
            Some(symbol) => alphabet.spell(symbol),
            None => {
                let marks = candidates.get(index).copied().unwrap_or_default();
                format!("({})", marks.iter().map(|mark| alphabet.spell(mark)).join(separator))
            }
        };
        frame(&board.values().iter().enumerate().map(cell).collect_vec(), board.side(), boxes)
    }

    fn spell_cell(&self, symbol: Option<Symbol>) -> String {
        symbol.map_or_else(|| ".".to_owned(), |symbol| self.spell(symbol))
    }
}

/// Cells in a frame, each centred in a column that is as wide as it needs.
fn frame(cells: &[String], side: usize, boxes: Option<Shape>) -> String {
    // Latin squares have no boxes to draw.
    let (height, across) = match boxes.map(|shape| (shape.rows(), shape.columns())) {
        None | Some((1, _) | (_, 1)) => (side, side),
        Some(shape) => shape,
    };
    let width =
        |column: usize| cells[column..].iter().step_by(side).map(String::len).max().unwrap_or(0);
    let widths = (0..side).map(width).collect_vec();
    let dashes = |widths: &[usize]| "-".repeat(widths.iter().sum::<usize>() + widths.len() + 1);
    let rule = format!("+{}+\n", widths.chunks(across).map(dashes).join("+"));
    let mut grid = rule.clone();
    for band in cells.chunks(side * height) {
        for row in band.chunks(side) {
            let centred = |(cell, width): (&String, &usize)| format!("{cell:^width$}");
            let row = row.iter().zip(&widths).map(centred).collect_vec();
            grid += &format!("| {} |\n", row.chunks(across).map(|part| part.join(" ")).join(" | "));
        }
        grid += &rule;
    }
    grid
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Alphabet::STANDARD.line(self))
    }
}
