//! Every command that is cut short carries on to the same file and the same result.

use std::fmt::Debug;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use sudoku_batch::dataset::{AuditOptions, AugmentOptions, Dataset, ExplainOptions, ScoreOptions};
use sudoku_batch::{Format, Generation, Input, Progress, Task};
use sudoku_solve::Goal;

use crate::{batch, table};

/// Takes the number of rows that an earlier run has done, after each piece of the work.
type Listener<'a> = &'a mut (dyn FnMut(u64) + Send);

/// Runs once to the end. Then runs again, dies after the first checkpoint, and resumes.
fn assert_resumes<R: Debug + PartialEq>(run: impl Fn(&Path, bool, Listener<'_>) -> R) {
    let folder = tempfile::tempdir().unwrap();
    let [whole, parts] = ["whole", "parts"].map(|name| folder.path().join(name));
    let expected = run(&whole, false, &mut |_| {});

    let mut pieces = 0..1;
    let mut die = |_| _ = pieces.next().unwrap_or_else(|| resume_unwind(Box::new(())));
    assert!(catch_unwind(AssertUnwindSafe(|| run(&parts, false, &mut die))).is_err());
    assert!(!parts.exists());

    let mut skipped = 0;
    assert_eq!(run(&parts, true, &mut |resumed| skipped = resumed), expected);
    assert!(skipped > 0 && fs::read(parts).unwrap() == fs::read(whole).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

fn assert_dataset_resumes<R: Debug + PartialEq>(command: impl Fn(Dataset<'_>) -> R) {
    let input = Input::text("in", table(1000));
    for format in [Format::Line, Format::Csv] {
        assert_resumes(|path, resume, listener| {
            let mut batch = batch(Task::Validate, input.clone(), format, 1);
            batch.resume = resume;
            let listen = |progress: Progress<'_>| listener(progress.resumed);
            command(Dataset::to_file(&batch, path).with_progress(listen))
        });
    }
}

#[test]
fn the_tasks_of_a_batch() {
    let input = Input::text("in", table(3000));
    for task in [Task::Solve(Goal::Prove), Task::Validate, Task::Count(None), Task::List(None)] {
        let batch = batch(task, input.clone(), Format::Jsonl, 1);
        assert_resumes(|path, resume, listener| {
            batch.run_to_file(path, resume, |progress| listener(progress.resumed)).unwrap()
        });
    }
}

#[test]
fn the_commands_that_take_each_row_alone() {
    assert_dataset_resumes(|dataset| dataset.rate().unwrap());
    assert_dataset_resumes(|dataset| dataset.canon().unwrap());
    assert_dataset_resumes(|dataset| dataset.minimize().unwrap());
    assert_dataset_resumes(|dataset| dataset.redundant().unwrap());
    assert_dataset_resumes(|dataset| dataset.explain(&ExplainOptions::default()).unwrap());
    let mut options = AugmentOptions::default();
    options.copies = 9.try_into().unwrap();
    assert_dataset_resumes(|dataset| dataset.augment(&options).unwrap());
}

#[test]
fn the_commands_that_remember_earlier_rows() {
    assert_dataset_resumes(|dataset| dataset.audit(&AuditOptions::default()).unwrap().html());
    assert_dataset_resumes(|dataset| dataset.score(&ScoreOptions::default()).unwrap());
    assert_dataset_resumes(|dataset| dataset.dedupe(&[], |_, _| {}).unwrap());
}

#[test]
fn a_generation() {
    assert_resumes(|path, resume, listener| {
        let mut generation = Generation::new(2000, 1);
        (generation.size, generation.format, generation.resume) = (Some(4), Format::Csv, resume);
        generation.threads = 1.try_into().ok();
        let generated = generation.run_to_file(path, |so_far| listener(so_far.resumed)).unwrap();
        (generated.made, generated.minimal)
    });
}
