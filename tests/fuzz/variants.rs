//! Any text as a puzzle with rules: no panic in compiling, drawing, writing or searching, and only true solutions.
#![no_main]

use sudoku_model::text::{Notation, ReadOptions, read_one};
use sudoku_render::Marks;
use sudoku_solve::{Budget, Goal, Solver, Strategy};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(puzzle) = read_one(text, &ReadOptions::default()) else { return };
    let Some(Ok(rules)) = puzzle.rules.map(|it| it.rules(puzzle.board.side())) else { return };
    drop(Marks::of(&rules));
    for notation in [Notation::Iss, Notation::FPuzzles] {
        if let Ok(written) = notation.write(&puzzle.board, &rules) {
            assert!(read_one(&written, &ReadOptions::default()).is_ok(), "{written}");
        }
    }
    let budget = Budget::UNLIMITED.with_nodes(400);
    let verdicts =
        Solver::new(&rules, Strategy::Lanes).solve_all(&[&puzzle.board], Goal::First, budget);
    for solution in verdicts.iter().flatten().filter_map(|verdict| verdict.solution()) {
        assert_eq!(rules.clashes(solution), Ok(Vec::new()));
    }
});
