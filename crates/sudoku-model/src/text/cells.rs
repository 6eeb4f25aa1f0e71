//! From a whole board's marks to the board: its size from their number, its alphabet from their
//! kinds.

use std::borrow::Cow;

use itertools::Itertools;

use super::alphabet::Spelling;
use super::error::Fault;
use super::marks::{Mark, Spacing};
use super::options::Dialect;
use super::sukaku::{read_pencil_marks, read_sukaku};
use super::{Alphabet, Doubt, Puzzle, ReadOptions};
use crate::{Board, Cell, MAX_SIDE, MIN_SIDE, Shape, Symbol};

const ZERO: Mark = Mark::Number(0);

impl Dialect {
    /// Reads the commonest form of all, 81 digits and blanks, in a few vector instructions.
    /// Anything else is left to [`Self::decode`], which would agree on these.
    #[inline(always)]
    pub fn decode_classic(&self, text: &[u8]) -> Option<Puzzle> {
        self.classic_values(text.try_into().ok()?).map(|values| Puzzle::classic(&values))
    }

    #[inline(always)]
    pub fn classic_values(&self, text: &[u8; 81]) -> Option<[u8; 81]> {
        if !self.allows_classic() {
            return None;
        }
        // The blanks must be all dots or all zeros. Any other character counts as neither.
        const NO_DOT: u8 = 1;
        const NO_ZERO: u8 = 2;
        let (mut values, mut others) = ([0; 81], 0);
        for (value, &byte) in values.iter_mut().zip(text) {
            *value = byte.saturating_sub(b'0');
            let kind = (u8::from(byte != b'.') * NO_DOT) | (u8::from(byte != b'0') * NO_ZERO);
            others |= if (1..=9).contains(value) { 0 } else { kind };
        }
        (others != NO_DOT | NO_ZERO).then_some(values)
    }

    /// Reads the commonest form of a larger board: dots, digits from 1 and capitals, with the last symbol
    /// among them. [`Self::decode`] would agree on these too.
    pub fn decode_large(&self, text: &[u8]) -> Option<Puzzle> {
        let ReadOptions { alphabet, blanks, .. } = &self.options;
        // A 27x27 board could be a Sukaku.
        let side = Board::side_for(text.len()).filter(|side| (10..27).contains(side))?;
        let value = |&byte: &u8| match byte {
            b'.' => 0,
            b'1'..=b'9' => byte - b'0',
            b'A'..=b'Z' => byte - b'A' + 10,
            _ => u8::MAX,
        };
        let values = text.iter().map(value).collect_vec();
        let is_plain = alphabet.is_none() && blanks.is_empty() && values.contains(&(side as u8));
        let board = Board::from_values(&values).ok().filter(|_| is_plain)?;
        self.side_of(text.len()).ok().map(|_| Puzzle::new(board, Alphabet::STANDARD))
    }

    /// Whether the options leave digits their usual meaning on a 9x9 board.
    #[inline(always)]
    pub fn allows_classic(&self) -> bool {
        let ReadOptions { alphabet, side, blanks, .. } = &self.options;
        alphabet.is_none() && side.is_none_or(|side| side == 9) && blanks.is_empty()
    }

    pub fn decode(&self, marks: &[Mark], spacing: Spacing) -> Result<Puzzle, Fault> {
        if let Some(sukaku) = read_sukaku(marks) {
            return sukaku
                .and_then(|puzzle| self.side_of(puzzle.board.values().len()).map(|_| puzzle));
        }
        refuse_one_hot(marks)?;
        let side = self.side_of(marks.len())?;
        let marks = &*self.with_blanks(marks, side);
        if let Some(pencilled) = read_pencil_marks(marks, side) {
            return pencilled;
        }
        let (alphabet, doubt) = match self.options.alphabet {
            Some(given) if given.len() == side || given.len() > MAX_SIDE => (given, None),
            Some(given) if given == Alphabet::STANDARD => (given, None),
            Some(given) => return Err(Fault::AlphabetSize { side, symbols: given.len() }),
            None => self.infer_alphabet(marks, side, spacing)?,
        };
        let value = |(index, &mark): (usize, &Mark)| {
            let value = value_of(mark, &alphabet).filter(|&value| value <= side);
            value.map(|value| value as u8).ok_or_else(|| Fault::Symbol {
                cell: Cell::at(index, side),
                found: mark.to_string(),
                first: alphabet.spell(Symbol::at(0)),
                last: alphabet.spell(Symbol::at(side - 1)),
            })
        };
        let values: Vec<u8> = marks.iter().enumerate().map(value).try_collect()?;
        let board = Board::from_values(&values).expect("the side and every value are in range");
        Ok(Puzzle { doubt, ..Puzzle::new(board, alphabet.for_side(side)) })
    }

