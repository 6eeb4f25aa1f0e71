//! Tests: for each technique, a position where it applies and a near miss where it must not.
//!
//! A position is an empty 9x9 board, narrowed by clauses: `r1c1=5` fills a cell, `r1c1:123` leaves a
//! cell those candidates, and `5@r2:14` leaves the 5 of row 2 only its first and fourth cells (also
//! `c` and `b`). A part in brackets is there only in the near miss.

use std::cell::{Cell, OnceCell};

use itertools::Itertools;
use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Rules, Shape, SymbolSet};
use sudoku_solve::{Budget, Solver, Strategy, Verdict};

use crate::bits::Bits;
use crate::chains::{Links, Strength, forcing, simple};
use crate::deduction::{Conclusion, Deduction, View};
use crate::families::{bug, cross_unit, exclusion, fish, locked, loops, singles, subsets, wings};
use crate::geometry::{Geometry, UnitKind};
use crate::position::{Candidate, Position};
use crate::wording::{Words, symbol_at};
use crate::{Rating, Step};

type Finder = fn(&View<'_>) -> Option<Deduction>;

fn narrow(position: &mut Position<'_>, clause: &str) {
    let numbers = clause.chars().filter_map(|c| Some(c.to_digit(10)? as usize - 1)).collect_vec();
    let rest = Bits::below(9) - numbers[2..].iter().copied().collect();
    let cell = numbers[0] * 9 + numbers[1];
    let gone = match clause.as_bytes()[1..] {
        [b'@', kind, ..] => {
            let unit =
                &position.geometry.units["brc".find(char::from(kind)).unwrap() * 9 + numbers[1]];
            position.among(unit.cells_at(rest), Bits::of(numbers[0])).collect_vec()
        }
        [.., b'=', _] => return position.place(Candidate { cell, symbol: numbers[2] }),
        _ => position.among([cell], rest).collect(),
    };
    gone.into_iter().for_each(|candidate| position.remove(candidate));
}

/// With no solution to go by, the chains suppose each candidate true.
fn find(finder: Finder, position: &Position<'_>) -> Option<Deduction> {
    let (work_left, graph) = (&Cell::new(u64::MAX), &OnceCell::new());
    let (alphabet, budget) = (Some(Alphabet::STANDARD), Budget::UNLIMITED);
    finder(&View {
        position,
        solution: &[0; 81],
        alphabet,
        budget,
        work_left,
        graph,
        since: Default::default(),
    })
}

fn summary(deduction: Deduction, geometry: &Geometry) -> String {
    let rating = Rating::exactly(deduction.tenths);
    let step = Step::new(deduction, rating, Words { geometry, alphabet: Alphabet::STANDARD });
    assert!(step.reason.ends_with('.') && !step.cells.is_empty(), "{step:?}");
    format!("{rating} {}: {}", step.technique, step.describe_effects().format(" "))
}

/// Checks by clause learning that the position has a solution, and none that defies the conclusion.
fn confirm(position: &Position<'_>, conclusion: &Conclusion) {
    let mut solver = Solver::new(&Rules::new(Shape::CLASSIC), Strategy::Learn);
    let mut is_solvable = |change: &dyn Fn(&mut Position<'_>)| {
        let mut position = position.clone();
        change(&mut position);
        let set = |cell: usize| match position.values()[cell] {
            0 => position.symbols(cell).iter().map(symbol_at).collect(),
            value => SymbolSet::from(symbol_at(usize::from(value) - 1)),
        };
        let board = Board::from_candidates(&(0..81).map(set).collect_vec()).unwrap();
        matches!(solver.solve(&board).unwrap(), Verdict::Unique(_) | Verdict::Multiple(..))
    };
    assert!(is_solvable(&|_| {}));
    match conclusion {
        Conclusion::Place(placed) => assert!(!is_solvable(&|position| position.remove(*placed))),
        Conclusion::Remove(all) => {
            all.iter().for_each(|&gone| assert!(!is_solvable(&|position| position.place(gone))))
        }
    }
}

fn position<'a>(geometry: &'a Geometry, clauses: &str, is_miss: bool) -> Position<'a> {
    let parts = clauses.split(['(', ')']).step_by(if is_miss { 1 } else { 2 });
    let mut position = Position::new(geometry, &Board::empty(9).unwrap()).unwrap();
    parts.collect::<String>().split_whitespace().for_each(|clause| narrow(&mut position, clause));
    position
}

