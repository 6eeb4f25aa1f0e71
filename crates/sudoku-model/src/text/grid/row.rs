//! Telling a grid's rows from its frames and titles, one line at a time.

use itertools::Itertools;

use super::labels::{counts_up, is_ruler_of_names, without_label};
use crate::text::cells::value_of;
use crate::text::marks::{Mark, Marks, Spacing, is_bar, is_digits, is_space};
use crate::text::options::Dialect;
use crate::text::{Alphabet, array};
use crate::{Board, MAX_SIDE, MIN_SIDE, Shape};

/// The widest row that has a character for each cell.
pub(super) const WIDEST_COMPACT: usize = 36;

/// What lies between a row and the row before it. The more there is, the likelier a new grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap(u8);

impl Gap {
    pub const RULE: Self = Self(1);
    pub const EMPTY_LINE: Self = Self(2);
    pub const TEXT: Self = Self(16);

    pub fn and(self, other: Self) -> Self {
        Self((self.0 + other.0).min(Self::TEXT.0 - 1)).max(self).max(other)
    }
}

#[derive(Clone, Debug)]
pub(in crate::text) struct GridRow {
    pub(super) line: u64,
    pub(super) gap: Gap,
    pub marks: Marks,
}

impl GridRow {
    pub fn new(marks: Marks) -> Self {
        Self { line: 0, gap: Gap::default(), marks }
    }

    pub fn width(&self) -> usize {
        self.marks.cells.len()
    }

    /// The character that a row of nothing but blanks is made of.
    pub(super) fn filler(&self) -> Option<u8> {
        match self.marks.cells.iter().all_equal_value() {
            Ok(&Mark::Blank(character)) => Some(character),
            _ => None,
        }
    }

    /// Whether the row labels the columns: `1 2 3 ...`, `0 1 2 ...` or `A B C ...`.
    pub(super) fn is_ruler(&self) -> bool {
        counts_up(self.marks.cells.iter().copied())
    }
}