    /// The marks with a blank for each that can mean nothing else.
    fn with_blanks<'a>(&self, marks: &'a [Mark], side: usize) -> Cow<'a, [Mark]> {
        let count = |is: &dyn Fn(Mark) -> bool| marks.iter().filter(|&&mark| is(mark)).count();
        let stand_in = marks.iter().copied().find(|mark| mark.is_stand_in()).filter(|&stand_in| {
            let likely = match (
                count(&|m| matches!(m, Mark::Number(10..))),
                count(&|m| matches!(m, Mark::Number(_))),
            ) {
                (1.., _) => Alphabet::NUMBERS,
                (_, 1..) => Alphabet::FROM_ZERO,
                _ => Alphabet::LETTERS,
            };
            let (alphabet, zeros) =
                (self.options.alphabet.unwrap_or(likely), count(&|mark| mark == ZERO));
            let are_zeros_symbols = zeros <= side && (side > 9 || self.options.alphabet.is_some());
            // One letter in a full grid is a typo, and nothing but letters is no board.
            let least = if stand_in == Mark::Other('?') { 1 } else { 2 };
            value_of(stand_in, &alphabet).is_none_or(|value| {
                value > side + usize::from(likely == alphabet && likely.counts_from_zero())
            }) && count(&Mark::is_blank) == 0
                && (zeros == 0 || are_zeros_symbols)
                && (least..marks.len()).contains(&count(&|mark| mark == stand_in))
        });
        if stand_in.is_none() && self.options.blanks.is_empty() {
            return marks.into();
        }
        let is_blank =
            |mark| Some(mark) == stand_in || mark.character().is_some_and(|c| self.is_blank(c));
        marks.iter().map(|&mark| if is_blank(mark) { Mark::Blank(b'.') } else { mark }).collect()
    }

    fn side_of(&self, cells: usize) -> Result<usize, Fault> {
        if cells > MAX_SIDE * MAX_SIDE {
            return Err(Fault::TooLarge);
        }
        let wrong_count =
            || Fault::CellCount { found: cells, expected: self.expected_cells(cells) };
        let side = Board::side_for(cells).ok_or_else(wrong_count)?;
        match self.options.side {
            Some(expected) if side != expected => Err(Fault::Side { found: side, expected }),
            Some(_) => Ok(side),
            None if self.has_rules => Ok(side),
            None => Shape::for_side(side)
                .map(Shape::side)
                .map_err(|cause| Fault::Shape { cells, cause }),
        }
    }

    /// How many cells a damaged puzzle with `found` of them was most likely meant to have.
    pub fn expected_cells(&self, found: usize) -> usize {
        let is_close = |side: &usize| found.abs_diff(side * side) <= 2;
        let has_boxes = |&side: &usize| Shape::for_side(side).is_ok();
        let side = (self.options.side)
            .or(self.usual_side.filter(|side| found.abs_diff(side * side) < side * side * 3 / 4))
            .or_else(|| (found.isqrt()..=found.isqrt() + 1).filter(is_close).find(has_boxes))
            .or(self.usual_side)
            .or((20..200).contains(&found).then_some(9))
            .or_else(|| {
                let nearby = found.isqrt().saturating_sub(2).min(MAX_SIDE)
                    ..=(found.isqrt() + 4).min(MAX_SIDE);
                nearby.filter(has_boxes).min_by_key(|side| found.abs_diff(side * side))
            });
        side.map_or(81, |side| side.saturating_mul(side))
    }

    fn infer_alphabet(
        &self,
        marks: &[Mark],
        side: usize,
        spacing: Spacing,
    ) -> Result<(Alphabet, Option<Doubt>), Fault> {
        let count = |is: &dyn Fn(Mark) -> bool| marks.iter().filter(|&&mark| is(mark)).count();
        let letters = count(&|mark| matches!(mark, Mark::Letter(_)));
        let numbers = count(&|mark| matches!(mark, Mark::Number(1..)));
        let long_numbers = count(&|mark| matches!(mark, Mark::Number(10..)));

        let is_standard = |mark| value_of(mark, &Alphabet::STANDARD).is_some_and(|v| v <= side);
        if numbers == 0 && letters > 0 && !marks.iter().copied().all(is_standard) {
            return Ok((Alphabet::LETTERS, None));
        }
        let in_numbers = side > 9 && spacing == Spacing::Separated && letters <= long_numbers;
        let (from_one, from_zero) = match in_numbers {
            true => (Alphabet::NUMBERS, Alphabet::NUMBERS_FROM_ZERO),
            false => (Alphabet::STANDARD, Alphabet::FROM_ZERO),
        };
        // Counting from 0 leaves out the last symbol, and puts 0 on the board at most `side` times.
        let zeros = count(&|mark| mark == ZERO);
        let has_last = marks.iter().any(|&mark| value_of(mark, &from_one) == Some(side));
        let has_blanks = marks.iter().any(|mark| mark.is_blank());
        let could_count_from_zero = !has_last && side <= from_zero.len();
        Ok(match (zeros, has_blanks) {
            (1.., true) if side <= 9 && could_count_from_zero && zeros <= side => {
                return Err(Fault::Zero("1-9 or 0-8"));
            }
            _ if side <= 9 => (from_one, None),
            (1.., true) if has_last && !in_numbers => return Err(Fault::Zero("1-9A-G or 0-9A-F")),
            _ if !could_count_from_zero => (from_one, None),
            (1.., true) => (from_zero, None),
            _ if self.counts_from_zero && zeros <= side => (from_zero, None),
            (0, _) => (from_one, None),
            _ if zeros == side => (from_zero, Some(Doubt::ZeroAsSymbol)),
            _ if in_numbers || numbers + letters == 0 => (from_one, None),
            _ => (from_one, Some(Doubt::ZeroAsBlank)),
        })
    }
}

