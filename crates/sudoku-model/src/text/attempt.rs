//! The last attempt at a board in a text that is mostly words.
//!
//! An attempt is a stretch with most of a board's cells. It has no words, apart from a label or a
//! remark beside each row. One that is damaged still counts, or an earlier draft would be judged for it.

use itertools::Itertools;

use super::marks::{Mark, is_bar, is_digits};
use super::options::Dialect;
use super::{Malformed, Puzzle};

/// A line that has one of these lists the cells of some other unit than a row.
const OTHER_UNITS: [&str; 8] =
    ["col", "column", "box", "block", "subgrid", "square", "region", "quadrant"];

/// The cells that stand together on a line, with no word among them.
type Cells<'a> = Vec<&'a str>;

/// Consecutive lines of cells.
#[derive(Default)]
struct Stretch<'a> {
    rows: Vec<Cells<'a>>,
    /// Those rows that follow an empty line.
    paragraphs: Vec<usize>,
    lines: Vec<&'a str>,
}

struct Scanner<'a> {
    side: usize,
    dialect: &'a Dialect,
    stretch: Stretch<'a>,
    last: Option<Stretch<'a>>,
}

/// `None` if the text has no attempt at a board of this side.
pub(super) fn last_attempt(
    text: &str,
    side: usize,
    dialect: &Dialect,
) -> Option<Result<Puzzle, Malformed>> {
    let mut scanner = Scanner { side, dialect, stretch: Stretch::default(), last: None };
    text.lines().for_each(|line| scanner.add_line(line));
    scanner.end_stretch();
    let last = scanner.last?;
    Some(match last.board(side) {
        Some(cells) => dialect.read_value(&cells.join(if side > 9 { " " } else { "" })),
        None => dialect.read_value(last.lines.join("\n").trim()),
    })
}

impl<'a> Scanner<'a> {
    fn add_line(&mut self, line: &'a str) {
        let (groups, words) = self.split(line);
        if groups.iter().any(|cells| self.is_most_of_a_board(cells.len())) {
            for cells in groups {
                self.end_stretch();
                let text = span(line, &cells);
                self.stretch =
                    Stretch { rows: vec![cells], paragraphs: Vec::new(), lines: vec![text] };
            }
            return self.end_stretch();
        }
        let is_other_unit =
            |word: &&str| OTHER_UNITS.iter().any(|it| it.eq_ignore_ascii_case(word));
        let longest = groups.into_iter().max_by_key(Vec::len).unwrap_or_default();
        let is_row = longest.len() + 1 >= self.side && !words.iter().any(is_other_unit);
        if !words.is_empty() && !is_row {
            return self.end_stretch();
        }
        let Stretch { rows, paragraphs, lines } = &mut self.stretch;
        paragraphs.extend(line.trim().is_empty().then_some(rows.len()));
        rows.extend((!longest.is_empty()).then_some(longest));
        lines.push(line);
    }

    fn end_stretch(&mut self) {
        let stretch = std::mem::take(&mut self.stretch);
        // To list the symbols in order for each row is a check, and no attempt.
        let is_check = stretch.rows.len() > 1 && stretch.rows.iter().all(|row| counts_up(row));
        if self.is_most_of_a_board(stretch.rows.iter().map(Vec::len).sum()) && !is_check {
            self.last = Some(stretch);
        }
    }

    fn is_most_of_a_board(&self, cells: usize) -> bool {
        4 * cells >= 3 * self.side * self.side
    }

    /// A line's groups of cells, and its words.
    fn split(&self, line: &'a str) -> (Vec<Cells<'a>>, Vec<&'a str>) {
        let (mut groups, mut words) = (Vec::new(), Vec::new());
        let is_in_token = |c: char| c.is_alphanumeric() || self.is_blank(c);
        for part in without_bullet(line).split([':', '=', '(', ')', '→']) {
            let mut tokens = Vec::new();
            for token in part.split(|c| !is_in_token(c)).filter(|token| !token.is_empty()) {
                let is_ruler = token.bytes().all(|byte| byte == b'-')
                    && (token.len() > 2 || !line.contains(char::is_alphanumeric));
                let is_board = self.is_most_of_a_board(token.len());
                if is_ruler {
                    continue;
                } else if self.is_cells(token) && !is_board {
                    tokens.push(token);
                    continue;
                }
                groups.push(self.cells(std::mem::take(&mut tokens)));
                match self.is_cells(token) {
                    true => groups.push(self.cells(vec![token])),
                    false => words.push(token),
                }
            }
            groups.push(self.cells(tokens));
        }
        groups.retain(|cells| !cells.is_empty());
        (groups, words)
    }

