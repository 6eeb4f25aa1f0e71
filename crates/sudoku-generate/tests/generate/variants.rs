//! Puzzles with marks and regions of their own.

use itertools::Itertools;
use sudoku_generate::{Options, Puzzle, Variant};
use sudoku_model::ConstraintKind::*;
use sudoku_model::{Cell, RuleOptions, Rules};
use sudoku_solve::{Solver, Strategy, Verdict};

use crate::checks::{boxes, made, without};

/// Puzzles that have been checked for one solution and for minimality, each with its whole rules.
fn drawn(
    shared: &Rules,
    variants: &[Variant],
    jigsaw: bool,
    count: u64,
) -> Vec<(Puzzle, RuleOptions)> {
    let mut options = Options::default();
    (options.variants, options.jigsaw) = (variants.to_vec(), jigsaw);
    let check = |puzzle: Puzzle| {
        let own = puzzle.rules.clone().unwrap();
        let strategy = if shared.side() <= 6 { Strategy::Links } else { Strategy::Auto };
        let mut solver = Solver::new(&own.rules(shared.side()).unwrap(), strategy);
        assert_eq!(solver.solve(&puzzle.board), Ok(Verdict::Unique(puzzle.solution.clone())));
        for (cell, _) in puzzle.board.filled().filter(|_| puzzle.is_minimal) {
            assert_eq!(solver.solve(&without(&puzzle.board, &[cell])).unwrap().name(), "multiple");
        }
        (puzzle, own)
    };
    made(shared, &options, 1, count).into_iter().map(check).collect()
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut reached = vec![cells[0]];
    let is_beside = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    while let Some(&next) =
        cells.iter().find(|it| !reached.contains(it) && reached.iter().any(|at| is_beside(at, it)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn each_variant_and_each_two_give_minimal_puzzles_with_their_marks() {
    let kinds = |variant: &Variant| match variant.name() {
        "killer" => vec![Cage],
        "thermo" => vec![Thermo],
        "arrow" => vec![Arrow],
        "kropki" => vec![Difference, Ratio],
        "xv" => vec![X, V],
        "greater" => vec![Greater],
        _ => vec![Sandwich],
    };
    for variants in
        Variant::ALL.iter().copied().powerset().filter(|it| matches!(it.len(), 1 | 2 | 7))
    {
        for (puzzle, rules) in drawn(&boxes(2, 3), &variants, false, 2) {
            let has =
                |variant| rules.constraints.iter().any(|it| kinds(variant).contains(&it.kind));
            assert!(puzzle.is_minimal && variants.iter().all(has), "{variants:?}");
        }
    }
}

#[test]
fn a_killer_is_covered_by_connected_cages_and_has_no_givens() {
    for (puzzle, rules) in drawn(&boxes(3, 3), &[Variant::Killer], false, 30) {
        assert_eq!(puzzle.board.filled().count(), 0);
        assert!(rules.constraints.iter().all(|cage| is_connected(&cage.cells)));
        let cells = rules.constraints.iter().flat_map(|cage| &cage.cells).collect_vec();
        assert!(cells.len() == 81 && cells.iter().all_unique());
    }
}

#[test]
fn lines_share_no_cell_and_never_cross() {
    for (_, rules) in drawn(&boxes(3, 3), &[Variant::Thermo, Variant::Arrow], false, 5) {
        assert!(rules.constraints.iter().flat_map(|line| &line.cells).all_unique());
        let steps = rules.constraints.iter().flat_map(|line| line.cells.windows(2)).collect_vec();
        assert!(
            steps.iter().all(|it| it[0]
                .row
                .abs_diff(it[1].row)
                .max(it[0].column.abs_diff(it[1].column))
                == 1)
        );
        assert!(
            steps
                .iter()
                .map(|it| (it[0].row + it[1].row, it[0].column + it[1].column))
                .all_unique()
        );
    }
}

#[test]
fn a_jigsaw_has_connected_regions_that_differ_from_puzzle_to_puzzle() {
    for shared in [boxes(2, 3), boxes(1, 7), boxes(3, 3)] {
        let layouts =
            drawn(&shared, &[], true, 4).into_iter().map(|it| it.1.regions.unwrap()).collect_vec();
        assert!(
            layouts.iter().all_unique() && layouts.iter().all(|it| it.cells().all(is_connected))
        );
    }
}
