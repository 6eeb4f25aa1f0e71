//! Records carry their rules, and are read back with no flags.

use serde_json::json;

use crate::PUZZLES;
use crate::run::piped;

const EMPTY: &str = "................";

#[test]
fn every_rule_survives_a_chain_of_commands_in_both_formats() {
    let (jigsaw, middle) = ("aaababbbccddccdd", ".....aa..aa.....");
    for (flags, rules) in [
        ("--size 6 --box 3x2", json!({ "box": "3x2" })),
        ("--diagonals", json!({ "diagonals": true })),
        ("--diagonal anti --windoku", json!({ "diagonal": "anti", "windoku": true })),
        (&format!("--regions {jigsaw}"), json!({ "regions": jigsaw })),
        (&format!("--size 4 --extra-regions {middle}"), json!({ "extra_regions": [middle] })),
    ] {
        let generate = format!("generate --seed 1 --count 3 {flags}");
        let made = piped(&format!("{generate} --solutions --format jsonl"), "").json();
        for formats in [["jsonl", "csv"], ["csv", "jsonl"], ["csv", "csv"], ["jsonl", "jsonl"]] {
            let puzzles = piped(&format!("{generate} --format {}", formats[0]), "").out;
            let rated = piped(&format!("rate --format {}", formats[1]), puzzles).out;
            let solved = piped("solve --format jsonl", rated);
            assert_eq!((solved.code, solved.lines().len()), (0, 3), "{solved:?}");
            for (solved, made) in solved.json().iter().zip(&made) {
                assert_eq!((&solved["rules"], &solved["solution"]), (&rules, &made["solution"]));
            }
        }
    }
}

#[test]
fn a_booklet_of_records_is_that_of_the_flags() {
    let generate = "generate --seed 1 --count 2 --diagonals";
    let by_flag = piped("render --format svg --diagonals", piped(generate, "").out);
    let records = piped(&format!("{generate} --format jsonl"), "").out;
    let by_record = piped("render --format svg", records);
    assert!(by_record.code == 0 && by_record.out == by_flag.out, "{}", by_record.err);
}

#[test]
fn the_usual_rules_are_left_out() {
    for format in ["csv", "jsonl"] {
        let run = piped(&format!("solve --box 3x3 --format {format}"), PUZZLES[0]);
        assert!(run.code == 0 && !run.out.contains("rules"), "{run:?}");
    }
}

#[test]
fn each_row_has_its_own_rules_on_top_of_the_flags() {
    let rules = [json!(null), json!({ "diagonal": "anti" }), json!({ "box": "1x4" })];
    let rows = rules.map(|rules| json!({ "puzzle": EMPTY, "rules": rules }).to_string()).join("\n");
    assert_eq!(piped("count", &*rows).lines(), ["288", "48", "576"]);
    let with_flag = piped("count --diagonal main --format jsonl", &*rows).json();
    assert_eq!(with_flag[1]["rules"], json!({ "diagonals": true }));
    assert_eq!(with_flag[2]["rules"], json!({ "box": "1x4", "diagonal": "main" }));
    assert_eq!(piped("dedupe", format!("{rows}\n{rows}")).lines().len(), 3);
}

#[test]
fn a_rule_that_is_not_understood_is_never_ignored() {
    for (rules, cause) in [
        (json!({ "anti_queen": true }), "anti_queen"),
        (json!({ "box": "3x3" }), "they are for 9x9, but the board is 4x4"),
        (json!({ "regions": "aaaaabbbccddccdd" }), "region"),
    ] {
        let run = piped("count", json!({ "puzzle": EMPTY, "rules": rules }).to_string());
        assert!(run.code == 1 && run.out.starts_with("malformed"), "{run:?}");
        assert!(run.out.contains(cause), "{run:?}");
    }
    let in_words =
        piped("count", format!("puzzle,rules\n{EMPTY},No digit repeats on a diagonal\n"));
    assert!(in_words.err.contains("warning") && in_words.err.contains("rules"), "{in_words:?}");
}

#[test]
fn unreadable_rules_stay_with_their_row_through_a_table() {
    let table = format!("puzzle,rules\n{EMPTY},\"{{\"\"killer\"\":true}}\"\n");
    let run = piped("count", piped("count --windoku --format csv", table).out);
    assert!(run.out.starts_with("malformed") && run.out.contains("killer"), "{run:?}");
}

#[test]
fn rules_outside_the_rows_apply_and_are_not_dropped_in_silence() {
    let (rules, other) = (json!({ "diagonals": true }), EMPTY.replacen('.', "1", 1));
    for outside in [
        json!({ "rules": rules, "puzzles": [EMPTY, other] }),
        json!({ "rules": rules, "columns": ["puzzle"], "data": [[EMPTY], [other]] }),
    ] {
        assert_eq!(piped("count", outside.to_string()).lines(), ["48", "12"]);
        assert_eq!(piped("count", piped("dedupe", outside.to_string()).out).lines(), ["48", "12"]);
    }
    let xml = format!("<a><p puzzle='{EMPTY}' regions='aaababbbccddccdd'/></a>");
    assert!(piped("dedupe", xml).err.contains("--format jsonl keeps them"));
}
