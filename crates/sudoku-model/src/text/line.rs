//! Reading a line that holds one puzzle, perhaps among other fields.

use std::ops::Range;

use itertools::Itertools;

use super::content::{Content, SHORTEST, has_patches};
use super::encoding::text_of;
use super::error::Fault;
use super::header::Header;
use super::marks::{Mark, Marks, is_digits, is_space, is_wrapping, span_of};
use super::options::Dialect;
use super::resemble::resembles_puzzle;
use super::row::numbered;
use super::{Doubt, Puzzle, Reading, array};
use crate::Board;

impl Dialect {
    /// The line's puzzle; `None` if it is a comment or has nothing on it.
    #[inline]
    pub fn read_line(&self, line: &[u8]) -> Option<Reading> {
        match self.read_classic_line(line).or_else(|| self.decode_large(line)) {
            Some(puzzle) => Some(Ok(puzzle)),
            None => self.read_any_line(&text_of(line)),
        }
    }

    /// The usual line: a 9x9 puzzle, then nothing or a few short fields.
    #[inline(always)]
    pub fn read_classic_line(&self, line: &[u8]) -> Option<Puzzle> {
        // Another board or a layout needs a closer look, but a solution does not.
        let is_solution = |text| {
            let puzzle = self.decode_classic(text);
            puzzle.is_some_and(|it| it.board.is_full() && !has_patches(it.board.values(), &0))
        };
        match line.split_at_checked(81)? {
            (_, rest) if rest.get(1..82).is_some_and(|text| !is_solution(text)) => None,
            (_, rest) if rest.len() >= 162 || (rest.len() >= 100 && rest[0] == b' ') => None,
            (puzzle, [] | [b',' | b';' | b':' | b'#' | b'\t' | b' ', ..]) => {
                self.decode_classic(puzzle)
            }
            _ => None,
        }
    }

    fn read_any_line(&self, line: &str) -> Option<Reading> {
        if let Some((fields, own)) = self.notation_fields(line) {
            return self.read_notation(&line[fields[own].clone()]);
        }
        let line = &*self.with_dots(line);
        if self.is_ignorable(line) {
            return None;
        }
        let line = line.trim_matches(|c| c != '\t' && is_space(c));
        if let Some(program) = program_that_wrote(line) {
            return Some(Err(Fault::Unsupported(program).about(line)));
        }
        let content = array::without_code(self.without_comment(line));
        let fields = content.split(ends_field).filter(|field| !field.is_empty());
        let fields = fields.take(Marks::MAX_BYTES).collect_vec();
        let field = self.puzzle_field(&fields);
        let whole = (field.is_none() || self.could_be_one_puzzle(content, &fields))
            .then(|| self.read_value(content));
        let reading = match (whole, field) {
            (Some(Ok(puzzle)), _) => return Some(Ok(puzzle)),
            (_, Some(field)) => self.read_among(field, &fields),
            (whole, None) => whole?,
        };
        Some(reading.or_else(|cause| match self.read_quoted(line) {
            // A solution is never read in the place of a damaged puzzle before it.
            Some(Ok(quoted))
                if !quoted.board.is_full()
                    || !resembles_puzzle(cause.text()) && field.is_none() =>
            {
                Ok(quoted)
            }
            _ => Err(cause),
        }))
    }

    /// The puzzle in one of a line's fields, with the layout that another may be.
    fn read_among(&self, field: &str, fields: &[&str]) -> Reading {
        let is_other = |other: &&&str| other.len() >= field.len() && !std::ptr::eq(**other, field);
        if self.options.regions_column.is_none() && !fields.iter().any(|other| is_other(&other)) {
            return self.read_value(field);
        }
        let puzzle = self.doubt_if_not_alone(self.any_side().read_value(field)?, fields);
        let header = Header::new((0..fields.len().min(16)).map(numbered).collect(), self);
        let own = fields.iter().position(|other| std::ptr::eq(*other, field));
        header.with_rules(puzzle, own, |at| fields[at].into(), self)
    }

    fn doubt_if_not_alone(&self, puzzle: Puzzle, fields: &[&str]) -> Puzzle {
        let cells = puzzle.board.values().len();
        let is_puzzle = |field: &str| self.content(field) == Content::Puzzle;
        let puzzles = fields.iter().filter(|field| field.len() == cells && is_puzzle(field));
        let has_second = fields.len() > 1 && puzzles.count() > 1;
        Puzzle { doubt: puzzle.doubt.or(has_second.then_some(Doubt::SecondPuzzle)), ..puzzle }
    }

