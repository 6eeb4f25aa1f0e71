//! Pointing, claiming and naked pairs whose removals are seen through several units.
//!
//! With diagonals or regions, a cell can see all of a pattern's cells through different units. The
//! symbol is then ruled out of it just as if they were all in one.

use itertools::Itertools;

use super::locked::technique;
use super::subsets::Subset;
use crate::Technique;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::geometry::UnitKind;
use crate::position::Choice;

pub(crate) fn locked(view: &View<'_>, kind: UnitKind) -> Option<Deduction> {
    let (position, geometry) = (view.position, view.position.geometry);
    let units = changed_units(view).filter(|&unit| geometry.units[unit].kind == kind);
    units.cartesian_product(0..geometry.side).find_map(|(unit, symbol)| {
        let places = Some(position.places(unit)[symbol]).filter(|places| places.has_several())?;
        let cells = geometry.units[unit].cells_at(places).collect_vec();
        let removals = position.seen_by_all(&cells, symbol);
        view.deduce(technique(kind), Conclusion::Remove(removals), |words| {
            let (spelt, name) = (words.symbol(symbol), words.unit(unit));
            let reason = format!(
                "The {spelt} of {name} is in {}, so no cell that sees all of those holds it.",
                words.cells(cells, "or")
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
            let (_, cells, symbols) = pair.spell(words);
            let reason =
                format!("{cells} can hold only {symbols}, so no cell that sees both holds either.");
            Support::new(reason, pair.pattern(position))
        })
    })
}

/// The units that have changed. Under rules with only rows, columns and boxes there are none.
fn changed_units(view: &View<'_>) -> impl Iterator<Item = usize> + Clone {
    let position = view.position;
    position.geometry.is_irregular.then(|| position.changed_units(view.since)).into_iter().flatten()
}
