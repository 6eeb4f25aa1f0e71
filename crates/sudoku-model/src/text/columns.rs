//! Choosing which of a record's named fields is the puzzle: for tables, JSON and XML alike.

use itertools::Itertools;

use super::error::Fault;
use super::marks::is_wrapping;
use super::own_rules::holds_rules;
use super::resemble::resembles_puzzle;
use super::{Doubt, Reading};

const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "quiz", "quizz", "question", "problem", "sudoku", "board", "grid", "given", "input",
    "initial", "unsolved",
];
pub(super) const LABEL_NAMES: &[&str] = &["solution", "solved", "sol", "answer", "label", "target"];
pub(super) const PREDICTION_NAMES: &[&str] = &["prediction", "pred", "completion"];

/// Rows that are looked at, beyond which another would hardly change which column is chosen.
pub(super) const SURVEYED_ROWS: usize = 40;

/// What a field or a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Content {
    /// A board with blanks.
    Puzzle,
    /// A full grid.
    Full,
    Damaged,
    Other,
}

impl Content {
    pub fn of(reading: &Reading) -> Self {
        match reading {
            Ok(puzzle) if puzzle.board.is_full() => Self::Full,
            Ok(_) => Self::Puzzle,
            Err(malformed) => match malformed.fault() {
                Fault::RowCount { found: 3.., .. }
                | Fault::RowWidth { .. }
                | Fault::Side { .. }
                | Fault::Regions(_)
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
    pub runner_up: Option<usize>,
}

/// The field that holds the puzzle, by content first and by name where that does not decide.
/// `None` if no field does but one that is named as an answer.
pub(super) fn choose(fields: &[(&str, Content)]) -> Result<Option<Choice>, Fault> {
    let any_board = fields.iter().any(|&(_, content)| content != Content::Other);
    let rank = |&(name, content): &(&str, Content)| match (content, is_puzzle_name(name)) {
        _ if is_answer_name(name) || holds_rules(name) => None,
        (Content::Puzzle, true) => Some(0),
        (Content::Damaged, true) => Some(1),
        (Content::Puzzle, false) => Some(2),
        (Content::Full, true) => Some(3),
        (Content::Damaged, false) => Some(4),
        (Content::Other, true) if any_board => Some(5),
        (Content::Full, false) => Some(6),
        (Content::Other, _) => None,
    };
    let Some(best) = fields.iter().filter_map(rank).min() else { return Ok(None) };
    let tied = fields.iter().positions(|field| rank(field) == Some(best)).collect_vec();
    // Of columns that are all damaged, the first is the one to complain about.
    if tied.len() > 1 && fields[tied[0]].1 != Content::Damaged {
        let names = tied.iter().map(|&index| fields[index].0.to_owned());
        return Err(Fault::Ambiguous(names.collect()));
    }
    let runner_up = fields.iter().position(|field| best < 2 && rank(field) == Some(2));
    Ok(Some(Choice { index: tied[0], runner_up }))
}

/// The puzzle among one record's fields, each already read; `None` if none was meant as one.
pub(super) fn pick(mut fields: Vec<(&str, Reading)>) -> Result<Option<Reading>, Fault> {
    // With no other rows to show that a field is the puzzle's, its name has to.
    let content = |(name, reading): &(&str, Reading)| match reading {
        Err(malformed) if is_puzzle_name(name) && *malformed.fault() == Fault::Missing => {
            Content::Damaged
        }
        _ => Content::of(reading),
    };
    let choice = choose(&fields.iter().map(|field| (field.0, content(field))).collect_vec())?;
    let Some(Choice { index, runner_up }) = choice else { return Ok(None) };
    let mut reading = fields.swap_remove(index).1;
    if let Ok(puzzle) = &mut reading {
        puzzle.doubt = puzzle.doubt.or(runner_up.map(|_| Doubt::SecondPuzzle));
    }
    Ok(Some(reading))
}

/// The columns that have the `wanted` name, or else the one that has it as its number from 1.
pub(super) fn find_columns(names: &[String], wanted: &str) -> Vec<usize> {
    let named = names.iter().positions(|name| same_name(name, wanted)).collect_vec();
    let numbered = wanted.parse().ok().filter(|number| (1..=names.len()).contains(number));
    if named.is_empty() { numbered.iter().map(|number| number - 1).collect() } else { named }
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    has_word(name, &[PUZZLE_NAMES]) && !is_answer_name(name)
}

pub(super) fn is_answer_name(name: &str) -> bool {
    has_word(name, &[LABEL_NAMES, PREDICTION_NAMES, &["output"]])
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::trim_matches(name, is_wrapping).chars().flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// Whether a short name has a word from one of the `lists`, singular or plural: `Puzzles`,
/// `puzzle_2`, `puzzleString`.
pub(super) fn has_word(name: &str, lists: &[&[&str]]) -> bool {
    let is_form_of = |part: &str, word: &str| {
        let (stem, ending) = part.split_at_checked(word.len()).unwrap_or_default();
        stem.eq_ignore_ascii_case(word)
            && ["", "s", "es"].iter().any(|e| e.eq_ignore_ascii_case(ending))
    };
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let camel_parts =
        name.as_bytes().chunk_by(is_one_word).filter_map(|part| str::from_utf8(part).ok());
    let mut parts = name.split(|c: char| !c.is_ascii_alphabetic()).chain(camel_parts);
    let words = || lists.iter().copied().flatten();
    name.len() <= 40 && parts.any(|part| words().any(|word| is_form_of(part, word)))
}
