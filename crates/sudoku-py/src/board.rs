//! A board's other forms, from its text.

use pyo3::prelude::*;
use sudoku_model::text::Alphabet;
use sudoku_model::{Board, SymbolSet};
use sudoku_render::Entry;

use crate::setting::{Setting, bad_value, parse};

/// The board on one line, and its rules if its text states some.
#[pyfunction]
pub fn line(py: Python<'_>, text: &str, setting: &Setting) -> PyResult<(String, Option<String>)> {
    let (puzzle, _) = setting.puzzle(py, text)?;
    Ok((puzzle.alphabet.line(&puzzle.board), setting.rules_of(&puzzle)))
}

/// A board's text, from its symbols' numbers.
#[pyfunction]
pub fn spell(values: &[u8], alphabet: Option<&str>) -> PyResult<String> {
    let alphabet = parse("alphabet", alphabet)?.unwrap_or(Alphabet::NUMBERS);
    Ok(alphabet.line(&Board::from_values(values).map_err(bad_value)?))
}

#[pyfunction]
pub fn values(py: Python<'_>, text: &str, setting: &Setting) -> PyResult<Vec<u8>> {
    setting.puzzle(py, text).map(|(puzzle, _)| puzzle.board.values().to_vec())
}

#[pyfunction]
pub fn grid(py: Python<'_>, text: &str, setting: &Setting) -> PyResult<String> {
    let (puzzle, rules) = setting.puzzle(py, text)?;
    Ok(puzzle.alphabet.grid(&puzzle.board, rules.shape()))
}

#[pyfunction]
pub fn svg(py: Python<'_>, text: &str, setting: &Setting) -> PyResult<String> {
    let (puzzle, rules) = setting.puzzle(py, text)?;
    Ok(Entry::new(puzzle.board, rules).map_err(bad_value)?.with_alphabet(puzzle.alphabet).to_svg())
}

/// The board's symbols, if a sparser board in them might be read in others.
#[pyfunction]
pub fn alphabet(py: Python<'_>, text: &str, setting: &Setting) -> PyResult<Option<String>> {
    let (puzzle, rules) = setting.puzzle(py, text)?;
    let (side, alphabet) = (rules.side(), puzzle.alphabet.for_side(rules.side()));
    let symbols: Vec<String> =
        SymbolSet::all(side).iter().map(|symbol| alphabet.spell(symbol)).collect();
    Ok(match &symbols[..] {
        _ if side <= 9 && alphabet == Alphabet::STANDARD => None,
        [first, .., last] if last.len() > 1 => Some(format!("{first}-{last}")),
        _ => Some(symbols.concat()),
    })
}
