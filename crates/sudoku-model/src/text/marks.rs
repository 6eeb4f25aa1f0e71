//! Splitting text into the marks of its cells, before anything is known of size or alphabet.
//!
//! The same three spellings serve a grid's row and a whole puzzle on one line:
//!
//! ```text
//! delimited   5,3,,,7,,,,      | 5 | 3 |   |     an empty field is a blank
//! spaced      12 . 3 | 16 0 7                    a word is a cell
//! compact     53..7....        53.|.7.|...       a character is a cell
//! ```

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;

/// What is written in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    /// The character that stands for a blank; a space for an empty field.
    Blank(u8),
    /// A digit or a number. Whether 0 is a blank depends on the alphabet.
    Number(u32),
    /// A letter, in upper case.
    Letter(u8),
    Other(char),
}

impl Mark {
    pub const EMPTY: Self = Self::Blank(b' ');
    /// A player's own entry in a SudoCue saved game, such as `u4`.
    pub const ENTERED: Self = Self::Other('u');

    pub fn of(character: char) -> Self {
        match character {
            '.' | '_' | '*' | '-' => Self::Blank(character as u8),
            '·' => Self::Blank(b'.'),
            '0'..='9' => Self::Number(character as u32 - '0' as u32),
            'A'..='Z' | 'a'..='z' => Self::Letter(character.to_ascii_uppercase() as u8),
            _ => Self::Other(character),
        }
    }

    /// The mark of a word that is one cell: a character, a number, `-1`, `..` or nothing at all.
    pub fn of_word(word: &str) -> Option<Self> {
        match (word, word.chars().exactly_one()) {
            (_, Ok(character)) => Some(Self::of(character)),
            ("", _) => Some(Self::EMPTY),
            ("-1" | ".." | "__", _) => Some(Self::Blank(b'.')),
            _ => is_digits(word).then(|| Self::Number(word.parse().unwrap_or(u32::MAX))),
        }
    }

    /// The mark of a word as a program prints a number: `NaN`, `None`, `3.0` or `3.000e+00`.
    pub fn of_value(word: &str) -> Option<Self> {
        const MISSING: [&str; 6] = ["nan", "none", "null", "na", "<na>", "np.nan"];
        if MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(word)) {
            return Some(Self::Blank(b'.'));
        }
        let (whole, fraction) = word.strip_prefix('-').unwrap_or(word).split_once('.')?;
        let is_float = is_digits(whole) && whole.len() <= 3 && !fraction.is_empty();
        match word.parse::<f64>().ok().filter(|number| is_float && number.fract() == 0.0)? {
            -1.0 => Some(Self::Blank(b'.')),
            number => (0.0..1000.0).contains(&number).then_some(Self::Number(number as u32)),
        }
    }

    /// Whether some people write this for a blank. Beside other blanks it is more likely a typo.
    pub fn is_stand_in(self) -> bool {
        matches!(self, Self::Letter(b'X') | Self::Other('?'))
    }

    /// The one character that it is written with, if it is.
    pub fn character(self) -> Option<char> {
        match self {
            Self::Blank(character) | Self::Letter(character) => Some(character.into()),
            Self::Number(number) => char::from_digit(number, 10),
            Self::Other(character) => Some(character),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank(_))
    }

    /// Whether the mark is a digit, a number or a blank, and so unlikely to be prose.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Blank(_) | Self::Number(_))
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Blank(character) | Self::Letter(character) => char::from(character).fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Other(character) => character.fmt(f),
        }
    }
}

/// How the cells of a text are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Each cell is a word or a field.
    Separated,
    /// Each cell is a character, in one word or in words of equal length.
    Compact,
    /// Each cell is a character, in words of different lengths, as in prose.
    Ragged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Marks {
    pub cells: Vec<Mark>,
    pub spacing: Spacing,
}

impl Marks {
    /// Longer text is not split: no board needs it, and its marks would take many times its room.
    pub const MAX_BYTES: usize = 16 * crate::MAX_SIDE * crate::MAX_SIDE;

    pub fn of(text: &str) -> Self {
        let text =
            &*if text.is_ascii() { Cow::from(text) } else { text.replace(is_bar, "|").into() };
        if let Some(cells) = [',', ';', '\t', '|'].into_iter().find_map(|by| delimited(text, by)) {
            return Self { cells, spacing: Spacing::Separated };
        }
        let words = text.split(is_separator).filter(|word| !word.is_empty()).collect_vec();
        if let Some(cells) = printed_numbers(&words, text.contains(['[', ']'])) {
            return Self { cells, spacing: Spacing::Separated };
        }
        let even = words.iter().map(|word| word.chars().count()).all_equal();
        if is_spaced(&words, even) {
            let cells = words.iter().flat_map(|word| spaced_word(word, words.len())).collect();
            return Self { cells, spacing: Spacing::Separated };
        }
        let cells = words.iter().flat_map(|word| word.chars()).map(Mark::of).collect();
        Self { cells, spacing: if even { Spacing::Compact } else { Spacing::Ragged } }
    }

    /// The label of each cell in a layout, which may run over several lines.
    pub fn of_labels(text: &str) -> Vec<Mark> {
        Self::of(&text.replace(['\n', '\r'], " ")).cells
    }

    /// The cells, less any empty fields past the first `width` that a trailing delimiter made.
    pub fn trimmed_to(&self, width: usize) -> &[Mark] {
        match self.cells.split_at_checked(width) {
            Some((cells, rest)) if rest.iter().all(|&mark| mark == Mark::EMPTY) => cells,
            _ => &self.cells,
        }
    }
}

