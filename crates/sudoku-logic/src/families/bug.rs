//! The bivalue universal grave (BUG).
//!
//! In a BUG every open choice has exactly two options. The options that one solution leaves then
//! make another, so a proper puzzle cannot reach one. If taking away some *extra* candidates would
//! leave a BUG, one of the extras is true.

use itertools::Itertools;

use super::subsets::Subset;
use crate::Technique;
use crate::bits::Bits;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::position::{Candidate, Choice, Position};
use crate::wording::{Words, list};

pub(crate) fn find(view: &View<'_>) -> Option<Deduction> {
    let extras = extras(view.position)?;
    let cells = extras.iter().map(|extra| extra.cell).dedup().collect_vec();
    let symbols = extras.iter().map(|extra| extra.symbol).collect();
    let bug = Bug { view, position: view.position, extras, cells, symbols };
    let subsets = || (2..=4).find_map(|size| bug.naked_subset(size));
    match bug.cells.len() {
        0 => None,
        1 => bug.lone_cell(),
        _ => bug.shared_extra().or_else(|| bug.locked_symbol()).or_else(subsets),
    }
}

/// The extras in reading order, if the position is a BUG without them.
fn extras(position: &Position<'_>) -> Option<Vec<Candidate>> {
    let geometry = position.geometry;
    let places = || (0..geometry.units.len()).cartesian_product(0..geometry.side);
    let is_bivalue = |position: &Position<'_>, (unit, symbol): (usize, usize)| {
        let places = position.places(unit)[symbol];
        places.is_empty() || places.is_pair()
    };
    let mut extras = Vec::new();
    for (unit, symbol) in places().filter(|&place| !is_bivalue(position, place)) {
        let options = position.options(Choice::Place { unit, symbol });
        let mut crowded = options.filter(|option| position.symbols(option.cell).size() > 2);
        let first = crowded.next()?;
        extras.extend(crowded.next().is_none().then_some(first));
    }
    let mut rest = position.clone();
    extras.iter().for_each(|&extra| rest.remove(extra));
    let is_cell_bivalue = |cell: usize| rest.values()[cell] != 0 || rest.symbols(cell).is_pair();
    let is_bug = geometry.cells().all(is_cell_bivalue) && places().all(|at| is_bivalue(&rest, at));
    is_bug.then(|| extras.into_iter().sorted().dedup().collect())
}

struct Bug<'a> {
    view: &'a View<'a>,
    position: &'a Position<'a>,
    extras: Vec<Candidate>,
    /// The extras' cells and symbols.
    cells: Vec<usize>,
    symbols: Bits,
}

impl Bug<'_> {
    /// Type 1.
    fn lone_cell(&self) -> Option<Deduction> {
        self.conclude(56, self.others_but(Bits::EMPTY), [], |_| String::new())
    }

    /// Type 2.
    fn shared_extra(&self) -> Option<Deduction> {
        let symbol = self.symbols.only()?;
        self.conclude(57, self.position.seen_by_all(&self.cells, symbol), [], |words| {
            format!(" No cell that sees all of those holds {}.", words.symbol(symbol))
        })
    }

    /// Type 3.
    fn naked_subset(&self, size: usize) -> Option<Deduction> {
        let position = self.position;
        let around = |(unit, slots)| {
            Subset { unit, slots, symbols: self.symbols }.naked_around(position, size)
        };
        position.geometry.units_holding(&self.cells).flat_map(around).find_map(|subset| {
            let (removals, pattern) = (subset.elsewhere(position), subset.pattern(position));
            self.conclude(56 + size as u8, removals, pattern, |words| {
                format!(" Its cell and {}.", subset.describe_around(&self.cells, words))
            })
        })
    }

    /// Type 4. A symbol that is no extra has just two places in a unit, as in the BUG.
    fn locked_symbol(&self) -> Option<Deduction> {
        let [first, second] = self.cells[..] else { return None };
        let (unit, _) = self.position.geometry.units_holding(&self.cells).next()?;
        let shared = self.position.symbols(first) & self.position.symbols(second);
        let locked = (shared - self.symbols).only()?;
        let pattern = self.position.options(Choice::Place { unit, symbol: locked });
        self.conclude(57, self.others_but(Bits::of(locked)), pattern, |words| {
            let (symbol, unit) = (words.symbol(locked), words.unit(unit));
            format!(" The other cell holds {symbol}, which has no other place in {unit}.")
        })
    }

    /// The candidates of the extras' cells that are neither extras nor `kept`.
    fn others_but(&self, kept: Bits) -> Vec<Candidate> {
        let all = self.position.all_in(self.cells.iter().copied());
        all.filter(|other| !self.extras.contains(other) && !kept.has(other.symbol)).collect()
    }

    fn conclude(
        &self,
        tenths: u8,
        removals: Vec<Candidate>,
        more: impl IntoIterator<Item = Candidate>,
        ending: impl FnOnce(Words<'_>) -> String,
    ) -> Option<Deduction> {
        let kind = (Technique::BivalueUniversalGrave, tenths);
        self.view.deduce(kind, Conclusion::Remove(removals), |words| {
            let is =
                |c: &Candidate| format!("{} is {}", words.cell(c.cell), words.symbol(c.symbol));
            let any = list(self.extras.iter().map(is), "or");
            let reason = format!(
                "Unless {any}, every cell has two candidates and every symbol two places in its \
                 units, and solutions would come in pairs. So {}.{}",
                if self.extras.len() == 1 { &any } else { "one of those is so" },
                ending(words)
            );
            Support::new(reason, self.extras.iter().copied().chain(more))
        })
    }
}
