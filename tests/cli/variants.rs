//! Variant rules through every command.

use itertools::Itertools;
use serde_json::json;

use crate::run::{fixture, piped, run_in, xdoku};

/// Two cages and a thermometer, which leave one solution.
const PUZZLE: &str =
    ".Shape~4x4.~R3C1_2~R4C4_1.Cage~3~R1C1~R1C2.Cage~7~R2C1~R2C2.Thermo~R1C3~R1C4.Thermo~R2C1~R2C2";
const SOLUTION: &str = "1234341221434321";

fn counted() -> (String, Vec<String>) {
    let table = fixture("variants/counts.tsv");
    let rows = table.lines().map(|row| row.split_once('\t').unwrap());
    rows.map(|(puzzle, count)| (format!("{puzzle}\n"), count.to_owned())).unzip()
}

#[test]
fn each_kind_of_rule_has_the_count_that_two_other_solvers_found() {
    let (puzzles, counts) = counted();
    for strategy in ["auto", "links"] {
        assert_eq!(
            piped(&format!("count --limit 0 --strategy {strategy}"), &*puzzles).lines(),
            counts
        );
    }
}

#[test]
fn records_and_exports_read_back_with_their_rules() {
    let (puzzles, counts) = counted();
    for command in
        ["validate --format jsonl", "validate --format csv", "export --to iss", "augment"]
    {
        let written = piped(command, &*puzzles).out;
        assert_eq!(piped("count --limit 0", written).lines(), counts, "{command}");
    }
    let exported = piped("export --to fpuzzles", &*puzzles);
    let (held, refused): (Vec<_>, Vec<_>) =
        exported.out.lines().zip(&counts).partition(|it| it.0.starts_with('{'));
    assert!(
        held.len() > 20 && refused.iter().all(|it| it.0.contains("cannot hold the rule")),
        "{refused:?}"
    );
    let recounted = piped("count --limit 0", held.iter().map(|it| it.0).join("\n"));
    assert_eq!(recounted.lines(), held.iter().map(|it| it.1).collect_vec());
    let problem = piped("export", puzzles.lines().nth(1).unwrap()).out;
    assert_eq!(piped("cover --count", problem).out.trim(), counts[1]);
}

#[test]
fn every_notation_gives_the_same_killer() {
    let run = xdoku("solve variants/killer-in-every-notation.txt");
    assert!(run.code == 0 && run.lines().len() == 6 && run.lines().iter().all_equal(), "{run:?}");
    let on_lines = format!("# a killer\n{}\n", PUZZLE.replace('.', "\n."));
    assert_eq!(piped("solve", on_lines).lines(), [SOLUTION]);
}

#[test]
fn a_value_is_read_however_it_was_saved() {
    for value in [json!(3), json!(3.0), json!("3")] {
        let cage = json!({ "rule": "cage", "cells": "r1c1 r1c2", "value": value });
        let record = json!({ "puzzle": ".".repeat(16), "rules": { "constraints": [cage] } });
        assert_eq!(piped("count --limit 0", record.to_string()).out, "48\n");
    }
}

#[test]
fn a_rule_is_never_ignored() {
    let record = |constraint| {
        json!({ "puzzle": ".".repeat(16), "rules": { "constraints": [constraint] } }).to_string()
    };
    let grid = vec![vec![json!({}); 4]; 4];
    for (input, cause) in [
        (format!("{PUZZLE}.FullRank~R1~3~"), "FullRank: xdoku does not know this rule"),
        (format!("{PUZZLE}.Thermo~R1C1~R5C1"), "r5c1 is off the 4x4 board"),
        (format!("{PUZZLE}.Or.Cage~3~R1C1~R1C2.End"), "Or"),
        (record(json!({ "rule": "teleport", "cells": "r1c1" })), "there is no rule \"teleport\""),
        (record(json!({ "rule": "thermo", "cells": "r1c1 r1c2", "value": 3 })), "takes no value"),
        (record(json!({ "rule": "cage", "cells": "r1c1", "value": 2.5 })), "2.5 is not a whole"),
        (record(json!({ "rule": "cage", "cells": "r1c1 r9c9" })), "r9c9 is off the 4x4 board"),
        (json!({ "size": 4, "grid": grid, "chess": [{ "cells": ["R1C1"] }] }).to_string(), "chess"),
        ("https://sudokupad.app/abc123".into(), "nothing is fetched"),
        (fixture("variants/link-that-unpacks-too-far.txt"), "more than the limit"),
    ] {
        let run = piped("solve", input);
        assert!(
            run.code == 1 && run.out.starts_with("malformed") && run.out.contains(cause),
            "{run:?}"
        );
    }
    let drawn = json!({ "size": 4, "grid": grid, "line": [{ "lines": [["R1C1", "R1C2"]] }] });
    assert!(piped("count", drawn.to_string()).err.contains("drawings"));
}

