//! Shapes, boards, validation and the mapping to exact cover.

use dlx::{Budget, Count, Links};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudoku_model::{
    Board, BoardError, Cell, ExactCover, MAX_SIDE, Regions, Rules, Shape, ShapeError, Symbol,
};

#[test]
fn the_usual_shape_is_the_most_nearly_square() {
    let shapes = [4, 6, 8, 9, 10, 12, 30, 100, 128].map(|side| Shape::for_side(side).unwrap());
    assert_eq!(shapes.iter().join(" "), "2x2 2x3 2x4 3x3 2x5 3x4 5x6 10x10 8x16");
    assert_eq!(Shape::all_for_side(12).join(" "), "3x4 4x3 2x6 6x2");
    assert_eq!(Shape::for_side(7), Err(ShapeError::NoBoxes(7)));
    assert_eq!(Shape::for_side(130), Err(ShapeError::Side(130)));
    assert_eq!(Shape::new(usize::MAX, 2), Err(ShapeError::Side(usize::MAX)));
    assert_eq!("3 by 3".parse::<Shape>(), Err(ShapeError::Syntax));
}

#[test]
fn a_board_refuses_what_does_not_fit() {
    assert_eq!(Board::from_values(&[0; 80]), Err(BoardError::CellCount(80)));
    assert_eq!(Board::empty(MAX_SIDE + 1), Err(BoardError::CellCount(129 * 129)));
    let error = Board::from_values(&[0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap_err();
    assert_eq!(error.to_string(), "r2c2 holds 5, which is not a symbol of a 4x4 board");
    let (mut board, outside) = (Board::empty(4).unwrap(), Cell { row: 0, column: 4 });
    assert_eq!(board.set(outside, Symbol::new(1)), Err(BoardError::Outside(outside)));
    assert!(board.set(Cell { row: 0, column: 0 }, Symbol::new(5)).is_err());
    assert_eq!(board, Board::empty(4).unwrap());
}

#[test]
fn a_clash_names_its_cells_symbol_and_units() {
    let board: Board = "11.1.. ...... ..2... ...2.. 6..... ...... ".parse().unwrap();
    let rules = Rules::new(Shape::new(2, 3).unwrap()).with_diagonals();
    let clashes = rules.clashes(&board).unwrap().iter().map(ToString::to_string).collect_vec();
    let expected = [
        "r1c1 r1c2 (1 in box 1)",
        "r1c1 r1c2 r1c4 (1 in row 1)",
        "r3c3 r4c4 (2 in the main diagonal)",
    ];
    assert_eq!(clashes, expected);
}

#[test]
fn the_last_symbol_of_the_largest_board_can_clash() {
    let mut board = Board::empty(MAX_SIDE).unwrap();
    for row in [0, 127] {
        board.set(Cell { row, column: 127 }, Symbol::new(128)).unwrap();
    }
    let clashes = Rules::new(Shape::for_side(MAX_SIDE).unwrap()).clashes(&board).unwrap();
    assert_eq!(clashes.iter().join("; "), "r1c128 r128c128 (128 in column 128)");
}

#[test]
fn the_exact_cover_of_4x4_has_the_published_counts() {
    // OEIS A107739; with both diagonals, two grids for each of the 24 first rows.
    let plain = Rules::new(Shape::new(2, 2).unwrap());
    for (rules, count) in [(plain.clone(), 288), (plain.with_diagonals(), 48)] {
        let (problem, cover) = ExactCover::of_rules(&rules);
        let mut links = Links::new(&problem);
        assert_eq!(links.search(Budget::UNLIMITED).count_up_to(1000), Ok(Count::Exactly(count)));
        for options in links.search(Budget::UNLIMITED).map(Result::unwrap) {
            let grid = cover.board(&options).unwrap();
            assert!(grid.is_full() && rules.clashes(&grid).unwrap().is_empty());
            assert_eq!(
                cover.options(&grid).collect_vec(),
                options.into_iter().sorted().collect_vec()
            );
        }
    }
}

#[test]
fn regions_are_checked_and_named() {
    let error = |layout: &str| {
        layout.parse::<Regions>().and_then(|r| Rules::jigsaw(&r)).unwrap_err().to_string()
    };
    assert_eq!(
        error("aaab abbb ccdd ccd"),
        "the regions have 15 cells in all, which do not make a square board"
    );
    assert_eq!(
        error("aaab aabb ccdd ccdd"),
        "region A, which starts at r1c1, has 5 cells; each needs 4"
    );
    assert_eq!(
        error("aaab abbb cc.. cc.."),
        "r3c3 is in no region, and a jigsaw's regions must cover the board"
    );

    let regions: Regions = "0 0 0 1\n0 1 1 1\n2 2 3 3\n2 2 3 3".parse().unwrap();
    assert_eq!(regions.to_string(), "aaababbbccddccdd");
    let rules =
        Rules::jigsaw(&regions).unwrap().with_extra_regions(&Regions::windoku(4).unwrap()).unwrap();
    let clashes = rules.clashes(&"...1 .12. .2.. ....".parse().unwrap()).unwrap();
    assert_eq!(
        clashes.iter().join("; "),
        "r1c4 r2c2 (1 in region 2); r2c3 r3c2 (2 in extra region 1)"
    );
    assert!(Rules::new(Shape::CLASSIC).with_extra_regions(&regions).is_err());
}

#[test]
fn windoku_has_four_windows() {
    let (gap, top, bottom) = (".........", ".aaa.bbb.".repeat(3), ".ccc.ddd.".repeat(3));
    assert_eq!(Regions::windoku(9).unwrap().to_string(), format!("{gap}{top}{gap}{bottom}{gap}"));
    assert!(Regions::windoku(6).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_clashing_pairs_are_those_that_comparing_every_pair_finds(
        rows in 2..5_u8,
        columns in 2..5_u8,
        diagonals: bool,
        clues in prop::collection::vec(any::<(u8, u8, u8)>(), 0..40),
    ) {
        let side = rows * columns;
        let mut board = Board::empty(side.into()).unwrap();
        for (row, column, value) in clues {
            board.set(Cell { row: row % side, column: column % side }, Symbol::new(value % side + 1)).unwrap();
        }
        let sees = |a: Cell, b: Cell| {
            let on_diagonal = [|c: Cell, _| c.row == c.column, |c: Cell, side| c.row + c.column + 1 == side];
            a.row == b.row
                || a.column == b.column
                || (a.row / rows, a.column / columns) == (b.row / rows, b.column / columns)
                || diagonals && on_diagonal.iter().any(|on| on(a, side) && on(b, side))
        };
        let filled = board.filled().collect_vec();
        let pairs = filled.iter().array_combinations().filter(|[a, b]| a.1 == b.1 && sees(a.0, b.0));
        let rules = Rules::new(Shape::new(rows.into(), columns.into()).unwrap());
        let rules = if diagonals { rules.with_diagonals() } else { rules };
        let clashes = rules.clashes(&board).unwrap();
        let reported = clashes.iter().flat_map(|clash| clash.cells.iter().copied().array_combinations());
        prop_assert_eq!(
            reported.sorted().dedup().collect_vec(),
            pairs.map(|[a, b]| [a.0, b.0]).collect_vec()
        );
    }
}

#[test]
fn two_equal_digits_on_a_classic_board_clash_exactly_if_they_share_a_unit() {
    let rules = Rules::new(Shape::CLASSIC);
    let units = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    for ([a, b], digit) in (0..81).array_combinations().zip((1..=9).cycle()) {
        let mut values = [0; 81];
        (values[a], values[b]) = (digit, digit);
        let clashes = rules.clashes(&Board::from_values(&values).unwrap()).unwrap();
        let share_one = (0..3).any(|kind| units(a)[kind] == units(b)[kind]);
        assert_eq!(!clashes.is_empty(), share_one, "{a} and {b}");
    }
}
