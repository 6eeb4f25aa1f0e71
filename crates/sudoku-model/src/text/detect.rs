//! Choosing a layout from the first lines of a text.

use itertools::Itertools;

use super::content::Content;
use super::encoding::text_of;
use super::error::{Excerpt, Fault};
use super::grid::Grids;
use super::line::is_ignorable;
use super::marks::is_space;
use super::names::is_puzzle_name;
use super::options::Dialect;
use super::resemble::{is_count, is_partial_puzzle};
use super::table::{self, Table};
use super::window::lines;
use super::{Layout, Puzzle, json};

/// How many lines, apart from comments and empty ones, the choice rests on: two of the largest grids.
pub(super) const SAMPLED_LINES: usize = 300;

/// How to read a text.
pub(super) struct Plan {
    pub layout: PlainLayout,
    /// How many bytes of titles and header come before the first record.
    pub preamble: usize,
    /// The number of puzzles that a count line announces.
    pub announced: Option<u64>,
    pub warnings: Vec<String>,
    /// The readable puzzles among the first.
    pub puzzles: Vec<Puzzle>,
}

pub(super) enum PlainLayout {
    Lines,
    Table(Box<Table>),
    Grids,
}

/// The first [`SAMPLED_LINES`] lines that are neither comments nor empty, with what lies between
/// them; `None` if there are not so many.
pub(super) fn sample(whole_lines: &[u8]) -> Option<&[u8]> {
    let is_significant = |line: &[u8]| !matches!(line.trim_ascii_start(), [] | [b'#' | b'%', ..]);
    let (end, _) =
        lines(whole_lines).filter(|(_, line)| is_significant(line)).nth(SAMPLED_LINES)?;
    Some(&whole_lines[..end])
}

/// The text up to the end of its first line that is neither a comment nor empty.
pub(super) fn through_first_line<'a>(whole_lines: &'a [u8], dialect: &Dialect) -> Option<&'a [u8]> {
    let mut all = lines(whole_lines);
    all.find(|(_, line)| !line.trim_ascii().is_empty() && !dialect.is_comment(&text_of(line)))?;
    Some(&whole_lines[..all.next().map_or(whole_lines.len(), |(next, _)| next)])
}

/// The layout, if the last of these first lines leaves no doubt of it. No more of the input need be
/// waited for then, so a program can write one puzzle and read its answer.
pub(super) fn settled_layout(first_lines: &[u8], dialect: &Dialect) -> Option<Layout> {
    let (line, forced) = (text_of(lines(first_lines).last()?.1), dialect.options.layout);
    let word = line.split_whitespace().next()?;
    let is_sure = |puzzle: Puzzle| {
        // A shorter word could be a row of a large grid, and a line of dashes its frame.
        let is_whole = (word.len() >= 81 || dialect.options.side.is_some())
            && (word.contains(['.', '0']) || puzzle.board.filled().next().is_some())
            && !line.contains([',', ';', '\t', '"', '[', '<'])
            && dialect.read_value(word).is_ok_and(|alone| alone.board == puzzle.board);
        puzzle.doubt.is_none() && (is_whole || forced.is_some())
    };
    let layout = match forced {
        // One item alone may be the first of a puzzle's lines.
        None if dialect.options.column.is_none()
            && line.len() > 80
            && line.matches('.').count() != 1
            && dialect.notation_fields(&line).is_some_and(|(fields, _)| fields.len() == 1) =>
        {
            if line.starts_with('{') {
                Layout::JsonLines
            } else {
                Layout::Lines
            }
        }
        None | Some(Layout::JsonLines) if json::is_whole_row(&line, dialect) => Layout::JsonLines,
        None | Some(Layout::Lines) if dialect.options.column.is_none() => {
            dialect.read_line(line.as_bytes())?.is_ok_and(is_sure).then_some(Layout::Lines)?
        }
        _ => return None,
    };
    Some(layout)
}

