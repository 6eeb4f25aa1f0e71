//! Naming cells, and the lines and neighbours among them.

use std::iter::successors;

use itertools::iproduct;

use super::MAX_SIDE;
use crate::Cell;

/// Rows down and columns across.
pub(crate) type Step = (i8, i8);

pub(crate) const TO_NEIGHBOURS: [Step; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

impl Cell {
    /// The cell one step away, if the board has it.
    pub(crate) fn step(self, (down, across): Step, side: usize) -> Option<Self> {
        let within =
            |line: u8, by| line.checked_add_signed(by).filter(|&it| usize::from(it) < side);
        Some(Self { row: within(self.row, down)?, column: within(self.column, across)? })
    }

    /// This cell and those after it, as far as the board's edge.
    pub(crate) fn ray(self, step: Step, side: usize) -> Vec<Self> {
        successors(Some(self), |cell| cell.step(step, side)).collect()
    }

    /// The way to another cell, by at most one row and one column.
    pub(crate) fn towards(self, other: Self) -> Step {
        (other.row.cmp(&self.row) as i8, other.column.cmp(&self.column) as i8)
    }

    /// The four cells of which this is the top left, in reading order.
    pub(crate) fn square(self, side: usize) -> Option<Vec<Self>> {
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| self.step(step, side)).collect()
    }

    pub(crate) fn is_beside(self, other: Self) -> bool {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column) == 1
    }
}

pub(crate) fn all_cells(side: usize) -> impl Iterator<Item = Cell> + Clone {
    iproduct!(0..side as u8, 0..side as u8).map(|(row, column)| Cell { row, column })
}

/// Each cell with the one that each of the steps leads to.
pub(crate) fn pairs_apart(steps: &[Step], side: usize) -> impl Iterator<Item = [Cell; 2]> {
    iproduct!(all_cells(side), steps)
        .filter_map(move |(cell, &step)| Some([cell, cell.step(step, side)?]))
}

/// Each two cells that share an edge, in reading order.
pub(crate) fn neighbours(side: usize) -> impl Iterator<Item = [Cell; 2]> {
    pairs_apart(&[(0, 1), (1, 0)], side)
}

/// The numbers of `r3c10`, in either letter case, as they are written.
pub(crate) fn coordinates(text: &str) -> Option<(u8, u8)> {
    let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

pub(crate) fn parse_cell(text: &str) -> Result<Cell, String> {
    let shown = || text.chars().take(20).collect::<String>();
    match coordinates(text) {
        Some((row, column)) if [row, column].iter().all(|&n| (1..=MAX_SIDE as u8).contains(&n)) => {
            Ok(Cell { row: row - 1, column: column - 1 })
        }
        Some(_) => Err(format!("{} is off the board", shown())),
        None => Err(format!("{:?} is not a cell such as r1c2", shown())),
    }
}

/// Cells with spaces or commas between them. `r1c1-r1c4` is a straight line of them.
pub(super) fn parse_cells(text: &str) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    for word in words.filter(|word| !word.is_empty()) {
        let Some((first, last)) = word.split_once('-') else {
            cells.push(parse_cell(word)?);
            continue;
        };
        let (first, last) = (parse_cell(first)?, parse_cell(last)?);
        let step = first.towards(last);
        let line = successors(Some(first), |&it| it.step(step, MAX_SIDE).filter(|_| it != last));
        cells.extend(line);
        if cells.last() != Some(&last) {
            return Err(format!("{first}-{last} is not along a row, a column or a diagonal"));
        }
    }
    Ok(cells)
}
