//! Rating, explaining, generating and minimising, on one thread.

use criterion::{Criterion, Throughput};
use itertools::Itertools;
use sudoku_generate::{Generator, Minimizer, Options, Variant};
use sudoku_logic::{Explainer, Grade};
use sudoku_model::text::Alphabet;
use sudoku_model::{Rules, Shape};
use sudoku_solve::Budget;

pub fn bench(criterion: &mut Criterion) {
    let (rules, puzzles, budget) = (Rules::new(Shape::CLASSIC), crate::sample(), Budget::UNLIMITED);
    let (mut explainer, mut minimizer) = (Explainer::new(&rules), Minimizer::new(&rules));
    let mut group = criterion.benchmark_group("puzzles");
    group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
    group.bench_function("rate", |b| {
        b.iter(|| puzzles.iter().map(|p| explainer.rate(p, budget).unwrap()).collect_vec())
    });
    group.bench_function("explain", |b| {
        b.iter(|| {
            puzzles
                .iter()
                .map(|p| explainer.explain(p, Alphabet::STANDARD, budget).unwrap().count())
                .collect_vec()
        })
    });
    group.bench_function("redundant", |b| {
        b.iter(|| puzzles.iter().map(|p| minimizer.redundant(p, budget).unwrap()).collect_vec())
    });

    let mut options = Options::default();
    options.variants.push(Variant::Killer);
    let (mut killers, mut seeds) = (Generator::new(&rules, &options).unwrap(), 0..);
    group.throughput(Throughput::Elements(16));
    group.bench_function("generate/9x9/killer", |b| {
        b.iter(|| {
            killers.generate(seeds.next().unwrap(), 0..16, budget).map(Result::unwrap).collect_vec()
        })
    });

    let graded = Grade::ALL.map(|grade| (9, Some(grade), 256));
    for (side, grade, count) in
        [(9, None, 1024), (16, None, 1), (25, None, 1)].into_iter().chain(graded)
    {
        let mut options = Options::default();
        options.difficulty = grade;
        let mut generator =
            Generator::new(&Rules::new(Shape::for_side(side).unwrap()), &options).unwrap();
        let mut seeds = 0..;
        group.throughput(Throughput::Elements(count));
        group.bench_function(
            format!("generate/{side}x{side}/{}", grade.map_or("minimal", Grade::name)),
            |b| {
                b.iter(|| {
                    generator
                        .generate(seeds.next().unwrap(), 0..count, budget)
                        .map(Result::unwrap)
                        .collect_vec()
                })
            },
        );
    }
}