/// The plan for a text that starts with `head`; `None` if that shows no sign of a puzzle.
pub(super) fn plan(head: &[u8], first_line: u64, dialect: &Dialect) -> Result<Option<Plan>, Fault> {
    let forced = dialect.options.layout;
    let may_be = |layout| forced.is_none_or(|forced| forced == layout);
    if forced.is_none() && dialect.options.column.is_none() && has_notation_alone(head, dialect) {
        return Ok(plan_lines(head, first_line, dialect));
    } else if may_be(Layout::Table)
        && let Some(plan) = table::survey(head, first_line, dialect)?
    {
        return Ok(Some(plan));
    } else if dialect.options.column.is_some() {
        return Err(Fault::NoColumns);
    }
    let mut grids = Grids::default();
    if may_be(Layout::Grids) && (forced.is_some() || !has_only_whole_lines(head, dialect)) {
        grids.read(head, first_line, dialect);
        grids.finish(dialect);
    }
    if grids.found_grids() || forced == Some(Layout::Grids) {
        let puzzles = grids.records.into_iter().filter_map(|record| record.puzzle.ok()).collect();
        return Ok(Some(Plan::new(PlainLayout::Grids, 0, puzzles)));
    }
    Ok(plan_lines(head, first_line, dialect))
}

/// Whether some line is nothing but a puzzle in a notation, whose commas and colons make no table.
fn has_notation_alone(head: &[u8], dialect: &Dialect) -> bool {
    let mut lines =
        lines(head).map(|(_, line)| text_of(line)).filter(|it| !dialect.is_ignorable(it));
    let is_alone = |line: &str| dialect.notation_fields(line).is_some_and(|it| it.0.len() == 1);
    // Under one line that is no puzzle, they may as well be a column with its name.
    lines.next().is_some_and(|first| {
        is_alone(&first) || !is_puzzle_name(first.trim()) && lines.any(|line| is_alone(&line))
    })
}

/// Whether lines that could pass for the rows of a larger grid are each a small puzzle: one of the
/// size that the caller asks for, or one with its solution beside it.
fn has_only_whole_lines(head: &[u8], dialect: &Dialect) -> bool {
    let is_whole = |line: &str| {
        let fields = line.split_whitespace().map(|field| dialect.read_value(field).ok());
        match &fields.take(3).collect_vec()[..] {
            [Some(_)] => dialect.options.side.is_some(),
            [Some(_), Some(solution)] => solution.board.is_full(),
            _ => false,
        }
    };
    lines(head)
        .map(|(_, line)| text_of(line))
        .all(|line| dialect.is_ignorable(&line) || is_whole(&line))
}

pub(super) fn plan_lines(head: &[u8], first_line: u64, dialect: &Dialect) -> Option<Plan> {
    let is_puzzle =
        |line: &[u8]| dialect.read_line(line).is_some_and(|r| Content::of(&r) != Content::Other);
    let first_puzzle = lines(head).find(|(_, line)| is_puzzle(line)).map(|(start, _)| start);
    let first_puzzle =
        first_puzzle.or((dialect.options.layout == Some(Layout::Lines)).then_some(0))?;
    let was_puzzle = |line: &str| !dialect.is_ignorable(line) && is_partial_puzzle(line);
    let partial = lines(&head[..first_puzzle]).find(|(_, line)| was_puzzle(&text_of(line)));
    let start = partial.map_or(first_puzzle, |(start, _)| start);
    let puzzles =
        lines(&head[start..]).filter_map(|(_, line)| dialect.read_line(line)?.ok()).collect();
    let mut plan = Plan::new(PlainLayout::Lines, start, puzzles);
    plan.note_titles(&head[..start], first_line);
    Some(plan)
}

impl Plan {
    pub fn new(layout: PlainLayout, preamble: usize, puzzles: Vec<Puzzle>) -> Self {
        Self { layout, preamble, announced: None, warnings: Vec::new(), puzzles }
    }

    /// Takes a count from the lines above the first record, and tells the user of the others.
    pub fn note_titles(&mut self, titles: &[u8], first_line: u64) {
        let numbered = (first_line..).zip(lines(titles).map(|(_, line)| text_of(line)));
        let mut skipped = Vec::new();
        for (number, line) in numbered.filter(|(_, line)| !is_ignorable(line)) {
            match line.trim_matches(is_space) {
                count if is_count(count) && self.announced.is_none() => {
                    self.announced = count.parse().ok()
                }
                title => skipped.push((number, Excerpt(title).to_string())),
            }
        }
        self.warnings.extend(match &skipped[..] {
            [] => None,
            [(number, title)] => Some(format!("skipped line {number} as a title: \"{title}\"")),
            [(first, title), .., (last, _)] => {
                Some(format!("skipped lines {first} to {last} as titles, from \"{title}\""))
            }
        });
    }
}
