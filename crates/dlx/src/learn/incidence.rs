//! Which options hold which items, in both directions.

use super::literal::Var;
use crate::Problem;

#[derive(Debug)]
pub(super) struct Incidence {
    items_of: Lists,
    options_of: Lists,
    pub primary: Vec<bool>,
}

/// Lists of numbers, one after another.
#[derive(Debug)]
struct Lists {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Lists {
    #[inline(always)]
    fn get(&self, list: u32) -> &[u32] {
        let bounds = &self.starts[list as usize..][..2];
        &self.entries[bounds[0] as usize..bounds[1] as usize]
    }
}

impl Incidence {
    pub fn new(problem: &Problem) -> Self {
        let mut items_of = Lists { starts: vec![0], entries: Vec::new() };
        let mut ends = vec![0; problem.item_count() + 1];
        for items in problem.options() {
            items_of.entries.extend(items.iter().map(|item| item.index() as u32));
            items_of.starts.push(items_of.entries.len() as u32);
            items.iter().for_each(|item| ends[item.index()] += 1);
        }
        (1..ends.len()).for_each(|item| ends[item] += ends[item - 1]);
        // Filling each list from its end leaves `ends` holding the starts.
        let mut entries = vec![0; items_of.entries.len()];
        for option in (0..problem.option_count() as Var).rev() {
            for &item in items_of.get(option) {
                ends[item as usize] -= 1;
                entries[ends[item as usize] as usize] = option;
            }
        }
        let primary = problem.item_ids().map(|item| problem.is_primary(item)).collect();
        Self { items_of, options_of: Lists { starts: ends, entries }, primary }
    }

    pub fn option_count(&self) -> usize {
        self.items_of.starts.len() - 1
    }

    #[inline(always)]
    pub fn items_of(&self, option: Var) -> &[u32] {
        self.items_of.get(option)
    }

    #[inline(always)]
    pub fn options_of(&self, item: u32) -> &[Var] {
        self.options_of.get(item)
    }
}
