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

/// A copy of a run that was interrupted in format version 1. Every release must resume it.
fn interrupted_run() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fixtures().join("resume-v1").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

const INTERRUPTED: &str = "count in.csv --limit 0 --timeout 3600 --strategy links --format csv";

#[test]
fn a_version_1_resume_file_opens() {
    let folder = interrupted_run();
    let resumed = run_in(folder.path(), &format!("{INTERRUPTED} -o out --resume"), "");
    assert!(resumed.err.contains("resumed after 3 puzzles"), "{resumed:?}");
    assert!(resumed.err.contains("5 puzzles: 2 unique, 2 multiple, 1 malformed"), "{resumed:?}");
    assert_eq!(
        fs::read_to_string(folder.path().join("out")).unwrap(),
        run_in(folder.path(), INTERRUPTED, "").out
    );
}

#[test]
fn anything_but_the_same_run_is_refused_and_changes_nothing() {
    let refusal = |arguments: &str, [file, from, to]: [&str; 3]| {
        let folder = interrupted_run();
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
