//! Nothing is lost: outputs that are links, descriptors or closed pipes, and work that must end.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Stdio;

use crate::run::{command, piped, run_in, xdoku};
use crate::{PUZZLES, SAMPLE, SOLUTIONS};

fn text_of(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_descriptor_that_is_named_as_the_output_keeps_what_it_held() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("log"), "earlier\n").unwrap();
    for name in ["/dev/stdout", "/dev/fd/1"] {
        let log = File::options().append(true).open(folder.path().join("log")).unwrap();
        let arguments = format!("solve -q {} --format line -o {name}", PUZZLES[0]);
        assert!(command(folder.path(), &arguments).stdout(log).status().unwrap().success());
    }
    assert_eq!(text_of(folder.path(), "log"), format!("earlier\n{0}\n{0}\n", SOLUTIONS[0]));
}

#[test]
fn a_file_of_rules_is_never_overwritten() {
    let (folder, layout) = (tempfile::tempdir().unwrap(), "aaab\nabbb\nccdd\nccdd\n");
    fs::write(folder.path().join("layout"), layout).unwrap();
    for flag in ["--regions", "--extra-regions"] {
        for task in ["solve -o", "rate -o", "export -o", "generate --size 4 -o", "audit --report"] {
            let run =
                run_in(folder.path(), &format!("{task} layout {flag} layout"), ".".repeat(16));
            assert!(run.code == 2 && run.err.contains("would overwrite the input"), "{run:?}");
            assert_eq!(text_of(folder.path(), "layout"), layout);
        }
    }
}

#[test]
fn a_link_is_written_through_even_if_it_leads_nowhere_yet() {
    let folder = tempfile::tempdir().unwrap();
    symlink("target", folder.path().join("link")).unwrap();
    assert_eq!(run_in(folder.path(), "solve -o link", PUZZLES[0]).code, 0);
    assert!(folder.path().join("link").is_symlink());
    assert_eq!(text_of(folder.path(), "target").trim(), SOLUTIONS[0]);
}

#[test]
fn a_link_in_the_place_of_a_work_file_is_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("in"), PUZZLES[0]).unwrap();
    fs::write(folder.join("other"), "precious").unwrap();
    for kind in ["partial", "notes", "resume", "resume-next"] {
        let work_file = folder.join(format!("out.xdoku-{kind}"));
        for is_hard in [false, true] {
            let link = if is_hard { fs::hard_link } else { symlink };
            link(folder.join("other"), work_file.clone()).unwrap();
            assert_eq!(run_in(folder, "audit in -o out", "").code, 0);
            assert_eq!(text_of(folder, "other"), "precious");
            assert_eq!(text_of(folder, "out"), "unique absent\n");
            assert!(!folder.join("out").is_symlink());
        }
    }
}

#[test]
fn files_are_finished_after_the_reader_of_the_records_has_left() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("in"), "1.3..4..2..3..2.\n".repeat(200)).unwrap();
    fs::write(folder.join("report"), "older").unwrap();
    for arguments in ["prove in -o proofs", "audit in --report report"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run =
            command(folder, arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(String::from_utf8(run.stderr).unwrap().contains("200 puzzles: 200 unique"));
    }
    assert!(run_in(folder, "verify proofs", "").err.contains("200 verified"));
    assert!(text_of(folder, "report").contains("</html>"));
}

#[test]
fn an_input_that_changes_during_the_run_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let (input, text) = (folder.path().join("in"), SAMPLE.repeat(100));
    fs::write(&input, &text).unwrap();
    let mut command = command(folder.path(), "solve in --threads 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The pipe is full long before the input ends, so the run waits while the file is replaced.
    let mut records = vec![0];
    child.stdout.as_mut().unwrap().read_exact(&mut records).unwrap();
    fs::write(&input, format!("#\n{text}")).unwrap();
    let run = child.wait_with_output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8(run.stderr).unwrap().contains("changed while it was being read"));
    records.extend(run.stdout);
    assert!(piped("solve", SAMPLE).out.repeat(100).as_bytes().starts_with(&records));
}

/// All the copies would take 4.7 GB.
#[cfg(target_os = "linux")]
#[test]
fn many_copies_of_a_long_row_are_written_as_they_are_made() {
    let folder = tempfile::tempdir().unwrap();
    let row = format!("{},{}\n", PUZZLES[0], "note ".repeat(14_400));
    fs::write(folder.path().join("in"), format!("puzzle,note\n{row}")).unwrap();
    let script = r#"ulimit -v 1000000; "$0" augment in --copies 65535 --threads 2 | head -n 101"#;
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_xdoku")]);
    assert_eq!(shell.output().unwrap().stdout.len(), "puzzle,note\n".len() + 100 * row.len());
}

#[test]
fn the_timeout_ends_the_search_for_a_canonical_form_and_the_check_of_a_proof() {
    let twice = format!("{0}\n{0}\n", PUZZLES[0]);
    let late = |task: &str| piped(&format!("{task} --timeout 1e-9"), &*twice);
    assert_eq!(late("canon").lines(), ["unknown"; 2]);
    // With no form, a row is not known to repeat another.
    assert_eq!((late("dedupe").out, late("dedupe").code), (twice.clone(), 1));
    // A full grid needs no search, so only its form can time out.
    let audit = |flags| piped(&format!("audit --timeout 1e-9 {flags}"), SOLUTIONS[0]).out;
    assert!(audit("").starts_with("unknown") && audit("--no-isomorphs").starts_with("unique"));
    let run = xdoku("verify certificates-v1/000001.json --timeout 1e-9");
    assert_eq!((&*run.out, run.code), ("unknown certificates-v1/000001.json: timed out\n", 1));
}

#[test]
fn json_lines_escape_every_control_character() {
    let controls = "\u{1b}[2J\u{7f}\u{85}\u{9b}2J";
    let table = format!("puzzle,n{controls}e\n{},a{controls}\nb{controls},c\n", PUZZLES[0]);
    let run = piped("rate --format jsonl", table);
    assert!(!run.out.contains(|c: char| c.is_control() && c != '\n'), "{run:?}");
    assert_eq!(run.json()[0]["fields"][format!("n{controls}e")], format!("a{controls}"));
}
