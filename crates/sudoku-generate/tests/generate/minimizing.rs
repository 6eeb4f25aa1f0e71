//! The minimiser, against removing each clue and solving.

use sudoku_generate::{Minimizer, Pattern, Refusal};
use sudoku_model::{Board, Cell, Rules, Symbol, SymbolSet};
use sudoku_solve::{Budget, Interrupted, Solver, Strategy};

use crate::checks::{boxes, made, options, without};

fn check(rules: &Rules, puzzle: &Board) {
    let (mut minimizer, mut links) = (Minimizer::new(rules), Solver::new(rules, Strategy::Links));
    let verdict = links.solve(puzzle).unwrap();
    let minimal = minimizer.minimize(puzzle, Budget::UNLIMITED).unwrap();
    assert_eq!(links.solve(&minimal).unwrap(), verdict);
    let mut redundant = |board: &Board| -> Vec<Cell> {
        let cells = board.filled().map(|(cell, _)| cell);
        cells.filter(|&cell| links.solve(&without(board, &[cell])).unwrap() == verdict).collect()
    };
    assert_eq!(minimizer.redundant(puzzle, Budget::UNLIMITED), Ok(redundant(puzzle)));
    assert_eq!(redundant(&minimal), []);
    let gone = puzzle.filled().map(|(cell, _)| cell).filter(|&cell| minimal.get(cell).is_none());
    assert_eq!(without(puzzle, &gone.collect::<Vec<_>>()), minimal);
    assert_eq!(minimizer.minimize(puzzle, Budget::UNLIMITED).as_ref(), Ok(&minimal));
    assert_eq!(minimizer.minimize(&minimal, Budget::UNLIMITED), Ok(minimal));
}

fn samples() -> [(Rules, usize); 4] {
    [(boxes(2, 3), 14), (boxes(3, 3), 32), (boxes(3, 3).with_diagonals(), 26), (boxes(2, 5), 44)]
}

#[test]
fn redundant_clues_are_found_and_removed() {
    for (rules, clues) in samples() {
        for puzzle in made(&rules, &options(None, Pattern::None, Some(clues..=clues)), 1, 4) {
            check(&rules, &puzzle.board);
            check(&rules, &puzzle.solution);
        }
    }
}

#[test]
fn candidates_count_and_are_kept() {
    for (rules, clues) in samples() {
        for puzzle in made(&rules, &options(None, Pattern::None, Some(clues..=clues)), 2, 4) {
            // Every cell lacks one symbol. Under some of the clues, that is the clue's own.
            let narrowed = |(index, (cell, symbol)): (usize, (Cell, Symbol))| {
                let is_own = puzzle.board.get(cell).is_some() && index % 5 == 0;
                let lacking = if is_own { symbol.value() } else { symbol.value() % 3 + 1 };
                SymbolSet::all(rules.side()) - Symbol::new(lacking).unwrap().into()
            };
            let sets: Vec<SymbolSet> = puzzle.solution.filled().enumerate().map(narrowed).collect();
            let mut board = Board::from_candidates(&sets).unwrap();
            puzzle.board.filled().for_each(|(cell, symbol)| board.set(cell, Some(symbol)).unwrap());
            check(&rules, &board);
        }
    }
}

#[test]
fn improper_puzzles_are_refused_with_their_verdicts() {
    let mut minimizer = Minimizer::new(&boxes(2, 2));
    let cases = [
        ("1... .... .... ....", "multiple"),
        ("11.. .... .... ....", "invalid"),
        ("12.. ..3. ..4. ....", "unsolvable"),
    ];
    for (text, name) in cases {
        let refusal = minimizer.minimize(&text.parse().unwrap(), Budget::UNLIMITED).unwrap_err();
        assert!(matches!(&refusal, Refusal::Improper(verdict) if verdict.name() == name));
        assert_eq!(minimizer.redundant(&text.parse().unwrap(), Budget::UNLIMITED), Err(refusal));
    }
    let mut refusal = |side, budget| minimizer.minimize(&Board::empty(side).unwrap(), budget);
    assert!(matches!(refusal(9, Budget::UNLIMITED), Err(Refusal::Side(_))));
    assert_eq!(refusal(4, Budget::UNLIMITED.with_nodes(0)), Err(Interrupted::OutOfWork.into()));
}
