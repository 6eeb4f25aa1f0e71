//! Making puzzles, and judging them without the crate's help.

use std::ops::RangeInclusive;

use sudoku_generate::{Generator, Options, Pattern, Puzzle};
use sudoku_logic::Grade;
use sudoku_model::{Board, Cell, Rules, Shape};
use sudoku_solve::{Budget, Solver, Strategy, Verdict};

pub fn boxes(rows: usize, columns: usize) -> Rules {
    Rules::new(Shape::new(rows, columns).unwrap())
}

pub fn options(
    grade: Option<Grade>,
    symmetry: Pattern,
    clues: Option<RangeInclusive<usize>>,
) -> Options {
    let mut options = Options::default();
    (options.difficulty, options.symmetry, options.clues) = (grade, symmetry, clues);
    options
}

/// Puzzles that have been checked for one solution, their symmetry, their number of clues, and
/// minimality where they claim it.
pub fn checked(rules: &Rules, options: &Options, count: u64) -> Vec<Puzzle> {
    let strategy = if rules.side() <= 12 { Strategy::Links } else { Strategy::Learn };
    let mut solver = Solver::new(rules, strategy);
    let puzzles = made(rules, options, 1, count);
    for Puzzle { board, solution, is_minimal, .. } in &puzzles {
        assert_eq!(solver.solve(board), Ok(Verdict::Unique(solution.clone())));
        assert!(options.clues.as_ref().is_none_or(|clues| clues.contains(&board.filled().count())));
        assert!(*is_minimal || options.difficulty.is_some() || options.clues.is_some());
        for (cell, _) in board.filled() {
            let orbit = orbit(options.symmetry, cell, rules.side());
            assert!(orbit.iter().all(|&cell| board.get(cell).is_some()), "{board} at {cell}");
            if *is_minimal && orbit.iter().min() == Some(&cell) {
                let verdict = solver.solve(&without(board, &orbit)).unwrap();
                assert_eq!(verdict.name(), "multiple", "{board} without {cell}");
            }
        }
    }
    puzzles
}

pub fn made(rules: &Rules, options: &Options, seed: u64, count: u64) -> Vec<Puzzle> {
    let mut generator = Generator::new(rules, options).unwrap();
    let puzzles: Result<Vec<_>, _> =
        generator.generate(seed, 0..count, Budget::UNLIMITED).collect();
    let puzzles = puzzles.unwrap_or_else(|failure| panic!("{options:?}: {failure}"));
    assert_eq!(puzzles.len() as u64, count);
    puzzles
}

pub fn without(board: &Board, cells: &[Cell]) -> Board {
    let mut board = board.clone();
    cells.iter().for_each(|&cell| board.set(cell, None).unwrap());
    board
}

fn orbit(pattern: Pattern, cell: Cell, side: usize) -> Vec<Cell> {
    let (row, column) = (cell.row, cell.column);
    let (down, across) = (side as u8 - 1 - row, side as u8 - 1 - column);
    let others = match pattern.name() {
        "none" => vec![],
        "rotate180" => vec![(down, across)],
        "rotate90" => vec![(down, across), (column, down), (across, row)],
        "mirror" => vec![(row, across)],
        "flip" => vec![(down, column)],
        "diagonal" => vec![(column, row)],
        other => panic!("no definition of {other}"),
    };
    others.into_iter().map(|(row, column)| Cell { row, column }).chain([cell]).collect()
}
