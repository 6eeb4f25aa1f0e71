//! Puzzles given as candidates.

use itertools::Itertools;
use sudoku_model::Board;

use crate::{A, assert_starts, read};

/// The candidates of `A`, with every blank but the first two left open.
fn cells() -> Vec<String> {
    let cell = |(index, given): (usize, char)| match (index, given) {
        (0, _) => "245".to_owned(),
        (1, _) => "79".to_owned(),
        (_, '.') => "123456789".to_owned(),
        _ => given.to_string(),
    };
    A.chars().enumerate().map(cell).collect()
}

fn sukaku() -> String {
    cells()
        .iter()
        .flat_map(|cell| ('1'..='9').map(|digit| if cell.contains(digit) { digit } else { '.' }))
        .collect()
}

#[test]
fn a_sukaku_and_a_grid_of_pencil_marks_are_the_same_puzzle() {
    let board: Board = sukaku().parse().unwrap();
    assert_eq!(board.values(), A.parse::<Board>().unwrap().values());
    assert_eq!(board.candidates().take(4).map(|set| set.len()).collect_vec(), [3, 2, 1, 9]);

    let framed = cells().chunks(9).map(|row| format!("| {} |\n", row.join("  "))).join("");
    let spaced = format!("{} {}", &sukaku()[..300], &sukaku()[300..]);
    for text in [sukaku().replace('.', "0"), spaced, framed.replace("245", "*24-5"), framed] {
        assert_eq!(read(&text), [format!("1: {}", sukaku())], "{text}");
    }
}

#[test]
fn a_slip_in_the_candidates_is_named() {
    assert_starts(read(&sukaku().replacen('2', "3", 1)), &["1: r1c1 of the Sukaku has '3'"]);
    assert_starts(read(&sukaku()[1..]), &["1: 728 cells, expected 729"]);
    let grid = cells().chunks(9).map(|row| row.join(" ") + "\n").join("");
    assert_starts(read(&grid.replacen("245", "240", 1)), &["1: r1c1 holds '240'"]);
}
