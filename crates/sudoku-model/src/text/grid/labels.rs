//! The labels of a grid's rows and columns, which are not cells.

use itertools::Itertools;

use super::row::{Gap, GridRow};
use crate::MIN_SIDE;
use crate::text::marks::{Mark, is_bar, is_digits, is_space};

/// A row without a label that could be no cell: `R1 5 3 .`, `Row 1: 5 3 .` or `A | 5 3 . | ...`.
pub(super) fn without_label(line: &str) -> &str {
    let start = line.trim_start_matches(|c| is_space(c) || is_bar(c) || c == '"' || c == '*');
    let named = ["row ", "row", "r"].into_iter().find_map(|word| {
        start.split_at_checked(word.len()).filter(|(own, _)| own.eq_ignore_ascii_case(word))
    });
    let text = named.map_or(start, |(_, number)| number);
    let (label, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(0));
    let is_number = is_digits(label) && label.len() <= 2;
    let is_named = named.is_some() && is_number;
    let (is_short, rest) = (is_number || label.len() == 1, rest.trim_start_matches(['"', '*']));
    let first_box = rest
        .trim_start_matches(is_space)
        .strip_prefix(is_bar)
        .and_then(|it| it.split(is_bar).next());
    let is_outside_frame = start.len() == line.trim_start_matches(is_space).len();
    let is_bold =
        line[..line.len() - start.len()].ends_with("**") && text[label.len()..].starts_with("**");
    match rest.chars().next() {
        Some(':' | ')') if is_short => &rest[1..],
        Some(',' | ';' | '\t') if is_named => &rest[1..],
        Some(next) if is_named && (is_space(next) || is_bar(next)) => rest,
        _ if is_short && is_bold && first_box.is_some() => rest,
        _ if label.len() == 1
            && is_outside_frame
            && first_box.is_some_and(|it| it.trim_matches(is_space).len() > 2) =>
        {
            rest
        }
        _ => line,
    }
}

/// Whether a line names the columns: `C1 C2 C3 ...`, perhaps after a name for the row labels.
pub(super) fn is_ruler_of_names(line: &str) -> bool {
    let split = |word| {
        let stem = str::trim_end_matches(word, |c: char| c.is_ascii_digit());
        Some((stem, word[stem.len()..].parse::<u32>().ok().filter(|_| !stem.is_empty())?))
    };
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    let mut steps = words.map(split).skip_while(Option::is_none).tuple_windows().peekable();
    steps.peek().is_some()
        && steps.try_fold(1, |count, pair| match pair {
            (Some((a, m)), Some((b, n))) if a == b && n.checked_sub(m) == Some(1) => {
                Some(count + 1)
            }
            _ => None,
        }) >= Some(MIN_SIDE)
}

/// Whether marks count up, as `1 2 3`, `0 1 2` and `A B C` do.
pub(super) fn counts_up(marks: impl Iterator<Item = Mark>) -> bool {
    marks.map(rank).tuple_windows().all(|(a, b)| a.is_some() && a.map(|a| a.saturating_add(1)) == b)
}

fn rank(mark: Mark) -> Option<u32> {
    match mark {
        Mark::Number(number) => Some(number),
        Mark::Letter(letter) => Some(u32::from(letter - b'A') + 10),
        _ => None,
    }
}

/// The rows without any column that counts them, and without the ruler above such a grid.
pub(super) fn without_labels(mut rows: Vec<GridRow>) -> Vec<GridRow> {
    let (mut kept, mut start) = (vec![true; rows.len()], 0);
    let mut free = 0;
    while start < rows.len() {
        let Some((side, has_right)) = labelled_grid(&rows[start..]) else {
            start += 1;
            continue;
        };
        if start > free && is_ruler_above(&rows[start - 1], side) {
            kept[start - 1] = false;
        }
        for row in &mut rows[start..start + side] {
            row.marks.cells.remove(0);
            row.marks.cells.truncate(if has_right { side } else { usize::MAX });
        }
        rows[start].gap = Gap::TEXT;
        (start, free) = (start + side, start + side);
    }
    rows.into_iter().zip(kept).filter_map(|(row, is_kept)| is_kept.then_some(row)).collect()
}

/// The side of the labelled grid that these rows start with, and whether it has labels at its right too.
fn labelled_grid(rows: &[GridRow]) -> Option<(usize, bool)> {
    let label = |row: &GridRow| row.marks.cells[0];
    matches!(label(&rows[0]), Mark::Number(0 | 1) | Mark::Letter(b'A')).then_some(())?;
    let is_next = |pair: &&[GridRow]| counts_up(pair.iter().map(label));
    let side =
        1 + rows.windows(2).take(crate::MAX_SIDE).take_while(|pair| is_next(&&**pair)).count();
    let rows = &rows[..side];
    let has_right =
        rows.iter().all(|row| row.width() == side + 2 && row.marks.cells[side + 1] == label(row));
    let are_wider =
        rows.iter().filter(|row| row.marks.trimmed_to(side + 1).len() == side + 1).count() * 4
            > side * 3;
    // A board that is one wider, and whose first column counts by chance, has a larger symbol.
    let is_larger = |mark: &Mark| *mark == Mark::Number(side as u32 + 1);
    let is_wider_board = rows.iter().flat_map(|row| &row.marks.cells[1..]).any(is_larger);
    (side >= MIN_SIDE && (has_right || are_wider) && !is_wider_board).then_some((side, has_right))
}

/// Whether a row labels the columns of a grid, with or without something in its corners.
fn is_ruler_above(row: &GridRow, side: usize) -> bool {
    let cells = &row.marks.cells;
    cells.len() <= side + 2 && cells.windows(side).any(|labels| counts_up(labels.iter().copied()))
}
