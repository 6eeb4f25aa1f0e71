//! Finding the one board in a sentence or an address.

use std::ops::Range;

use itertools::Itertools;

use super::content::SHORTEST;
use super::marks::{Mark, Marks, span_of};
use super::options::Dialect;
use super::resemble::resembles_puzzle;
use crate::Board;

/// Where a text that has words in it holds a board, sound or not; `None` unless it holds just one.
pub(super) fn board_in(text: &str, dialect: &Dialect) -> Option<Range<usize>> {
    if !(SHORTEST + 3..=Marks::MAX_BYTES).contains(&text.len()) {
        return None;
    }
    let is_cell = |c: char| c.is_alphanumeric() || Mark::of(c).is_blank() || dialect.is_cell(c);
    let is_board = |part: &&str| {
        part.len() >= SHORTEST && (resembles_puzzle(part) || dialect.read_value(part).is_ok())
    };
    let tokens = text.split(|c| !is_cell(c));
    let (boards, others): (Vec<&str>, Vec<&str>) = tokens.partition(is_board);
    let words =
        others.into_iter().filter(|token| token.contains(char::is_alphabetic)).collect_vec();
    // A stray character cuts a puzzle into pieces too, but none of those is a word.
    if !words.iter().any(|word| word.len() >= 3 && word.chars().all(char::is_alphabetic)) {
        return None;
    }
    let board = match boards[..] {
        [board] => board,
        // Cells that are set apart lie between two words.
        [] => {
            let edges = words.iter().map(|word| span_of(word, text)).flat_map(|s| [s.start, s.end]);
            let gaps = [0].into_iter().chain(edges).chain([text.len()]).tuples();
            let is_edge = |c: char| !is_cell(c) && !matches!(c, '[' | ']');
            let gaps = gaps.map(|(start, end)| text[start..end].trim_matches(is_edge));
            gaps.filter(is_board).exactly_one().ok()?
        }
        _ => return None,
    };
    // After a mere name, a last dot is more likely a cell too many than a full stop.
    let is_one_too_many = |rest: &&str| {
        (words.len() >= 3 || !rest.contains('.'))
            && Board::side_for(Marks::of(rest).cells.len()).is_some()
            && dialect.read_value(board).is_err()
    };
    Some(span_of(board.strip_suffix('.').filter(is_one_too_many).unwrap_or(board), text))
}
