//! Singles: a choice with one option left.

use crate::Technique;
use crate::bits::Bits;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::geometry::UnitKind;
use crate::position::{Candidate, Position};

pub(crate) fn last_cell(view: &View<'_>) -> Option<Deduction> {
    let position = view.position;
    position.geometry.units.iter().enumerate().find_map(|(index, unit)| {
        let cell = unit.cells[position.blanks(index).only()?];
        let candidate = Candidate { cell, symbol: position.symbols(cell).only()? };
        view.deduce((Technique::LastCell, 10), Conclusion::Place(candidate), |words| {
            let (cell, symbol) = (words.cell(cell), words.symbol(candidate.symbol));
            let reason =
                format!("{cell} is the last blank cell of {}, which lacks {symbol}.", unit.name);
            Support { witnesses: unit.cells.clone(), ..Support::new(reason, [candidate]) }
        })
    })
}

pub(crate) fn hidden(view: &View<'_>, kind: UnitKind) -> Option<Deduction> {
    let (position, units) = (view.position, &view.position.geometry.units);
    let tenths = if kind == UnitKind::Box { 12 } else { 15 };
    let is_changed = |unit: usize| position.changes.units[unit] > view.since;
    (0..units.len()).filter(|&unit| units[unit].kind == kind && is_changed(unit)).find_map(|unit| {
        let (symbol, slot) = lone_place(position.places(unit), Bits::EMPTY)?;
        let candidate = Candidate { cell: units[unit].cells[slot], symbol };
        view.deduce((Technique::HiddenSingle, tenths), Conclusion::Place(candidate), |words| {
            let (cell, spelt) = (words.cell(candidate.cell), words.symbol(symbol));
            let reason = format!("In {}, only {cell} can hold {spelt}.", words.unit(unit));
            let others = units[unit].cells_at(position.blanks(unit));
            let witnesses = others.filter_map(|cell| blocker(position, cell, symbol)).collect();
            Support { witnesses, ..Support::new(reason, [candidate]) }
        })
    })
}

pub(crate) fn naked(view: &View<'_>) -> Option<Deduction> {
    let position = view.position;
    position.geometry.cells().find_map(|cell| {
        let candidate = Candidate { cell, symbol: position.symbols(cell).only()? };
        view.deduce((Technique::NakedSingle, 23), Conclusion::Place(candidate), |words| {
            let (name, symbol) = (words.cell(cell), words.symbol(candidate.symbol));
            let reason = format!("Every symbol but {symbol} is ruled out of {name}.");
            let symbols = 0..position.geometry.side;
            let witnesses = symbols.filter_map(|symbol| blocker(position, cell, symbol)).collect();
            Support { witnesses, ..Support::new(reason, [candidate]) }
        })
    })
}

/// The first symbol that has just one place outside the `taken` slots, and that place.
pub(super) fn lone_place(places: &[Bits], taken: Bits) -> Option<(usize, usize)> {
    places.iter().enumerate().find_map(|(symbol, &places)| Some((symbol, (places - taken).only()?)))
}

/// A filled cell that rules a symbol out of a cell.
fn blocker(position: &Position<'_>, cell: usize, symbol: usize) -> Option<usize> {
    let holds = |&peer: &usize| usize::from(position.values()[peer]) == symbol + 1;
    position.geometry.peers[cell].iter().copied().find(holds)
}
