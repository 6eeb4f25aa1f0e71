//! Grids: puzzles with a row on each line, among frames, titles and puzzles on one line.

pub(super) mod among_lines;
mod labels;
mod row;
mod segment;
mod spacers;

use itertools::Itertools;

use self::row::{Gap, Line, classify, is_oversize, spacing_of};
pub(super) use self::row::{GridRow, are_whole_puzzles, usual_width};
use self::segment::{cut, whole_puzzles};
use super::array::Wrapped;
use super::content::Content;
use super::encoding::text_of;
use super::error::Fault;
use super::marks::{Mark, Spacing, is_space};
use super::options::Dialect;
use super::window::lines;
use super::{Puzzle, Reading, Record};
use crate::MAX_SIDE;

/// Rows held while looking for the bounds of grids. Only in a longer run with no gap at all can a
/// missing row shift the grids after it, and even that run ends in a malformed record.
const HELD_ROWS: usize = 8192;

/// Turns lines into records. Grids span lines, so this keeps state and cannot run in parallel.
#[derive(Debug, Default)]
pub(super) struct Grids {
    rows: Vec<GridRow>,
    gap: Gap,
    /// The characters that rows with symbols in them have used for blanks.
    blanks: Vec<u8>,
    section: Section,
    wrapped: Wrapped,
    /// The width of the last row, if it was one of a board past the limit.
    oversize: Option<usize>,
    /// The records that have been made and not yet taken.
    pub records: Vec<Record>,
    /// How many records were grids, and how many left no doubt of that.
    grids: usize,
    sure_grids: usize,
}

/// Where a line is in a SadMan `.sdk` file, whose sections after `[Puzzle]` hold a saved game.
#[derive(Debug, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Other,
}

impl Grids {
    pub fn read(&mut self, text: &[u8], first_line: u64, dialect: &Dialect) {
        for (line, (_, bytes)) in (first_line..).zip(lines(text)) {
            let text = text_of(bytes);
            if !self.wrapped.continues_with(&text) {
                self.read_wrapped(dialect);
            }
            if !self.wrapped.hold(line, &text) {
                self.read_line(line, &text, dialect);
            }
        }
    }

    /// Makes records of all the rows that are held.
    pub fn finish(&mut self, dialect: &Dialect) {
        self.read_wrapped(dialect);
        self.flush(true, dialect);
    }

    /// Whether the text was grids. Damaged ones may be truncated lines, unless there is nothing else.
    pub fn found_grids(&self) -> bool {
        let is_tall = |record: &Record| {
            let fault = record.puzzle.as_ref().err().map(|malformed| malformed.fault());
            !matches!(fault, Some(Fault::RowCount { found: 0..3, .. }))
        };
        self.sure_grids > 0
            || (self.grids == self.records.len() && self.records.iter().any(is_tall))
    }

    fn read_wrapped(&mut self, dialect: &Dialect) {
        let (lines, is_joined) = self.wrapped.take();
        lines.iter().for_each(|(line, text)| self.read_line(*line, text, dialect));
        // No other layout reads a puzzle that runs over several lines.
        self.sure_grids += usize::from(is_joined);
    }

    fn read_line(&mut self, line: u64, text: &str, dialect: &Dialect) {
        let kind =
            if self.track_section(text) { classify(text, dialect) } else { Line::Gap(Gap::TEXT) };
        match kind {
            Line::Gap(gap) => self.gap = self.gap.and(gap),
            Line::Row(marks) | Line::Wide(marks) if self.oversize == Some(marks.cells.len()) => {}
            Line::Row(marks) | Line::Wide(marks) if is_oversize(&marks) => {
                // Its first rows may have been so empty as to pass for small boards.
                let width = marks.cells.len();
                let is_row = |it: &mut Record| {
                    it.puzzle.as_ref().is_ok_and(|it| it.board.values().len() == width)
                };
                self.flush(true, dialect);
                while self.records.pop_if(is_row).is_some() {}
                self.refuse(line, Fault::TooLarge, dialect);
                self.oversize = Some(width);
            }
            Line::Row(marks) => {
                self.oversize = None;
                self.rows.push(GridRow { line, gap: std::mem::take(&mut self.gap), marks });
                if self.rows.len() >= HELD_ROWS {
                    self.flush(false, dialect);
                }
            }
            Line::Shortened(what) => {
                let last = self.records.last().and_then(|record| record.puzzle.as_ref().err());
                if last.is_none_or(|last| *last.fault() != Fault::Unsupported(what)) {
                    self.refuse(line, Fault::Unsupported(what), dialect);
                }
            }
            Line::Wide(_) | Line::Other => {
                (self.gap, self.oversize) = (Gap::TEXT, None);
                if let Some(puzzle) = dialect.read_line(text.as_bytes())
                    && Content::of(&puzzle) != Content::Other
                {
                    self.flush(true, dialect);
                    self.records.push(Record::new(line, puzzle));
                }
            }
        }
    }