#[track_caller]
fn check(finder: Finder, clauses: &str, expected: &str) {
    let geometry = Geometry::new(&Rules::new(Shape::CLASSIC));
    let hit = position(&geometry, clauses, false);
    let found = find(finder, &hit).expect("the technique applies");
    if !expected.contains("unique") {
        confirm(&hit, &found.conclusion);
    }
    let technique = found.technique;
    assert_eq!(summary(found, &geometry), expected);
    let miss = find(finder, &position(&geometry, clauses, true))
        .filter(|found| found.technique == technique);
    assert_eq!(miss.map(|found| summary(found, &geometry)), None);
}

#[test]
fn singles_need_a_choice_with_one_option() {
    check(|view| singles::hidden(view, UnitKind::Box), "5@b1:2(3)", "1.2 hidden single: r1c2=5");
    check(|view| singles::hidden(view, UnitKind::Line), "5@c4:2(7)", "1.5 hidden single: r2c4=5");
    check(singles::naked, "r3c8:6(7)", "2.3 naked single: r3c8=6");

    let geometry = Geometry::new(&Rules::new(Shape::CLASSIC));
    let seven = "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c5=5 r1c6=6 r1c7=7 (r1c9=9)";
    assert!(find(singles::last_cell, &position(&geometry, seven, false)).is_none());
    let found = find(singles::last_cell, &position(&geometry, seven, true)).unwrap();
    assert_eq!(summary(found, &geometry), "1.0 last cell: r1c8=8");
}

#[test]
fn direct_techniques_need_the_single_to_follow_at_once() {
    check(
        |view| locked::direct(view, UnitKind::Box),
        "5@b1:12 5@b2:15(9)",
        "1.7 direct pointing: r2c5=5",
    );
    check(
        |view| locked::direct(view, UnitKind::Line),
        "5@r1:12 5@r2:17(4)",
        "1.9 direct claiming: r2c7=5",
    );
    check(
        subsets::direct_hidden::<2>,
        "1@r1:14 2@r1:14 3@r1:17(8)",
        "2.0 direct hidden pair: r1c7=3",
    );
    check(
        subsets::direct_hidden::<3>,
        "1@r1:14 2@r1:47 3@r1:17 4@r1:149(8)",
        "2.5 direct hidden triple: r1c9=4",
    );
}

#[test]
fn locked_candidates_need_all_places_in_the_crossing() {
    check(
        |view| locked::plain(view, UnitKind::Box),
        "5@b1:13(5) 5@r1:1345",
        "2.6 pointing: r1c4<>5 r1c5<>5",
    );
    check(
        |view| locked::plain(view, UnitKind::Line),
        "5@c1:12(4) 5@b1:145",
        "2.8 claiming: r2c2<>5",
    );
}

#[test]
fn a_diagonal_lets_a_cell_see_a_whole_pattern_through_two_units() {
    let classic = Rules::new(Shape::CLASSIC);
    let geometries = [classic.clone().with_diagonals(), classic].map(|rules| Geometry::new(&rules));
    let cases: [(Finder, _, _); 2] = [
        (|view| cross_unit::locked(view, UnitKind::Line), "5@r1:16(8)", "2.8 claiming: r6c6<>5"),
        (
            cross_unit::naked_pair,
            "r2c2:12 r2c7:12(3) 1@r2:27 2@r2:27",
            "3.0 naked pair: r7c7<>1 r7c7<>2",
        ),
    ];
    for (finder, clauses, expected) in cases {
        let at = |geometry, is_miss| {
            find(finder, &position(geometry, clauses, is_miss))
                .map(|found| summary(found, geometry))
        };
        assert_eq!(at(&geometries[0], false).unwrap(), expected);
        assert_eq!([at(&geometries[0], true), at(&geometries[1], false)], [None, None]);
    }
}

