//! Pointing, claiming and naked pairs whose removals are seen through several units.
//!
//! With diagonals or regions, a cell can see all of a pattern's cells through different units. The
//! symbol is then ruled out of it just as if they were all in one.

use itertools::Itertools;

use super::subsets::Subset;
use crate::Technique;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::position::Choice;

pub(crate) fn pointing(view: &View<'_>) -> Option<Deduction> {
    locked(view, true, (Technique::Pointing, 26))
}

pub(crate) fn claiming(view: &View<'_>) -> Option<Deduction> {
    locked(view, false, (Technique::Claiming, 28))
}

fn locked(view: &View<'_>, in_box: bool, kind: (Technique, u8)) -> Option<Deduction> {
    let (position, geometry) = (view.position, view.position.geometry);
    let units = changed_units(view).filter(|&unit| geometry.units[unit].is_box() == in_box);
    units.cartesian_product(0..geometry.side).find_map(|(unit, symbol)| {
        let places = Some(position.places(unit)[symbol]).filter(|places| places.has_several())?;
        let cells = geometry.units[unit].cells_at(places).collect_vec();
        view.deduce(kind, Conclusion::Remove(position.seen_by_all(&cells, symbol)), |words| {
            let (symbol_text, cells) = (words.symbol(symbol), words.cells(cells, "or"));
            let reason = format!(
                "The {symbol_text} of {} is in {cells}, so no cell that sees all of those holds it.",
                words.unit(unit)
            );
            Support::new(reason, position.options(Choice::Place { unit, symbol }))
        })
    })
}

pub(crate) fn naked_pair(view: &View<'_>) -> Option<Deduction> {
    let position = view.position;
    changed_units(view).flat_map(|unit| Subset::naked_in(position, unit, 2)).find_map(|pair| {
        let cells = pair.cells(position).collect_vec();
        let removals =
            pair.symbols.iter().flat_map(|symbol| position.seen_by_all(&cells, symbol)).collect();
        view.deduce((Technique::NakedPair, 30), Conclusion::Remove(removals), |words| {
            let reason = format!(
                "{} can hold only {}, so no cell that sees both holds either.",
                words.cells(cells, "and"),
                words.symbols(pair.symbols, "and")
            );
            Support::new(reason, pair.pattern(position))
        })
    })
}

/// The units that have changed. Under rules with only rows, columns and boxes there are none.
fn changed_units(view: &View<'_>) -> impl Iterator<Item = usize> + Clone {
    let count =
        if view.position.geometry.is_irregular { view.position.geometry.units.len() } else { 0 };
    (0..count).filter(|&unit| view.position.changes.units[unit] > view.since)
}
