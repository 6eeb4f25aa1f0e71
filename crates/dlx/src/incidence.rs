//! Which options hold which items, in both directions.

use crate::Problem;

/// The items that an option of a Sudoku has.
const USUAL_ITEMS: usize = 4;

/// Past this many rivals in all, listing them would take more time and memory than it saves.
const MOST_LISTED_RIVALS: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Incidence {
    items_of: Lists,
    options_of: Lists,
    /// Whether every option has the usual number of items, so that loops over those can be unrolled.
    is_regular: bool,
    /// For each option, itself and those that share an item with it, each once.
    rivals_of: Option<Lists>,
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
        for option in (0..problem.option_count() as u32).rev() {
            for &item in items_of.get(option) {
                ends[item as usize] -= 1;
                entries[ends[item as usize] as usize] = option;
            }
        }
        let primary = problem.item_ids().map(|item| problem.is_primary(item)).collect();
        let is_regular = problem.options().all(|items| items.len() == USUAL_ITEMS);
        let options_of = Lists { starts: ends, entries };
        Self { items_of, options_of, is_regular, rivals_of: None, primary }
    }

    /// Lists each option's rivals, if they are few enough, for a search that visits them often.
    pub fn with_rivals(self) -> Self {
        Self { rivals_of: self.list_rivals(), ..self }
    }

    fn list_rivals(&self) -> Option<Lists> {
        let items = 0..self.primary.len() as u32;
        let most = items.map(|item| (self.options_of(item).len() as u64).pow(2)).sum::<u64>();
        let mut entries = (most <= MOST_LISTED_RIVALS as u64).then(|| vec![0; most as usize])?;
        let (mut starts, mut length) = (vec![0], 0);
        let mut last_listed_for = vec![u32::MAX; self.option_count()];
        for option in 0..self.option_count() as u32 {
            for &rival in self.items_of(option).iter().flat_map(|&item| self.options_of(item)) {
                entries[length] = rival;
                length += usize::from(
                    std::mem::replace(&mut last_listed_for[rival as usize], option) != option,
                );
            }
            starts.push(length as u32);
        }
        Some(Lists { starts, entries })
    }

    /// Calls `visit` with some lists that together hold an option's rivals. Each holds the option too.
    #[inline(always)]
    pub fn for_each_list_of_rivals(&self, option: u32, mut visit: impl FnMut(&[u32])) {
        match &self.rivals_of {
            Some(lists) => visit(lists.get(option)),
            None => self.items_of(option).iter().for_each(|&item| visit(self.options_of(item))),
        }
    }

    #[inline(always)]
    pub fn for_each_item_of(&self, option: u32, mut visit: impl FnMut(u32)) {
        if self.is_regular {
            for item in self.items_of.entries.as_chunks::<USUAL_ITEMS>().0[option as usize] {
                visit(item);
            }
        } else {
            self.items_of(option).iter().copied().for_each(visit);
        }
    }

    pub fn option_count(&self) -> usize {
        self.items_of.starts.len() - 1
    }

    #[inline(always)]
    pub fn items_of(&self, option: u32) -> &[u32] {
        self.items_of.get(option)
    }

    #[inline(always)]
    pub fn options_of(&self, item: u32) -> &[u32] {
        self.options_of.get(item)
    }
}
