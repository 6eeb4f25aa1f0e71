//! Grades and numbers of clues, within reach and beyond it.

use sudoku_generate::{Failure, Generator, Impossible, Options, Pattern};
use sudoku_logic::{Explainer, Grade};
use sudoku_model::{Board, Rules};
use sudoku_solve::Budget;

use crate::checks::{boxes, checked, options};

/// The full rating is the judge, though the generator uses the quick grading.
fn check_grade(rules: &Rules, options: &Options, count: u64) {
    for puzzle in checked(rules, options, count) {
        let difficulty = Explainer::new(rules).rate(&puzzle.board, Budget::UNLIMITED).unwrap();
        assert_eq!(Some(difficulty.rating.grade()), options.difficulty, "{}", puzzle.board);
    }
}

fn refusal(rules: &Rules, options: &Options) -> Impossible {
    Generator::new(rules, options).err().unwrap()
}

#[test]
fn the_number_of_clues_is_in_the_range() {
    for clues in [22..=23, 0..=22, 30..=30, 40..=45, 80..=usize::MAX] {
        checked(&boxes(3, 3), &options(None, Pattern::None, Some(clues)), 5);
    }
    for &symmetry in Pattern::ALL {
        for clues in [28..=28, 33..=33, 30..=32, 76..=76, 77..=77] {
            checked(&boxes(3, 3), &options(None, symmetry, Some(clues)), 3);
        }
    }
}

#[test]
fn each_grade_is_met_under_each_symmetry() {
    for grade in Grade::ALL.map(Some) {
        for &symmetry in Pattern::ALL {
            check_grade(&boxes(3, 3), &options(grade, symmetry, None), 4);
        }
        check_grade(&boxes(2, 3), &options(grade, Pattern::None, None), 2);
        check_grade(&boxes(3, 3).with_diagonals(), &options(grade, Pattern::Flip, None), 2);
        check_grade(&boxes(3, 4), &options(grade, Pattern::Rotate180, None), 1);
    }
}

#[test]
fn a_grade_and_a_number_of_clues_are_met_together() {
    for grade in Grade::ALL.map(Some) {
        check_grade(&boxes(3, 3), &options(grade, Pattern::None, Some(0..=23)), 2);
        check_grade(&boxes(3, 3), &options(grade, Pattern::Rotate180, Some(41..=41)), 2);
    }
}

#[test]
fn hopeless_requests_are_refused_at_once() {
    let classic = |symmetry, clues| refusal(&boxes(3, 3), &options(None, symmetry, Some(clues)));
    assert!(matches!(classic(Pattern::None, 0..=16), Impossible::TooFewClues { fewest: 17, .. }));
    assert!(matches!(classic(Pattern::None, 81..=90), Impossible::TooManyClues { most: 80, .. }));
    let (low, high) = (30, 20);
    assert_eq!(classic(Pattern::None, low..=high), Impossible::EmptyRange(low..=high));
    assert_eq!(
        classic(Pattern::Rotate90, 30..=30).to_string(),
        "rotate90 symmetry cannot give that number of clues; the nearest is 29"
    );
    assert_eq!(
        refusal(&boxes(2, 2), &options(Some(Grade::Diabolical), Pattern::None, None)).to_string(),
        "no puzzle under these rules is diabolical; the hardest are easy"
    );
}

/// Every 4x4 grid is an isomorph of one of these two.
#[test]
fn every_plain_4x4_puzzle_is_easy_and_has_four_clues_or_more() {
    let mut explainer = Explainer::new(&boxes(2, 2));
    for grid in ["1234341221434321", "1234341223414123"] {
        for clues in 0..u16::MAX {
            let value = |(cell, digit): (usize, u8)| (digit - b'0') * (clues >> cell & 1) as u8;
            let board =
                Board::from_values(&grid.bytes().enumerate().map(value).collect::<Vec<_>>());
            let grade = explainer.grade(&board.unwrap(), Grade::Diabolical, Budget::UNLIMITED);
            assert!(
                grade.unwrap().is_none_or(|grade| grade == Grade::Easy && clues.count_ones() >= 4)
            );
        }
    }
}

#[test]
fn a_request_beyond_reach_ends_with_what_came_closest() {
    let options = options(Some(Grade::Medium), Pattern::Rotate90, Some(12..=12));
    let mut generator = Generator::new(&boxes(2, 2).with_diagonals(), &options).unwrap();
    let results: Vec<_> = generator.generate(1, 0..1000, Budget::UNLIMITED).collect();
    let [Err(failure @ Failure::NotFound { .. })] = &results[..] else { panic!("{results:?}") };
    assert!(failure.to_string().contains("the closest was easy (1.2) and had"), "{failure}");
}

#[test]
fn patterns_parse_from_their_names() {
    for &pattern in Pattern::ALL {
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
    }
    assert!("spiral".parse::<Pattern>().unwrap_err().to_string().contains("rotate180"));
}