/// The cells of a row that a program has printed: all floats, or some missing among any numbers.
fn printed_numbers(words: &[&str], is_array: bool) -> Option<Vec<Mark>> {
    // NumPy prints whole numbers in an array of floats as `5.`.
    let short = |word: &str| {
        Mark::of_word(
            word.strip_suffix('.')
                .filter(|it| is_array && is_digits(it.trim_start_matches('-')))?,
        )
    };
    let float = |word: &&str| Mark::of_value(word).or_else(|| short(word));
    let has_missing =
        || words.iter().any(|it| it.starts_with(['n', 'N', '<']) && Mark::of_value(it).is_some());
    let any = |word: &&str| float(word).or_else(|| Mark::of_word(word).filter(|_| word.len() <= 3));
    let floats = words.iter().map(float).collect::<Option<Vec<Mark>>>();
    (floats.or_else(|| has_missing().then(|| words.iter().map(any).collect())?))
        .filter(|cells| cells.len() >= crate::MIN_SIDE)
}

fn delimited(text: &str, delimiter: char) -> Option<Vec<Mark>> {
    if !text.contains(delimiter) {
        return None;
    }
    let text = text.trim_matches(|c| c != delimiter && is_space(c));
    let text = match delimiter {
        '|' => text.strip_prefix('|').and_then(|text| text.strip_suffix('|')).unwrap_or(text),
        _ => text.strip_suffix("],").unwrap_or(text),
    };
    let fields = text.split(delimiter).map(|field| field.trim_matches(is_wrapping)).collect_vec();
    // Below ten fields, several digits in one field are a box's worth of cells: `12|34|56|78`.
    let longest = if fields.len() < 10 { 1 } else { 3 };
    let mark = |&word: &&str| {
        let is_cell =
            word == "-1" || word.chars().count() <= longest && !word.contains(is_separator);
        // Between bars, `5.0` is a box's worth of cells too.
        let value = Mark::of_value(word)
            .filter(|mark| delimiter != '|' || fields.len() >= 9 || mark.is_blank());
        value.or(Mark::of_word(word).filter(|_| is_cell))
    };
    let mut cells: Vec<Mark> = fields.iter().map(mark).collect::<Option<_>>()?;
    // Where blanks are written out, an empty field at either end is padding. A first 0 may be a label.
    let is_written =
        |&mark: &Mark| mark != Mark::EMPTY && (mark.is_blank() || mark == Mark::Number(0));
    if cells.iter().skip(usize::from(cells[0] == Mark::Number(0))).any(is_written) {
        cells.truncate(cells.iter().rposition(|&mark| mark != Mark::EMPTY)? + 1);
        cells.drain(..cells.iter().position(|&mark| mark != Mark::EMPTY)?);
    }
    (cells.len() >= crate::MIN_SIDE).then_some(cells)
}

/// Whether each word is a cell, rather than a run of cells such as a box's share of a row.
fn is_spaced(words: &[&str], even: bool) -> bool {
    let up_to = |length: usize| words.iter().filter(|word| word.chars().count() <= length).count();
    match words.len() {
        0..crate::MIN_SIDE => false,
        count if even => up_to(1) == count || count >= 10 && up_to(2) == count,
        9 if up_to(7) > 0 && words.iter().all(|word| pencil_marks(word).is_some()) => true,
        count if count >= 100 && up_to(3) == count => true,
        count => up_to(1) * 2 >= count || count >= 8 && up_to(2) * 5 >= count * 3,
    }
}

/// The marks of one of `count` spaced words: nearly always just one.
fn spaced_word(word: &str, count: usize) -> Vec<Mark> {
    if count >= 8
        && let Some(marks) = touching_numbers(word, count)
    {
        return marks;
    }
    match Mark::of_word(word).or_else(|| pencil_marks(word).filter(|_| count == 9)) {
        Some(mark) => vec![mark],
        None => word.chars().map(Mark::of).collect(),
    }
}

/// In columns two characters wide, a number from 10 up touches the cell before it: `.10`, `912`.
fn touching_numbers(word: &str, count: usize) -> Option<Vec<Mark>> {
    let marks =
        word.as_bytes().rchunks(2).rev().map(|part| Mark::of_word(str::from_utf8(part).ok()?));
    let marks: Vec<Mark> = marks.collect::<Option<_>>()?;
    let largest = (count + marks.len()) as u32;
    let is_two_digits =
        |mark: &Mark| matches!(*mark, Mark::Number(n) if (10..=largest).contains(&n));
    (count < 90 && marks.len() > 1 && marks[1..].iter().all(is_two_digits)).then_some(marks)
}

/// A cell of a grid of candidates, with any markup: `245`, `*67`, `5-68`, `u4`.
fn pencil_marks(word: &str) -> Option<Mark> {
    let digits: String = word.chars().filter(char::is_ascii_digit).collect();
    let fits = word.len() <= digits.len() + 2 && !digits.is_empty() && !word.contains(['.', '_']);
    fits.then(|| if word.starts_with('u') { Some(Mark::ENTERED) } else { Mark::of_word(&digits) })?
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// White space, with the invisible characters that pasting and joining files leave behind.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// What may stand around a value: spaces, quotes and brackets.
pub(super) fn is_wrapping(character: char) -> bool {
    is_space(character) || matches!(character, '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// Where a slice of a text lies in it.
pub(super) fn span_of(part: &str, text: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric()
        && (is_wrapping(character) || is_bar(character) || matches!(character, ',' | ';' | '/'))
}
