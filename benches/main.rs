//! Benchmarks of the engines, the parser and the pipeline: `cargo bench [FILTER]`.

mod counts;
mod cover;
mod datasets;
mod engines;
mod parser;
mod pipeline;
mod proofs;
mod puzzles;

use sudoku_model::Board;

const SAMPLE: &str = include_str!("../examples/puzzles/sample.txt");

fn sample() -> Vec<Board> {
    let puzzles = SAMPLE.lines().filter(|line| !line.starts_with('#'));
    puzzles.map(|line| line.parse().expect("the sample is well formed")).collect()
}

criterion::criterion_group!(
    benches,
    counts::bench,
    cover::bench,
    puzzles::bench,
    datasets::bench,
    engines::bench,
    parser::bench,
    pipeline::bench,
    proofs::bench
);
criterion::criterion_main!(benches);
