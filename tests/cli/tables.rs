//! `--format csv`, as an independent CSV parser reads it.

use std::fs;

use crate::run::{piped, run_in};
use crate::{PUZZLES, SOLUTIONS};

fn parse(text: &str) -> Vec<Vec<String>> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_users_columns_pass_through_unchanged() {
    let [a, b] = PUZZLES;
    let input =
        format!("note,puzzle,solution\n\"=1+1, \"\"so\"\"\r\nthen\", {a},mine\n007,{b},,extra\n");
    let rows = parse(&piped("solve --format csv", input).out);
    let header = [
        "note",
        "puzzle",
        "solution",
        "line",
        "verdict",
        "xdoku_solution",
        "other_solution",
        "error",
    ];
    assert_eq!(rows[0], header);
    assert_eq!(
        rows[1],
        ["=1+1, \"so\"\r\nthen", &format!(" {a}"), "mine", "2", "unique", SOLUTIONS[0], "", ""]
    );
    assert_eq!(rows[2], ["007", b, "", "4", "unique", SOLUTIONS[1], "", "", "extra"]);
}

#[test]
fn tables_with_different_columns_are_joined_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), format!("id,puzzle\n1,{}\n", PUZZLES[0])).unwrap();
    let piped = format!("puzzle;rating;id\n{};1,5;2\n", PUZZLES[1]);
    let rows = parse(&run_in(folder.path(), "validate --format csv a -", piped).out);
    assert_eq!(rows[0][..6], ["id", "puzzle", "rating", "line", "file", "verdict"]);
    assert_eq!(rows[1][..6], ["1", PUZZLES[0], "", "2", "a", "valid"]);
    assert_eq!(rows[2][..6], ["2", PUZZLES[1], "1,5", "2", "<stdin>", "valid"]);
}

#[test]
fn no_added_cell_can_run_as_a_formula() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("{}\n=SUM(A1:A9)\n+1\n@x\n-2+3\n", PUZZLES[0].replace('.', "-"));
    fs::write(folder.path().join("=cmd"), text).unwrap();
    let rows = parse(&run_in(folder.path(), "solve --format csv =cmd =cmd", "").out);
    assert_eq!(rows.len(), 11);
    assert!(!rows.concat().iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{rows:?}");
}

#[test]
fn the_output_reads_back() {
    for format in ["csv", "jsonl"] {
        let once = piped(&format!("solve --format {format}"), PUZZLES.join("\n"));
        assert_eq!(piped("solve", once.out).lines(), SOLUTIONS);
    }
}
