//! Locked candidates: a symbol's places in one unit all lie in another, so it leaves the rest of that.

use itertools::Itertools;

use crate::Technique;
use crate::bits::Bits;
use crate::changes::Moment;
use crate::deduction::{Conclusion, Deduction, Kind, Support, View};
use crate::geometry::{Crossing, UnitKind};
use crate::position::{Candidate, Choice, Position};
use crate::wording::Words;

pub(crate) struct Locked<'a> {
    unit: usize,
    symbol: usize,
    crossing: &'a Crossing,
}

impl<'a> Locked<'a> {
    /// Those that remove something, in boxes or else in lines.
    pub fn all(
        position: &'a Position<'a>,
        kind: UnitKind,
        since: Moment,
    ) -> impl Iterator<Item = Self> {
        let changed: Bits =
            position.changes.symbols.iter().positions(|&when| when > since).collect();
        let units = position.geometry.units.iter().enumerate();
        units.filter(move |(_, unit)| unit.kind == kind).flat_map(move |(unit, whole)| {
            let all = position.places(unit);
            let open = changed.iter().filter(|&symbol| all[symbol].has_several());
            open.flat_map(move |symbol| {
                let places = all[symbol];
                let locks = move |crossing: &&Crossing| {
                    places.is_within(crossing.here)
                        && !position.places(crossing.unit)[symbol].is_within(crossing.there)
                };
                let crossings = whole.crossings.iter().filter(locks);
                crossings.map(move |crossing| Self { unit, symbol, crossing })
            })
        })
    }

    pub fn base(&self) -> Choice {
        Choice::Place { unit: self.unit, symbol: self.symbol }
    }

    pub fn removals(&self, position: &Position<'_>) -> Vec<Candidate> {
        let (Crossing { unit, there, .. }, symbol) = (*self.crossing, self.symbol);
        let cells = position.geometry.units[unit].cells_at(position.places(unit)[symbol] - there);
        position.among(cells, Bits::of(symbol)).collect()
    }

    /// A hidden single that the removals leave, in a unit of the same kind as this one, and that unit.
    fn single(&self, position: &Position<'_>) -> Option<(Candidate, usize)> {
        let (units, symbol) = (&position.geometry.units, self.symbol);
        let is_alike = |other: &&Crossing| {
            other.unit != self.unit && units[other.unit].kind == units[self.unit].kind
        };
        units[self.crossing.unit].crossings.iter().filter(is_alike).find_map(|other| {
            let places = position.places(other.unit)[symbol];
            // Units that overlap may share the very cells that the symbol is locked in.
            let is_apart = (other.here & self.crossing.there).is_empty();
            let slot = (places - other.there).only().filter(|_| is_apart)?;
            Some((Candidate { cell: units[other.unit].cells[slot], symbol }, other.unit))
        })
    }

    fn premise(&self, words: Words<'_>) -> String {
        let (unit, other) = (words.unit(self.unit), words.unit(self.crossing.unit));
        let symbol = words.symbol(self.symbol);
        format!("The {symbol} of {unit} must lie in {other}")
    }
}

/// What locking is called, and its rating, when the symbol's places are in a unit of this kind.
pub(crate) fn technique(kind: UnitKind) -> Kind {
    if kind == UnitKind::Box { (Technique::Pointing, 26) } else { (Technique::Claiming, 28) }
}

pub(crate) fn plain(view: &View<'_>, kind: UnitKind) -> Option<Deduction> {
    let locked = Locked::all(view.position, kind, view.since).next()?;
    view.deduce(technique(kind), Conclusion::Remove(locked.removals(view.position)), |words| {
        let (premise, other) = (locked.premise(words), words.unit(locked.crossing.unit));
        Support::new(
            format!("{premise}, so it leaves the rest of {other}."),
            view.position.options(locked.base()),
        )
    })
}

pub(crate) fn direct(view: &View<'_>, kind: UnitKind) -> Option<Deduction> {
    let technique = match kind {
        UnitKind::Box => (Technique::DirectPointing, 17),
        UnitKind::Line => (Technique::DirectClaiming, 19),
    };
    Locked::all(view.position, kind, view.since).find_map(|locked| {
        let (single, unit) = locked.single(view.position)?;
        view.deduce(technique, Conclusion::Place(single), |words| {
            let places = view.position.options(Choice::Place { unit, symbol: single.symbol });
            let denied = places.filter(|&place| place != single).collect_vec();
            let reason = format!(
                "{}. So the {} of {} is not at {}, and only {} can hold it.",
                locked.premise(words),
                words.symbol(single.symbol),
                words.unit(unit),
                words.cells(denied.iter().map(|place| place.cell), "or"),
                words.cell(single.cell)
            );
            Support {
                denied,
                ..Support::new(reason, view.position.options(locked.base()).chain([single]))
            }
        })
    })
}
