//! Every strategy against `links`, and `links` against the rules and published counts.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use itertools::{Itertools, izip};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_model::{Board, Diagonal, Regions, Rules, Shape, Symbol, SymbolSet};
use sudoku_solve::{Budget, Certificate, Count, Goal, Interrupted, Solver, Strategy, Verdict};

/// A box shape or a jigsaw, then X for both diagonals, M for the main one, or W for Windoku.
fn rules(shape: &str) -> Rules {
    let (base, extra) = shape.split_at(shape.find(['X', 'M', 'W']).unwrap_or(shape.len()));
    let plain =
        base.parse().map_or_else(|_| Rules::jigsaw(&base.parse().unwrap()).unwrap(), Rules::new);
    match extra {
        "X" => plain.with_diagonals(),
        "M" => plain.with_diagonal(Diagonal::Main),
        "W" => plain.with_extra_regions(&Regions::windoku(9).unwrap()).unwrap(),
        _ => plain,
    }
}

/// Boards from nearly full to sparse, of which every third has one wrong cell, and every fifth
/// has candidates.
fn seeded_boards(rules: &Rules, count: usize, most_blank: f64) -> Vec<Board> {
    let (side, mut rng) = (rules.side(), ChaCha8Rng::seed_from_u64(7));
    let mut solver = Solver::new(rules, if side > 16 { Strategy::Learn } else { Strategy::Links });
    let board = |index: usize| {
        let mut values = (1..=side as u8).collect_vec();
        values.shuffle(&mut rng);
        values.resize(side * side, 0);
        let start = Board::from_values(&values).unwrap();
        let grids = solver.solutions(&start, Budget::UNLIMITED).unwrap().take(20).collect_vec();
        let mut values = grids.choose(&mut rng).unwrap().clone().unwrap().values().to_vec();
        let blank = most_blank * rng.random_range(0.5..1.0);
        values.iter_mut().for_each(|value| *value *= u8::from(!rng.random_bool(blank)));
        if index.is_multiple_of(3) {
            values[rng.random_range(0..side * side)] = rng.random_range(1..=side as u8);
        }
        let board = Board::from_values(&values).unwrap();
        let mut thinned = |set: SymbolSet| match Symbol::new(rng.random_range(0..=3 * side as u8)) {
            Some(symbol) if set.len() > 1 && rng.random_bool(0.1) => set - symbol.into(),
            _ => set,
        };
        match index % 5 {
            4 => {
                Board::from_candidates(&board.candidates().map(&mut thinned).collect_vec()).unwrap()
            }
            _ => board,
        }
    };
    (0..count).map(board).collect()
}

fn solve_all(rules: &Rules, strategy: Strategy, boards: &[Board], goal: Goal) -> Vec<Verdict> {
    let puzzles = boards.iter().collect_vec();
    Solver::new(rules, strategy).solve_all(&puzzles, goal, Budget::UNLIMITED).unwrap()
}

fn assert_solves(rules: &Rules, puzzle: &Board, solution: &Board) {
    assert!(solution.is_full() && rules.clashes(solution).unwrap().is_empty(), "{solution}");
    assert!(
        puzzle.candidates().zip(solution.filled()).all(|(set, (_, symbol))| set.contains(symbol)),
        "{puzzle}"
    );
}

const SHAPES: [(&str, usize, f64); 16] = [
    ("aaaab acbbb cccdb ecddd eeeed", 300, 0.9),
    ("3x3M", 150, 0.7),
    ("3x3W", 200, 0.8),
    ("2x2", 400, 0.9),
    ("2x2X", 400, 0.95),
    ("2x3", 300, 0.8),
    ("3x2X", 300, 0.85),
    ("2x4", 200, 0.7),
    ("3x3", 600, 0.75),
    ("3x3X", 150, 0.7),
    ("2x5", 150, 0.6),
    ("3x4", 150, 0.55),
    ("4x4", 150, 0.5),
    ("2x8", 60, 0.5),
    ("4x3X", 60, 0.6),
    ("3x6", 60, 0.52),
];

