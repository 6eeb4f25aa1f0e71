//! Random symmetries, and what they do to boards.

use std::collections::HashSet;

use itertools::Itertools;
use sudoku_model::{Board, Cell, Rules, Symbol, SymbolSet, Symmetries, Symmetry};

use crate::brute_force::{self, Sources, Units};
use crate::samples::{board, boxes, lopsided, pinwheel, windoku, with_any_diagonals};

/// For each value, the value that it becomes.
fn labels(symmetry: &Symmetry, side: usize) -> Vec<u8> {
    (0..=side)
        .map(|value| symmetry.apply(&board(side, |_, _| value)).unwrap().values()[0])
        .collect()
}

/// Where the cells come from, read off boards that hold each cell's row and column.
fn sources(symmetry: &Symmetry, side: usize) -> Sources {
    let labels = labels(symmetry, side);
    let line = |label: &u8| labels.iter().position(|other| other == label).unwrap() - 1;
    let rows = symmetry.apply(&board(side, |row, _| row + 1)).unwrap();
    let columns = symmetry.apply(&board(side, |_, column| column + 1)).unwrap();
    rows.values().iter().zip(columns.values()).map(|(r, c)| line(r) * side + line(c)).collect()
}

/// Checks that draws reach the whole group and nothing else, and pass a chi-squared test.
fn assert_uniform_over(group: &HashSet<Sources>, rules: &Rules) {
    const EACH: usize = 20;
    let symmetries = Symmetries::of(rules);
    let draws = (0..(EACH * group.len()) as u64).map(|index| symmetries.random(1, index));
    let counts = draws.map(|symmetry| sources(&symmetry, rules.side())).counts();
    assert!(counts.keys().cloned().collect::<HashSet<_>>() == *group, "{rules:?}");
    let squares: usize = counts.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
    let (statistic, mean) = (squares as f64 / EACH as f64, group.len() as f64);
    assert!(statistic < mean + 5.0 * (2.0 * mean).sqrt(), "{rules:?}");
}

#[test]
fn the_groups_have_their_published_orders() {
    assert_eq!(brute_force::group(&boxes(2, 2)).len(), 128);
    assert_eq!(brute_force::group(&boxes(2, 3)).len(), 3456);
    assert_eq!(brute_force::group(&boxes(3, 3).with_diagonals()).len(), 96);
}

#[test]
fn draws_are_uniform_over_the_whole_group_of_boxes() {
    for rules in [boxes(2, 2), boxes(1, 4), boxes(4, 1), boxes(2, 3), boxes(3, 2)] {
        assert_uniform_over(&brute_force::group(&rules), &rules);
    }
}

#[test]
fn draws_are_uniform_over_the_whole_group_of_diagonals() {
    for (rows, columns) in [(2, 2), (1, 5), (2, 3), (3, 2), (2, 4), (3, 3), (2, 5)] {
        for rules in &with_any_diagonals(rows, columns)[1..] {
            assert_uniform_over(&brute_force::group(rules), rules);
        }
    }
}

#[test]
fn draws_are_uniform_over_the_rotations_and_reflections_that_keep_regions() {
    let cases =
        [(lopsided(), 1), (pinwheel(), 4), (pinwheel().with_diagonals(), 4), (windoku(3), 8)];
    for (rules, order) in cases {
        let group = brute_force::rigid_group(&rules);
        assert_eq!(group.len(), order);
        assert_uniform_over(&group, &rules);
    }
}

#[test]
fn draws_reach_every_relabelling() {
    let symmetries = Symmetries::of(&lopsided());
    let counts = (0..2400).map(|index| labels(&symmetries.random(2, index), 4)).counts();
    assert_eq!(counts.len(), 24);
    assert!(counts.values().all(|count| (60..140).contains(count)));
}

#[test]
fn units_go_to_units_on_boards_of_any_size() {
    let shapes =
        [(3, 3), (3, 4), (2, 6), (3, 5), (4, 4), (4, 6), (6, 9), (1, 11), (6, 10), (8, 16)];
    for rules in shapes.into_iter().flat_map(|(rows, columns)| with_any_diagonals(rows, columns)) {
        let (symmetries, units) = (Symmetries::of(&rules), Units::of(&rules));
        for index in 0..(200 / rules.side()) as u64 {
            assert!(units.are_kept_by(&sources(&symmetries.random(3, index), rules.side())));
        }
    }
}

#[test]
fn a_draw_depends_on_the_seed_and_the_index_alone() {
    let draw = |seed, index| Symmetries::of(&boxes(3, 3)).random(seed, index);
    assert_eq!(draw(1, 2), draw(1, 2));
    assert!([draw(1, 2), draw(2, 1), draw(1, 3), draw(1, 2 + (1 << 32))].iter().all_unique());
}

/// People keep a seed in place of the dataset that it made.
#[test]
fn a_seed_keeps_its_meaning() {
    for (rules, start) in [
        (boxes(2, 3), [5, 4, 6, 2, 1, 3, 2, 3, 0, 4, 5, 6]),
        (boxes(3, 3), [4, 0, 8, 6, 2, 4, 0, 2, 6, 3, 1, 9]),
        (boxes(3, 3).with_diagonals(), [2, 0, 5, 5, 7, 3, 3, 2, 0, 9, 4, 6]),
        (boxes(4, 4), [6, 2, 3, 16, 10, 0, 5, 15, 11, 13, 9, 12]),
        (boxes(5, 5), [2, 1, 24, 19, 6, 0, 7, 4, 15, 10, 3, 12]),
    ] {
        let given = board(rules.side(), |row, column| (row + 2 * column) % (rules.side() + 1));
        let image = Symmetries::of(&rules).random(7, 1 << 16).apply(&given).unwrap();
        assert_eq!(image.values()[..12], start, "{rules:?}");
    }
}

#[test]
fn candidates_move_with_their_cells_even_under_a_symbol() {
    let set = |values: &[u8]| values.iter().filter_map(|&value| Symbol::new(value)).collect();
    let mut sets = [SymbolSet::all(4); 16];
    (sets[1], sets[6], sets[11]) = (set(&[1, 2]), set(&[3]), set(&[]));
    let blank = Board::from_candidates(&sets).unwrap();
    let mut filled = blank.clone();
    filled.set(Cell { row: 0, column: 1 }, Symbol::new(2)).unwrap();
    for index in 0..20 {
        let symmetry = Symmetries::of(&boxes(2, 2)).random(4, index);
        let (labels, sources) = (labels(&symmetry, 4), sources(&symmetry, 4));
        let image = |&i: &usize| set(&sets[i].iter().map(|s| labels[s.index() + 1]).collect_vec());
        let expected = Board::from_candidates(&sources.iter().map(image).collect_vec()).unwrap();
        assert_eq!(symmetry.apply(&blank).unwrap(), expected);

        let place = sources.iter().position(|&source| source == 1).unwrap() as u8;
        let mut cleared = symmetry.apply(&filled).unwrap();
        cleared.set(Cell { row: place / 4, column: place % 4 }, None).unwrap();
        assert_eq!(cleared, expected);
    }
}

#[test]
fn a_board_of_another_size_is_refused() {
    let error = Symmetries::of(&boxes(3, 3)).random(0, 0).apply(&Board::empty(4).unwrap());
    assert_eq!(error.unwrap_err().to_string(), "the board is 4x4, but the rules are for 9x9");
}

#[test]
fn symmetries_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<Symmetries>();
    shareable::<Symmetry>();
}