#[test]
fn naked_subsets_need_as_many_cells_as_symbols() {
    let row = "r1c2:789 r1c3:789 r1c6:789 r1c8:2456";
    check(
        subsets::naked::<2>,
        &format!("{row} r1c5:3456 r1c7:3456 r1c9:3456 r1c1:12 r1c4:12(3)"),
        "3.0 naked pair: r1c8<>2",
    );
    check(
        subsets::naked::<3>,
        "r1c1:12 r1c4:23 r1c7:13(4) 1@r1:17 2@r1:14 3@r1:479",
        "3.6 naked triple: r1c9<>3",
    );
    let places = "1@r1:12 2@r1:14 3@r1:47 4@r1:279";
    check(
        subsets::naked::<4>,
        &format!("r1c1:12 r1c4:23 r1c7:34 r1c2:14(5) {places}"),
        "5.0 naked quad: r1c9<>4",
    );
}

#[test]
fn hidden_subsets_need_as_many_places_as_symbols() {
    check(subsets::hidden::<2>, "1@r1:14 2@r1:14(7) r1c1:12 r1c4:129", "3.4 hidden pair: r1c4<>9");
    check(
        subsets::hidden::<3>,
        "1@r1:14 2@r1:47 3@r1:17(8) r1c1:13 r1c4:12 r1c7:239",
        "4.0 hidden triple: r1c7<>9",
    );
    let cells = "r1c1:14 r1c4:12 r1c7:23 r1c2:349";
    check(
        subsets::hidden::<4>,
        &format!("1@r1:14 2@r1:47 3@r1:27 4@r1:12(9) {cells}"),
        "5.4 hidden quad: r1c2<>9",
    );
}

#[test]
fn fish_need_as_many_crossing_lines_as_lines() {
    check(fish::find::<2>, "5@r1:14 5@r4:14(7) 5@c1:147 5@c4:148", "3.2 X-wing: r7c1<>5 r8c4<>5");
    let columns = "5@c1:172 5@c4:145 5@c7:478";
    check(
        fish::find::<3>,
        &format!("5@r1:14 5@r4:47 5@r7:17(9) {columns}"),
        "3.8 swordfish: r2c1<>5 r5c4<>5 r8c7<>5",
    );
    let columns = "5@c1:182 5@c4:145 5@c7:476 5@c2:783";
    let removals = "r2c1<>5 r3c2<>5 r5c4<>5 r6c7<>5";
    check(
        fish::find::<4>,
        &format!("5@r1:14 5@r4:47 5@r7:27 5@r8:12(6) {columns}"),
        &format!("5.2 jellyfish: {removals}"),
    );
}

#[test]
fn wings_need_pincers_with_two_candidates() {
    check(wings::find::<2>, "r1c1:12 r1c5:13 r5c1:23(4)", "4.2 XY-wing: r5c5<>3");
    check(wings::find::<3>, "r1c1:123 r1c5:13 r2c2:23(4)", "4.4 XYZ-wing: r1c2<>3 r1c3<>3");
}

#[test]
fn unique_rectangles_of_each_type_need_their_conditions() {
    let floor = |more: &str| format!("r1c1:12 r1c2:12 {more}");
    check(loops::find, &floor("r4c1:12(3) r4c2:1245"), "4.5 unique rectangle: r4c2<>1 r4c2<>2");
    check(
        loops::find,
        &floor("r4c1:123 r4c2:123(4) 3@r4:129 3@b4:125"),
        "4.5 unique rectangle: r4c9<>3 r5c2<>3",
    );
    check(
        loops::find,
        &floor("r4c1:123 r4c2:124 1@r4:12(8)"),
        "4.5 unique rectangle: r4c1<>2 r4c2<>2",
    );
    check(
        loops::find,
        &floor("r4c1:123 r4c2:124 1@r4:125 2@r4:125(8) r4c5:129"),
        "4.5 unique rectangle: r4c5<>9",
    );
    check(
        loops::find,
        &floor("r4c1:123 r4c2:124 r4c5:34(5) 3@r4:15 4@r4:259"),
        "4.6 unique rectangle: r4c9<>4",
    );
}

#[test]
fn a_unique_loop_needs_every_cell_but_the_roof_bare() {
    check(
        loops::find,
        "r1c1:12 r1c2:12 r4c2:12 r4c3:12 r7c3:12(3) r7c1:1245 r4c1:89 r1c3:89 r7c2:89",
        "4.6 unique loop: r7c1<>1 r7c1<>2",
    );
}

