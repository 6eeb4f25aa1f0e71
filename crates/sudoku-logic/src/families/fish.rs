//! Fish: a symbol's places in some rows lie in as many columns, or the other way round.

use crate::Technique;
use crate::bits::Bits;
use crate::changes::Moment;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::position::{Candidate, Choice, Position};
use crate::wording::list;

pub(crate) struct Fish {
    symbol: usize,
    base: Lines,
    cover: Lines,
}

/// Some rows, or some columns.
#[derive(Clone, Copy)]
struct Lines {
    /// The unit that is the first of their kind.
    first: usize,
    numbers: Bits,
}

impl Lines {
    fn units(self) -> impl Iterator<Item = usize> {
        self.numbers.iter().map(move |number| self.first + number)
    }
}

impl Fish {
    pub fn all(position: &Position<'_>, size: usize, since: Moment) -> impl Iterator<Item = Self> {
        let geometry = position.geometry;
        let (rows, columns) = (geometry.rows().start, geometry.columns().start);
        [(columns, rows), (rows, columns)].into_iter().flat_map(move |(base, cover)| {
            let is_changed = move |&symbol: &usize| position.changes.symbols[symbol] > since;
            (0..geometry.side).filter(is_changed).flat_map(move |symbol| {
                let places = |line: usize| position.places(base + line)[symbol];
                let open: Bits = (0..geometry.side).filter(|&at| !places(at).is_empty()).collect();
                // The other open lines make a fish the other way round, which may be the smaller.
                let lines = if open.size() >= 2 * size { open } else { Bits::EMPTY };
                let picks = lines.tight_picks(places, size, Bits::EMPTY, size);
                picks.into_iter().map(move |(along, across)| Self {
                    symbol,
                    base: Lines { first: base, numbers: along },
                    cover: Lines { first: cover, numbers: across },
                })
            })
        })
    }

    pub fn base(&self) -> Vec<Choice> {
        self.base.units().map(|unit| Choice::Place { unit, symbol: self.symbol }).collect()
    }

    pub fn removals(&self, position: &Position<'_>) -> Vec<Candidate> {
        let cells = self.cover.units().flat_map(|unit| {
            position.geometry.units[unit]
                .cells_at(position.places(unit)[self.symbol] - self.base.numbers)
        });
        position.among(cells, Bits::of(self.symbol)).collect()
    }
}

pub(crate) fn find<const SIZE: usize>(view: &View<'_>) -> Option<Deduction> {
    let kinds = [(Technique::XWing, 32), (Technique::Swordfish, 38), (Technique::Jellyfish, 52)];
    let position = view.position;
    Fish::all(position, SIZE, view.since).find_map(|fish| {
        view.deduce(kinds[SIZE - 2], Conclusion::Remove(fish.removals(position)), |words| {
            let is_by_rows = fish.base.first == position.geometry.rows().start;
            let (base, cover) = if is_by_rows { ("rows", "columns") } else { ("columns", "rows") };
            let numbers = |lines: Lines| list(lines.numbers.iter().map(|at| at + 1), "and");
            let reason = format!(
                "In {base} {}, the symbol {} lies only in {cover} {}, so it leaves the rest of \
                 those {cover}.",
                numbers(fish.base),
                words.symbol(fish.symbol),
                numbers(fish.cover)
            );
            let pattern = fish.base().into_iter().flat_map(|choice| position.options(choice));
            Support::new(reason, pattern)
        })
    })
}
