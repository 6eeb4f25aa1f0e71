//! Puzzles given as candidates: a Sukaku line, or a grid of pencil marks.

use itertools::Itertools;

use super::error::Fault;
use super::marks::Mark;
use super::{Alphabet, Puzzle};
use crate::{Board, Cell, MIN_SIDE, Symbol, SymbolSet};

/// A Sukaku has a place for each symbol in each cell, which holds that symbol or a blank. A 27x27
/// board has as many marks as a 9x9 Sukaku, but never in that pattern.
pub(super) fn read_sukaku(marks: &[Mark]) -> Option<Result<Puzzle, Fault>> {
    let side = (MIN_SIDE..=Alphabet::STANDARD.len()).find(|side| side.pow(3) == marks.len())?;
    let value = |&mark: &Mark| super::cells::value_of(mark, &Alphabet::STANDARD);
    let is_in_place = |&(index, mark): &(usize, &Mark)| value(mark) == Some(index % side + 1);
    let filled = marks.iter().enumerate().filter(|(_, mark)| value(mark) != Some(0));
    let (in_place, misplaced): (Vec<_>, Vec<_>) = filled.partition(is_in_place);
    if in_place.len() < side * side || misplaced.len() * 10 > in_place.len() {
        return None;
    } else if let Some(&(index, mark)) = misplaced.first() {
        let (cell, place) = (Cell::at(index / side, side), Symbol::at(index % side).value());
        return Some(Err(Fault::Candidate { cell, found: mark.to_string(), place }));
    }
    let symbols =
        |cell: &[Mark]| cell.iter().filter_map(|mark| Symbol::new(value(mark)? as u8)).collect();
    Some(Ok(puzzle_of(&marks.chunks(side).map(symbols).collect_vec())))
}

/// In a grid of pencil marks each cell is a number whose digits are its candidates, in rising
/// order. It takes several such cells to tell one from a plain grid with a typo in it.
pub(super) fn read_pencil_marks(marks: &[Mark], side: usize) -> Option<Result<Puzzle, Fault>> {
    let several = marks.iter().filter(|mark| matches!(mark, Mark::Number(10..))).count();
    if side > 9 || several < 4 {
        return None;
    }
    if marks.contains(&Mark::ENTERED) {
        return Some(Err(Fault::Unsupported("a SudoCue .sdx saved game")));
    }
    let candidates = |(index, &mark): (usize, &Mark)| {
        let digits = mark.to_string().bytes().map(|byte| byte.wrapping_sub(b'0')).collect_vec();
        let in_range = digits.iter().filter(|&&digit| usize::from(digit) <= side);
        let set: SymbolSet = in_range.filter_map(|&digit| Symbol::new(digit)).collect();
        let fault = || Fault::PencilMarks { cell: Cell::at(index, side), found: mark.to_string() };
        (set.len() == digits.len()).then_some(set).ok_or_else(fault)
    };
    let sets: Result<Vec<SymbolSet>, Fault> = marks.iter().enumerate().map(candidates).collect();
    Some(sets.map(|sets| puzzle_of(&sets)))
}

fn puzzle_of(candidates: &[SymbolSet]) -> Puzzle {
    let board = Board::from_candidates(candidates).expect("the side and every symbol are in range");
    Puzzle::new(board, Alphabet::STANDARD)
}
