//! Other programs' notations, in which one text has a puzzle together with its rules.

mod draft;
pub(super) mod fpuzzles;
mod iss;
mod killer;
mod link;

use std::ops::Range;

use memchr::memchr3;

use self::draft::Draft;
use super::Reading;
use super::error::Fault;
use super::marks::{is_space, span_of};
use super::options::Dialect;
use crate::{Board, Constraint, Rules, variant};

/// A notation that puzzles can be written in with their rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The text of the Interactive Sudoku Solver.
    Iss,
    /// The JSON of f-puzzles.
    FPuzzles,
}

/// Why a [`Notation`] cannot hold a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} cannot hold {}", .0.title(), .1)]
pub struct Unwritable(Notation, String);

impl Notation {
    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Iss => "iss",
            Self::FPuzzles => "fpuzzles",
        }
    }

    const fn title(self) -> &'static str {
        match self {
            Self::Iss => "ISS text",
            Self::FPuzzles => "f-puzzles JSON",
        }
    }

    /// A puzzle on one line.
    ///
    /// ```
    /// use sudoku_model::text::{Notation, read_one};
    ///
    /// let text = ".Shape~4x4.~R1C1_2.Thermo~R2C1~R2C2";
    /// let puzzle = read_one(text, &Default::default())?;
    /// assert_eq!(Notation::Iss.write(&puzzle.board, &puzzle.rules.unwrap().rules(4)?)?, text);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board is above 16x16 or not of the rules' size, or the notation lacks one of the rules.
    pub fn write(self, board: &Board, rules: &Rules) -> Result<String, Unwritable> {
        let lacks = |rule: &Constraint| {
            let place = rule.all_cells().next().map(|cell| format!(" at {cell}"));
            Unwritable(self, format!("the rule {rule}{}", place.unwrap_or_default()))
        };
        match self {
            _ if board.side() != rules.side() => {
                Err(Unwritable(self, "rules of another size".into()))
            }
            _ if board.side() > variant::MAX_SIDE => {
                Err(Unwritable(self, "a board above 16x16".into()))
            }
            Self::Iss => Ok(iss::write(board, rules)),
            Self::FPuzzles => fpuzzles::write(board, rules).map_err(lacks),
        }
    }
}

/// What a notation is called in messages, and its reader, which fails with the cause.
type Reader = (&'static str, fn(&str) -> Result<Draft, String>);

/// The reader for a text, if it starts as one of the notations does.
fn reader_for(text: &str) -> Option<Reader> {
    match text.as_bytes().first()? {
        b'.' | b'#' if iss::is_start(text) => Some((Notation::Iss.title(), iss::read)),
        b'{' if fpuzzles::is_puzzle(text) => Some((Notation::FPuzzles.title(), fpuzzles::read)),
        _ if killer::is_line(text) => Some(("killer line", killer::read)),
        _ if link::is_link(text) => Some(("link", link::read)),
        _ => None,
    }
}

impl Dialect {
    /// Whether a field is in one of the notations.
    pub fn is_notation(&self, text: &str) -> bool {
        self.notation_in(text).is_some()
    }

    /// The puzzle of a field that is in one of the notations.
    pub fn read_notation(&self, text: &str) -> Option<Reading> {
        let (text, (notation, read)) = self.notation_in(text)?;
        let draft = read(text).map_err(|cause| Fault::Notation(notation, cause));
        Some(draft.and_then(|draft| draft.finish(self.options.side)).map_err(|it| it.about(text)))
    }

    fn notation_in<'a>(&self, text: &'a str) -> Option<(&'a str, Reader)> {
        let text = text.trim_matches(|c| is_space(c) || c == '"');
        // The caller may have made a blank or a symbol of what marks a notation.
        let has_own_marks = || "~<^".chars().any(|mark| self.is_cell(mark) && text.contains(mark));
        reader_for(text).filter(|_| !has_own_marks()).map(|reader| (text, reader))
    }

    /// The fields of a line on which one is in a notation, and which that is.
    pub fn notation_fields(&self, line: &str) -> Option<(Vec<Range<usize>>, usize)> {
        let line_itself = line.trim_matches(is_space);
        if line_itself.starts_with('#') {
            return None;
        }
        let is_one_field = memchr3(b' ', b'\t', b';', line_itself.as_bytes()).is_none()
            && (!line_itself.contains(',') || killer::is_line(line_itself));
        let content = || line_itself.split(" #").next().unwrap_or_default();
        let fields: Vec<&str> = if is_one_field || fpuzzles::is_puzzle(line_itself) {
            vec![line_itself]
        } else if line_itself.split_whitespace().next().is_some_and(killer::is_line) {
            // Such a line has commas of its own.
            content().split_whitespace().collect()
        } else {
            // ISS text may have spaces.
            content().split(['\t', ',', ';']).flat_map(without_solution).collect()
        };
        let own = fields.iter().position(|field| self.is_notation(field))?;
        Some((fields.iter().map(|field| span_of(field, line)).collect(), own))
    }

    /// The puzzle of a text that is ISS's with one item on each line, as ISS itself copies one out.
    pub fn read_items_on_lines(&self, text: &str) -> Option<Reading> {
        iss::has_one_item_on_each_line(text).then(|| self.read_notation(text))?
    }
}

/// A field, with any grid of digits after its last space as a field of its own.
fn without_solution(field: &str) -> Vec<&str> {
    let is_grid = |word: &str| {
        Board::side_for(word.len()).is_some() && word.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    match field.trim().rsplit_once(' ') {
        Some((first, last)) if is_grid(last) => vec![first.trim_end(), last],
        _ => vec![field.trim()],
    }
}
