//! Problems that several tests search, and the solvers to search them with.

use std::path::{Path, PathBuf};

use dlx::{Budget, Count, Engine, OptionId, Problem, Settings, Solver, text};
use itertools::Itertools;

pub const ENGINES: [Engine; 2] = [Engine::Links, Engine::Bitset];

pub fn solver(problem: &Problem, engine: Engine) -> Solver {
    Solver::with_settings(problem, Settings::default().with_engine(engine)).unwrap()
}

pub fn count(solver: &mut Solver) -> Count {
    solver.search(Budget::UNLIMITED).count_up_to(u128::MAX).unwrap()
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
