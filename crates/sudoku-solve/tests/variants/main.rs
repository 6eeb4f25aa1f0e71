//! Every engine, and all else that reads constraints, against brute force over a plain check of each rule.

mod plain;
mod random;

use std::collections::BTreeSet;

use itertools::Itertools;
use sudoku_model::text::{Notation, read_one};
use sudoku_model::{Board, Constraint, ConstraintKind, Rules, SeededRng, Shape, Symmetries};
use sudoku_solve::{Budget, Certificate, Count, Solver, Strategy};

use self::plain::Grid;

struct Case {
    rules: Rules,
    puzzle: Board,
    /// Every grid that fits the givens, and whether it keeps the constraints.
    grids: Vec<(Board, bool)>,
}

/// For each kind, boards with constraints of that kind and of a random other. Most are drawn until one grid
/// keeps them, so that few puzzles are trivially unsolvable.
fn cases() -> impl Iterator<Item = Case> {
    const SIX: &str = "123456456123214365365214531642642531";
    ConstraintKind::ALL.iter().zip(0..).cartesian_product(0..8).map(|((&kind, seed), round)| {
        let (side, rng) = (if round < 5 { 4 } else { 6 }, &mut SeededRng::new(seed, round));
        let given = |(at, digit): (usize, u8)| {
            (digit - b'0') * u8::from(side == 6 && (at * 7 + round as usize) % 36 < 8)
        };
        let (mut givens, mut grids) =
            (SIX.bytes().take(side * side).enumerate().map(given).collect_vec(), Vec::new());
        random::completions(&mut givens, &mut grids);
        let target = Grid(&grids[rng.below(grids.len())]);
        let other = ConstraintKind::ALL[rng.below(ConstraintKind::ALL.len())];
        let mut draw = |kind| {
            let tries =
                (0..if round == 0 { 1 } else { 200 }).map(|_| random::constraint(kind, side, rng));
            tries.find_or_last(|it| target.keeps(it, std::slice::from_ref(it))).unwrap()
        };
        let constraints: Vec<Constraint> =
            [kind, kind, other][..1 + round as usize % 3].iter().map(|&it| draw(it)).collect();
        let keeps = |grid: &[u8]| constraints.iter().all(|it| Grid(grid).keeps(it, &constraints));
        let grids =
            grids.iter().map(|grid| (Board::from_values(grid).unwrap(), keeps(grid))).collect();
        let rules =
            Rules::new(Shape::for_side(side).unwrap()).with_constraints(constraints).unwrap();
        Case { rules, puzzle: Board::from_values(&givens).unwrap(), grids }
    })
}

impl Case {
    fn solutions(&self) -> BTreeSet<Board> {
        self.grids.iter().filter(|it| it.1).map(|it| it.0.clone()).collect()
    }
}

fn solutions(rules: &Rules, puzzle: &Board, strategy: Strategy) -> Vec<Board> {
    let mut solver = Solver::new(rules, strategy);
    solver.solutions(puzzle, Budget::UNLIMITED).unwrap().map(Result::unwrap).sorted().collect()
}

#[test]
fn every_strategy_finds_just_the_grids_that_keep_the_rules() {
    let mut telling = BTreeSet::new();
    for case in cases() {
        let (expected, rules) = (Vec::from_iter(case.solutions()), case.rules.constraints());
        for &strategy in Strategy::ALL {
            let count = Solver::new(&case.rules, strategy).count_all(
                &[&case.puzzle],
                300,
                Budget::UNLIMITED,
            );
            let wanted = if expected.len() < 300 {
                Count::Exactly(expected.len() as u128)
            } else {
                Count::AtLeast(300)
            };
            assert_eq!(count.unwrap(), [Ok(wanted)], "{strategy} on {rules:?}");
        }
        for strategy in [Strategy::Lanes, Strategy::Links] {
            assert!(
                solutions(&case.rules, &case.puzzle, strategy) == expected,
                "{strategy} on {rules:?}"
            );
        }
        telling.extend((expected.len() < case.grids.len()).then_some(rules[0].kind));
    }
    assert_eq!(telling.len(), ConstraintKind::ALL.len());
}

#[test]
fn validation_refuses_just_the_grids_that_break_the_rules() {
    for case in cases() {
        for (grid, keeps) in &case.grids {
            assert_eq!(
                case.rules.clashes(grid).unwrap().is_empty(),
                *keeps,
                "{:?}",
                case.rules.constraints()
            );
        }
        for solution in case.solutions().iter().take(5) {
            let half =
                solution.values().iter().enumerate().map(|(at, &it)| it * u8::from(at % 3 > 0));
            assert_eq!(
                case.rules.clashes(&Board::from_values(&half.collect_vec()).unwrap()).unwrap(),
                []
            );
        }
    }
}

#[test]
fn certificates_verify_and_symmetries_keep_solutions() {
    for (case, seed) in cases().zip(0..) {
        let all = case.solutions();
        // The givens of the first solution's top rows leave it alone, or with few others.
        let top = |grid: &Board| {
            let values = grid
                .values()
                .iter()
                .enumerate()
                .map(|(at, &it)| it * u8::from(at < grid.values().len() * 2 / 3));
            Board::from_values(&values.collect_vec()).unwrap()
        };
        let puzzle = all.first().map_or(case.puzzle.clone(), top);
        let (verdict, certificate) =
            Certificate::prove(&case.rules, &puzzle, Budget::UNLIMITED).unwrap();
        let verified = certificate.unwrap().verify().unwrap();
        assert_eq!((verified.verdict, &verified.rules), (verdict, &case.rules));
        for solution in all.iter().take(20) {
            let image = Symmetries::of(&case.rules).random(seed, 0).apply(solution).unwrap();
            let rules = case.rules.constraints();
            assert!(rules.iter().all(|it| Grid(image.values()).keeps(it, rules)), "{rules:?}");
        }
    }
}

#[test]
fn a_notation_reads_back_with_the_same_solutions_or_names_the_rule_that_it_lacks() {
    for case in cases() {
        for notation in [Notation::Iss, Notation::FPuzzles] {
            match notation.write(&case.puzzle, &case.rules) {
                Ok(text) => {
                    let read = read_one(&text, &Default::default()).unwrap();
                    let rules = read.rules.unwrap_or_default().rules(read.board.side()).unwrap();
                    let found = solutions(&rules, &read.board, Strategy::Lanes);
                    assert!(
                        found.into_iter().eq(case.solutions()),
                        "{text} for {:?}",
                        case.rules.constraints()
                    );
                }
                Err(cause) => {
                    let names = |it: &Constraint| cause.to_string().contains(it.kind.name());
                    assert!(
                        notation == Notation::FPuzzles
                            && case.rules.constraints().iter().any(names)
                    );
                }
            }
        }
    }
}

#[test]
fn prospects_are_the_digits_of_the_solutions() {
    for case in cases().step_by(5) {
        let found = Solver::new(&case.rules, Strategy::Auto)
            .prospects(&case.puzzle, Budget::UNLIMITED)
            .unwrap();
        for (cell, possible) in found.possible().iter().enumerate() {
            let expected =
                case.grids.iter().filter(|it| it.1).map(|it| it.0.values()[cell]).sorted().dedup();
            assert!(possible.iter().map(|symbol| symbol.value()).eq(expected));
        }
    }
}
