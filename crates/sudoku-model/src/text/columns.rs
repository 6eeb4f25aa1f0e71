//! Choosing which of a record's named fields is the puzzle: for tables, JSON and XML alike.

use itertools::Itertools;

use super::error::Fault;
use super::marks::is_wrapping;
use super::resemble::resembles_puzzle;
use super::{Malformed, Puzzle};

const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "quiz", "quizz", "question", "problem", "sudoku", "board", "grid", "given", "input",
    "initial", "unsolved",
];
const ANSWER_NAMES: &[&str] = &[
    "solution",
    "solved",
    "answer",
    "label",
    "prediction",
    "pred",
    "output",
    "target",
    "completion",
];

/// What a field or a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Content {
    /// A board with blanks.
    Open,
    /// A full grid.
    Full,
    Damaged,
    Other,
}

impl Content {
    pub fn of(reading: &Result<Puzzle, Malformed>) -> Self {
        match reading {
            Ok(puzzle) if puzzle.board.is_full() => Self::Full,
            Ok(_) => Self::Open,
            Err(malformed) => match malformed.fault() {
                Fault::RowCount { found: 3.., .. }
                | Fault::RowWidth { .. }
                | Fault::Side { .. }
                | Fault::Regions(_)
                | Fault::PencilMarks { .. }
                | Fault::Unsupported(_)
                | Fault::Zero(_)
                | Fault::AlphabetSize { .. } => Self::Damaged,
                _ if resembles_puzzle(malformed.text()) => Self::Damaged,
                _ => Self::Other,
            },
        }
    }
}

/// The field that was chosen, and another that holds puzzles too but has a less fitting name.
pub(super) struct Choice {
    pub index: usize,
    pub rival: Option<usize>,
}

/// The field that holds the puzzle, by content first and by name where that does not decide.
/// `None` if no field does but one that is named as an answer.
pub(super) fn choose(fields: &[(&str, Content)]) -> Result<Option<Choice>, Fault> {
    let any_board = fields.iter().any(|&(_, content)| content != Content::Other);
    let rank = |&(name, content): &(&str, Content)| match (content, is_puzzle_name(name)) {
        _ if is_answer_name(name) || is_regions_name(name) => None,
        (Content::Open, _) => Some(0),
        (Content::Full | Content::Damaged, true) => Some(1),
        (Content::Damaged, false) => Some(2),
        (Content::Other, true) if any_board => Some(3),
        (Content::Full, false) => Some(4),
        (Content::Other, _) => None,
    };
    let Some(best) = fields.iter().filter_map(rank).min() else { return Ok(None) };
    let tied = fields.iter().positions(|field| rank(field) == Some(best)).collect_vec();
    let named = tied.iter().copied().filter(|&index| is_puzzle_name(fields[index].0));
    match (&tied[..], named.exactly_one()) {
        (&[index], _) => Ok(Some(Choice { index, rival: None })),
        (_, Ok(index)) => {
            Ok(Some(Choice { index, rival: tied.iter().copied().find(|&i| i != index) }))
        }
        // Of columns that are all damaged, the first is the one to complain about.
        (&[index, ..], _) if best == 2 => Ok(Some(Choice { index, rival: None })),
        _ => Err(Fault::Ambiguous(tied.iter().map(|&index| fields[index].0.to_owned()).collect())),
    }
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    has_word(name, PUZZLE_NAMES) && !is_answer_name(name)
}

pub(super) fn is_answer_name(name: &str) -> bool {
    has_word(name, ANSWER_NAMES)
}

pub(super) fn is_regions_name(name: &str) -> bool {
    same_name(name, "regions")
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::trim_matches(name, is_wrapping).chars().flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// Whether a short name has one of `words` in it, singular or plural: `Puzzles`, `puzzle_2`.
fn has_word(name: &str, words: &[&str]) -> bool {
    let is_form_of = |part: &str, word: &str| {
        let (stem, ending) = part.split_at_checked(word.len()).unwrap_or_default();
        stem.eq_ignore_ascii_case(word)
            && ["", "s", "es"].iter().any(|e| e.eq_ignore_ascii_case(ending))
    };
    let mut parts = name.split(|c: char| !c.is_ascii_alphabetic());
    name.len() <= 40 && parts.any(|part| words.iter().any(|word| is_form_of(part, word)))
}
