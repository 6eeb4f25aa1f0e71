//! JSON that is a table means the same in each orientation and at each size.

use itertools::Itertools;
use serde_json::{Map, Value, json};
use sudoku_model::text::{Columns, Doubt, Layout, ReadOptions, Reader, Role, read_all};

use crate::{A, B, FULL, assert_starts, fill, read};

/// A table in each of pandas' orientations, and as parallel lists.
fn orientations(names: [&str; 3], rows: &[[Value; 3]], key: fn(usize) -> String) -> Vec<String> {
    // Written by hand, since a `Map` would sort the keys.
    let object = |fields: Vec<(String, String)>| {
        format!("{{{}}}", fields.iter().map(|(k, v)| format!("{k:?}:{v}")).join(","))
    };
    let record = |row: &[Value; 3]| {
        json!(names.iter().map(|it| it.to_string()).zip(row.clone()).collect::<Map<_, _>>())
    };
    let by_column = |column: &dyn Fn(usize) -> String| {
        object((0..3).map(|at| (names[at].to_owned(), column(at))).collect())
    };
    let indexed = |entry: &dyn Fn(&[Value; 3]) -> Value| {
        object(rows.iter().enumerate().map(|(at, row)| (key(at), entry(row).to_string())).collect())
    };
    let records = rows.iter().map(record).collect_vec();
    vec![
        by_column(&|at| indexed(&|row| row[at].clone())),
        by_column(&|at| json!(rows.iter().map(|row| &row[at]).collect_vec()).to_string()),
        indexed(&record),
        json!(records).to_string(),
        json!(rows).to_string(),
        json!({ "columns": names, "index": (0..rows.len()).map(key).collect_vec(), "data": rows }).to_string(),
        json!({ "schema": { "fields": names.map(|name| json!({ "name": name })) }, "data": records }).to_string(),
        records.iter().join("\n"),
    ]
}

/// Each row's puzzle and label.
fn labelled(text: &str) -> Vec<[String; 2]> {
    let (mut reader, mut rows, mut label) =
        (Reader::new(text.as_bytes(), &Default::default()).unwrap(), Vec::new(), None);
    while let Some(block) = reader.next_block().unwrap() {
        let label = label.get_or_insert_with(|| {
            Columns::survey(&block).unwrap().require(Role::Label, None).unwrap()
        });
        for record in block.records() {
            let label = block.row(&record).board(label).unwrap().unwrap();
            rows.push([record.puzzle.unwrap().board, label].map(|board| board.to_string()));
        }
    }
    rows
}

#[test]
fn every_orientation_gives_each_puzzle_its_own_label() {
    let other: String = FULL.chars().rev().collect();
    let as_list =
        |text: &str| json!(text.chars().map(|c| c.to_digit(10).unwrap_or(0)).collect_vec());
    let forms: [&dyn Fn(&str) -> Value; 2] = [&|text| json!(text), &as_list];
    let keys: [fn(usize) -> String; 2] = [|at| at.to_string(), |at| format!("row {at}")];
    for (count, names) in
        [3, 16, 81].into_iter().cartesian_product([["id", "puzzle", "solution"], ["n", "x", "y"]])
    {
        let expected = [[A, FULL], [B, &other]].into_iter().cycle().take(count).collect_vec();
        for (form, key) in forms.iter().cartesian_product(keys) {
            let rows = expected
                .iter()
                .map(|[puzzle, label]| [json!(1), form(puzzle), form(label)])
                .collect_vec();
            for text in orientations(names, &rows, key) {
                assert_eq!(labelled(&text), expected, "{count} rows: {}", &text[..300]);
            }
        }
    }
}

#[test]
fn a_table_that_is_too_large_to_hold_means_the_same() {
    let rows = vec![[json!("x".repeat(2000)), json!(A), json!(FULL)]; 2100];
    for text in orientations(["note", "puzzle", "solution"], &rows, |at| at.to_string()) {
        assert!(text.len() > sudoku_model::text::MAX_RECORD_BYTES);
        assert!(labelled(&text) == vec![[A, FULL]; 2100], "{}", &text[..20]);
    }
}

#[test]
fn a_missing_puzzle_is_not_replaced_by_its_solution() {
    let text = r#"[[1, "{A}", "{FULL}"], [2, null, "{FULL}"]]"#;
    assert_eq!(read(text), ["1: A", "1: the puzzle is missing"]);
}

#[test]
fn lists_of_puzzles_side_by_side_are_all_read() {
    assert_eq!(read(r#"{"easy": ["{A}"], "hard": ["{B}"]}"#), ["1: A", "1: B"]);
    assert_eq!(read(r#"[["{A}", "{B}"], ["{B}", "{A}"]]"#).len(), 4);
    assert_eq!(read(r#"[["{A}", "{B}"], ["{FULL}", "{FULL}"]]"#), ["1: A", "1: B"]);
}

#[test]
fn answers_that_do_not_match_the_puzzles_are_pointed_out() {
    for text in [
        r#"{"puzzles": ["{A}", "{B}"], "solutions": ["{FULL}"]}"#,
        r#"{"puzzles": {"1": "{A}", "2": "{B}"}, "solutions": {"2": "{FULL}", "1": "{FULL}"}}"#,
    ] {
        let records = read_all(fill(text).as_bytes(), &Default::default()).unwrap();
        assert_eq!(records[0].puzzle.as_ref().unwrap().doubt, Some(Doubt::UnevenLists));
    }
}

#[test]
fn a_grid_of_numbered_cells_is_not_read_in_a_guessed_direction() {
    let numbered =
        |entry: &str| format!("{{{}}}", (0..9).map(|at| format!("\"{at}\":{entry}")).join(","));
    assert_starts(read(&numbered(&numbered("0"))), &["1: this is a table of numbered cells"]);
}

#[test]
fn a_row_reads_the_same_after_a_usual_one_with_its_names_as_alone() {
    let layout = "111222333".repeat(3) + &"444555666".repeat(3) + &"777888999".repeat(3);
    let from_zero = layout.replace('9', "0");
    let values = ["{A}", "{B}", "{FULL}", &layout, &from_zero, "1.3..4..2..3..2.", "", "x"];
    let row = |puzzle: &str, other: &str| {
        fill(&format!("{{\"puzzle\": \"{puzzle}\", \"other\": \"{other}\"}}\n"))
    };
    let mut options = ReadOptions::default();
    options.layout = Some(Layout::JsonLines);
    let last = |text: String| read_all(text.as_bytes(), &options).unwrap().pop().unwrap().puzzle;
    for (puzzle, other) in values.iter().flat_map(|a| values.map(|b| (a, b))) {
        let after = |first: String| last(first + &row(puzzle, other));
        assert_eq!(
            after(row("{A}", "")),
            after(fill("{\"puzzle\": \"{A}\"}\n")),
            "{puzzle} {other}"
        );
    }
}
