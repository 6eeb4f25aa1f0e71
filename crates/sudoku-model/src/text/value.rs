//! Reading one puzzle from a text that holds nothing else: a field, a JSON string, an argument.

use std::str::FromStr;

use super::error::Fault;
use super::marks::{Mark, Marks, Spacing, is_digits, is_wrapping};
use super::options::Dialect;
use super::resemble::{is_exponent, resembles_puzzle};
use super::{Doubt, Malformed, Puzzle, grid};
use crate::{Board, Regions, RegionsError};

impl Dialect {
    pub fn read_value(&self, text: &str) -> Result<Puzzle, Malformed> {
        if let Some(puzzle) = self.decode_classic(text.as_bytes()) {
            return Ok(puzzle);
        }
        // A spreadsheet keeps leading zeros in a cell written as `="003008..."`.
        let value = text.strip_prefix("=\"").unwrap_or(text).trim_matches(is_wrapping);
        self.read_bare_value(value).map_err(|fault| fault.about(value))
    }

    fn read_bare_value(&self, text: &str) -> Result<Puzzle, Fault> {
        if text.is_empty() {
            return Err(Fault::Missing);
        } else if text.len() > Marks::MAX_BYTES {
            return Err(Fault::TooLarge);
        } else if is_exponent(text) {
            return Err(Fault::Exponent);
        } else if text.contains(['\n', '\r'])
            && let Some(grid) = grid::read_one(text, self)
        {
            return grid;
        }
        let marks = two_digit_cells(text).unwrap_or_else(|| Marks::of(text));
        let cells = marks.trimmed_to(marks.cells.len().isqrt().pow(2));
        let may_have_lost_zeros = is_digits(text) && !text.starts_with('0');
        let (found, expected) = (cells.len(), self.expected_cells(cells.len()));
        let plain = cells.iter().filter(|mark| mark.is_plain()).count();
        match self.decode(cells, marks.spacing) {
            Ok(puzzle) if may_have_lost_zeros && found == 64 && self.usual_side == Some(9) => {
                Ok(Puzzle { doubt: Some(Doubt::Shortened), ..puzzle })
            }
            Ok(puzzle) => Ok(puzzle),
            Err(fault @ (Fault::AlphabetSize { .. } | Fault::Side { .. })) => Err(fault),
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
        let marks = Marks::of(&text.replace(['\n', '\r'], " ")).cells;
        let labels = marks.into_iter().map(|mark| (!mark.is_blank()).then_some(mark));
        Self::from_labels(&labels.collect::<Vec<_>>())
    }
}