    /// Makes one record of a grid that cannot be read.
    fn refuse(&mut self, line: u64, fault: Fault, dialect: &Dialect) {
        self.flush(true, dialect);
        self.records.push(Record::new(line, Err(fault.about(""))));
        self.sure_grids += 1;
    }

    /// Follows the sections of the file, and says whether this line may hold cells.
    fn track_section(&mut self, line: &str) -> bool {
        let name = line.trim_matches(is_space).strip_prefix('[').and_then(|l| l.strip_suffix(']'));
        match name.filter(|name| name.chars().all(char::is_alphabetic)) {
            Some(name) if name.eq_ignore_ascii_case("puzzle") => self.section = Section::Puzzle,
            Some(_) if self.section != Section::None => self.section = Section::Other,
            _ => {}
        }
        self.section != Section::Other
    }

    fn flush(&mut self, ended: bool, dialect: &Dialect) {
        let held = std::mem::take(&mut self.rows);
        let rows = self.without_decoration(labels::without_labels(held));
        let mut start = 0;
        for stretch in whole_puzzles(&rows) {
            self.emit(&rows[start..stretch.start], true, dialect);
            for GridRow { line, marks, .. } in &rows[stretch.clone()] {
                let puzzle = dialect.decode(&marks.cells, marks.spacing);
                let puzzle = puzzle.map_err(|fault| fault.about(&marks.cells.iter().join("")));
                self.records.push(Record::new(*line, puzzle));
            }
            start = stretch.end;
        }
        start += self.emit(&rows[start..], ended, dialect);
        self.rows = rows[start..].to_vec();
    }

    /// Makes records of the grids in `rows`, and returns how many rows that used.
    fn emit(&mut self, rows: &[GridRow], ended: bool, dialect: &Dialect) -> usize {
        let mut segments = cut(rows, 0..rows.len(), ended);
        segments.truncate(segments.len().saturating_sub(if ended { 0 } else { 2 }));
        for segment in &segments {
            let rows = without_captions(&rows[segment.rows.clone()]);
            let Some(first) = rows.first() else { continue };
            let puzzle = match segment.is_aligned {
                true => assemble(rows, dialect),
                false => Err(Fault::Unaligned.about(&text_of_rows(rows))),
            };
            self.grids += 1;
            self.sure_grids += usize::from(puzzle.is_ok());
            self.records.push(Record::new(first.line, puzzle));
        }
        segments.last().map_or(0, |last| last.rows.end)
    }

    /// Drops what only looked like a row while it stood alone: a rule made of a blank's character,
    /// or a number that serves as a title.
    fn without_decoration(&mut self, rows: Vec<GridRow>) -> Vec<GridRow> {
        let with_symbols = rows.iter().filter(|row| row.filler().is_none());
        for mark in with_symbols.flat_map(|row| &row.marks.cells) {
            match *mark {
                Mark::Blank(blank) if !self.blanks.contains(&blank) => self.blanks.push(blank),
                _ => {}
            }
        }
        let as_gap = |(index, is_spacer): (usize, bool)| {
            if is_spacer { Some(Gap::EMPTY_LINE) } else { self.as_gap(&rows, index) }
        };
        let gaps = spacers::find_spacers(&rows).into_iter().enumerate().map(as_gap).collect_vec();
        let mut gap = Gap::default();
        let kept = rows.into_iter().zip(gaps).filter_map(|(row, as_gap)| {
            gap = gap.and(row.gap).and(as_gap.unwrap_or_default());
            as_gap.is_none().then(|| GridRow { gap: std::mem::take(&mut gap), ..row })
        });
        let kept = kept.collect();
        self.gap = self.gap.and(gap);
        kept
    }

