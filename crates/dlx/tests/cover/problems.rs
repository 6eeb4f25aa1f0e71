//! Problems that several tests search, and the solvers to search them with.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use dlx::{BigUint, Budget, Count, Engine, OptionId, Portfolio, Problem, Settings, Solver, text};
use itertools::Itertools;

pub const ENGINES: [Engine; 2] = [Engine::Links, Engine::Bitset];

pub fn solver(problem: &Problem, engine: Engine) -> Solver {
    Solver::with_settings(problem, Settings::default().with_engine(engine)).unwrap()
}

pub fn count(solver: &mut Solver) -> Count {
    solver.search(Budget::UNLIMITED).count_up_to(u128::MAX).unwrap()
}

pub fn portfolio(problem: &Problem, engine: Engine) -> Portfolio<'static> {
    Portfolio::new(problem, Settings::default().with_engine(engine)).unwrap().in_parallel()
}

pub fn total(portfolio: Portfolio<'_>, limit: Option<u64>) -> BigUint {
    let mut counter = portfolio.count(limit.map(BigUint::from));
    while !counter.advance(Budget::UNLIMITED).unwrap() {}
    counter.found()
}

/// The first solutions, each in order.
pub fn listed(portfolio: Portfolio<'_>, most: usize) -> Vec<Vec<OptionId>> {
    let mut all = Vec::new();
    let visit = |solution: &[OptionId]| {
        all.push(solution.iter().copied().sorted().collect());
        if all.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let _ = portfolio.list().for_each(Budget::UNLIMITED, visit).unwrap();
    all
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Whether options with no colours hold each primary item once, and no item twice.
pub fn is_solution(problem: &Problem, options: &[OptionId]) -> bool {
    let covers = options.iter().flat_map(|&option| problem.entries(option)).counts_by(|it| it.0);
    let mut items = (0..problem.item_count()).map(dlx::ItemId::new);
    items.all(|item| covers.get(&item).map_or(!problem.is_primary(item), |&covers| covers == 1))
}

/// The solutions, with each one and the whole list in order.
pub fn sorted_solutions(search: dlx::Search<'_>) -> Vec<Vec<OptionId>> {
    search.map(|solution| solution.unwrap().into_iter().sorted().collect()).sorted().collect()
}

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn fixture(name: &str) -> Problem {
    parse(&std::fs::read_to_string(fixture_path(name)).unwrap())
}

pub fn parse(text: &str) -> Problem {
    text::read(text.as_bytes()).unwrap().model.problem().clone()
}

pub fn queens(n: usize) -> Problem {
    let mut problem = Problem::new();
    let lines = (0..2 * n).map(|_| problem.add_primary()).collect_vec();
    let diagonals = (0..4 * n).map(|_| problem.add_secondary()).collect_vec();
    for (r, c) in (0..n).cartesian_product(0..n) {
        let items = [lines[r], lines[n + c], diagonals[r + c], diagonals[3 * n + r - c]];
        problem.add_option(items).unwrap();
    }
    problem
}

pub fn dominoes(rows: usize, columns: usize) -> Problem {
    let mut problem = Problem::new();
    let cells = (0..rows * columns).map(|_| problem.add_primary()).collect_vec();
    for at in 0..cells.len() {
        let right = cells.get(at + 1).filter(|_| (at + 1) % columns > 0);
        for &other in right.into_iter().chain(cells.get(at + columns)) {
            problem.add_option([cells[at], other]).unwrap();
        }
    }
    problem
}

/// Items that have nothing to do with each other, with this many options each.
pub fn independent(items: usize, options: usize) -> Problem {
    let mut problem = Problem::new();
    for _ in 0..items {
        let item = problem.add_primary();
        for _ in 0..options {
            problem.add_option([item]).unwrap();
        }
    }
    problem
}
