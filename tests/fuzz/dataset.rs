//! Any bytes through the commands that rewrite rows: no panic, and every record accounted for.
#![no_main]

use std::num::NonZeroUsize;
use std::time::Duration;

use sudoku_batch::dataset::{AuditOptions, AugmentOptions, Dataset, ScoreOptions};
use sudoku_batch::{Batch, Format, Input, Outcome, Task};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut batch = Batch::new(Task::Validate, vec![Input::text("input", bytes)]);
    (batch.threads, batch.timeout) = (Some(NonZeroUsize::MIN), Some(Duration::from_millis(5)));
    batch.format =
        [Format::Line, Format::Line, Format::Grid, Format::Jsonl, Format::Csv][bytes.len() % 5];
    let dataset = || Dataset::new(&batch, Vec::new());
    if let Ok(audit) = dataset().audit(&AuditOptions::default()) {
        assert_eq!(audit.labels.values().sum::<u64>(), audit.summary.total());
        assert!(!audit.html().contains("<script"));
        let result = dataset().dedupe(&[], |_, _| {}).expect("what can be audited can be read");
        let isomorphic = audit.isomorphic_duplicates.expect("they were looked for");
        // A puzzle that timed out is compared with no other.
        if [&audit.summary, &result.summary].iter().all(|it| it.count(Outcome::Unknown) == 0) {
            assert_eq!(result.duplicates, audit.exact_duplicates.count + isomorphic.count);
        }
    }
    let _ =
        (dataset().augment(&AugmentOptions::default()), dataset().score(&ScoreOptions::default()));
});
