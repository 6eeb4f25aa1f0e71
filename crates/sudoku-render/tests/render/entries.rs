//! Entries for the other tests to draw.

use sudoku_model::{Board, Regions, Rules, Shape};
use sudoku_render::Entry;

pub fn boxes(side: usize) -> Rules {
    Rules::new(Shape::for_side(side).unwrap())
}

/// One letter for each cell, and `.` for a cell in no region.
pub fn regions(layout: &str) -> Regions {
    let letters = layout.chars().filter(|&letter| letter != ' ');
    let labels: Vec<_> = letters.map(|letter| (letter != '.').then_some(letter)).collect();
    Regions::from_labels(&labels).unwrap()
}

pub fn blank(rules: Rules) -> Entry {
    Entry::new(Board::empty(rules.side()).unwrap(), rules).unwrap()
}

/// A board whose every row counts from 1 to the side.
pub fn counting(side: usize) -> Board {
    let values: Vec<_> = (1..=side as u8).cycle().take(side * side).collect();
    Board::from_values(&values).unwrap()
}

pub fn answered(side: usize) -> Entry {
    blank(boxes(side)).with_solution(counting(side)).unwrap()
}

pub fn small() -> Entry {
    Entry::new("1... ..2. .3.. ...4".parse().unwrap(), boxes(4)).unwrap()
}

pub fn small_solved() -> Entry {
    small().with_solution("1243 3421 4312 2134".parse().unwrap()).unwrap()
}
