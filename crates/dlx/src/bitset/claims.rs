//! A problem restated as the claims that each option makes.
//!
//! A claim is an item, or a secondary item in one colour. The primary items are numbered first,
//! then the secondary ones, then the coloured claims.

use std::ops::Range;

use indexmap::IndexSet;

use crate::Problem;

#[derive(Debug)]
pub(super) struct Claims {
    pub primaries: usize,
    /// The item of each coloured claim.
    pub coloured: Vec<u32>,
    items: usize,
    /// The fewest and the most covers of each primary item, if any has a multiplicity.
    pub bounds: Vec<(u32, u32)>,
    /// The claims of all options, one option after another.
    entries: Vec<u32>,
    spans: Vec<Range<u32>>,
}

impl Claims {
    pub fn new(problem: &Problem) -> Self {
        let items = problem.item_count();
        let secondaries = problem.item_ids().filter(|&item| !problem.is_primary(item));
        let mut numbers = vec![0; items];
        for (number, item) in (0..).zip(problem.primary_items().chain(secondaries)) {
            numbers[item.index()] = number;
        }
        let (mut coloured, mut entries, mut spans) = (IndexSet::new(), Vec::new(), Vec::new());
        for option in problem.option_ids() {
            let start = entries.len() as u32;
            entries.extend(problem.entries(option).map(|(item, colour)| {
                let item = numbers[item.index()];
                colour
                    .map_or(item, |colour| (items + coloured.insert_full((item, colour)).0) as u32)
            }));
            spans.push(start..entries.len() as u32);
        }
        // No item can have more covers than there are options, so larger bounds are all alike.
        let cap = problem.option_count() as u32 + 1;
        let bounds = (problem.item_ids().filter(|_| problem.has_multiplicities()))
            .filter_map(|item| problem.bounds(item))
            .map(|bounds| (cap.min(*bounds.start()), cap.min(*bounds.end())));
        Self {
            primaries: problem.primary_items().count(),
            coloured: coloured.into_iter().map(|(item, _)| item).collect(),
            items,
            bounds: bounds.collect(),
            entries,
            spans,
        }
    }

    pub fn count(&self) -> usize {
        self.items + self.coloured.len()
    }

    pub fn option_count(&self) -> usize {
        self.spans.len()
    }

    /// The claims of an average option, rounded up.
    pub fn per_option(&self) -> usize {
        self.entries.len().div_ceil(self.spans.len().max(1))
    }

    #[inline(always)]
    pub fn of(&self, option: u32) -> &[u32] {
        let span = &self.spans[option as usize];
        &self.entries[span.start as usize..span.end as usize]
    }

    /// Each coloured claim, with its item.
    pub fn colourings(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.items..).zip(self.coloured.iter().map(|&item| item as usize))
    }
}