    /// What the row at `index` really is, if it is not a row.
    fn as_gap(&self, rows: &[GridRow], index: usize) -> Option<Gap> {
        let row = &rows[index];
        let nearby = rows[..index].iter().rev().take(3).chain(rows[index + 1..].iter().take(3));
        match row.filler() {
            Some(b'.') => None,
            Some(blank) => {
                let mut others = nearby.filter(|other| other.filler().is_none()).peekable();
                let fits = others.peek().is_none() || others.any(|o| o.width() == row.width());
                let is_used = self.blanks.contains(&blank)
                    || self.blanks.is_empty() && b"_*".contains(&blank);
                let gap = if blank == b' ' { Gap::EMPTY_LINE } else { Gap::RULE };
                (!(fits && is_used)).then_some(gap)
            }
            None => {
                let dots =
                    row.marks.cells.iter().filter(|&&mark| mark == Mark::Blank(b'.')).count();
                let is_number =
                    row.marks.spacing != Spacing::Separated && dots <= 2 && row.width() <= 12;
                let is_alone =
                    nearby.into_iter().all(|other| other.width().abs_diff(row.width()) > 1);
                (is_number && is_alone).then_some(Gap::TEXT)
            }
        }
    }
}

/// A grid without a column ruler, a date or the like that stands right above or below it.
fn without_captions(rows: &[GridRow]) -> &[GridRow] {
    let side = usual_width(rows);
    let has_tenth = |row: &GridRow| {
        row.marks.cells.iter().any(|mark| matches!(mark, Mark::Number(10..) | Mark::Letter(_)))
    };
    let is_caption = |row: &GridRow| row.marks.trimmed_to(side).len() != side || row.is_ruler();
    match rows {
        [only] if only.is_ruler() || only.filler().is_some_and(|blank| blank != b'.') => &[],
        [first, rest @ ..] if rest.len() == side && is_caption(first) => rest,
        // A 9x9 that a spreadsheet has at B2. A 10x10 with so empty an edge would hold a 10.
        [first, rest @ ..]
            if rest.len() == 9
                && first.filler() == Some(b' ')
                && margin_of(rest).is_some()
                && !rest.iter().any(has_tenth) =>
        {
            rest
        }
        [rest @ .., last] if rest.len() == side && is_caption(last) => rest,
        [first, rest @ .., last] if rest.len() == side && is_caption(first) && is_caption(last) => {
            rest
        }
        _ => rows,
    }
}

/// The puzzle that these rows, and no others, make.
pub(super) fn assemble(rows: &[GridRow], dialect: &Dialect) -> Reading {
    let (margin, side) =
        margin_of(rows).map_or((0, usual_width(rows)), |margin| (margin, rows.len()));
    let cells = rows.iter().map(|row| &row.marks.trimmed_to(margin + side)[margin..]).collect_vec();
    let outcome = if side > MAX_SIDE && rows.len() > MAX_SIDE {
        Err(Fault::TooLarge)
    } else if rows.len() != side {
        Err(Fault::RowCount { found: rows.len(), expected: side })
    } else if let Some(odd) = cells.iter().position(|row| row.len() != side) {
        Err(Fault::RowWidth { row: odd + 1, found: cells[odd].len(), expected: side })
    } else {
        dialect.decode(&cells.concat(), spacing_of(rows))
    };
    outcome.map_err(|fault| fault.about(&text_of_rows(rows)))
}

/// If a grid is wider than it is tall by just the columns of empty fields at its sides, as in a
/// spreadsheet, how many of those are at its left.
fn margin_of(rows: &[GridRow]) -> Option<usize> {
    let width = rows.iter().map(GridRow::width).all_equal_value().ok()?;
    let is_empty = |column: &usize| rows.iter().all(|row| row.marks.cells[*column] == Mark::EMPTY);
    let (left, right) =
        ((0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count());
    (left + rows.len() + right == width && crate::Shape::for_side(rows.len()).is_ok())
        .then_some(left)
}

fn text_of_rows(rows: &[GridRow]) -> String {
    let between = |row: &GridRow| if row.marks.spacing == Spacing::Separated { " " } else { "" };
    rows.iter().map(|row| row.marks.cells.iter().join(between(row))).join("/")
}

/// The one grid in a text such as a table's field; `None` if it has no grid.
pub(super) fn read_one(text: &str, dialect: &Dialect) -> Option<Result<Puzzle, Fault>> {
    let mut grids = Grids::default();
    grids.read(text.as_bytes(), 1, dialect);
    grids.finish(dialect);
    match grids.records.len() {
        _ if grids.grids + grids.sure_grids == 0 => None,
        1 => Some(grids.records.pop()?.puzzle.map_err(|malformed| malformed.fault().clone())),
        count => Some(Err(Fault::Several(count))),
    }
}