pub(super) enum Line {
    Gap(Gap),
    Row(Marks),
    /// Cells that are set apart and too many for a row: most likely a whole puzzle.
    Wide(Marks),
    /// A row with cells left out, and what it is part of.
    Shortened(&'static str),
    /// A title, or a whole puzzle.
    Other,
}

pub(super) fn classify(line: &str, dialect: &Dialect) -> Line {
    let line = &*dialect.with_dots(line);
    // Inside a frame, `#` marks a cell and starts no comment.
    let is_framed = line.trim_end_matches(is_space).ends_with(is_bar);
    let content =
        if is_framed { line } else { dialect.without_comment(line) }.trim_start_matches('>');
    if dialect.is_comment(line) || content.chars().all(|c| is_space(c) && c != '\t') {
        return Line::Gap(Gap::EMPTY_LINE);
    } else if content.len() > Marks::MAX_BYTES {
        return Line::Other;
    } else if is_ruler_of_names(content) || is_saved_move(content) {
        return Line::Gap(Gap::TEXT);
    }
    let content =
        array::without_code(content.trim_start_matches("[code]").trim_end_matches("[/code]"));
    if let Some(what) = array::shortened(content) {
        return Line::Shortened(what);
    }
    let marks = Marks::of(without_label(content));
    let is_symbol =
        |c: char| c.is_alphanumeric() || c == '?' || dialect.is_cell(c) && !content.contains("--");
    if !content.contains(is_symbol) {
        let is_blanks = marks.cells.iter().all_equal_value().is_ok_and(|mark| mark.is_blank());
        return match marks.cells.len() {
            0 if !content.contains(is_bar) => Line::Gap(Gap::EMPTY_LINE),
            _ if is_blanks && has_row_width(&marks) => Line::Row(marks),
            _ if is_blanks && content.contains("....") => Line::Other,
            _ => Line::Gap(Gap::RULE),
        };
    }
    match has_row_width(&marks) {
        true if is_mostly_cells(&marks, dialect) => Line::Row(marks),
        false if marks.spacing == Spacing::Separated && marks.cells.len() > MAX_SIDE => {
            Line::Wide(marks)
        }
        _ => Line::Other,
    }
}

/// Simple Sudoku saves a player's moves below the grid: `I004` enters a digit and `E03002` excludes some.
fn is_saved_move(line: &str) -> bool {
    let digits = line.trim_matches(is_space).strip_prefix(['I', 'E']);
    digits.is_some_and(|digits| is_digits(digits) && (3..=6).contains(&digits.len()))
}

/// Whether cells are too many for a row within the limit, and their numbers too large for a whole board.
pub(super) fn is_oversize(Marks { cells, .. }: &Marks) -> bool {
    let is_large = |mark: &&Mark| matches!(**mark, Mark::Number(n) if n as usize > 2 * cells.len().isqrt() && n as usize <= cells.len());
    let large = || cells.iter().filter(is_large).unique().count();
    cells.len() > MAX_SIDE && large() * 2 > cells.iter().filter(is_symbol).count()
}

fn has_row_width(marks: &Marks) -> bool {
    (MIN_SIDE..=widest_row(marks.spacing)).contains(&marks.cells.len())
}

/// A separated row above the limit on a side is still a row, so that its grid is refused by size.
fn widest_row(spacing: Spacing) -> usize {
    if spacing == Spacing::Separated { 2 * MAX_SIDE } else { WIDEST_COMPACT }
}

/// A grid's cells count as separated if those of any row are.
pub(super) fn spacing_of(rows: &[GridRow]) -> Spacing {
    let is_separated = rows.iter().any(|row| row.marks.spacing == Spacing::Separated);
    if is_separated { Spacing::Separated } else { Spacing::Compact }
}

/// Whether these could be a row's marks, allowing for damage. Letters count only where they are
/// set out evenly and suit the row's width, which words seldom do.
fn is_mostly_cells(Marks { cells, spacing }: &Marks, dialect: &Dialect) -> bool {
    let has_digits = cells.iter().any(|mark| matches!(mark, Mark::Number(1..)));
    let likely = if has_digits { Alphabet::STANDARD } else { Alphabet::LETTERS };
    let alphabet = dialect.options.alphabet.unwrap_or(likely);
    let is_symbol = |mark| value_of(mark, &alphabet).is_some_and(|value| value <= cells.len());
    let plain = cells.iter().filter(|mark| mark.is_plain()).count();
    let fits = |&&mark: &&Mark| mark.is_plain() || mark.is_stand_in() || is_symbol(mark);
    let fitting = cells.iter().filter(fits).count();
    match (spacing, plain) {
        // A rating such as `ED=2.3/1.2/1.2` is mostly digits and dots too.
        (Spacing::Ragged, _) => plain * 10 >= cells.len() * 7 && !cells.contains(&Mark::Other('=')),
        (_, 0) => {
            fitting == cells.len()
                && (cells.iter().all_unique() || cells.iter().all(|mark| mark.is_stand_in()))
        }
        _ => fitting * 10 >= cells.len() * 7,
    }
}

/// The commonest width among the first rows.
pub(in crate::text) fn usual_width(rows: &[GridRow]) -> usize {
    let widths = rows.iter().take(9).map(GridRow::width).collect_vec();
    let votes = |width: usize| widths.iter().filter(|&&other| other == width).count();
    let rank = |&width: &usize| (votes(width), Shape::for_side(width).is_ok());
    widths.iter().copied().rev().max_by_key(rank).unwrap_or(0)
}

/// Whether rows such as `1.3..4..2..3..2.` are each a small puzzle, and not parts of a large one.
pub(in crate::text) fn are_whole_puzzles(rows: &[GridRow]) -> bool {
    let width = usual_width(rows);
    if width > widest_row(spacing_of(rows)) {
        return true;
    }
    let Some(side) = Board::side_for(width).filter(|&side| Shape::for_side(side).is_ok()) else {
        return false;
    };
    let symbols = || rows.iter().take(width).flat_map(|row| &row.marks.cells).filter(is_symbol);
    let is_small = |mark: &&Mark| match **mark {
        Mark::Number(number) => number as usize <= side,
        Mark::Letter(letter) => usize::from(letter - b'A') < side && side <= 9,
        _ => true,
    };
    let are_symbols_small = symbols().filter(is_small).count() * 4 >= symbols().count() * 3;
    let make_a_sparse_grid = || rows.len().is_multiple_of(width) && !has_clash(&rows[..width]);
    are_symbols_small && !make_a_sparse_grid()
}

fn is_symbol(mark: &&Mark) -> bool {
    !mark.is_blank() && **mark != Mark::Number(0)
}

/// Whether these rows, taken as a grid, repeat a symbol in a row, a column or a usual box.
pub(super) fn has_clash(rows: &[GridRow]) -> bool {
    let boxes = Shape::for_side(rows.len()).map_or((1, usize::MAX), |s| (s.rows(), s.columns()));
    let places = rows.iter().enumerate().flat_map(|(r, row)| {
        let symbols = row.marks.cells.iter().enumerate().filter(|(_, mark)| is_symbol(mark));
        symbols.flat_map(move |(c, &mark)| {
            [(0, r, 0), (1, c, 0), (2, r / boxes.0, c / boxes.1)].map(|unit| (unit, mark))
        })
    });
    !places.into_iter().all_unique()
}
