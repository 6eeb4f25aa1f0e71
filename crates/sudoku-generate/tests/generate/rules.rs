//! Minimal puzzles under each kind of rules.

use sudoku_generate::{Failure, Generator, Impossible, Options, Pattern};
use sudoku_model::{Regions, Rules};
use sudoku_solve::{Budget, Solver, Strategy, Verdict};

use crate::checks::{boxes, checked, made, options};

fn regions(map: &str) -> Regions {
    let labels = map.chars().filter(|&c| c != ' ').map(|c| (c != '.').then_some(c));
    Regions::from_labels(&labels.collect::<Vec<_>>()).unwrap()
}

#[test]
fn small_boards_are_minimal_under_every_rule_and_symmetry() {
    let all_rules = [
        boxes(2, 2),
        boxes(2, 2).with_diagonals(),
        boxes(1, 5),
        Rules::jigsaw(&regions("aaabb aabbb ccccd eeecd eeddd")).unwrap(),
        boxes(2, 3),
        boxes(3, 2).with_diagonals(),
        boxes(2, 4),
        boxes(3, 3),
        boxes(3, 3).with_diagonals(),
        boxes(3, 3).with_extra_regions(&Regions::windoku(9).unwrap()).unwrap(),
    ];
    for rules in &all_rules {
        for &symmetry in Pattern::ALL {
            checked(rules, &options(None, symmetry, None), 10);
        }
    }
}

#[test]
fn middling_boards_are_minimal() {
    for &symmetry in Pattern::ALL {
        checked(&boxes(2, 5), &options(None, symmetry, None), 2);
    }
    checked(&boxes(3, 4), &Options::default(), 2);
    checked(&boxes(4, 3).with_diagonals(), &options(None, Pattern::Mirror, None), 1);
    checked(&boxes(4, 4), &options(None, Pattern::Rotate180, None), 1);
}

#[test]
fn a_board_that_is_dug_by_symbol_is_minimal() {
    checked(&boxes(3, 6), &Options::default(), 1);
}

#[test]
fn the_largest_board_has_one_solution_and_the_next_is_refused() {
    let rules = boxes(5, 5);
    for count in [400, 401] {
        let puzzle = &made(&rules, &options(None, Pattern::Rotate90, Some(count..=count)), 1, 1)[0];
        assert_eq!(puzzle.board.filled().count(), count);
        let verdict = Solver::new(&rules, Strategy::Links).solve(&puzzle.board);
        assert_eq!(verdict, Ok(Verdict::Unique(puzzle.solution.clone())));
    }
    assert_eq!(
        Generator::new(&boxes(2, 13), &Options::default()).err(),
        Some(Impossible::Side(26))
    );
}

#[test]
fn regions_with_no_grid_fail_once() {
    // The symbol of r1c4 would have to be in both r2c1 and r2c2.
    let rules = Rules::jigsaw(&regions("aaab abbb cccc dddd")).unwrap();
    let rules = rules.with_extra_regions(&regions("aaa. .a.. .... ....")).unwrap();
    let mut generator = Generator::new(&rules, &Options::default()).unwrap();
    let results: Vec<_> = generator.generate(1, 0..1000, Budget::UNLIMITED).collect();
    assert_eq!(results, [Err(Failure::NoGrid)]);
}
