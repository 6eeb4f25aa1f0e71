//! Stating a problem.

use std::fmt;

/// An item of a [`Problem`]. Items are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(usize);

/// An option of a [`Problem`]. Options are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionId(usize);

macro_rules! numbered {
    ($id:ty, $noun:literal) => {
        impl $id {
            #[doc = concat!("The ", $noun, " that was added after `index` others.")]
            pub const fn new(index: usize) -> Self {
                Self(index)
            }

            #[doc = concat!("How many ", $noun, "s were added before this one.")]
            pub const fn index(self) -> usize {
                self.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} {}", $noun, self.0)
            }
        }
    };
}
numbered!(ItemId, "item");
numbered!(OptionId, "option");

/// Why an option was refused. Each case holds the number that the option would have had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The option names an item that this problem does not have.
    #[error("{0} names {1}, which this problem does not have")]
    UnknownItem(OptionId, ItemId),
    /// The option names one item twice.
    #[error("{0} names {1} twice")]
    RepeatedItem(OptionId, ItemId),
    /// The option is empty or has secondary items alone.
    #[error("{0} has no primary item, so no search would ever choose it")]
    NoPrimaryItem(OptionId),
    /// The problem would outgrow [`Problem::MAX_SIZE`].
    #[error("{0} would take the problem past its size limit of {max}", max = Problem::MAX_SIZE)]
    TooLarge(OptionId),
}

/// An exact-cover problem, built one item and one option at a time.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    items: Vec<Item>,
    /// The items of all options, one option after another.
    entries: Vec<ItemId>,
    /// Where each option ends in `entries`.
    ends: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Item {
    primary: bool,
    /// Set only while an option is being checked, to find a repeat in linear time.
    marked: bool,
}

impl Problem {
    /// The limit on items, options and the options' lengths, all added together.
    pub const MAX_SIZE: usize = 1 << 30;

    /// A problem with no items and no options. Its one solution is the empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item that a solution must hold exactly once.
    pub fn add_primary(&mut self) -> ItemId {
        self.add_item(true)
    }

    /// Adds an item that a solution may hold at most once.
    pub fn add_secondary(&mut self) -> ItemId {
        self.add_item(false)
    }

    fn add_item(&mut self, primary: bool) -> ItemId {
        self.items.push(Item { primary, marked: false });
        ItemId(self.items.len() - 1)
    }

    /// Adds an option. Two options with the same items count as different options.
    ///
    /// # Errors
    /// See [`BuildError`]. A refused option leaves the problem as it was.
    pub fn add_option(
        &mut self,
        items: impl IntoIterator<Item = ItemId>,
    ) -> Result<OptionId, BuildError> {
        let (option, start) = (OptionId(self.ends.len()), self.entries.len());
        let pushed = items.into_iter().try_for_each(|item| self.push_entry(option, item));
        let mut has_primary = false;
        for item in &self.entries[start..] {
            self.items[item.0].marked = false;
            has_primary |= self.items[item.0].primary;
        }
        let checked =
            pushed.and(has_primary.then_some(option).ok_or(BuildError::NoPrimaryItem(option)));
        match checked {
            Ok(_) => self.ends.push(self.entries.len()),
            Err(_) => self.entries.truncate(start),
        }
        checked
    }

    fn push_entry(&mut self, option: OptionId, item: ItemId) -> Result<(), BuildError> {
        if self.size() + 2 > Self::MAX_SIZE {
            return Err(BuildError::TooLarge(option));
        }
        let known = self.items.get_mut(item.0).ok_or(BuildError::UnknownItem(option, item))?;
        if std::mem::replace(&mut known.marked, true) {
            return Err(BuildError::RepeatedItem(option, item));
        }
        self.entries.push(item);
        Ok(())
    }

    /// The number of items, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.ends.len()
    }

    /// The items of each option, in the order of the options' numbers.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &[ItemId]> {
        (0..self.ends.len()).map(|option| {
            let start = option.checked_sub(1).map_or(0, |before| self.ends[before]);
            &self.entries[start..self.ends[option]]
        })
    }

    pub(crate) fn primary_items(&self) -> impl Iterator<Item = ItemId> {
        (0..self.items.len()).filter(|&item| self.items[item].primary).map(ItemId)
    }

    pub(crate) fn size(&self) -> usize {
        self.items.len() + self.ends.len() + self.entries.len()
    }
}