    /// The first field that is a puzzle or was meant as one, so that a damaged puzzle is never
    /// passed over for the solution after it.
    fn puzzle_field<'a>(&self, fields: &[&'a str]) -> Option<&'a str> {
        let is_candidate = |field: &&str| {
            resembles_puzzle(field) || (field.len() >= SHORTEST && self.read_value(field).is_ok())
        };
        let candidates = fields.iter().positions(is_candidate).collect_vec();
        let longest = candidates.iter().map(|&index| fields[index].len()).max()?;
        // A long serial number can pass for a small board, but not beside a much larger one.
        let chosen = candidates.into_iter().find(|&index| fields[index].len() * 2 > longest)?;
        let is_full = self.read_value(fields[chosen]).is_ok_and(|puzzle| puzzle.board.is_full());
        let is_truncated = |field: &&&str| {
            let is_cells = field.chars().all(|c| Mark::of(c).is_plain());
            resembles_puzzle(field)
                || field.len().abs_diff(fields[chosen].len()) <= 6
                || is_cells && (field.len() >= 8 || field.contains(".."))
        };
        let truncated = fields[..chosen].iter().find(is_truncated).filter(|_| is_full);
        Some(truncated.unwrap_or(&fields[chosen]))
    }

    /// Whether the fields could be pieces of one puzzle: its rows, or what a stray space has split.
    /// A short number at either end could be a field of its own, and must not fill a gap.
    fn could_be_one_puzzle(&self, line: &str, fields: &[&str]) -> bool {
        let is_number = |field: &&str| field.len() <= 8 && is_digits(&field.replacen('.', "", 1));
        let are_rows =
            fields.len() >= crate::MIN_SIDE && fields.iter().map(|f| f.len()).all_equal();
        let is_split = !line.contains([',', ';', ':', '\t', '|'])
            && ![fields.first(), fields.last()].into_iter().flatten().any(is_number);
        (are_rows && fields.len() == fields[0].len())
            || (is_split && !fields.iter().all(|field| self.read_value(field).is_ok()))
    }

    /// Like [`is_comment`], unless the line starts with one of the caller's blanks or symbols.
    pub fn is_comment(&self, line: &str) -> bool {
        is_comment(line) && !line.trim_start_matches(is_space).starts_with(|c| self.is_cell(c))
    }

    pub fn is_ignorable(&self, line: &str) -> bool {
        is_ignorable(line) && is_comment(line) == self.is_comment(line)
    }

    /// The line up to its comment. A `#` inside a run of cells is a damaged cell, and stays.
    pub fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        let is_cell = |c: char| Mark::of(c).is_plain();
        let is_inside_cells = |at: usize| {
            let (before, after) = (&line[..at], &line[at + 1..]);
            before.ends_with(is_cell) && after.chars().take_while(|&c| is_cell(c)).count() >= 10
        };
        let starts = line.find('#').into_iter().chain(line.find(" % ").map(|at| at + 1));
        let start = starts.filter(|&at| !is_inside_cells(at) && self.is_comment(&line[at..])).min();
        &line[..start.unwrap_or(line.len())]
    }
}

/// Whether a line is a comment, is empty but for delimiters, or is a rule across a table.
pub(super) fn is_ignorable(line: &str) -> bool {
    let is_filler = |c: char| is_space(c) || matches!(c, ',' | ';' | '"');
    let is_rule = |c: char| is_space(c) || matches!(c, '-' | '=' | '+' | '|' | ':');
    is_comment(line)
        || line.chars().all(is_filler)
        || (line.contains(['=', '+', '|']) && line.chars().all(is_rule))
}

/// Whether a line is a comment, or the fence of a code block that was pasted along with it.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    let is_fence = line.strip_prefix("```").is_some_and(|language| language.len() < 12);
    let is_spreadsheet_error = ["#N/A", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#DIV/0!", "#NULL!"]
        .iter()
        .any(|error| line.starts_with(error));
    // A puzzle whose first cell is damaged is no comment.
    let is_percent =
        line.strip_prefix('%').is_some_and(|rest| !rest.starts_with(|c| Mark::of(c).is_plain()));
    (line.starts_with('#') && !is_spreadsheet_error)
        || line.starts_with("// ")
        || is_percent
        || is_fence
}

/// Where the line's fields are.
pub(super) fn field_spans(line: &str, dialect: &Dialect) -> Vec<Range<usize>> {
    if let Some((fields, _)) = dialect.notation_fields(line) {
        return fields;
    }
    let fields = dialect.without_comment(line).split(ends_field).filter(|field| !field.is_empty());
    fields.map(|field| span_of(field, line)).collect()
}

fn ends_field(character: char) -> bool {
    is_wrapping(character) || matches!(character, ',' | ';' | ':' | '|')
}

/// What a line is, if it is in another program's own format.
pub(super) fn program_that_wrote(line: &str) -> Option<&'static str> {
    let (start, rest) = line.split_once([':', '#'])?;
    // `:0000:x:+4.3..8...`: a technique's code, its digits, then a game in progress.
    if start.is_empty() && rest.get(..4).is_some_and(is_digits) && rest.matches(':').count() >= 3 {
        return Some("a HoDoKu library entry");
    }
    // `3x3:g3a8c3b2_1e8`: the size, then a letter for each run of blanks.
    let is_size = start.len() <= 12
        && start.starts_with(|c: char| c.is_ascii_digit())
        && start.contains(['x', 'j'])
        && start.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_coded = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '_' | ',');
    let has_runs =
        rest.contains(['a', 'b']) && Board::side_for(rest.len()).is_none_or(|side| side <= 9);
    (is_size && has_runs && rest.len() >= 6 && rest.chars().all(is_coded))
        .then_some("a game ID of Solo, from Simon Tatham's puzzles")
}
