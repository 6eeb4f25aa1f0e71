//! Unique rectangles and loops.
//!
//! Take some cells that all have the same two candidates, and colour them so that every unit has
//! either none of them or one of each colour. If they held only those two symbols, swapping the two
//! would give a second solution. So one of them holds something else, an *extra*.
//!
//! Every unit counts, so a loop that would break a diagonal or an extra region is never used.

use super::subsets::Subset;
use crate::Technique;
use crate::bits::Bits;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::position::{Candidate, Position};
use crate::wording::Words;

/// As many cells as a loop on a 9x9 board can have.
const LONGEST: usize = 18;

/// The largest subset that is sought beside a loop.
const LARGEST_SUBSET: usize = 4;

pub(crate) fn find(view: &View<'_>) -> Option<Deduction> {
    let position = view.position;
    let colours = vec![[false; 2]; position.geometry.units.len()];
    let mut search = Search { view, pair: Bits::EMPTY, cells: Vec::new(), colours, best: None };
    for start in position.geometry.cells().filter(|&cell| position.symbols(cell).is_pair()) {
        search.pair = position.symbols(start);
        search.visit(start, 0);
    }
    search.best
}

struct Search<'a> {
    view: &'a View<'a>,
    pair: Bits,
    cells: Vec<usize>,
    /// For each unit, whether it has a cell of each colour.
    colours: Vec<[bool; 2]>,
    best: Option<Deduction>,
}

impl Search<'_> {
    fn visit(&mut self, cell: usize, colour: usize) {
        let slots_of = &self.view.position.geometry.slots_of[cell];
        if slots_of.iter().any(|at| self.colours[at.unit][colour]) {
            return;
        }
        self.cells.push(cell);
        slots_of.iter().for_each(|at| self.colours[at.unit][colour] = true);
        let is_promising =
            self.best.as_ref().is_none_or(|best| rating(self.cells.len()) < best.tenths);
        if is_promising && self.cells.len() <= LONGEST && self.has_few_extras() {
            self.extend();
        }
        slots_of.iter().for_each(|at| self.colours[at.unit][colour] = false);
        self.cells.pop();
    }

    /// Gives the first unit that has one cell its second, or else uses the finished loop.
    fn extend(&mut self) {
        let position = self.view.position;
        let mut units =
            self.cells.iter().flat_map(|&cell| &position.geometry.slots_of[cell]).map(|at| at.unit);
        let Some(unit) = units.find(|&unit| self.colours[unit] != [true; 2]) else {
            let found = Loop::new(self.view, &self.cells, self.pair).easiest();
            self.best = self.best.take().into_iter().chain(found).min_by_key(|found| found.tenths);
            return;
        };
        let (blanks, places) = (position.blanks(unit), position.places(unit));
        let both = self.pair.iter().fold(blanks, |slots, symbol| slots & places[symbol]);
        let colour = usize::from(self.colours[unit][0]);
        for cell in position.geometry.units[unit].cells_at(both) {
            // A loop is found once, from the first of its cells that has no extra.
            let is_earlier_start = position.symbols(cell) == self.pair && cell < self.cells[0];
            if !is_earlier_start && !self.cells.contains(&cell) {
                self.visit(cell, colour);
            }
        }
    }

    fn has_few_extras(&self) -> bool {
        let extras = self.cells.iter().map(|&cell| self.view.position.symbols(cell) - self.pair);
        let (cells, symbols) = extras.fold((0, Bits::EMPTY), |(cells, symbols), extra| {
            (cells + usize::from(!extra.is_empty()), symbols | extra)
        });
        cells <= 2 || !symbols.has_several()
    }
}

fn rating(cells: usize) -> u8 {
    match cells {
        ..=4 => 45,
        5..=6 => 46,
        7..=8 => 47,
        _ => 50,
    }
}

struct Loop<'a> {
    view: &'a View<'a>,
    position: &'a Position<'a>,
    cells: &'a [usize],
    pair: Bits,
    /// The cells that have extras, and those symbols.
    roof: Vec<usize>,
    extras: Bits,
}

impl<'a> Loop<'a> {
    fn new(view: &'a View<'a>, cells: &'a [usize], pair: Bits) -> Self {
        let position = view.position;
        let roof = cells.iter().copied().filter(|&cell| position.symbols(cell) != pair).collect();
        let extras =
            position.all_in(cells.iter().copied()).map(|c| c.symbol).collect::<Bits>() - pair;
        Self { view, position, cells, pair, roof, extras }
    }

