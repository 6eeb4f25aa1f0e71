//! Reading one puzzle from a text that holds nothing else: a field, a JSON string, an argument.

use std::str::FromStr;

use super::error::Fault;
use super::line::program_that_wrote;
use super::marks::{Mark, Marks, Spacing, is_digits, is_space, is_wrapping};
use super::options::Dialect;
use super::resemble::{is_exponent, resembles_puzzle};
use super::{Doubt, Malformed, Puzzle, array, grid, json};
use crate::{Board, Regions, RegionsError};

impl Dialect {
    pub fn read_value(&self, text: &str) -> Result<Puzzle, Malformed> {
        let bytes = text.as_bytes();
        if let Some(puzzle) = self.decode_classic(bytes).or_else(|| self.decode_large(bytes)) {
            return Ok(puzzle);
        } else if let Some(reading) = self.read_notation(text) {
            return reading;
        }
        let text = &*self.with_dots(text);
        let list = array::without_code(text.trim_matches(is_space));
        if list.starts_with('[')
            && let Some(board) = json::read_board(list, self)
        {
            return board;
        }
        // A spreadsheet keeps leading zeros in a cell written as `="003008..."`.
        let value = list.strip_prefix("=\"").unwrap_or(list).trim_matches(is_wrapping);
        self.read_bare_value(value, list).map_err(|fault| fault.about(value))
    }

    /// `wrapped` is the text with any brackets around it.
    fn read_bare_value(&self, text: &str, wrapped: &str) -> Result<Puzzle, Fault> {
        let is_list = wrapped.starts_with('[');
        if text.is_empty() {
            return Err(Fault::Missing);
        } else if text.len() > Marks::MAX_BYTES {
            return Err(Fault::TooLarge);
        } else if is_exponent(text) {
            return Err(Fault::Exponent);
        } else if let Some(what) = program_that_wrote(text).or(array::shortened(wrapped)) {
            return Err(Fault::Unsupported(what));
        } else if text.contains(['\n', '\r'])
            && let Some(grid) = grid::read_one(if is_list { wrapped } else { text }, self)
        {
            return grid;
        }
        let marks = two_digit_cells(text)
            .unwrap_or_else(|| Marks::of(if is_list { wrapped } else { text }));
        let cells = marks.trimmed_to(marks.cells.len().isqrt().pow(2));
        let may_have_lost_zeros = is_digits(text) && !text.starts_with('0');
        let (found, expected) = (cells.len(), self.expected_cells(cells.len()));
        let plain = cells.iter().filter(|mark| mark.is_plain()).count();
        match self.decode(cells, marks.spacing) {
            Ok(puzzle) if may_have_lost_zeros && found == 64 && self.usual_side == Some(9) => {
                Ok(Puzzle { doubt: Some(Doubt::Shortened), ..puzzle })
            }
            Ok(puzzle) => Ok(puzzle),
            Err(
                fault @ (Fault::AlphabetSize { .. } | Fault::Side { .. } | Fault::Unsupported(_)),
            ) => Err(fault),
            Err(_) if plain * 2 < found && found != expected && !resembles_puzzle(text) => {
                Err(Fault::not_a_puzzle(text))
            }
            Err(_) if may_have_lost_zeros && found < expected && found * 2 > expected => {
                Err(Fault::LostZeros { found, expected })
            }
            Err(Fault::Shape { .. }) if self.usual_side.is_some() => {
                Err(Fault::CellCount { found, expected })
            }
            Err(cause @ Fault::Symbol { .. }) if found != expected => {
                let (side, cause) = (found.isqrt(), Box::new(cause));
                Err(Fault::SizeOrSymbol { found, expected, side, cause })
            }
            Err(fault) => Err(fault),
        }
    }
}

/// A board above 9x9 with two digits for each cell. No board has twice the cells of another.
fn two_digit_cells(text: &str) -> Option<Marks> {
    let is_board = text.len().is_multiple_of(2) && Board::side_for(text.len() / 2)? > 9;
    let pair = |start: usize| Mark::of_word(text.get(start..start + 2)?);
    let cells = is_board.then(|| (0..text.len()).step_by(2).map(pair).collect::<Option<_>>())??;
    Some(Marks { cells, spacing: Spacing::Separated })
}

impl FromStr for Regions {
    type Err = RegionsError;

    fn from_str(text: &str) -> Result<Self, RegionsError> {
        if text.len() > Marks::MAX_BYTES {
            return Err(RegionsError::CellCount(text.len()));
        }
        let labels =
            Marks::of_labels(text).into_iter().map(|mark| (!mark.is_blank()).then_some(mark));
        Self::from_labels(&labels.collect::<Vec<_>>())
    }
}