/// Refuses zeros and ones with a place for each symbol in each cell, and perhaps one for a blank. They
/// are as many as the cells of a larger board, but no board has so many ones.
pub(super) fn refuse_one_hot(marks: &[Mark]) -> Result<(), Fault> {
    let is_bit = |mark: &Mark| matches!(mark, Mark::Number(0 | 1));
    let has_places =
        |side: usize| [side, side + 1].map(|it| it * side * side).contains(&marks.len());
    let ones = || marks.iter().filter(|&&mark| mark == Mark::Number(1)).count();
    match marks.iter().all(is_bit).then(|| (MIN_SIDE..=36).find(|&side| has_places(side))).flatten()
    {
        Some(side) if ones() >= side.min(8) && ones() <= side * side => {
            Err(Fault::Unsupported(ONE_HOT))
        }
        _ => Ok(()),
    }
}

const ONE_HOT: &str = "a one-hot encoding, with a place for each symbol in each cell";

/// A mark's value in an alphabet: 0 for a blank, which `0` is wherever it is not a symbol.
pub(super) fn value_of(mark: Mark, alphabet: &Alphabet) -> Option<usize> {
    let index = match (alphabet.0, mark) {
        (Spelling::Listed { characters, .. }, _) => mark
            .character()
            .and_then(|own| characters.iter().position(|&c| char::from(c) == own && c != 0)),
        (Spelling::Run { first, .. }, Mark::Number(number @ ..10))
        | (Spelling::Numbers { first, .. }, Mark::Number(number)) => {
            (number as usize).checked_sub(first.into())
        }
        (Spelling::Run { first, .. }, Mark::Letter(letter)) => {
            usize::from(letter - b'A' + 10).checked_sub(first.into())
        }
        _ => None,
    };
    index.map(|index| index + 1).or((mark == ZERO || mark.is_blank()).then_some(0))
}
