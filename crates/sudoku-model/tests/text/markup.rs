//! JSON and XML.

use itertools::Itertools;
use sudoku_model::text::{decode, read_all};

use crate::{A, assert_starts, read, read_column, rows};

#[test]
fn puzzles_are_found_wherever_a_document_keeps_them() {
    let grid = format!("{:?}", rows(A).iter().map(|row| row.trim()).collect_vec());
    let nulls = format!("[{}]", A.chars().join(",").replace('.', "null"));
    for text in [
        r#"["{A}", "{B}"]"#,
        r#"[{"id": 1, "solution": "{FULL}", "Puzzle": "{A}"}, {"x": "{B}", "tags": ["easy"]}]"#,
        r#"{"name": "set", "puzzles": ["{A}", "{B}"], "solutions": ["{FULL}", "{FULL}"]}"#,
        r#"{"data": [{"meta": {"board": "{A}"}}, {"meta": {"board": "{B}"}}]}"#,
        r#"{"puzzle": "{A}"}{"puzzle": "{B}"}"#,
        &format!(r#"[{grid}, "{{B}}"]"#),
        &format!(r#"[{{"grid": {nulls}}}, "{{B}}"]"#),
    ] {
        assert_eq!(read(text), ["1: A", "1: B"], "{text}");
    }
    assert_eq!(
        read("```json\n[\n  \"{A}\",\n\n  {\"puzzle\":\n \"{B}\"}\n]\n```"),
        ["3: A", "5: B"]
    );
}

#[test]
fn a_bad_line_of_json_spoils_only_itself() {
    let text = r#"{"puzzle": "{A}"
{"puzzle": "{B}"}
{"solution": "{FULL}"}
{"a": "{A}", "b": "{B}"}
{"puzzle": null, "solution": "{FULL}"}
{"puzzle": "{A}"}"#;
    let expected = [
        "1: not valid JSON",
        "2: B",
        "3: none of \"solution\" holds a puzzle",
        "4: \"a\", \"b\" could each be the puzzle",
        "5: the puzzle is missing",
        "6: A",
    ];
    assert_starts(read(text), &expected);
    assert_eq!(read_column(r#"{"a": "{A}", "b": "{B}"}"#, "B"), ["1: B"]);
}

#[test]
fn a_large_document_is_streamed_and_survives_a_bad_element() {
    let mut elements = vec![r#"{"puzzle": "{A}"}"#; 50_000];
    elements[1] = r#"{"puzzle": "{A}" oops}"#;
    let records =
        read(&format!("{{\"name\": \"set\", \"puzzles\": [\n{}\n]}}", elements.join(",\n")));
    assert_starts(records[..3].to_vec(), &["2: A", "3: not valid JSON", "4: A"]);
    assert_eq!((records.len(), &*records[49_999]), (50_000, "50001: A"));
}

#[test]
fn a_truncated_document_is_not_taken_for_a_whole_one() {
    assert_starts(read(r#"["{A}", "{B}""#), &["1: not valid JSON"]);
    let long = format!("[{}", "\"{A}\",\n".repeat(100));
    assert_starts(read(&long), &["error: line 101: not valid JSON: it ends inside"]);
    assert_starts(read("<games>\n<game data=\"{A}\"/>\n"), &["error: line 3: not valid XML"]);
}

#[test]
fn xml_puzzles_may_be_attributes_or_text() {
    let text = "<all>\n<game data=\"123\"/>\n<p id=\"1\" cells=\"{A}\" solution=\"{FULL}\"/>\n\
                <puzzle>{B}</puzzle><solution>{FULL}</solution><name>Set 1</name></all>";
    assert_starts(read(text), &["2: 3 cells", "3: A", "4: B"]);
}

#[test]
fn the_tables_that_pandas_writes_give_a_record_for_each_row() {
    for text in [
        r#"{"puzzle": {"0": "{A}", "1": "{B}"}, "solution": {"0": "{FULL}", "1": "{FULL}"}}"#,
        r#"{"columns": ["puzzle", "solution"], "data": [["{A}", "{FULL}"], ["{B}", "{FULL}"]]}"#,
        r#"{"example": "{B}", "puzzleList": ["{A}", "{B}"], "solutionList": ["{FULL}"]}"#,
        r#"{"puzzle": ["{A}", "{B}"], "grade": [1, 2, 3, 2, 1, 2, 3, 2, 1, 2, 3, 2, 1, 2, 3, 2]}"#,
    ] {
        assert_eq!(read(text), ["1: A", "1: B"], "{text}");
    }
}

#[test]
fn a_field_that_is_named_for_the_puzzle_is_reported_however_damaged() {
    assert_eq!(
        read(&format!(r#"{{"puzzle": "{}", "attempt": "{{B}}"}}"#, &A[1..])),
        ["1: 80 cells, expected 81"]
    );
    assert_eq!(
        read(r#"{"puzzleString": "", "solutionString": "{FULL}"}"#),
        ["1: the puzzle is missing"]
    );
    let text = "<a>\n<puzzle>{A}</puzzle><sol>{FULL}</sol>\n<puzzle> </puzzle>\n<puzzle>oops</puzzle>\n<puzzle/></a>";
    assert_starts(
        read(text),
        &["2: A", "3: the puzzle is missing", "4: \"oops\" is not", "5: the puzzle is missing"],
    );
}

#[test]
fn regions_reach_the_puzzles_that_they_are_for() {
    for text in [
        r#"{"regions": "aaababbbccddccdd", "puzzles": ["..43...1.2......"]}"#,
        r#"{"puzzle": ["..43...1.2......"], "regions": ["aaababbbccddccdd"]}"#,
        r#"{"puzzle": "..43...1.2......", "regions": ["aaab", "abbb", "ccdd", "ccdd"]}"#,
        r#"<a><p cells="..43...1.2......" regions="aaababbbccddccdd"/></a>"#,
    ] {
        let records = sudoku_model::text::read_all(text.as_bytes(), &Default::default()).unwrap();
        let layouts =
            records.into_iter().map(|record| record.puzzle.unwrap().regions.unwrap().to_string());
        assert_eq!(layouts.collect_vec(), ["aaababbbccddccdd"], "{text}");
    }
}

#[test]
fn xml_references_and_declared_encodings_are_decoded() {
    assert_eq!(read(&format!("<a><puzzle>{}</puzzle></a>", rows(A).join("&#13;"))), ["1: A"]);
    let latin = [
        &b"<?xml version='1.0' encoding='ISO-8859-1'?><game note='\xe9' data='"[..],
        A.as_bytes(),
        b"'/>",
    ]
    .concat();
    let records = read_all(decode(&latin[..]).unwrap(), &Default::default()).unwrap();
    assert_eq!(records[0].puzzle.as_ref().unwrap().board.to_string(), A);
}

#[test]
fn the_givens_of_every_version_of_a_saved_opensudoku_game_are_read() {
    for (attribute, version, notes) in [
        ("data", 1, "1,2,"),
        ("data", 2, "6|"),
        ("data", 3, "6"),
        ("data", 4, "6|0"),
        ("cells_data", 4, "0|6"),
    ] {
        let cell = |c| if c == '.' { format!("5|{notes}|1|") } else { format!("{c}|{notes}|0|") };
        let cells: String = A.chars().map(cell).collect();
        assert_eq!(
            read(&format!("<o><game {attribute}='version: {version}&#10;{cells}'/></o>")),
            ["1: A"]
        );
    }
}

#[test]
fn a_board_with_an_object_for_each_cell_is_refused_by_name() {
    let cells = vec![r#"{"value": 3}"#; 81];
    for text in [
        format!("[{}]", cells.join(",")),
        format!("[[{}]]", cells.chunks(9).map(|row| row.join(",")).join("],[")),
    ] {
        assert_starts(read(&text), &["1: this is a board with an object for each cell"]);
    }
}
