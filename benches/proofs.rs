//! Proving and verifying one puzzle.

use criterion::Criterion;
use sudoku_model::{Board, Rules, Shape};
use sudoku_solve::{Budget, Certificate};

pub fn bench(criterion: &mut Criterion) {
    let prove = |puzzle: &Board| {
        let rules = Rules::new(Shape::for_side(puzzle.side()).unwrap());
        Certificate::prove(&rules, puzzle, Budget::UNLIMITED).unwrap().1.unwrap()
    };
    let proof_length = |puzzle: &Board| prove(puzzle).proof.map_or(0, |proof| proof.len());
    let hardest = crate::sample().into_iter().max_by_key(proof_length).unwrap();
    let large = include_str!("../tests/fixtures/hard-25x25.txt").parse().unwrap();
    let mut group = criterion.benchmark_group("proofs");
    group.sample_size(10);
    for (name, puzzle) in [("9x9", hardest), ("25x25", large)] {
        let certificate = prove(&puzzle);
        group.bench_function(format!("{name}/prove"), |b| b.iter(|| prove(&puzzle)));
        group
            .bench_function(format!("{name}/verify"), |b| b.iter(|| certificate.verify().unwrap()));
    }
}
