//! Validation: which filled cells break the rules.

use std::fmt;

use itertools::Itertools;

use crate::text::Alphabet;
use crate::{Board, Cell, Constraint, Rules, Shape, SideMismatch, Symbol, Unit, UnitName};

/// Cells that hold the same symbol although they share a unit, or that break a constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// The symbol of the first, which in a unit they all hold.
    pub symbol: Symbol,
    /// The units in which exactly these cells hold the symbol; at least one, unless there is a constraint.
    pub units: Vec<UnitName>,
    /// The constraint that they break.
    pub constraint: Option<Box<Constraint>>,
}

impl Clash {
    /// The clash in words, such as `r1c1 r1c2 (A in row 1 and box 1)` or `r1c1 r1c2 (cage 10)`.
    pub fn describe(&self, alphabet: Alphabet) -> String {
        let (cells, units) = (self.cells.iter().format(" "), self.units.iter().format(" and "));
        match &self.constraint {
            Some(constraint) => format!("{cells} ({constraint})"),
            None => format!("{cells} ({} in {units})", alphabet.spell(self.symbol)),
        }
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Alphabet::NUMBERS))
    }
}

impl Rules {
    /// Every clash on a board, ordered by their cells. A board with none is valid, whether or not
    /// it can be solved.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    #[inline]
    pub fn clashes(&self, board: &Board) -> Result<Vec<Clash>, SideMismatch> {
        self.check_side(board)?;
        Ok(if self.has_clash(board) { self.list_clashes(board) } else { Vec::new() })
    }

    /// The board must be of the rules' size.
    pub(crate) fn has_clash(&self, board: &Board) -> bool {
        let repeats = |units: &[Unit]| units.iter().any(|it| repeated_symbols(it, board) != 0);
        let in_units = match (self.shape(), board.values().try_into()) {
            (Some(Shape::CLASSIC), Ok(values)) => {
                has_classic_clash(values) || repeats(self.extra_units())
            }
            _ => repeats(self.units()),
        };
        in_units || self.variant().is_some_and(|variant| variant.is_broken(board))
    }

    #[cold]
    fn list_clashes(&self, board: &Board) -> Vec<Clash> {
        let mut clashes = Vec::new();
        for unit in self.units() {
            let mut repeated = repeated_symbols(unit, board);
            while repeated != 0 {
                let symbol = Symbol::at(repeated.trailing_zeros() as usize);
                repeated &= repeated - 1;
                let cells = unit.cells().iter().copied().filter(|&c| board.get(c) == Some(symbol));
                let (cells, units) = (cells.collect(), vec![unit.name()]);
                clashes.push(Clash { cells, symbol, units, constraint: None });
            }
        }
        for (constraint, cells) in self.variant().into_iter().flat_map(|it| it.broken(board)) {
            let symbol = board.get(cells[0]).expect("only filled cells break a constraint");
            let constraint = Some(constraint.clone().into());
            clashes.push(Clash { cells, symbol, units: Vec::new(), constraint });
        }
        clashes.sort_by(|a, b| a.cells.cmp(&b.cells));
        clashes.dedup_by(|later, kept| {
            let same = later.cells == kept.cells && later.constraint == kept.constraint;
            if same {
                kept.units.append(&mut later.units);
            }
            same
        });
        clashes
    }
}

/// Whether a row, a column or a 3x3 box repeats a digit.
fn has_classic_clash(values: &[u8; 81]) -> bool {
    // A read of this copy straight after it is made would stall, so the columns come last.
    let twice = [*values; 2];
    has_clash_in_band(values) || has_clash_in_column(twice.as_flattened())
}

/// Compares a board with itself moved up by some rows, many cells at a time. It is given `twice` so that
/// the rows wrap round, and four moves then meet every pair.
#[inline(always)]
fn has_clash_in_column(twice: &[u8]) -> bool {
    let mut repeats = 0;
    for cell in 0..96 {
        let same = |rows: usize| u8::from(twice[cell + 9 * rows] == twice[cell]).wrapping_neg();
        repeats |= twice[cell] & (same(1) | same(2) | same(3) | same(4));
    }
    repeats != 0
}

/// Whether a row or a 3x3 box repeats a digit.
///
/// A cell stands for a word with a counter of four bits for each digit, so a unit's words add up to the
/// counts of all its digits at once.
fn has_clash_in_band(values: &[u8; 81]) -> bool {
    const ONES: u64 = 0x1_1111_1111;
    /// It has a place for every byte, so that looking one up needs no check.
    static COUNTS: [u64; 256] = {
        let (mut counts, mut digit) = ([0; 256], 0);
        while digit < 9 {
            counts[digit + 1] = 1 << (4 * digit);
            digit += 1;
        }
        counts
    };
    let in_triad = |cells: &[u8]| cells.iter().map(|&cell| COUNTS[usize::from(cell)]).sum::<u64>();
    let mut any_unit = 0;
    for band in values.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let triads = [in_triad(&row[..3]), in_triad(&row[3..6]), in_triad(&row[6..])];
            boxes = [boxes[0] + triads[0], boxes[1] + triads[1], boxes[2] + triads[2]];
            any_unit |= triads[0] + triads[1] + triads[2];
        }
        any_unit |= boxes[0] | boxes[1] | boxes[2];
    }
    any_unit & !ONES != 0
}

/// The symbols that occur more than once in a unit, as a set of [`Symbol::index`] bits.
fn repeated_symbols(unit: &Unit, board: &Board) -> u128 {
    let (values, side) = (board.values(), board.side());
    let (mut seen, mut repeated) = (0, 0);
    for cell in unit.cells() {
        let value = values[cell.index(side)];
        let bit = u128::from(value != 0) << (value.wrapping_sub(1) % 128);
        repeated |= seen & bit;
        seen |= bit;
    }
    repeated
}
