//! Canonical forms, and an audit beside a plain solve of the same table.

use std::num::NonZeroUsize;

use criterion::{Criterion, Throughput};
use itertools::Itertools;
use sudoku_batch::dataset::{AuditOptions, Dataset};
use sudoku_batch::{Batch, Input, Task};
use sudoku_model::{Rules, Shape, Symmetries};
use sudoku_solve::{Goal, Solver, Strategy};

const ROWS: usize = 50_000;

pub fn bench(criterion: &mut Criterion) {
    let (rules, puzzles) = (Rules::new(Shape::CLASSIC), crate::sample());
    let (symmetries, mut solver) = (Symmetries::of(&rules), Solver::new(&rules, Strategy::Auto));
    let grids =
        puzzles.iter().map(|p| solver.solve(p).unwrap().solution().unwrap().clone()).collect_vec();
    let mut group = criterion.benchmark_group("datasets");
    group.sample_size(10);
    for (name, boards) in [("canon/puzzles", &puzzles[..]), ("canon/grids", &grids[..20])] {
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(name, |b| {
            b.iter(|| boards.iter().map(|board| symmetries.canonical(board)).collect_vec())
        });
    }

    let row = |(index, pair): (u64, (_, _))| {
        let moved = |board| symmetries.random(0, index).apply(board).unwrap();
        format!("{},{}\n", moved(pair.0), moved(pair.1))
    };
    let rows: String = (0..).zip(puzzles.iter().zip(&grids).cycle()).take(ROWS).map(row).collect();
    let mut batch = Batch::new(
        Task::Solve(Goal::Prove),
        vec![Input::text("rows", format!("puzzle,solution\n{rows}"))],
    );
    batch.threads = Some(NonZeroUsize::MIN);
    group.throughput(Throughput::Elements(ROWS as u64));
    group.bench_function("solve", |b| b.iter(|| batch.run(std::io::sink(), |_| {}).unwrap()));
    for (name, no_isomorphs) in [("audit/exact", true), ("audit/isomorphs", false)] {
        let mut options = AuditOptions::default();
        options.no_isomorphs = no_isomorphs;
        group.bench_function(name, |b| {
            b.iter(|| Dataset::new(&batch, std::io::sink()).audit(&options).unwrap())
        });
    }
}
