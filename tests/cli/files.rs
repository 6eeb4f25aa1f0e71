//! Files as people save them, and failures of reading and writing.

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;

use crate::run::{fixture, piped, run_in};
use crate::{PUZZLES, SAMPLE, SOLUTIONS};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn savings(text: &str) -> Vec<(&str, Vec<u8>)> {
    let with_mark = format!("\u{feff}{text}");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let (start, end) = text.as_bytes().split_at(text.len() / 2);
    vec![
        ("a byte-order mark", with_mark.clone().into()),
        ("UTF-16LE", utf16(&with_mark, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&with_mark, u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(text, u16::to_le_bytes)),
        ("Windows-1252", text.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no final newline", text.trim_end().into()),
        ("gzip in two members", [gzip(start), gzip(end)].concat()),
        ("zstd in two frames", [zstd(start), zstd(end)].concat()),
        ("gzip of UTF-16", gzip(&utf16(&with_mark, u16::to_le_bytes))),
    ]
}

#[test]
fn every_way_of_saving_gives_the_same_records() {
    let names = [
        "euler96.txt",
        "ints.json",
        "line-trailing-fields.txt",
        "v2.opensudoku",
        "16x16-numbers.txt",
    ];
    let accented = format!("név,puzzle\nZoë,\u{a0}{}\nÅsa,{}\n", PUZZLES[0], PUZZLES[1]);
    for text in names
        .map(|name| fixture(&format!("formats/{name}")))
        .into_iter()
        .chain([accented, SAMPLE.into()])
    {
        let clean = piped("solve --format csv", &*text);
        assert_eq!(clean.code, 0);
        for (saving, bytes) in savings(&text) {
            assert_eq!(piped("solve --format csv", bytes).out, clean.out, "{saving}");
        }
    }
}

#[test]
fn binary_input_is_named() {
    let noise = (0..2000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (bytes, name) in [
        (b"PAR1\x15\x04".to_vec(), "Parquet"),
        (gzip(b"PAR1\x15\x04"), "Parquet"),
        (b"PK\x03\x04\x14\0".to_vec(), "xlsx"),
        (noise, "binary"),
        (vec![0; 100], "binary"),
    ] {
        let run = piped("solve", bytes);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(name), "{run:?}");
    }
}

#[test]
fn a_truncated_archive_fails_and_gives_no_wrong_record() {
    let text = SAMPLE.repeat(5);
    let whole = piped("solve", &*text).out;
    for (archive, name) in [(gzip(text.as_bytes()), "gzip"), (zstd(text.as_bytes()), "zstd")] {
        for length in [archive.len() / 2, archive.len() - 1] {
            let run = piped("solve", &archive[..length]);
            assert!(run.err.contains(&format!("{name} data is truncated")), "{}", run.err);
            assert!(run.code == 2 && whole.starts_with(&run.out));
        }
    }
}

#[test]
fn a_count_line_that_is_wrong_is_pointed_out() {
    assert!(
        piped("solve", format!("3\n{}\n", PUZZLES[0]))
            .err
            .contains("says 3 puzzles, but it holds 1")
    );
    assert!(!piped("solve", format!("1\n{}\n", PUZZLES[0])).err.contains("warning"));
}

#[test]
fn an_output_file_changes_only_when_the_run_is_complete() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, archive) = (folder.path(), gzip(SAMPLE.repeat(5).as_bytes()));
    let output = || fs::read_to_string(folder.join("out")).unwrap();
    assert_eq!(run_in(folder, "solve -o out", PUZZLES[0]).out, "");
    assert_eq!(output().trim(), SOLUTIONS[0]);
    for bad_input in [&archive[..archive.len() - 9], b"no puzzle"] {
        assert_eq!(run_in(folder, "solve -o out", bad_input).code, 2);
    }
    let run = run_in(folder, "validate ./out -o out", "");
    assert!(run.code == 2 && run.err.contains("would overwrite the input"), "{run:?}");
    assert_eq!(output().trim(), SOLUTIONS[0]);
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    use std::process::Stdio;

    let run = piped("solve -o /dev/full", SAMPLE);
    assert!(run.code == 2 && run.err.contains("No space left"), "{run:?}");

    for threads in [1, 2] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let arguments = format!("count --list --limit 0 --threads {threads} {}", ".".repeat(81));
        let mut command = crate::run::command(".".as_ref(), &arguments);
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let title = "\x1b]0;title\x07 of the set, with some more words\n";
    let run =
        piped("solve", format!("{title}{}\n\x1b[2J\u{9b}\n{}\x07\n", PUZZLES[0], &PUZZLES[0][1..]));
    assert_eq!(run.lines().len(), 3);
    assert!(!(run.out + &run.err).contains(|c: char| c.is_control() && c != '\n'));
}