#[test]
fn a_broken_rule_is_named_with_its_cells() {
    let run = piped("validate", format!("{PUZZLE}.~R1C3_4~R1C4_3"));
    assert!(run.code == 1 && run.out.contains("r1c3 r1c4 (thermo)"), "{run:?}");
    let rows = [SOLUTION, "1243341221344321"].map(|grid| format!("{PUZZLE},{grid}\n")).concat();
    let scored = piped("score", format!("puzzle,prediction\n{rows}"));
    assert!(
        scored.lines()[0].starts_with("valid") && scored.lines()[1].contains("thermo"),
        "{scored:?}"
    );
    let audited = piped("audit", format!("puzzle,solution\n{rows}"));
    assert!(
        audited.lines()[0] == "unique correct" && audited.lines()[1] == "unique breaks-rules",
        "{audited:?}"
    );
}

#[test]
fn the_flags_apply_to_every_puzzle() {
    let miracle = ".".repeat(81);
    assert_eq!(piped("count --anti-knight --anti-king --non-consecutive", miracle).out, "72\n");
    assert_eq!(piped("count --disjoint-groups", ".".repeat(16)).out, "168\n");
}

#[test]
fn symmetries_never_relabel_under_arithmetic() {
    let rows = ["~R3C1_1", "~R3C1_2", "~R3C1_1"]
        .map(|given| format!(".Shape~4x4.Thermo~R1C1~R1C2.{given}\n"));
    assert_eq!(piped("dedupe", rows.concat()).out, rows[..2].concat());
    let [first, second] = ["1", "2"].map(|digit| format!("{digit}{}\n", ".".repeat(15)));
    assert_eq!(piped("dedupe --anti-knight", first.clone() + &second).out, first);
    assert_eq!(piped("dedupe --non-consecutive", first + &second).lines().len(), 2);
}

#[test]
fn minimize_keeps_the_rules_and_the_techniques_refuse_them() {
    let filled = format!("{PUZZLE}.~R1C1_1~R2C4_2");
    let minimal = piped("minimize", &*filled);
    assert_eq!(piped("solve", &*minimal.out).lines(), [SOLUTION]);
    assert_eq!(piped("minimize --check", minimal.out).lines(), ["minimal"]);
    for command in ["rate", "explain"] {
        let run = piped(command, PUZZLE);
        assert!(run.code == 1 && run.out.contains("do not know the rule cage"), "{run:?}");
    }
}

#[test]
fn certificates_of_format_version_2_verify_under_their_own_rules_alone() {
    let run = xdoku("verify certificates-v2");
    assert!(run.code == 0 && run.err.contains("3 verified"), "{run:?}");
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "prove -o proofs", PUZZLE).code, 0);
    assert_eq!(run_in(folder.path(), "verify proofs", "").code, 0);
    let path = folder.path().join("proofs/000001.json");
    let claim = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, claim.replace("\"thermo\"", "\"slow_thermo\"")).unwrap();
    assert!(run_in(folder.path(), "verify proofs", "").out.starts_with("rejected"));
}

#[test]
fn generated_variants_carry_their_rules_in_every_format() {
    for request in [
        "--variant killer",
        "--variant thermo,xv --anti-king",
        "--jigsaw",
        "--jigsaw --variant sandwich --diagonals",
    ] {
        let made = xdoku(&format!("generate --size 6 --count 3 --seed 1 --solutions {request}"));
        let solutions = made.out.lines().map(|line| line.split_once('\t').unwrap().1).collect_vec();
        for format in ["line", "csv", "jsonl"] {
            let puzzles =
                xdoku(&format!("generate --size 6 --count 3 --seed 1 --format {format} {request}"));
            assert_eq!(piped("solve", puzzles.out).lines(), solutions, "{request} as {format}");
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    for (request, cause) in [
        ("--variant killer --difficulty hard", "do not know the rule killer"),
        ("--variant killer --size 25", "up to 16x16"),
        ("--jigsaw --disjoint-groups", "depend on the boxes"),
        ("--size 4 --non-consecutive", "no full grid"),
        ("--size 4 --variant thermo --clues 16", "at most 15 clues"),
        ("--difficulty easy --rating 2..3", "no rating is in that range and easy"),
        ("--rating 2.05", "at most one decimal"),
    ] {
        let run = xdoku(&format!("generate --seed 1 {request}"));
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_range_of_ratings_narrows_a_grade() {
    for (range, least, most) in
        [("2.0..2.4", 2.0, 2.4), ("4.2", 4.2, 4.2), ("7.1..7.3", 7.1, 7.3), ("8..", 8.0, 12.0)]
    {
        let puzzles = xdoku(&format!("generate --count 5 --seed 1 --rating {range}")).out;
        let rated = piped("rate --format jsonl", puzzles).json();
        assert!(
            rated.len() == 5
                && rated.iter().all(|it| (least..=most).contains(&it["rating"].as_f64().unwrap())),
            "{rated:?}"
        );
    }
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../docs/variants.md");
    for kind in sudoku_model::ConstraintKind::ALL {
        let names = |row: &str| {
            row.split('|').nth(1).is_some_and(|it| it.contains(&format!("`{}`", kind.name())))
        };
        assert!(manual.lines().any(names), "{kind:?}");
    }
}