    fn is_blank(&self, character: char) -> bool {
        Mark::of(character).is_blank() || self.dialect.is_blank(character)
    }

    /// Letters are cells only where a board needs them, and then not as a short word.
    fn is_cells(&self, token: &str) -> bool {
        let has_letters = self.side > 9 || self.dialect.options.alphabet.is_some();
        let is_word = token.len() > 1
            && token.len() < self.side
            && token.bytes().any(|it| it.is_ascii_lowercase());
        let is_letter = |c: char| has_letters && !is_word && c.is_ascii_alphabetic();
        token.chars().all(|c| c.is_ascii_digit() || self.is_blank(c) || is_letter(c))
    }

    /// The cells of some tokens: each token if they may be numbers, and otherwise each character.
    fn cells(&self, mut tokens: Vec<&'a str>) -> Cells<'a> {
        let count: usize = tokens.iter().map(|token| token.chars().count()).sum();
        let is_spaced = self.side > 9
            && tokens.iter().all(|it| {
                it.len() == 1
                    || it.len() <= 4
                        && is_digits(it.trim_end_matches('.'))
                        && it.trim_end_matches('.').len() <= self.side.ilog10() as usize + 1
            });
        // A last dot is a full stop if the cells are complete without it.
        if let Some(last) =
            tokens.last_mut().filter(|last| last.len() > 1 && (is_spaced || count % self.side == 1))
        {
            *last = last.strip_suffix('.').unwrap_or(last);
        }
        if is_spaced {
            return tokens;
        }
        tokens.into_iter().flat_map(|token| token.split_inclusive(|_| true)).collect()
    }
}

impl<'a> Stretch<'a> {
    /// The cells of the last board, if the stretch divides into boards.
    fn board(&self, side: usize) -> Option<Cells<'a>> {
        // A last board may have been cut off, after an empty line.
        let is_short =
            |&at: &usize| at >= side && (1..side * 3 / 4).contains(&(self.rows.len() - at));
        let ends = [self.rows.len()]
            .into_iter()
            .chain(self.paragraphs.iter().rev().copied().filter(is_short).take(side));
        let as_rows = |end: usize| {
            let (before, rows) = self.rows[..end].split_at(end.checked_sub(side)?);
            let starts_here = before.len().is_multiple_of(side)
                || before.last().is_some_and(|row| counts_up(row));
            let is_apart = self.paragraphs.contains(&before.len()) && before.len() >= side;
            let unlabelled = (1..).zip(rows).map(|(number, row)| match &row[..] {
                [label, cells @ ..] if cells.len() == side && label.parse() == Ok(number) => {
                    Some(cells)
                }
                cells => (cells.len() == side).then_some(cells),
            });
            let rows: Vec<_> =
                unlabelled.collect::<Option<_>>().filter(|_| starts_here || is_apart)?;
            Some(rows.concat())
        };
        let all = self.rows.concat();
        let is_ragged = self.rows.len() > 1 && !self.rows.iter().map(Vec::len).all_equal();
        ends.into_iter()
            .find_map(as_rows)
            .or((all.len() == side * side && !is_ragged).then_some(all))
    }
}

/// Whether these are 1, 2, 3 and so on, as in a header.
fn counts_up(cells: &[&str]) -> bool {
    cells.len() > 1 && (1..).zip(cells).all(|(number, cell)| cell.parse() == Ok(number))
}

/// A line without the dash, the star or the number that makes it an item of a list.
fn without_bullet(line: &str) -> &str {
    let Some((first, rest)) = line.trim_start().split_once(' ') else { return line };
    let is_number = first.strip_suffix(['.', ')']).is_some_and(|it| is_digits(it) && it.len() <= 2);
    let has_blanks =
        rest.split(|c: char| c == ' ' || is_bar(c)).any(|token| token == first || token == ".");
    if (is_number || matches!(first, "-" | "*")) && !has_blanks { rest } else { line }
}

/// The part of a line from its first cell to its last.
fn span<'a>(line: &'a str, cells: &[&'a str]) -> &'a str {
    let spans = cells.iter().map(|cell| super::marks::span_of(cell, line));
    spans.reduce(|first, last| first.start..last.end).map_or("", |span| &line[span])
}
