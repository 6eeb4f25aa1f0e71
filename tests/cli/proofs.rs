//! `prove` and `verify`.

use std::fs;

use crate::run::{fixture, fixtures, run_in, xdoku};
use crate::{PUZZLES, SAMPLE};

#[test]
fn each_puzzle_gets_a_certificate_under_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let cases = ["one-clue-short", "no-solution-no-clash"]
        .map(|name| fixture(&format!("cases/{name}.txt")));
    let input = format!("{}\noops\n{}11..............\n", PUZZLES[0], cases.concat());
    let proved = run_in(folder.path(), "prove -o proofs", &*input);
    let verdicts = proved.lines().into_iter().map(|line| line.split(' ').next().unwrap());
    assert!(
        verdicts.eq(["unique", "malformed", "multiple", "unsolvable", "unsolvable", "invalid"]),
        "{proved:?}"
    );

    let verified = run_in(folder.path(), "verify proofs", "");
    assert_eq!((verified.code, verified.lines().len()), (0, 5));
    assert_eq!(verified.lines()[0], format!("verified proofs/000001.json: unique {}", PUZZLES[0]));
    assert!(verified.lines()[1].starts_with("verified proofs/000003.json: multiple"));
    assert!(
        run_in(folder.path(), "prove -o proofs", input).err.contains("holds certificates already")
    );
}

#[test]
fn certificates_are_numbered_through_a_long_input() {
    let folder = tempfile::tempdir().unwrap();
    let input = format!(
        "{}{}",
        "1.3..4..2..3..2. # a comment to fill several blocks\n".repeat(3000),
        &SAMPLE[..1200]
    );
    let records = run_in(folder.path(), "prove -o proofs --format jsonl", input).json();
    assert_eq!(records[3001]["certificate"], "003002.json");
    let verified = run_in(folder.path(), "verify proofs/003002.json", "").out;
    assert!(verified.trim().ends_with(records[3001]["puzzle"].as_str().unwrap()), "{verified}");
}

#[test]
fn certificates_of_format_version_1_verify() {
    let run = xdoku("verify certificates-v1");
    assert!(run.code == 0 && run.err.contains("4 verified"), "{run:?}");
}

/// Why the first stored certificate is rejected once one of its files has been edited.
fn rejection(extension: &str, edit: impl Fn(&str) -> String) -> String {
    let folder = tempfile::tempdir().unwrap();
    for part in ["json", "cnf", "drat"] {
        let text =
            fs::read_to_string(fixtures().join(format!("certificates-v1/000001.{part}"))).unwrap();
        let text = if part == extension { edit(&text) } else { text };
        if text != "remove" {
            fs::write(folder.path().join(format!("c.{part}")), text).unwrap();
        }
    }
    let run = run_in(folder.path(), "verify .", "");
    assert!(run.code == 1 && run.out.starts_with("rejected ./c.json: "), "{run:?}");
    run.out
}

#[test]
fn an_altered_or_damaged_certificate_is_rejected_with_the_reason() {
    let claim: serde_json::Value =
        serde_json::from_str(&fixture("certificates-v1/000001.json")).unwrap();
    let [puzzle, solution] = ["puzzle", "solution"].map(|field| claim[field].as_str().unwrap());
    let (clue, blank) = (puzzle.find(char::is_numeric).unwrap(), puzzle.find('.').unwrap());
    let with =
        |text: &str, at: usize, new: &str| format!("{}{new}{}", &text[..at], &text[at + 1..]);
    let other = |at: usize| if &solution[at..=at] == "1" { "2" } else { "1" };
    for (from, to, reason) in [
        (puzzle, &*with(puzzle, clue, "."), "of the formula is not"),
        (puzzle, &with(puzzle, clue, other(clue)), "does not fit the puzzle"),
        (puzzle, &puzzle[1..], "its puzzle is not a 9x9 board"),
        (solution, &with(solution, blank, other(blank)), "has a symbol twice"),
        (solution, &with(solution, blank, "."), "it has blanks"),
        ("\"unique\"", "\"unsolvable\"", "does not go with"),
        (
            "\"unique\"",
            &format!("\"multiple\", \"other_solution\": \"{solution}\""),
            "are the same",
        ),
        ("3x3", "1x9", "of the formula is not"),
        ("\"version\": 1", "\"version\": 3", "format version 3"),
        ("}", "", "is damaged"),
    ] {
        assert!(rejection("json", |text| text.replace(from, to)).contains(reason), "{reason}");
    }
    type Edit = fn(&str) -> String;
    let edits: [(&str, Edit, &str); 10] = [
        ("json", |_| "remove".into(), "is missing"),
        ("cnf", |_| "remove".into(), "the formula is missing"),
        ("cnf", |text| text.to_owned() + "0\n", "of the formula is not"),
        ("cnf", |text| text.replacen("\n-", "\n", 1), "of the formula is not"),
        ("drat", |_| "remove".into(), "the proof is missing"),
        ("drat", |_| "0\n".into(), "line 1 of the proof does not follow"),
        ("drat", |_| "9999999 0\n".into(), "line 1 of the proof does not follow"),
        (
            "drat",
            |text| text.lines().take(2).map(|line| format!("{line}\n")).collect(),
            "ends before",
        ),
        ("drat", |text| format!("1 two 0\n{text}"), "line 1 is not a clause"),
        ("drat", |text| format!("{text}0\n"), "checksum"),
    ];
    for (extension, edit, reason) in edits {
        assert!(rejection(extension, edit).contains(reason), "{reason}");
    }
}

#[test]
fn verifying_writes_each_format_and_never_over_a_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, PUZZLES.join("\n"));
    run("prove -o proofs");
    std::fs::write(folder.path().join("proofs/000002.drat"), "").unwrap();
    let records = run("verify proofs --format jsonl").json();
    assert_eq!(
        [&records[0]["outcome"], &records[0]["puzzle"], &records[1]["outcome"]],
        ["verified", PUZZLES[0], "rejected"]
    );
    assert_eq!(run("verify proofs --format csv -o checked.csv").code, 1);
    let table = std::fs::read_to_string(folder.path().join("checked.csv")).unwrap();
    let start = format!(
        "certificate,outcome,verdict,puzzle,error\nproofs/000001.json,verified,unique,{},\n",
        PUZZLES[0]
    );
    assert!(table.starts_with(&start) && table.lines().count() == 3, "{table}");
    assert_eq!(run("verify proofs -o proofs/000001.drat").code, 2);
}
