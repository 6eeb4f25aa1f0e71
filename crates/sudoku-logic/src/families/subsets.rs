//! Naked and hidden subsets: some cells of a unit and as many symbols, which must take each other.

use sudoku_model::UnitName;

use super::singles::lone_place;
use crate::Technique;
use crate::bits::Bits;
use crate::changes::Moment;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::position::{Candidate, Choice, Position};
use crate::wording::Words;

#[derive(Clone, Copy)]
pub(crate) struct Subset {
    pub unit: usize,
    pub slots: Bits,
    pub symbols: Bits,
}

impl Subset {
    /// Those whose cells have no other candidates. The rest of a unit is then a hidden subset, which
    /// removes the same, so units in which that is the smaller are left out.
    pub fn naked(
        position: &Position<'_>,
        size: usize,
        since: Moment,
    ) -> impl Iterator<Item = Self> {
        let units = position.changed_units(since);
        let open = units.filter(move |&unit| position.blanks(unit).size() >= 2 * size);
        open.flat_map(move |unit| Self::naked_in(position, unit, size))
    }

    pub fn naked_in(
        position: &Position<'_>,
        unit: usize,
        size: usize,
    ) -> impl Iterator<Item = Self> {
        let symbols_at = |slot: usize| position.symbols(position.geometry.units[unit].cells[slot]);
        let picks = position.blanks(unit).tight_picks(symbols_at, size, Bits::EMPTY, size);
        picks.into_iter().map(move |(slots, symbols)| Self { unit, slots, symbols })
    }

    /// Those whose symbols have no other places, where the rest of the unit is a larger naked subset.
    pub fn hidden(
        position: &Position<'_>,
        size: usize,
        since: Moment,
    ) -> impl Iterator<Item = Self> {
        Self::hidden_among(position, size, 2 * size + 1, since)
    }

    fn hidden_among(
        position: &Position<'_>,
        size: usize,
        blanks: usize,
        since: Moment,
    ) -> impl Iterator<Item = Self> {
        let units = position.changed_units(since);
        units.filter(move |&unit| position.blanks(unit).size() >= blanks).flat_map(move |unit| {
            let (places, all) = (position.places(unit), Bits::below(position.geometry.side));
            let picks = all.tight_picks(|symbol| places[symbol], size, Bits::EMPTY, size);
            picks.into_iter().map(move |(symbols, slots)| Self { unit, slots, symbols })
        })
    }

    /// Naked subsets that one of some `slots` belongs to, since it is known to hold one of `symbols`.
    /// Their `slots` include all of those.
    pub fn naked_around(self, position: &Position<'_>, size: usize) -> impl Iterator<Item = Self> {
        let Self { unit, slots: own, symbols } = self;
        let symbols_at = |slot: usize| position.symbols(position.geometry.units[unit].cells[slot]);
        let picks = (position.blanks(unit) - own).tight_picks(symbols_at, size - 1, symbols, size);
        picks.into_iter().map(move |(slots, symbols)| Self { unit, slots: slots | own, symbols })
    }

    pub fn cells(self, position: &Position<'_>) -> impl Iterator<Item = usize> + Clone {
        position.geometry.units[self.unit].cells_at(self.slots)
    }

    pub fn cell_choices(self, position: &Position<'_>) -> Vec<Choice> {
        self.cells(position).map(Choice::Cell).collect()
    }

    pub fn place_choices(self) -> Vec<Choice> {
        self.symbols.iter().map(|symbol| Choice::Place { unit: self.unit, symbol }).collect()
    }

    /// The subset's symbols in its own cells.
    pub fn pattern(self, position: &Position<'_>) -> impl Iterator<Item = Candidate> {
        position.among(self.cells(position), self.symbols)
    }

    /// The subset's symbols in the rest of the unit.
    pub fn elsewhere(self, position: &Position<'_>) -> Vec<Candidate> {
        let rest = Self { slots: position.blanks(self.unit) - self.slots, ..self };
        rest.pattern(position).collect()
    }

    /// The other symbols in the subset's cells.
    pub fn other_symbols(self, position: &Position<'_>) -> Vec<Candidate> {
        let others = Self { symbols: Bits::below(position.geometry.side) - self.symbols, ..self };
        others.pattern(position).collect()
    }

    /// What follows from a naked subset [around](Self::naked_around) the `cells`.
    pub fn describe_around(self, cells: &[usize], words: Words<'_>) -> String {
        let all = words.geometry.units[self.unit].cells_at(self.slots);
        let others = words.cells(all.filter(|cell| !cells.contains(cell)), "and");
        let (symbols, unit) = (words.symbols(self.symbols, "and"), words.unit(self.unit));
        format!("{others} then take {symbols} between them, which leave the rest of {unit}")
    }

    /// The subset's unit, cells and symbols in words.
    pub fn spell(self, words: Words<'_>) -> (UnitName, String, String) {
        let cells = words.cells(words.geometry.units[self.unit].cells_at(self.slots), "and");
        (words.unit(self.unit), cells, words.symbols(self.symbols, "and"))
    }

    fn confinement(self, words: Words<'_>) -> String {
        let (unit, cells, symbols) = self.spell(words);
        format!("In {unit}, the symbols {symbols} can go only in {cells}")
    }
}

pub(crate) fn naked<const SIZE: usize>(view: &View<'_>) -> Option<Deduction> {
    let kinds =
        [(Technique::NakedPair, 30), (Technique::NakedTriple, 36), (Technique::NakedQuad, 50)];
    let position = view.position;
    Subset::naked(position, SIZE, view.since).find_map(|subset| {
        view.deduce(kinds[SIZE - 2], Conclusion::Remove(subset.elsewhere(position)), |words| {
            let (unit, cells, symbols) = subset.spell(words);
            let reason =
                format!("{cells} can hold only {symbols}, so these leave the rest of {unit}.");
            Support::new(reason, subset.pattern(position))
        })
    })
}

pub(crate) fn hidden<const SIZE: usize>(view: &View<'_>) -> Option<Deduction> {
    let kinds =
        [(Technique::HiddenPair, 34), (Technique::HiddenTriple, 40), (Technique::HiddenQuad, 54)];
    let position = view.position;
    Subset::hidden(position, SIZE, view.since).find_map(|subset| {
        view.deduce(kinds[SIZE - 2], Conclusion::Remove(subset.other_symbols(position)), |words| {
            Support::new(
                subset.confinement(words) + ", so no other symbol goes there.",
                subset.pattern(position),
            )
        })
    })
}

pub(crate) fn direct_hidden<const SIZE: usize>(view: &View<'_>) -> Option<Deduction> {
    let kinds = [(Technique::DirectHiddenPair, 20), (Technique::DirectHiddenTriple, 25)];
    let position = view.position;
    Subset::hidden_among(position, SIZE, SIZE + 1, view.since).find_map(|subset| {
        let (symbol, slot) = lone_place(position.places(subset.unit), subset.slots)?;
        let single = Candidate { cell: position.geometry.units[subset.unit].cells[slot], symbol };
        view.deduce(kinds[SIZE - 2], Conclusion::Place(single), |words| {
            let (cell, symbol) = (words.cell(single.cell), words.symbol(symbol));
            let denied = position.among(subset.cells(position), Bits::of(single.symbol)).collect();
            let reason = format!(
                "{}. So {symbol} is not there, and only {cell} can hold it.",
                subset.confinement(words)
            );
            Support { denied, ..Support::new(reason, subset.pattern(position).chain([single])) }
        })
    })
}