#[test]
fn a_rectangle_is_not_deadly_across_four_boxes_or_on_a_diagonal() {
    let classic = Rules::new(Shape::CLASSIC);
    let applies = |rules: &Rules, clauses| {
        find(loops::find, &position(&Geometry::new(rules), clauses, false)).is_some()
    };
    assert!(!applies(&classic, "r1c1:12 r1c4:12 r4c1:12 r4c4:123"));
    assert!(applies(&classic, "r1c1:12 r1c2:12 r4c1:12 r4c2:123"));
    assert!(!applies(&classic.clone().with_diagonals(), "r1c1:12 r1c2:12 r4c1:12 r4c2:123"));
    assert!(applies(&classic.with_diagonals(), "r1c2:12 r1c3:12 r4c2:12 r4c3:123"));
}

#[test]
fn a_bug_needs_two_options_for_every_other_choice() {
    let geometry = Geometry::new(&Rules::new(Shape::CLASSIC));
    let at = |board: &str| {
        let position = Position::new(&geometry, &board.parse().unwrap()).unwrap();
        find(bug::find, &position).map(|found| summary(found, &geometry))
    };
    let board = "7465.8.23325..68.419843265797265348145382176986194723523..65.4858.2.43.6614389572";
    assert_eq!(at(board).unwrap(), "5.6 bivalue universal grave: r2c5<>7 r2c5<>9");
    assert_eq!(at(&board.replacen(|c: char| c.is_ascii_digit(), ".", 1)), None);
}

#[test]
fn aligned_exclusion_needs_every_way_to_fail() {
    check(
        exclusion::pair,
        "r1c1:19 r1c2:23(4) r1c5:12 r2c3:13",
        "6.2 aligned pair exclusion: r1c1<>1",
    );
    check(
        exclusion::triple,
        "r1c1:19 r1c2:23 r1c3:45(6) r1c5:124 r2c2:125 r1c8:13",
        "7.5 aligned triple exclusion: r1c1<>1",
    );
}

#[test]
fn cycles_need_every_other_link_strong() {
    let ring = "5@r1:14 5@b5:16 5@c2:25(8) 5@b1:15 5@c4:14 5@r5:269";
    check(|view| simple::find(view, Links::X), ring, "6.5 X-cycle: r5c9<>5");
    check(
        |view| simple::find(view, Links::Y),
        "r1c1:12 r1c5:23 r5c5:34 r5c1:14(5) 1@c1:15 2@r1:15 3@c5:15 4@r5:159",
        "6.6 Y-cycle: r5c9<>4",
    );
    check(
        |view| simple::find(view, Links::Mixed),
        "1@r1:15 2@c1:15 3@c5:15 r5c9:23(4) 2@r5:179 3@r5:589",
        "7.1 mixed cycle: r5c7<>2 r5c8<>3",
    );
}

#[test]
fn forcing_chains_need_every_other_link_strong() {
    check(
        |view| simple::find(view, Links::X),
        "5@r1:14 5@r5:15(9)",
        "6.6 forcing X-chain: r2c5<>5",
    );
    check(
        |view| simple::find(view, Links::Mixed),
        "r1c1:12 r5c5:12(3) 2@r9:15",
        "7.1 forcing chain: r1c5<>1",
    );
}

#[test]
fn chains_with_branches_need_every_branch() {
    let nishio: Finder = |view| forcing::find(view, Strength::Nishio);
    let fixed: Finder = |view| forcing::find(view, Strength::Static);
    let dynamic: Finder = |view| forcing::find(view, Strength::Dynamic);
    let patterns: Finder = |view| forcing::find(view, Strength::Patterns);
    check(nishio, "5@r2:25 5@r3:235(8)", "7.5 Nishio: r1c4<>5");
    check(fixed, "r1c1:123(6) r1c5:14 r5c1:24 r1c9:35 r5c9:45", "8.3 cell forcing chains: r5c5<>4");
    check(fixed, "5@r1:124(7) 5@r5:34", "8.1 region forcing chains: r2c3<>5");
    check(dynamic, "r1c1:12 r1c5:13 r5c1:14 r5c5:345 r9c5:35(67)", "8.8 dynamic chains: r1c1<>1");
    check(patterns, "r1c2:123 r1c4:123 r1c7:123(45)", "9.2 dynamic chains with patterns: r1c1<>1");
}