#[test]
fn every_strategy_gives_the_verdicts_of_links() {
    for (shape, count, most_blank) in SHAPES {
        let rules = rules(shape);
        let boards = seeded_boards(&rules, count, most_blank);
        let expected = solve_all(&rules, Strategy::Links, &boards, Goal::Prove);
        let kinds: BTreeSet<_> = expected.iter().map(Verdict::name).collect();
        assert_eq!(kinds, ["invalid", "multiple", "unique", "unsolvable"].into(), "{shape}");
        // Plain backtracking can take minutes on a board above 16x16.
        let suits = |&&strategy: &&Strategy| strategy != Strategy::Backtrack || rules.side() <= 16;
        for &strategy in Strategy::ALL.iter().filter(suits) {
            let proved = solve_all(&rules, strategy, &boards, Goal::Prove);
            let first = solve_all(&rules, strategy, &boards, Goal::First);
            for (((puzzle, expected), proved), first) in
                boards.iter().zip(&expected).zip(proved).zip(first)
            {
                match (expected, &proved) {
                    (Verdict::Multiple(..), Verdict::Multiple(a, b)) => {
                        assert_ne!(*a, **b);
                        assert_solves(&rules, puzzle, b);
                    }
                    _ => assert_eq!(&proved, expected, "{strategy} on {shape}: {puzzle}"),
                }
                match proved.solution() {
                    Some(solution) => {
                        assert_solves(&rules, puzzle, solution);
                        assert_eq!(first, Verdict::Solved(solution.clone()));
                    }
                    None => assert_eq!(first, proved),
                }
            }
        }
    }
}

#[test]
fn every_strategy_gives_the_counts_of_links() {
    for (shape, count, most_blank) in SHAPES {
        let rules = rules(shape);
        let boards = seeded_boards(&rules, count / 3, most_blank);
        let count = |strategy| {
            Solver::new(&rules, strategy).count_all(
                &boards.iter().collect_vec(),
                100,
                Budget::UNLIMITED,
            )
        };
        let expected = count(Strategy::Links);
        for &strategy in Strategy::ALL {
            assert_eq!(count(strategy), expected, "{strategy} on {shape}");
        }
    }
}

#[test]
fn a_verdict_does_not_depend_on_the_batch_that_it_is_in() {
    for shape in ["3x3", "2x3"] {
        let rules = rules(shape);
        let boards = seeded_boards(&rules, 130, 0.95);
        for goal in [Goal::Prove, Goal::First] {
            // Under a small budget no lane borrows from another, so this is the plain search.
            let budget = Budget::UNLIMITED.with_nodes(9000);
            let mut solver = Solver::new(&rules, Strategy::Lanes);
            let expected = solver.solve_all(&boards.iter().collect_vec(), goal, budget).unwrap();
            for size in [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 130] {
                let batches =
                    boards.chunks(size).map(|b| solve_all(&rules, Strategy::Lanes, b, goal));
                assert_eq!(batches.concat(), expected, "{shape} in batches of {size}");
            }
        }
        assert_eq!(solve_all(&rules, Strategy::Lanes, &[], Goal::Prove), []);
    }
}

#[test]
fn a_lone_puzzle_gets_the_verdict_that_it_gets_in_bulk() {
    let rules = rules("3x3");
    let mut solver = Solver::new(&rules, Strategy::Auto);
    for boards in [0.05, 0.4, 0.7].map(|most_blank| seeded_boards(&rules, 600, most_blank)) {
        let alone = boards.iter().map(|board| solver.solve(board).unwrap()).collect_vec();
        assert_eq!(alone, solve_all(&rules, Strategy::Auto, &boards, Goal::Prove));
    }
}

#[test]
fn any_two_clashing_givens_are_seen_without_a_guess() {
    for rules in ["3x3", "3x3X"].map(rules) {
        let pairs = rules.units().iter().flat_map(|unit| unit.cells().iter().array_combinations());
        let mut solver = Solver::new(&rules, Strategy::Lanes);
        for [&a, &b] in pairs {
            let mut board = Board::empty(9).unwrap();
            [a, b].into_iter().for_each(|cell| board.set(cell, Symbol::new(9)).unwrap());
            assert_eq!(solver.solve(&board).unwrap().name(), "invalid");
            assert_eq!(solver.effort().guesses, 0, "{a} and {b}");
        }
    }
}

#[test]
fn effort_is_that_of_the_last_call_over_all_its_puzzles() {
    // One choice decides the four blanks.
    let open: Board = "..343412..434321".parse().unwrap();
    for &strategy in Strategy::ALL {
        let mut solver = Solver::new(&rules("2x2"), strategy);
        for copies in [3, 1, 0] {
            solver.solve_all(&vec![&open; copies], Goal::First, Budget::UNLIMITED).unwrap();
            assert_eq!(solver.effort().guesses, copies as u64, "{strategy}");
        }
    }
}

