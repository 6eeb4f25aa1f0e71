//! The case split, for where the techniques run out.

use crate::Technique;
use crate::bits::Bits;
use crate::chains::Strength;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::position::Candidate;

/// The rating at which Sudoku Explainer's nested chains begin.
pub(crate) const RATING: u8 = 95;

/// Fills the cell with the fewest candidates. The search that proved the puzzle unique has shown
/// that the other cases have no solution. The board must not be full. `least` is the rating
/// at which the techniques begin that were not tried.
pub(crate) fn split(view: &View<'_>, least: u8) -> Deduction {
    let position = view.position;
    let blanks = position.geometry.cells().filter(|&cell| position.values()[cell] == 0);
    let cell = blanks.min_by_key(|&cell| position.symbols(cell).size()).expect("a cell is blank");
    let symbol = usize::from(view.solution[cell]) - 1;
    // If the forcing chains were cut short, one of them might have been enough.
    let tenths = if view.work_left.get() == 0 { Strength::Nishio.rating() } else { least };
    let conclusion = Conclusion::Place(Candidate { cell, symbol });
    let split = view.deduce((Technique::CaseSplit, tenths), conclusion, |words| {
        let all = position.symbols(cell);
        let reason = format!(
            "{} is {}. A complete search finds no solution in which it is {}.",
            words.cell(cell),
            words.symbols(all, "or"),
            words.symbols(all - Bits::of(symbol), "or")
        );
        Support::new(reason, position.all_in([cell]))
    });
    split.expect("a placement is a change")
}
