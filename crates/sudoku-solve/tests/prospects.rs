//! `Solver::prospects`, against a list of all the solutions from Dancing Links.

use std::sync::atomic::{AtomicU32, Ordering};

use dlx::Count;
use itertools::Itertools;
use sudoku_model::{Board, Rules, Shape, SymbolSet};
use sudoku_solve::{Budget, Solver, Strategy};

const CLASSIC: &str =
    "..3..8....6..59...1......64.5.834...6.4.2....9...........1...8.....961.57.....6..";
const DIAGONAL: &str =
    ".8....5......5.1.9...74.......1....77.......62....4.......25...9.5.6......6....9.";

fn listed(rules: &Rules, puzzle: &Board) -> Vec<SymbolSet> {
    let mut sets = vec![SymbolSet::EMPTY; puzzle.values().len()];
    let mut links = Solver::new(rules, Strategy::Links);
    for solution in links.solutions(puzzle, Budget::UNLIMITED).unwrap() {
        sets.iter_mut().zip(solution.unwrap().candidates()).for_each(|(a, b)| *a = *a | b);
    }
    sets
}

fn count(rules: &Rules, puzzle: &Board) -> u128 {
    let mut links = Solver::new(rules, Strategy::Links);
    match links.count_all(&[puzzle], u64::MAX, Budget::UNLIMITED).unwrap()[0] {
        Ok(Count::Exactly(count)) => count,
        other => panic!("{other:?}"),
    }
}

/// Puzzles with none, one and many solutions, under several rules.
fn cases() -> Vec<(Rules, Board)> {
    let rules = |rows, columns| Rules::new(Shape::new(rows, columns).unwrap());
    let two_or_three: SymbolSet = ".23. .... .... ...."
        .parse::<Board>()
        .unwrap()
        .filled()
        .map(|(_, symbol)| symbol)
        .collect();
    let mut sukaku = [SymbolSet::all(4); 16];
    sukaku[..2].fill(two_or_three);
    let mut cases = vec![
        (rules(2, 2), Board::empty(4).unwrap()),
        (rules(2, 2), "11.. .... .... ....".parse().unwrap()),
        (rules(2, 2), "12.. ..3. .... ...3".parse().unwrap()),
        (rules(2, 2), Board::from_candidates(&sukaku).unwrap()),
        (rules(2, 2).with_diagonals(), "12.. .... .... ....".parse().unwrap()),
        (rules(3, 2), "123456 3..... ..5... ...1.. .4.... .....2".parse().unwrap()),
    ];
    for (rules, text) in [(rules(3, 3), CLASSIC), (rules(3, 3).with_diagonals(), DIAGONAL)] {
        let puzzle: Board = text.parse().unwrap();
        for (cell, _) in puzzle.filled().step_by(3) {
            let mut loose = puzzle.clone();
            loose.set(cell, None).unwrap();
            cases.push((rules.clone(), loose));
        }
        cases.push((rules, puzzle));
    }
    cases
}

#[test]
fn the_possible_symbols_are_those_of_all_the_solutions() {
    for ((rules, puzzle), strategy) in
        cases().into_iter().cartesian_product([Strategy::Auto, Strategy::Learn, Strategy::Links])
    {
        let found = Solver::new(&rules, strategy).prospects(&puzzle, Budget::UNLIMITED).unwrap();
        assert!(found.is_complete());
        assert_eq!(found.possible(), listed(&rules, &puzzle), "{puzzle} by {strategy:?}");
    }
}

#[test]
fn the_narrowing_clue_leaves_fewer_solutions_but_some() {
    for (rules, mut puzzle) in cases() {
        let found = Solver::new(&rules, Strategy::Auto).prospects(&puzzle, Budget::UNLIMITED);
        let (clue, before) = (found.unwrap().narrowing_clue(), count(&rules, &puzzle));
        assert_eq!(clue.is_some(), before > 1, "{puzzle}");
        if let Some((cell, symbol)) = clue {
            puzzle.set(cell, Some(symbol)).unwrap();
            assert!((1..before).contains(&count(&rules, &puzzle)), "{puzzle}");
        }
    }
}

#[test]
fn what_a_stopped_search_leaves_is_undecided_and_never_guessed() {
    let mut cut_short = 0;
    for (rules, puzzle) in cases() {
        let truth = listed(&rules, &puzzle);
        for patience in [0, 1, 3, 9, 27] {
            let looks = AtomicU32::new(0);
            let stop = || looks.fetch_add(1, Ordering::Relaxed) >= patience;
            let budget = Budget::UNLIMITED.with_stop(&stop);
            let found = Solver::new(&rules, Strategy::Links).prospects(&puzzle, budget).unwrap();
            for (cell, &possible) in found.possible().iter().enumerate() {
                assert_eq!(truth[cell] - found.undecided()[cell], possible, "{puzzle}");
            }
            cut_short += usize::from(!found.is_complete() && found.narrowing_clue().is_some());
        }
    }
    assert!(cut_short > 0, "no search was stopped among the probes");
}
