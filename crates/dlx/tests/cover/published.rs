//! The counts in `fixtures/expected.tsv`. With `DLX_ALL_COUNTS=1`, the slow ones too.

use dlx::{Count, Engine, Solver};

use crate::problems::{count, fixture, fixture_path, portfolio, solver, total};

const QUICK_ON_LINKS: &str = "sudoku4 queens12 langford11 pent3x20 domino8x8 no3line8";
const QUICK_ON_BITSET: &str =
    "sudoku4 queens12 langford11 pent3x20 domino8x8 no3line8 soma wordrect4x5";

fn check(quick: &str, count: impl Fn(&dlx::Problem) -> Count) {
    let everything = std::env::var_os("DLX_ALL_COUNTS").is_some();
    let table = std::fs::read_to_string(fixture_path("expected.tsv")).unwrap();
    let mut checked = 0;
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        if everything || quick.split(' ').any(|name| Some(name) == row[0].strip_suffix(".dlx")) {
            assert_eq!(
                count(&fixture(row[0])),
                Count::Exactly(row[2].parse().unwrap()),
                "{}",
                row[0]
            );
            checked += 1;
        }
    }
    assert_eq!(checked, if everything { 17 } else { quick.split(' ').count() });
}

#[test]
fn links_find_the_published_counts() {
    check(QUICK_ON_LINKS, |problem| count(&mut solver(problem, Engine::Links)));
}

#[test]
fn bitsets_find_the_published_counts() {
    check(QUICK_ON_BITSET, |problem| count(&mut solver(problem, Engine::Bitset)));
}

#[test]
fn auto_finds_the_published_counts_on_all_cores() {
    check(QUICK_ON_LINKS, |problem| {
        Count::Exactly(total(portfolio(problem, Engine::Auto), None).try_into().unwrap())
    });
}

#[test]
fn auto_takes_bitsets_for_dense_problems_and_links_for_sparse_ones() {
    let engine = |name| Solver::new(&fixture(name)).engine();
    assert_eq!(engine("pent6x10.dlx"), Engine::Bitset);
    assert_eq!(engine("sudoku25.dlx"), Engine::Links);
}
