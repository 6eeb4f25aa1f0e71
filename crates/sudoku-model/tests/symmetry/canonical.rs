//! Canonical forms, against a search of the whole group.

use dlx::Budget;
use itertools::{Itertools, iproduct};
use sudoku_model::{Board, Rules, Symmetries};

use crate::brute_force::{Sources, group, orders, rigid_group, sources};
use crate::samples::{board, boxes, lopsided, pinwheel, windoku, with_any_diagonals};

/// The least of the board's images, each with its symbols numbered as they first appear.
fn least(board: &Board, group: impl IntoIterator<Item = Sources>) -> Board {
    let image = |sources: Sources| {
        let mut seen = vec![0];
        let label = |source: usize| {
            let value = board.values()[source];
            seen.iter().position(|&other| other == value).unwrap_or_else(|| {
                seen.push(value);
                seen.len() - 1
            }) as u8
        };
        sources.into_iter().map(label).collect_vec()
    };
    Board::from_values(&group.into_iter().map(image).min().unwrap()).unwrap()
}

/// From empty to full: parts of a patterned grid, which tie in many layouts, and then boards of a
/// few symbols at random, which clash.
fn boards(rules: &Rules, count: usize) -> impl Iterator<Item = Board> {
    let (side, mut state) = (rules.side(), 1_u64);
    let (height, width) = rules.shape().map_or((1, side), |shape| (shape.rows(), shape.columns()));
    let mut roll = move |ways: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % ways
    };
    iproduct!([false, true], 0..=count).map(move |(clashes, filled)| {
        board(side, |row, column| match (roll(count) < filled, clashes) {
            (false, _) => 0,
            (true, false) => (row % height * width + row / height + column) % side + 1,
            (true, true) => roll(filled % side + 1) + 1,
        })
    })
}

#[test]
fn the_automorphisms_are_the_moves_that_give_the_board_back() {
    for rules in
        [(2, 2), (2, 3), (3, 2), (1, 4)].into_iter().flat_map(|(r, c)| with_any_diagonals(r, c))
    {
        let (symmetries, group) = (Symmetries::of(&rules), group(&rules));
        for board in boards(&rules, 20) {
            let itself = least(&board, [(0..board.values().len()).collect()]);
            let expected =
                group.iter().filter(|&sources| least(&board, [sources.clone()]) == itself).count();
            let minlex = symmetries.minlex(&board, Budget::UNLIMITED).unwrap().unwrap();
            assert_eq!(minlex.automorphisms, expected as u64, "{board}");
        }
    }
}

#[test]
fn the_form_is_the_least_image_under_the_whole_group() {
    let small =
        [(2, 2), (2, 3), (3, 2), (1, 4)].into_iter().flat_map(|(r, c)| with_any_diagonals(r, c));
    let diagonal = [(2, 4), (3, 3)]
        .into_iter()
        .flat_map(|(r, c)| with_any_diagonals(r, c).into_iter().skip(1));
    for rules in small.chain(diagonal) {
        let (symmetries, group) = (Symmetries::of(&rules), group(&rules));
        assert_eq!(symmetries.limitation(), None);
        for board in boards(&rules, if rules.side() <= 6 { 30 } else { 6 }) {
            assert_eq!(
                symmetries.canonical(&board).unwrap(),
                least(&board, group.iter().cloned()),
                "{board}"
            );
        }
    }
}

#[test]
fn the_form_of_a_classic_board_is_the_least_of_its_millions_of_images() {
    let (rules, orders) = (boxes(3, 3), orders(9, 3));
    for board in boards(&rules, 3).skip(1).step_by(4) {
        let all = iproduct!([false, true], &orders, &orders).map(|(t, r, c)| sources(t, r, c));
        assert_eq!(Symmetries::of(&rules).canonical(&board).unwrap(), least(&board, all));
    }
}

#[test]
fn isomorphs_have_one_form() {
    for rules in [boxes(3, 3), boxes(2, 4), boxes(4, 2), boxes(1, 7), boxes(6, 1), pinwheel()] {
        let symmetries = Symmetries::of(&rules);
        for (board, index) in iproduct!(boards(&rules, 25).collect_vec(), 0..3) {
            let isomorph = symmetries.random(5, index).apply(&board).unwrap();
            assert_eq!(symmetries.canonical(&isomorph), symmetries.canonical(&board), "{board}");
        }
    }
}

#[test]
fn large_and_irregular_boards_use_the_rotations_and_reflections_and_say_so() {
    for rules in
        [boxes(4, 4), boxes(2, 5), boxes(4, 4).with_diagonals(), windoku(3), pinwheel(), lopsided()]
    {
        let symmetries = Symmetries::of(&rules);
        assert!(symmetries.limitation().unwrap().contains("rotations and reflections"));
        for board in boards(&rules, 5) {
            assert_eq!(symmetries.canonical(&board).unwrap(), least(&board, rigid_group(&rules)));
        }
    }
}
