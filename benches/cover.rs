//! Each exact-cover engine, on problems of each kind.

use criterion::Criterion;
use dlx::{Budget, Engine, Settings, Solver, text};

macro_rules! fixtures {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../crates/dlx/tests/fixtures/", $name, ".dlx")))),*]
    };
}

/// Enough to leave the root behind, and few enough for a quick run. The time is for this many nodes
/// or the whole search, whichever is less.
const BUDGET: Budget = Budget::UNLIMITED.with_nodes(200_000);

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cover");
    group.sample_size(10);
    for (name, source) in fixtures!("queens12", "soma", "sudoku25", "debruijn3_3", "no3line8") {
        let read = || text::read(source.as_bytes()).expect("the fixture is well formed");
        group.bench_function(format!("{name}/read"), |b| b.iter(read));
        for (engine_name, engine) in [("links", Engine::Links), ("bitset", Engine::Bitset)] {
            let settings = Settings::default().with_engine(engine);
            let mut solver = Solver::with_settings(read().model.problem(), settings).unwrap();
            group.bench_function(format!("{name}/{engine_name}/count"), |b| {
                b.iter(|| solver.search(BUDGET).count_up_to(u128::MAX));
            });
            group.bench_function(format!("{name}/{engine_name}/list"), |b| {
                b.iter(|| solver.search(BUDGET).count());
            });
        }
    }
}
