//! Reading and writing puzzles.

use serde_json::{Value, json};

use crate::client::{Client, puzzle};
use crate::{PUZZLE, SOLUTION};

fn read(text: &str) -> Value {
    Client::new().ask("read", json!({ "text": text }))
}

#[test]
fn what_is_written_reads_back() {
    let written = Client::new().ask("write", json!({ "puzzle": puzzle(PUZZLE) }));
    assert_eq!(written["line"], PUZZLE);
    let reading = read(written["grid"].as_str().unwrap());
    assert_eq!(reading["puzzle"]["cells"], puzzle(PUZZLE)["cells"]);
    assert_eq!((&reading["puzzle"]["box"], &reading["warnings"]), (&json!([3, 3]), &json!([])));
}

#[test]
fn a_side_without_boxes_reads_back_as_a_latin_square() {
    for side in [5, 7, 11, 13] {
        let cells: Vec<_> =
            (0..side * side).map(|cell| (cell % 3 % 2) * (cell % side + 1)).collect();
        let puzzle = json!({ "box": [1, side], "cells": cells });
        let written = Client::new().ask("write", json!({ "puzzle": puzzle }));
        for layout in ["line", "grid"] {
            let back = &read(written[layout].as_str().unwrap())["puzzle"];
            assert_eq!((&back["box"], &back["cells"]), (&puzzle["box"], &puzzle["cells"]));
        }
    }
}

#[test]
fn the_first_of_several_puzzles_comes_with_a_warning() {
    let reading = read(&format!("id,puzzle\n1,{PUZZLE}\n2,{SOLUTION}\n"));
    assert_eq!(reading["puzzle"]["cells"], puzzle(PUZZLE)["cells"]);
    assert!(reading["warnings"][0].as_str().unwrap().contains("more than one"));
}

#[test]
fn symbols_keep_their_spelling_but_numbers_become_one_character() {
    let blanks = |separator| format!("{separator}.").repeat(240);
    let numbers = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";
    for (text, symbols) in [
        (format!("ABCDEFGHIJKLMNOP{}", blanks("")), "ABCDEFGHIJKLMNOP"),
        (format!("0123456789ABCDEF{}", blanks("")), "0123456789ABCDEF"),
        (format!("{numbers}{}", blanks(" ")), "123456789ABCDEFG"),
    ] {
        let puzzle = &read(&text)["puzzle"];
        assert_eq!((&puzzle["symbols"], &puzzle["cells"][15]), (&json!(symbols), &json!(16)));
    }
}

#[test]
fn candidates_and_regions_count_as_rules() {
    let client = Client::new();
    let solve =
        |text: &str| client.ask("solve", json!({ "puzzle": read(text)["puzzle"], "limit": 1000 }));
    // The first cell is kept to two of the four symbols, and so to half of the 288 grids.
    let sukaku = format!("12..{}", "1234".repeat(15));
    assert_eq!(solve(&sukaku)["count"], 144);
    let written = client.ask("write", json!({ "puzzle": read(&sukaku)["puzzle"] }));
    assert_eq!(
        [&written["line"], &written["grid"], &written["iss"]],
        [&json!(sukaku), &json!(null), &json!(".Shape~4x4.~R1C1_1_2")]
    );
    let jigsaw = solve("puzzle,regions\n..1.1...........,AAABACBBCCDBCDDD\n");
    assert_eq!(jigsaw["clashes"][0]["description"], "r1c3 r2c1 (1 in region 1)");
}

#[test]
fn text_with_no_puzzle_for_the_page_says_why() {
    let client = Client::new();
    for (text, cause) in [
        (&PUZZLE[..79], "line 1: 79 cells, expected 81"),
        ("", "no puzzle"),
        (&".".repeat(625), "up to 16x16"),
    ] {
        client.post("read", json!({ "text": text })).assert_error(422, "unreadable", cause);
    }
}
