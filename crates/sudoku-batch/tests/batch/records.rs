//! Records, summaries and errors.

use std::io::{self, Write};

use serde_json::Value;
use sudoku_batch::dataset::{Dataset, ScoreOptions};
use sudoku_batch::{Error, Format, Input, Outcome, Task, Verify};
use sudoku_solve::Goal;

use crate::{batch, table};

fn solved(text: &str, format: Format, threads: usize) -> String {
    let (input, mut out) = (Input::text("in", text), Vec::new());
    batch(Task::Solve(Goal::Prove), input, format, threads).run(&mut out, |_| {}).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn every_format_has_the_same_solutions_in_input_order_on_any_threads() {
    let table = table(3000);
    let [lines, csv, jsonl] = [Format::Line, Format::Csv, Format::Jsonl].map(|format| {
        let records = solved(&table, format, 1);
        assert!(records == solved(&table, format, 3), "{format:?}");
        records
    });
    assert_eq!([&lines, &csv, &jsonl].map(|records| records.lines().count()), [3000, 3001, 3000]);
    let rows = table.lines().zip(csv.lines()).skip(1);
    for ((line, json), (row, csv)) in lines.lines().zip(jsonl.lines()).zip(rows) {
        let record: Value = serde_json::from_str(json).unwrap();
        assert!(csv.starts_with(row) && row.contains(record["puzzle"].as_str().unwrap()));
        match record["solution"].as_str() {
            Some(solution) => assert!(line == solution && csv.ends_with(&format!(",{line},,"))),
            None => assert_eq!(line, "malformed in:4: 15 cells, expected 16"),
        }
    }
}

#[test]
fn progress_rises_to_the_summary() {
    let batch = batch(Task::Validate, Input::text("in", table(3000)), Format::Line, 2);
    let mut steps = Vec::new();
    let summary = batch.run(io::sink(), |now| steps.push((now.summary.total(), now.fraction)));
    assert!(steps.len() > 2 && steps.is_sorted());
    assert_eq!(steps.last().unwrap().0, 3000);
    let outcomes: Vec<_> = summary.unwrap().outcomes().collect();
    assert_eq!(outcomes, [(Outcome::Valid, 2999), (Outcome::Malformed, 1)]);
}

#[test]
fn a_failure_to_read_or_write_is_an_error_of_its_own_kind() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let error =
        |input| batch(Task::Validate, input, Format::Line, 2).run(Full, |_| {}).unwrap_err();
    assert!(matches!(error(Input::text("in", table(5))), Error::Write { .. }));
    assert!(matches!(error(Input::text("in", "")), Error::NoPuzzle(_)));
    assert!(matches!(error(Input::file("no such file")), Error::Read { .. }));
}

#[test]
fn advice_names_an_option_and_no_flag() {
    let table = table(5).replace("solution,prediction", "first,second");
    let batch = batch(Task::Validate, Input::text("in", table), Format::Line, 1);
    let error = Dataset::new(&batch, io::sink()).score(&ScoreOptions::default()).unwrap_err();
    let transposed = solved("1234563456125612342143654365216521..", Format::Line, 1);
    for message in [error.to_string(), transposed] {
        assert!(message.contains(" option") && !message.contains("--"), "{message}");
    }
}

#[test]
fn a_verification_writes_the_same_records_to_a_file_as_to_a_stream() {
    let folder = tempfile::tempdir().unwrap();
    let [proofs, path] = ["proofs", "out"].map(|name| folder.path().join(name));
    let prove = batch(Task::Prove(proofs.clone()), Input::text("in", table(9)), Format::Line, 2);
    prove.run(io::sink(), |_| {}).unwrap();
    let (verify, mut records) = (Verify::new(vec![proofs]), Vec::new());
    assert_eq!(verify.run(&mut records).unwrap().verified, 8);
    assert_eq!(verify.run_to_file(&path).unwrap().verified, 8);
    assert_eq!(std::fs::read(path).unwrap(), records);
}
