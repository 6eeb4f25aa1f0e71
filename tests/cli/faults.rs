//! Ordinary files that are easy to misread, each with its right result in `faults/expected.tsv`.

use itertools::Itertools;

use crate::run::{fixture, xdoku};

#[test]
fn each_file_is_read_rightly_or_refused_with_its_cause() {
    for row in fixture("faults/expected.tsv").lines().skip(1) {
        let (file, command, expected) = row.split('\t').collect_tuple().unwrap();
        let run = xdoku(&format!("{command} faults/{file}"));
        let said = format!("{}{}", run.out, run.err).replace(file, "");
        let words = if command == "audit" { 2 } else { 1 };
        let records =
            run.out.lines().map(|line| line.split(' ').take(words).join("/")).collect_vec();
        match expected.split_once(':') {
            Some(("mentions", text)) => assert!(said.contains(text), "{run:?}"),
            Some((_, cause)) => {
                assert!(said.contains(cause) && run.code > 0, "{run:?}");
                assert!(records.is_empty() || records == ["malformed"], "{run:?}");
            }
            None => assert_eq!(records.join(" "), expected, "{run:?}"),
        }
    }
}