#[test]
fn empty_boards_have_their_published_counts() {
    // OEIS A107739 for 4x4 Sudoku, and A002860 for Latin squares.
    for (shape, count) in [("2x2", 288), ("1x4", 576), ("1x5", 161_280)] {
        let rules = rules(shape);
        let empty = Board::empty(rules.side()).unwrap();
        // Clause learning is not made for listing this many.
        for &strategy in
            Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Learn || count < 1000)
        {
            let counted =
                Solver::new(&rules, strategy).count_all(&[&empty], u64::MAX, Budget::UNLIMITED);
            assert_eq!(counted.unwrap(), [Ok(Count::Exactly(count))], "{strategy} on {shape}");
        }
    }
}

#[test]
fn listing_gives_each_solution_once() {
    let (rules, empty) = (rules("2x2"), Board::empty(4).unwrap());
    for &strategy in Strategy::ALL {
        let mut solver = Solver::new(&rules, strategy);
        let grids =
            solver.solutions(&empty, Budget::UNLIMITED).unwrap().map(Result::unwrap).collect_vec();
        grids.iter().for_each(|grid| assert_solves(&rules, &empty, grid));
        assert_eq!((grids.len(), grids.iter().unique().count()), (288, 288));
    }
}

#[test]
fn a_search_that_is_cut_short_is_unknown_or_right() {
    let rules = rules("3x3");
    let boards = seeded_boards(&rules, 100, 0.8);
    let expected = solve_all(&rules, Strategy::Links, &boards, Goal::Prove);
    let stop = AtomicBool::new(true);
    let budgets = [
        (Budget::UNLIMITED.with_nodes(3), Interrupted::OutOfWork),
        (Budget::UNLIMITED.with_stop(&stop), Interrupted::Stopped),
    ];
    for (&strategy, (budget, reason)) in Strategy::ALL.iter().cartesian_product(budgets) {
        let mut solver = Solver::new(&rules, strategy);
        let verdicts = solver.solve_all(&boards.iter().collect_vec(), Goal::Prove, budget).unwrap();
        assert!(verdicts.contains(&Verdict::Unknown(reason)), "{strategy}");
        for (verdict, expected) in verdicts.iter().zip(&expected) {
            let may_be_unknown =
                *verdict == Verdict::Unknown(reason) && expected.name() != "invalid";
            assert!(may_be_unknown || verdict.name() == expected.name(), "{strategy}");
        }
        let empty = Board::empty(9).unwrap();
        assert_eq!(solver.count_all(&[&empty], u64::MAX, budget).unwrap(), [Err(reason)]);
        assert_eq!(solver.solve(&boards[1]).unwrap().name(), expected[1].name());
    }
}

#[test]
fn a_board_too_large_for_lanes_goes_to_links() {
    let rules = rules("5x5");
    let mut solver = Solver::new(&rules, Strategy::Lanes);
    assert!(!solver.works_in_bulk());
    let empty = Board::empty(25).unwrap();
    assert_solves(&rules, &empty, solver.solve(&empty).unwrap().solution().unwrap());
}

#[test]
fn large_sparse_boards_get_two_solutions_within_a_small_budget() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for (shape, filled) in
        [("5x6", 0.15), ("7x7X", 0.02), ("8x8", 0.1), ("10x10", 0.0), ("10x10", 0.03)]
    {
        let (rules, budget) = (rules(shape), Budget::UNLIMITED.with_nodes(200_000));
        let mut solver = Solver::new(&rules, Strategy::Auto);
        let mut values = vec![0; rules.side().pow(2)];
        for _ in 0..2 {
            let puzzle = Board::from_values(&values).unwrap();
            let verdicts = solver.solve_all(&[&puzzle], Goal::Prove, budget).unwrap();
            let [Verdict::Multiple(a, b)] = &verdicts[..] else {
                panic!("{shape}: {}", verdicts[0].name())
            };
            [a, b].into_iter().for_each(|solution| assert_solves(&rules, &puzzle, solution));
            assert_ne!(*a, **b);
            values =
                b.values().iter().map(|&value| value * u8::from(rng.random_bool(filled))).collect();
        }
    }
}