    fn easiest(&self) -> Option<Deduction> {
        let subsets = |size| self.naked_subset(size).or_else(|| self.hidden_subset(size + 1));
        let larger = || (2..=LARGEST_SUBSET).find_map(subsets);
        match (self.roof.len(), self.extras.only()) {
            (0, _) => None,
            (1, _) => self.lone_roof(),
            (2, None) => self.hidden_subset(2).or_else(|| self.locked_symbol()).or_else(larger),
            (_, extra) => self.shared_extra(extra?).or_else(|| self.locked_symbol()),
        }
    }

    /// Type 1.
    fn lone_roof(&self) -> Option<Deduction> {
        let removals = self.position.among([self.roof[0]], self.pair).collect();
        self.conclude(0, removals, [], |_| String::new())
    }

    /// Type 2.
    fn shared_extra(&self, extra: usize) -> Option<Deduction> {
        self.conclude(0, self.position.seen_by_all(&self.roof, extra), [], |words| {
            format!(" No cell that sees all of those holds {}.", words.symbol(extra))
        })
    }

    /// Type 3, naked.
    fn naked_subset(&self, size: usize) -> Option<Deduction> {
        let position = self.position;
        self.roof_units().flat_map(|roof| roof.naked_around(position, size)).find_map(|subset| {
            self.conclude(size - 1, subset.elsewhere(position), subset.pattern(position), |words| {
                format!(" That cell and {}.", subset.describe_around(&self.roof, words))
            })
        })
    }

    /// Type 3, hidden: the roof has room for only one of the pair, so it counts as one cell.
    fn hidden_subset(&self, size: usize) -> Option<Deduction> {
        let position = self.position;
        let spare = Bits::below(position.geometry.side) - self.pair - self.extras;
        self.roof_units().filter(|_| size <= LARGEST_SUBSET).find_map(|roof| {
            let places = position.places(roof.unit);
            let seed = self.pair.iter().fold(Bits::EMPTY, |slots, symbol| slots | places[symbol]);
            let picks = spare.tight_picks(|symbol| places[symbol], size - 2, seed, size + 1);
            picks.into_iter().find_map(|(symbols, slots)| {
                let rest =
                    Subset { slots: slots - roof.slots, symbols: symbols | self.pair, ..roof };
                let (removals, pattern) = (rest.other_symbols(position), rest.pattern(position));
                self.conclude(size - 2, removals, pattern, |words| {
                    let (unit, cells, symbols) = rest.spell(words);
                    format!(
                        " Those two have room for only one of {symbols}, whose only other places \
                         in {unit} are {cells}. No other symbol goes there."
                    )
                })
            })
        })
    }

    /// Type 4.
    fn locked_symbol(&self) -> Option<Deduction> {
        self.roof_units().find_map(|roof| {
            let locked =
                self.pair.iter().find(|&s| self.position.places(roof.unit)[s] == roof.slots)?;
            let other = Subset { symbols: self.pair - Bits::of(locked), ..roof };
            self.conclude(0, other.pattern(self.position).collect(), [], |words| {
                format!(
                    " The other holds {}, which has no other place in {}, so neither holds {}.",
                    words.symbol(locked),
                    words.unit(roof.unit),
                    words.symbols(other.symbols, "")
                )
            })
        })
    }

    /// The roof and its extras, in each unit that holds all of it.
    fn roof_units(&self) -> impl Iterator<Item = Subset> {
        let units = self.position.geometry.units_holding(&self.roof);
        units.map(|(unit, slots)| Subset { unit, slots, symbols: self.extras })
    }

    fn conclude(
        &self,
        extra: usize,
        removals: Vec<Candidate>,
        more: impl IntoIterator<Item = Candidate>,
        ending: impl FnOnce(Words<'_>) -> String,
    ) -> Option<Deduction> {
        let technique =
            if self.cells.len() == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop };
        let kind = (technique, rating(self.cells.len()) + extra as u8);
        self.view.deduce(kind, Conclusion::Remove(removals), |words| {
            let reason = format!(
                "If {} held only {}, swapping those would give a second solution. So {} holds {}.{}",
                words.cells(self.cells.iter().copied(), "and"),
                words.symbols(self.pair, "and"),
                words.cells(self.roof.iter().copied(), "or"),
                words.symbols(self.extras, "or"),
                ending(words)
            );
            Support::new(reason, self.position.all_in(self.cells.iter().copied()).chain(more))
        })
    }
}
