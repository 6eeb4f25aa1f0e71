//! What a puzzle depends on, and what it does not.

use std::collections::HashSet;

use sudoku_generate::{Failure, Generator, Options, Pattern};
use sudoku_logic::Grade;
use sudoku_model::Symmetries;
use sudoku_solve::{Budget, Interrupted};

use crate::checks::{boxes, made, options};

#[test]
fn a_puzzle_is_the_same_alone_as_in_a_batch() {
    let requests = [
        (boxes(3, 3), Options::default(), 300),
        (boxes(3, 3).with_diagonals(), Options::default(), 40),
        (boxes(3, 3), options(None, Pattern::None, Some(0..=23)), 20),
        (boxes(3, 3), options(Some(Grade::Hard), Pattern::Mirror, Some(35..=36)), 10),
        (boxes(2, 5), Options::default(), 5),
    ];
    for (rules, options, count) in requests {
        let mut generator = Generator::new(&rules, &options).unwrap();
        for (number, puzzle) in made(&rules, &options, 5, count).into_iter().enumerate().rev() {
            let alone = generator.generate(5, number as u64..number as u64 + 1, Budget::UNLIMITED);
            assert_eq!(alone.collect::<Vec<_>>(), [Ok(puzzle)]);
        }
    }
}

#[test]
fn a_seed_keeps_its_meaning() {
    let first = |rules, options| made(&rules, &options, 2024, 1)[0].board.to_string();
    assert_eq!(
        first(boxes(3, 3), Options::default()),
        ".5.4..........13..9.43...26..786....2.5....81..........2.6......3.1.4......7..85."
    );
    assert_eq!(
        first(boxes(2, 3), options(None, Pattern::Rotate180, Some(10..=10))),
        "....2.26......41....35......54.4...."
    );
}

#[test]
fn no_two_grids_are_isomorphs() {
    let (rules, mut forms) = (boxes(3, 3), HashSet::new());
    for puzzle in [1, 2].into_iter().flat_map(|seed| made(&rules, &Options::default(), seed, 20)) {
        assert!(forms.insert(Symmetries::of(&rules).canonical(&puzzle.solution).unwrap()));
    }
}

#[test]
fn every_4x4_grid_turns_up() {
    let puzzles = made(&boxes(2, 2), &Options::default(), 1, 5000);
    assert_eq!(puzzles.iter().map(|puzzle| &puzzle.solution).collect::<HashSet<_>>().len(), 288);
}

#[test]
fn a_budget_interrupts_but_never_changes_a_puzzle() {
    for rules in [boxes(3, 3), boxes(2, 5)] {
        let mut generator = Generator::new(&rules, &Options::default()).unwrap();
        let mut run = |budget| generator.generate(1, 0..3, budget).collect::<Vec<_>>();
        let interrupted = |reason| [Err(Failure::Interrupted(reason))];
        assert_eq!(run(Budget::UNLIMITED.with_stop(&|| true)), interrupted(Interrupted::Stopped));
        assert_eq!(run(Budget::UNLIMITED.with_nodes(1)), interrupted(Interrupted::OutOfWork));
        assert_eq!(run(Budget::UNLIMITED.with_nodes(15_000)), run(Budget::UNLIMITED));
    }
}
