//! Any bytes through unpacking, reading and writing: no panic, and one line for each record.
#![no_main]

use std::num::NonZeroUsize;

use sudoku_batch::{Batch, Format, Input, Task};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut batch = Batch::new(Task::Validate, vec![Input::text("input", bytes)]);
    batch.threads = Some(NonZeroUsize::MIN);
    batch.format = [Format::Line, Format::Jsonl, Format::Csv, Format::Parquet][bytes.len() % 4];
    let mut out = Vec::new();
    let summary = batch.run(&mut out, |_| {});
    if batch.format == Format::Parquet {
        if let Ok(summary) = summary {
            assert!(summary.total() > 0 && out.starts_with(b"PAR1") && out.ends_with(b"PAR1"));
        }
        return;
    }
    let out = String::from_utf8(out).expect("the output is UTF-8");
    if let (Ok(summary), Format::Line | Format::Jsonl) = (summary, batch.format) {
        assert_eq!(out.lines().count() as u64, summary.total());
    }
});
