//! Counting by bands, against listing, published counts and the sum over one cell's symbols.

use std::sync::Arc;

use dlx::Progress;
use itertools::Itertools;
use sudoku_model::{Board, Cell, Rules, SeededRng, Shape, Symbol, SymbolSet, Symmetries};
use sudoku_solve::{Budget, Count, Goal, Interrupted, Solver, Strategy};

fn count(shape: Shape, board: &Board, strategy: Strategy) -> u128 {
    let counts =
        Solver::new(&Rules::new(shape), strategy).count_all(&[board], u64::MAX, Budget::UNLIMITED);
    let [Ok(Count::Exactly(count))] = counts.unwrap()[..] else {
        panic!("{board} was not counted")
    };
    count
}

fn starting_with(cells: &str) -> Board {
    format!("{cells:.<81}").parse().unwrap()
}

/// A board with so many cells of a seeded grid, and as many more that have lost one wrong candidate.
fn scattered(shape: Shape, clues: usize, narrowed: usize, seed: u64) -> Board {
    let (rules, side, mut rng) = (Rules::new(shape), shape.side(), SeededRng::new(seed, 0));
    let solved = Solver::new(&rules, Strategy::Lanes).solve_all(
        &[&Board::empty(side).unwrap()],
        Goal::First,
        Budget::UNLIMITED,
    );
    let grid = Symmetries::of(&rules)
        .random(seed, 1)
        .apply(solved.unwrap()[0].solution().unwrap())
        .unwrap();
    let (mut cells, mut sets) =
        ((0..side * side).collect_vec(), vec![SymbolSet::all(side); side * side]);
    rng.shuffle(&mut cells);
    for (at, &cell) in cells[..clues + narrowed].iter().enumerate() {
        let value = grid.values()[cell];
        let [right, wrong] =
            [value, value % side as u8 + 1].map(|it| SymbolSet::from(Symbol::new(it).unwrap()));
        sets[cell] = if at < clues { right } else { sets[cell] - wrong };
    }
    Board::from_candidates(&sets).unwrap()
}

#[test]
fn the_published_counts_come_out() {
    for shape in [(2, 3), (3, 2)].map(|(rows, columns)| Shape::new(rows, columns).unwrap()) {
        assert_eq!(count(shape, &Board::empty(6).unwrap(), Strategy::Auto), 28_200_960);
    }
    assert_eq!(
        count(Shape::CLASSIC, &starting_with("123456789456789123789123456"), Strategy::Auto),
        7_802_998_272
    );
    assert_eq!(
        count(Shape::CLASSIC, &starting_with(""), Strategy::Auto),
        6_670_903_752_021_072_936_960
    );
}

#[test]
fn seeded_boards_have_as_many_solutions_as_are_listed() {
    let mut long = 0;
    for (rows, columns, clues, narrowed) in
        [(2, 3, 2, 0), (3, 2, 1, 9), (3, 3, 21, 0), (3, 3, 20, 12)]
    {
        let shape = Shape::new(rows, columns).unwrap();
        for board in (0..5).map(|seed| scattered(shape, clues, narrowed, seed)) {
            let listed = count(shape, &board, Strategy::Lanes);
            assert_eq!(count(shape, &board, Strategy::Auto), listed, "{board}");
            long += usize::from(listed > 150_000);
        }
    }
    assert!(long >= 12, "only {long} boards have enough solutions to be counted by bands");
}

#[test]
fn a_count_is_the_sum_of_those_with_each_symbol_in_a_blank_cell() {
    for (clues, seed) in [(14, 1), (15, 2), (16, 3)] {
        let board = scattered(Shape::CLASSIC, clues, 0, seed);
        let blank = Cell::at(board.values().iter().position(|&it| it == 0).unwrap(), 9);
        let with = |symbol| {
            let mut board = board.clone();
            board.set(blank, Some(symbol)).unwrap();
            count(Shape::CLASSIC, &board, Strategy::Auto)
        };
        assert_eq!(
            count(Shape::CLASSIC, &board, Strategy::Auto),
            SymbolSet::all(9).iter().map(with).sum(),
            "{board}"
        );
    }
}

#[test]
fn a_long_count_keeps_to_its_limit_and_stops_with_a_lower_bound() {
    let (rules, empty, progress) =
        (Rules::new(Shape::CLASSIC), starting_with(""), Arc::new(Progress::new()));
    let mut solver = Solver::new(&rules, Strategy::Auto)
        .with_spare_threads(|| true)
        .with_progress(Arc::clone(&progress));
    assert_eq!(
        solver.par_count_all(&[&empty], 1 << 40, Budget::UNLIMITED).unwrap(),
        [Ok(Count::AtLeast(1 << 40))]
    );
    let has_begun = || progress.fraction() > 0.0;
    let partial = solver
        .par_count_all(&[&empty], u64::MAX, Budget::UNLIMITED.with_stop(&has_begun))
        .unwrap()[0]
        .unwrap_err();
    assert!(
        partial.reason == Interrupted::Stopped && (1 << 40..1 << 72).contains(&partial.found),
        "{partial:?}"
    );
}
