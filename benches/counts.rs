//! Counting by bands, on one thread.

use criterion::Criterion;
use sudoku_model::{Board, Rules, Shape};
use sudoku_solve::{Budget, Solver, Strategy};

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("counts");
    group.sample_size(10);
    for (name, side, start) in
        [("empty-6x6", 6, ""), ("top-band", 9, "123456789456789123789123456"), ("empty-9x9", 9, "")]
    {
        let board: Board = format!("{start:.<cells$}", cells = side * side).parse().unwrap();
        let mut solver = Solver::new(&Rules::new(Shape::for_side(side).unwrap()), Strategy::Auto);
        group.bench_function(name, |b| {
            b.iter(|| solver.count_all(&[&board], u64::MAX, Budget::UNLIMITED).unwrap())
        });
    }
}