#[test]
fn local_search_finds_solutions_under_any_rules_and_proves_nothing() {
    for (shape, count, most_blank) in SHAPES {
        let (rules, budget) = (rules(shape), Budget::UNLIMITED.with_nodes(400));
        let boards = seeded_boards(&rules, count / 6, most_blank);
        let (puzzles, mut local) =
            (boards.iter().collect_vec(), Solver::new(&rules, Strategy::Local));
        let [first, proved] =
            [Goal::First, Goal::Prove].map(|goal| local.solve_all(&puzzles, goal, budget).unwrap());
        let expected = solve_all(&rules, Strategy::Links, &boards, Goal::Prove);
        for (puzzle, expected, first, proved) in izip!(&boards, &expected, &first, &proved) {
            match proved {
                Verdict::Multiple(a, b) => {
                    [a, b].into_iter().for_each(|solution| assert_solves(&rules, puzzle, solution));
                    assert_ne!(*a, **b);
                }
                Verdict::Invalid(_) => assert_eq!(proved, expected),
                _ => assert_eq!(*proved, Verdict::Unknown(Interrupted::OutOfWork), "{puzzle}"),
            }
            first.solution().iter().for_each(|solution| assert_solves(&rules, puzzle, solution));
        }
        let solved = |verdicts: &[Verdict]| verdicts.iter().filter_map(Verdict::solution).count();
        assert!(solved(&first) * 10 >= solved(&expected) * 8, "{shape}");
    }
}

#[test]
fn local_search_counts_no_solutions_of_clashing_givens() {
    let puzzle: Board = "11..............".parse().unwrap();
    let mut local = Solver::new(&Rules::new(Shape::new(2, 2).unwrap()), Strategy::Local);
    assert_eq!(local.count_all(&[&puzzle], 5, Budget::UNLIMITED), Ok(vec![Ok(Count::Exactly(0))]));
}

#[test]
fn a_large_board_that_is_two_fifths_filled_gets_its_solutions_and_a_certificate() {
    let (rules, mut rng) = (rules("7x7"), ChaCha8Rng::seed_from_u64(5));
    let mut solver = Solver::new(&rules, Strategy::Auto);
    let grid = solver.solve(&Board::empty(49).unwrap()).unwrap().solution().unwrap().clone();
    let values = grid.values().iter().map(|&value| value * u8::from(rng.random_bool(0.4)));
    let (puzzle, budget) =
        (Board::from_values(&values.collect_vec()).unwrap(), Budget::UNLIMITED.with_nodes(100_000));
    let (verdict, certificate) = Certificate::prove(&rules, &puzzle, budget).unwrap();
    assert_eq!(certificate.unwrap().verify().unwrap().verdict.name(), "multiple");
    assert_eq!(solver.solve_all(&[&puzzle], Goal::Prove, budget).unwrap(), [verdict]);
    assert_eq!(solver.count_all(&[&puzzle], 30, budget).unwrap(), [Ok(Count::AtLeast(30))]);
}

#[test]
fn a_large_board_that_singles_finish_takes_no_search() {
    let mut solver = Solver::new(&rules("5x5"), Strategy::Auto);
    let grid = solver.solve(&Board::empty(25).unwrap()).unwrap().solution().unwrap().clone();
    // The first row, and one symbol everywhere.
    let values = grid
        .values()
        .iter()
        .enumerate()
        .map(|(cell, &value)| value * u8::from(cell >= 25 && value != 1));
    let puzzle = Board::from_values(&values.collect_vec()).unwrap();
    let verdicts = solver.solve_all(&[&puzzle], Goal::Prove, Budget::UNLIMITED.with_nodes(1));
    assert_eq!((verdicts.unwrap(), solver.effort().nodes), (vec![Verdict::Unique(grid)], 0));
}

#[test]
fn every_verdict_has_a_certificate_that_verifies() {
    for (shape, count, most_blank) in SHAPES {
        let rules = rules(shape);
        let boards = seeded_boards(&rules, count / 4, most_blank);
        for (puzzle, expected) in
            boards.iter().zip(solve_all(&rules, Strategy::Links, &boards, Goal::Prove))
        {
            let (verdict, certificate) =
                Certificate::prove(&rules, puzzle, Budget::UNLIMITED).unwrap();
            let verified = certificate.unwrap().verify().unwrap();
            assert_eq!(verdict.name(), expected.name());
            assert_eq!((&verified.puzzle, verified.verdict), (puzzle, verdict));
            assert!(verified.rules.units().iter().eq(rules.units()));
        }
    }
}

#[test]
fn a_board_of_another_size_is_refused() {
    let mut solver = Solver::new(&Rules::new(Shape::CLASSIC), Strategy::Auto);
    let error = solver.solve(&Board::empty(4).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the board is 4x4, but the rules are for 9x9");
}
