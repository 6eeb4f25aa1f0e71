//! Reading and writing puzzles as text.

mod alphabets;
mod candidates;
mod grids;
mod json_tables;
mod limits;
mod lines;
mod markup;
mod properties;
mod responses;
mod rules;
mod tables;

use sudoku_model::text::{ReadOptions, read_all};

const A: &str = "..3..8....6..59...1......64.5.834...6.4.2....9...........1...8.....961.57.....6..";
const B: &str = "......7.4..7.2..8341...72..93....81.......5..6.1.........49..52..2.71....9.5.....";
/// The solution of `A`.
const FULL: &str =
    "473618259862459371195372864251834796634927518987561432526143987348796125719285643";

/// A text with `{A}`, `{B}` and `{FULL}` filled in.
fn fill(text: &str) -> String {
    text.replace("{A}", A).replace("{B}", B).replace("{FULL}", FULL)
}

/// Each record as `LINE: PUZZLE` or `LINE: CAUSE`, with the known puzzles by name; or the error.
fn read_with(text: &str, options: &ReadOptions) -> Vec<String> {
    let records = match read_all(fill(text).as_bytes(), options) {
        Ok(records) => records,
        Err(error) => return vec![format!("error: {error}")],
    };
    let describe = |record: sudoku_model::text::Record| match record.puzzle {
        Ok(puzzle) => {
            let line = puzzle.alphabet.line(&puzzle.board);
            format!(
                "{}: {}",
                record.line,
                line.replace(A, "A").replace(B, "B").replace(FULL, "FULL")
            )
        }
        Err(malformed) => format!("{}: {malformed}", record.line),
    };
    records.into_iter().map(describe).collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text, &ReadOptions::default())
}

fn read_column(text: &str, column: &str) -> Vec<String> {
    let mut options = ReadOptions::default();
    options.column = Some(column.to_owned());
    read_with(text, &options)
}

/// Asserts that each record starts as expected.
#[track_caller]
fn assert_starts(records: Vec<String>, expected: &[&str]) {
    let agree = records.iter().zip(expected).all(|(record, start)| record.starts_with(start));
    assert!(agree && records.len() == expected.len(), "{records:#?}\nexpected {expected:#?}");
}

/// A puzzle's rows, each with its newline.
fn rows(puzzle: &str) -> Vec<String> {
    let cells: Vec<char> = puzzle.chars().collect();
    cells.chunks(cells.len().isqrt()).map(|row| String::from_iter(row) + "\n").collect()
}
