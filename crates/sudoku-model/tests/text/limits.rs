//! Input past the stated limits.

use sudoku_model::MAX_SIDE;
use sudoku_model::text::{MAX_NESTING, MAX_RECORD_BYTES};

use crate::{assert_starts, read};

const TOO_LONG: &str = "longer than the limit of 4 MiB for one line or record";

#[test]
fn an_overlong_line_is_one_malformed_record() {
    let long = "1".repeat(MAX_RECORD_BYTES + 1);
    assert_eq!(read(&format!("{long}\r\n{{A}}")), [&format!("1: {TOO_LONG}"), "2: A"]);
    assert_eq!(read(&format!("{{A}}\n{long}\n{{B}}")), ["1: A", &format!("2: {TOO_LONG}"), "3: B"]);
    let table = format!("id,puzzle\n1,{{A}}\n2,{long}\n3,{{B}}");
    assert_eq!(read(&table), ["2: A", &format!("3: {TOO_LONG}"), "4: B"]);
    let note = "x".repeat(MAX_RECORD_BYTES - 82);
    assert_eq!(read(&format!("{{A}},\n{{B}},{note}\n{{A}},")), ["1: A", "2: B", "3: A"]);
}

#[test]
fn an_unclosed_quote_holds_back_no_more_than_one_record() {
    let records = read(&format!("puzzle,note\n{{B}},\"oops\n{}", "{A},x\n".repeat(60_000)));
    assert_starts(records[..2].to_vec(), &["2: a quote opens", "3: A"]);
    assert_eq!((records.len(), &*records[60_000]), (60_001, "60002: A"));
}

#[test]
fn an_overlong_value_ends_a_document() {
    let long = "1".repeat(2 * MAX_RECORD_BYTES);
    assert_eq!(read(&format!("[\n\"{long}\"]")), [format!("error: line 2: {TOO_LONG}")]);
    assert_eq!(
        read(&format!("<a>\n<b c=\"{long}\"/></a>")),
        [format!("error: line 2: {TOO_LONG}")]
    );
}

#[test]
fn nesting_is_limited() {
    let json = |depth| format!("{}\"{{A}}\"{}", "[".repeat(depth), "]".repeat(depth));
    let xml = |depth| format!("{}{{A}}{}", "<a>".repeat(depth), "</a>".repeat(depth));
    assert_eq!([read(&json(MAX_NESTING - 1)), read(&xml(MAX_NESTING))], [["1: A"], ["1: A"]]);
    for text in
        [json(MAX_NESTING + 1), json(1_000_000), xml(MAX_NESTING + 1), "[".repeat(1_000_000)]
    {
        let records = read(&text);
        assert!(records.len() == 1 && records[0].ends_with("limit of 64 levels"), "{records:?}");
    }
}

#[test]
fn the_side_is_limited() {
    assert_eq!(
        read(&".".repeat(MAX_SIDE * MAX_SIDE))[0].len(),
        "1: ".len() + 2 * MAX_SIDE * MAX_SIDE - 1
    );
    for text in [".".repeat(144 * 144), (". ".repeat(144) + "\n").repeat(144)] {
        assert_eq!(read(&text), ["1: the board is larger than the limit of 128x128"]);
    }
}

#[test]
fn the_rows_of_a_board_past_the_limit_are_not_small_boards() {
    for side in [144, 256, 400] {
        let row = |row: usize| {
            (0..side)
                .map(|c| {
                    if (c + row).is_multiple_of(3) {
                        ".".into()
                    } else {
                        format!("{}", (c + row) % side + 1)
                    }
                })
                .collect::<Vec<String>>()
                .join(" ")
                + "\n"
        };
        let text: String = (0..20).map(row).collect();
        assert_eq!(read(&text), ["1: the board is larger than the limit of 128x128"], "{side}");
    }
}
