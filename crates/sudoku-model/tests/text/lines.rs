//! One puzzle on each line.

use itertools::Itertools;
use sudoku_model::text::{ReadOptions, Reader};

use crate::{A, B, FULL, assert_starts, fill, read, read_with, rows};

#[test]
fn comments_titles_and_empty_lines_are_not_records() {
    let text =
        "My puzzles, 2024-12-25\n2024-12-25\n==========\n# easy\n\n{A}\n,,,\n% hard\n{B} % last";
    assert_eq!(read(text), ["6: A", "9: B"]);
    assert_eq!(read("```text\n{A}\n```\n"), ["2: A"]);
    assert_eq!(read("Just some words.\n2.3\n12\n"), [""; 0]);
}

#[test]
fn the_user_is_told_of_skipped_titles_and_a_count() {
    let text = fill("Hard ones\n2\n{A}\n{B}\n");
    let reader = Reader::new(text.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(reader.warnings(), ["skipped line 1 as a title: \"Hard ones\""]);
    assert_eq!(reader.announced_count(), Some(2));
}

#[test]
fn a_damaged_first_puzzle_is_never_a_title() {
    let zeros = A.replace('.', "0");
    let damaged = [
        &A[..80],
        &A[..40],
        &A[..9],
        &A[..5],
        &format!("{A}1"),
        &A.replace('8', "x"),
        &A.replace('.', "!"),
        &A.replacen('.', "é", 1),
        &A.replacen("..6", "#.6", 1),
        &zeros[2..],
        "3.008E+78",
        &"x".repeat(81),
    ];
    for (damaged, rest) in damaged.into_iter().cartesian_product(["", ",{FULL}", " {FULL}"]) {
        let records = read(&format!("{damaged}{rest}\n{{B}}{rest}\n"));
        assert!(records.len() == 2 && records[1] == "2: B", "{damaged}{rest}: {records:?}");
        assert!(
            records[0].contains(' ') && records[0].len() > "1: FULL".len(),
            "{damaged}{rest}: {records:?}"
        );
    }
    assert_eq!(read("1.3..4..2..3..2\n1.3..4..2..3..2.\n")[0], "1: 15 cells, expected 16");
}

#[test]
fn a_fault_is_named_with_its_place() {
    let text = format!("{{A}}\n{}\nhello\x1b[2J\n{}\n{{B}}\n", A.replace('9', "x"), &A[..64]);
    assert_starts(
        read(&text),
        &[
            "1: A",
            "2: r2c6 holds 'X', which is neither a blank (. 0 _ * -) nor one of the symbols 1 to 9",
            "3: \"hello\\u{1b}[2J\" is not a puzzle",
            "4: 64 cells, expected 81; as a 8x8 board, r2c7 holds '9'",
            "5: B",
        ],
    );
}

#[test]
fn stray_spaces_do_not_change_a_puzzle() {
    for space in [" ", "\u{a0}", "\u{200b}"] {
        for at in [0, 1, 9, 16, 36, 40, 64, 80, 81] {
            let line = format!("{}{space}{}", &A[..at], &A[at..]);
            assert_eq!(read(&format!("{line}\n{{B}}")), ["1: A", "2: B"], "{line}");
        }
    }
}

#[test]
fn a_neighbouring_number_never_fills_a_gap() {
    assert_eq!(read(&format!("{} 7\n", &A[..80])), ["1: 80 cells, expected 81"]);
    assert_eq!(read(&format!("{} 2.3\n", &A[..78])), ["1: 78 cells, expected 81"]);
    assert_eq!(read(&format!("12 {}\n", &A[..79])), ["1: 79 cells, expected 81"]);
}

#[test]
fn the_cells_of_a_line_may_be_set_apart() {
    let numbers = A.replace('.', "0");
    let rows = rows(A).iter().map(|row| row.trim().to_owned()).collect_vec();
    let lines = [
        A.chars().join(" "),
        numbers.chars().join(","),
        numbers.chars().join(", ") + ",",
        A.chars().map(|c| c.to_string().replace('.', "")).join(";"),
        format!("[{}]", numbers.chars().join(", ")),
        rows.join(" "),
        rows.join("/"),
        rows.join("|"),
        rows.join(","),
        format!("{rows:?}").replace('"', "'"),
    ];
    for line in lines {
        assert_eq!(read(&format!("{line}\n{line}\n")), ["1: A", "2: A"], "{line}");
    }
}

#[test]
fn the_puzzle_is_found_among_other_fields() {
    let hash = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    let text = format!(
        "Golden Nugget: {{A}} 11.9\n{hash} {{B}}\n1234123412341234 {{A}} {{FULL}}\n7 {{FULL}}"
    );
    assert_eq!(read(&text), ["1: A", "2: B", "3: A", "4: FULL"]);
}

#[test]
fn sizes_may_be_mixed() {
    let (small, six, large) =
        ("1.3..4..2..3..2.", "6".to_owned() + &".".repeat(35), "G".to_owned() + &".".repeat(255));
    let expected =
        [format!("1: {small}"), "2: A".into(), format!("3: {six}"), format!("4: {large}")];
    assert_eq!(read(&format!("{small}\n{{A}}\n{six}\n{large}\n")), expected);
}

#[test]
fn a_character_that_can_be_no_symbol_is_a_blank_unless_there_are_others() {
    for blank in ["?", "x", "X"] {
        assert_eq!(read(&A.replace('.', blank)), ["1: A"]);
        assert_eq!(read(&rows(A).concat().replace('.', blank)), ["1: A"]);
        assert_starts(read(&A.replacen('.', blank, 2)), &["1: r1c1 holds"]);
    }
    assert_starts(read(&FULL.replacen('4', "x", 1)), &["1: r1c1 holds 'X'"]);
    let letters = format!("AXY{}", ".".repeat(622));
    assert_eq!(read(&letters), [format!("1: {letters}")]);
}

#[test]
fn any_character_can_be_named_as_a_blank() {
    for blank in ["+", "#", "%", "o", " "] {
        let mut options = ReadOptions::default();
        options.blanks = blank.to_owned();
        let [a, b] = [A, B].map(|puzzle| puzzle.replace('.', blank));
        assert_eq!(read_with(&format!("{a}\n{b}"), &options), ["1: A", "2: B"], "{blank}");
        assert_eq!(read_with(&format!("puzzle,id\n{a},1"), &options), ["2: A"], "{blank}");
    }
    assert!(read(&A.replace('.', "o").replacen('o', ".", 40))[0].contains("the blank option"));
}

#[test]
fn one_board_is_found_in_a_sentence_or_an_address() {
    let (zeros, spaced) = (A.replace('.', "0"), A.chars().join(" "));
    for text in [
        "Please solve this: {A}.",
        &format!("Please, solve {zeros}. Thanks"),
        "https://example.org/a/{A}/play?level=1",
        &format!("Solve this one: {spaced} quickly"),
        r#"{"question": "Solve {A} now", "answer": "{FULL}"}"#,
        r#"{"question": "Solve {A} now", "puzzle": "{A}"}"#,
        r#"{"messages": [{"content": "Solve {A} now"}, {"content": "It is {FULL} then"}]}"#,
    ] {
        assert_eq!(read(text), ["1: A"], "{text}");
    }
    assert_starts(read(r#"{"question": "Solve {A} or {B}"}"#), &["1: 169 cells"]);
    let damaged = read(&format!("{{A}}\nfirst {} {{FULL}}", &A[..9]));
    assert_eq!(damaged, ["1: A", "2: 9 cells, expected 81"]);
}

#[test]
fn another_programs_format_is_refused_by_name() {
    assert_starts(read("3x3:g3a8c3b2_1e8_6a7c4_7_6b8_5c1e"), &["1: this is a game ID of Solo"]);
    assert_eq!(read("9x9:{A}"), ["1: A"]);
    let one_hot =
        A.bytes().cartesian_product(b'1'..=b'9').map(|(a, b)| u8::from(a == b)).collect_vec();
    for text in [format!("{one_hot:?}"), format!("{:?}", one_hot.chunks(9).collect_vec())] {
        assert_starts(read(&text), &["1: this is a one-hot encoding"]);
    }
}
