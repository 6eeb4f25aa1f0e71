//! Each strategy, on boards that are already in memory.

use criterion::{Criterion, Throughput};
use itertools::Itertools;
use sudoku_model::{Board, Rules, Shape};
use sudoku_solve::{Budget, Goal, Solver, Strategy};

const COUNTED: u64 = 100_000;

pub fn bench(criterion: &mut Criterion) {
    let (boards, empty) = (crate::sample(), Board::empty(9).unwrap());
    let puzzles = boards.iter().collect_vec();
    let mut group = criterion.benchmark_group("engines");
    group.sample_size(10);
    for &strategy in Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Auto) {
        let mut solver = Solver::new(&Rules::new(Shape::CLASSIC), strategy);
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function(format!("{strategy}/bulk"), |b| {
            b.iter(|| solver.solve_all(&puzzles, Goal::Prove, Budget::UNLIMITED));
        });
        group.bench_function(format!("{strategy}/one at a time"), |b| {
            b.iter(|| puzzles.iter().map(|puzzle| solver.solve(puzzle)).collect_vec());
        });
        if strategy == Strategy::Learn {
            // It keeps a clause for each solution, and is not made for counting many.
            continue;
        }
        group.throughput(Throughput::Elements(COUNTED));
        group.bench_function(format!("{strategy}/count"), |b| {
            b.iter(|| solver.count_all(&[&empty], COUNTED, Budget::UNLIMITED));
        });
    }
}
