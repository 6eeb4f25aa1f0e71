//! Carrying on after an interruption.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::SAMPLE;
use crate::run::{command, fixtures, run_in};

/// Runs until a checkpoint has more than `records` records, kills the run, and returns how many.
fn kill_after(folder: &Path, arguments: &str, records: u64) -> u64 {
    let mut child = command(folder, arguments).stderr(Stdio::null()).spawn().unwrap();
    let saved = || {
        let state: serde_json::Value =
            serde_json::from_slice(&fs::read(folder.join("out.xdoku-resume")).ok()?).ok()?;
        state["tally"]["records"][0].as_u64()
    };
    while saved().is_none_or(|saved| saved <= records) {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it could be killed");
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    saved().unwrap()
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let rows = SAMPLE.lines().skip(1).cycle().take(20_000).enumerate().map(|(id, puzzle)| {
        format!("{id},{}\n", if id % 100 == 7 { &puzzle[1..] } else { puzzle })
    });
    fs::write(folder.join("in"), format!("id,quiz\n{}", String::from_iter(rows))).unwrap();
    fs::write(folder.join("out"), "earlier").unwrap();
    let arguments = "solve in --strategy links --format csv";

    let first = kill_after(folder, &format!("{arguments} --threads 1 -o out"), 0);
    let second = kill_after(folder, &format!("{arguments} --threads 1 -o out --resume"), first);
    assert_eq!(fs::read_to_string(folder.join("out")).unwrap(), "earlier");

    let resumed = run_in(folder, &format!("{arguments} --threads 2 -o out --resume"), "");
    assert!(resumed.err.contains("20000 puzzles: 19800 unique, 200 malformed"), "{resumed:?}");
    assert!(resumed.code == 1 && resumed.err.contains(&format!("resumed after {second} puzzle")));
    assert!(fs::read_to_string(folder.join("out")).unwrap() == run_in(folder, arguments, "").out);
    assert_eq!(folder.read_dir().unwrap().count(), 2);
}

/// A copy of the work files that an interrupted run has left. Every release must resume them.
fn interrupted_run(fixture: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fixtures().join(fixture).read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

const INTERRUPTED: &str = "count in.csv --limit 0 --timeout 3600 --strategy links --format csv";

#[test]
fn a_version_1_resume_file_opens() {
    let folder = interrupted_run("resume-v1");
    let resumed = run_in(folder.path(), &format!("{INTERRUPTED} -o out --resume"), "");
    assert!(resumed.err.contains("resumed after 3 puzzles"), "{resumed:?}");
    assert!(resumed.err.contains("5 puzzles: 2 unique, 2 multiple, 1 malformed"), "{resumed:?}");
    assert_eq!(
        fs::read_to_string(folder.path().join("out")).unwrap(),
        run_in(folder.path(), INTERRUPTED, "").out
    );
}

#[test]
fn a_version_1_run_with_rules_ends_in_the_columns_that_it_began_with() {
    let folder = interrupted_run("resume-v1-rules");
    let arguments = "solve in.txt --diagonals --strategy links --format csv";
    let resumed = run_in(folder.path(), &format!("{arguments} -o out --resume"), "");
    assert!(resumed.code == 0 && resumed.err.contains("resumed after 1 puzzle"), "{resumed:?}");
    let with_rules = run_in(folder.path(), arguments, "").out;
    assert_eq!(
        fs::read_to_string(folder.path().join("out")).unwrap(),
        with_rules.replace(",rules", "").replace(r#","{""diagonals"":true}""#, "")
    );
}

#[test]
fn version_2_resume_files_open_with_their_notes() {
    let folder = interrupted_run("resume-v2");
    for arguments in [
        "audit in.csv --strategy links --report report",
        "score in.csv --by level",
        "dedupe in.csv",
        // The seed is in the resume file.
        "generate --size 4 --count 20 --timeout 3600 --diagonals",
    ] {
        let (name, _) = arguments.split_once(' ').unwrap();
        let run = |more: &str| {
            let run = run_in(folder.path(), &format!("{arguments} --format jsonl {more}"), "");
            let said = run.transcript().lines().skip(1).map(str::to_owned).collect::<Vec<_>>();
            let files = [name, "report"].map(|name| fs::read(folder.path().join(name)).unwrap());
            let said = said.into_iter().filter(|line| line != "! seed 7");
            (said.partition::<Vec<_>, _>(|line| line.contains("resumed after")), files)
        };
        let ((notices, resumed), resumed_files) = run(&format!("-o {name} --resume"));
        let seed = if name == "generate" { "--seed 7" } else { "" };
        let ((_, whole), whole_files) = run(&format!("-o {name} {seed}"));
        assert_eq!((notices.len(), resumed), (1, whole));
        assert!(resumed_files == whole_files, "{name}");
    }
}

#[test]
fn prove_carries_on_from_the_certificates_that_it_finds() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, [first, second]) = (folder.path(), crate::PUZZLES);
    run_in(folder, "prove -o proofs", first);
    assert_eq!(run_in(folder, "prove -o proofs", first).code, 2);
    let other = run_in(folder, "prove -o proofs --resume", second);
    assert!(other.code == 2 && other.err.contains("000001.json is not a certificate"), "{other:?}");
    let resumed = run_in(folder, "prove -o proofs --resume", format!("{first}\n{second}"));
    assert_eq!(resumed.lines(), ["unique"; 2]);
    assert!(run_in(folder, "verify proofs", "").err.contains("2 verified"));
}

#[test]
fn anything_but_the_same_run_is_refused_and_changes_nothing() {
    let refusal = |arguments: &str, [file, from, to]: [&str; 3]| {
        let folder = interrupted_run("resume-v1");
        let path = |name| folder.path().join(name);
        fs::write(path(file), fs::read_to_string(path(file)).unwrap().replacen(from, to, 1))
            .unwrap();
        let work_files =
            || ["out.xdoku-partial", "out.xdoku-resume"].map(|name| fs::read(path(name)).unwrap());
        let before = work_files();
        let run = run_in(folder.path(), &format!("{arguments} -o out --resume"), "");
        assert!(run.code == 2 && work_files() == before && !path("out").exists(), "{run:?}");
        run.err
    };
    let no_edit = ["in.csv", "", ""];
    for (arguments, edit, cause) in [
        (&*format!("{INTERRUPTED} --diagonals"), no_edit, "--diagonals was not given"),
        (&INTERRUPTED.replace("--limit 0", "--limit 9"), no_edit, "--limit was 0, and is now 9"),
        (
            &format!("{INTERRUPTED} in.csv"),
            no_edit,
            "the input was in.csv, and is now in.csv, in.csv",
        ),
        (&INTERRUPTED.replace("in.csv", "-"), no_edit, "a pipe cannot be checked"),
        (INTERRUPTED, ["in.csv", "last", "lost"], "the input in.csv has changed"),
        (
            INTERRUPTED,
            ["out.xdoku-partial", "unique", "UNIQUE"],
            "partial file is missing or has changed",
        ),
        (
            INTERRUPTED,
            ["out.xdoku-resume", "\"version\": 1", "\"version\": 99"],
            "format version 99",
        ),
        (INTERRUPTED, ["out.xdoku-resume", "\"unique\": 1", "\"unique\": 2"], "damaged"),
        (INTERRUPTED, ["out.xdoku-resume", "{", "["], "damaged"),
    ] {
        assert!(refusal(arguments, edit).contains(cause), "{cause}");
    }
}

#[test]
fn the_records_of_a_parquet_file_in_version_1_open() {
    let folder = interrupted_run("resume-parquet-v1");
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let arguments = "count in.parquet --limit 0 --timeout 3600 --strategy links --format parquet";
    let resumed = run(&format!("{arguments} -o out --resume"));
    assert!(resumed.err.contains("resumed after"), "{resumed:?}");
    run(&format!("{arguments} -o whole"));
    let [out, whole] =
        ["out", "whole"].map(|name| crate::typed::read_parquet(&folder.path().join(name)));
    assert_eq!(out, whole);
}
