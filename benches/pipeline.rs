//! Whole runs from text to text, on one thread and on all.

use std::num::NonZeroUsize;

use criterion::{Criterion, Throughput};
use sudoku_batch::{Batch, Format, Input, Task};
use sudoku_solve::Goal;

const COPIES: usize = 200;

pub fn bench(criterion: &mut Criterion) {
    let input = Input::text("sample", crate::SAMPLE.repeat(COPIES));
    let mut group = criterion.benchmark_group("pipeline");
    group.sample_size(10).throughput(Throughput::Elements((crate::sample().len() * COPIES) as u64));
    for (name, task, format) in [
        ("solve", Task::Solve(Goal::Prove), Format::Line),
        ("solve to jsonl", Task::Solve(Goal::Prove), Format::Jsonl),
        ("solve to csv", Task::Solve(Goal::Prove), Format::Csv),
        ("validate", Task::Validate, Format::Line),
        ("count", Task::Count(None), Format::Line),
    ] {
        for (threads, label) in [(Some(NonZeroUsize::MIN), "one thread"), (None, "all threads")] {
            let mut batch = Batch::new(task.clone(), vec![input.clone()]);
            (batch.format, batch.threads) = (format, threads);
            group.bench_function(format!("{name}/{label}"), |b| {
                b.iter(|| batch.run(std::io::sink(), |_| {}).unwrap());
            });
        }
    }
}
