//! Each exact-cover engine and the portfolio, on problems of each kind.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use criterion::Criterion;
use dlx::{Budget, Engine, Portfolio, Settings, Solver, text};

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
    let portfolio = |source: &str| {
        let document = text::read(source.as_bytes()).expect("the fixture is well formed");
        Portfolio::new(document.model.problem(), Settings::default()).unwrap()
    };
    // The tree search, the learner and the frontier each win one of these.
    for (name, source) in fixtures!("queens12", "sudoku25", "costs/domino14x14") {
        let portfolio = portfolio(source);
        group.bench_function(format!("{name}/auto/count"), |b| {
            b.iter(|| {
                let mut counter = portfolio.clone().count(None);
                while counter.advance(Budget::UNLIMITED) == Ok(false) {}
                counter.found()
            });
        });
        group.bench_function(format!("{name}/auto/sample"), |b| {
            b.iter(|| {
                portfolio.clone().sample(1000, 0, Budget::UNLIMITED, |_| ControlFlow::Continue(()))
            });
        });
    }
    for (name, source) in
        fixtures!("costs/queens20", "costs/langford23", "costs/pent6x10", "costs/domino14x14")
    {
        let portfolio = portfolio(source);
        group.bench_function(format!("{name}/auto/cheapest"), |b| {
            b.iter(|| portfolio.clone().cheapest(NonZeroUsize::MIN, Budget::UNLIMITED));
        });
    }
}
