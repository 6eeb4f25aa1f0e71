//! Stating a problem.

use std::fmt;
use std::ops::{Range, RangeInclusive};

/// An item of a [`Problem`]. Items are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(usize);

/// An option of a [`Problem`]. Options are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionId(usize);

/// A colour for a secondary item. Options may share the item if they give it the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(u32);

impl Colour {
    /// The colour with this number. Any number will do.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The number that the colour was made from.
    pub const fn number(self) -> u32 {
        self.0
    }
}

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

/// Why an option or an item was refused. Each case holds the number that it would have had.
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
    /// The option gives a colour to a primary item.
    #[error("{0} colours {1}, which is primary; only secondary items take colours")]
    ColouredPrimary(OptionId, ItemId),
    /// The item's bounds are in the wrong order, or allow no cover at all.
    #[error("{0} needs an upper bound of at least 1 and at least its lower bound")]
    BadBounds(ItemId),
}

/// An exact-cover problem, built one item and one option at a time.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    items: Vec<Item>,
    /// The items of all options, one option after another.
    entries: Vec<ItemId>,
    /// Where each option ends in `entries`.
    ends: Vec<usize>,
    /// The colour of each entry, as far as the last entry that has one.
    colours: Vec<Option<Colour>>,
    /// The cost of each option, as far as the last option that was given one.
    costs: Vec<u64>,
    has_multiplicities: bool,
}

#[derive(Clone, Debug)]
struct Item {
    /// The fewest and the most covers of a primary item.
    bounds: Option<(u32, u32)>,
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
        self.add_item(Some((1, 1)))
    }

    /// Adds a primary item with a multiplicity: the number of a solution's options that hold it
    /// must lie in `covers`.
    ///
    /// # Errors
    /// [`BuildError::BadBounds`] if the range is empty or `0..=0`.
    pub fn add_primary_within(
        &mut self,
        covers: RangeInclusive<u32>,
    ) -> Result<ItemId, BuildError> {
        if covers.is_empty() || *covers.end() == 0 {
            return Err(BuildError::BadBounds(ItemId(self.items.len())));
        }
        self.has_multiplicities |= covers != (1..=1);
        Ok(self.add_item(Some(covers.into_inner())))
    }

    /// Adds an item that a solution may hold at most once, or any number of times in one colour.
    pub fn add_secondary(&mut self) -> ItemId {
        self.add_item(None)
    }

    fn add_item(&mut self, bounds: Option<(u32, u32)>) -> ItemId {
        self.items.push(Item { bounds, marked: false });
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
        self.add_coloured_option(items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option that may give colours to its secondary items. An item with no colour
    /// conflicts with every other use of that item.
    ///
    /// # Errors
    /// See [`BuildError`]. A refused option leaves the problem as it was.
    pub fn add_coloured_option(
        &mut self,
        entries: impl IntoIterator<Item = (ItemId, Option<Colour>)>,
    ) -> Result<OptionId, BuildError> {
        let (option, start) = (OptionId(self.ends.len()), self.entries.len());
        let coloured = self.colours.len();
        let pushed = entries.into_iter().try_for_each(|entry| self.push_entry(option, entry));
        let mut has_primary = false;
        for item in &self.entries[start..] {
            self.items[item.0].marked = false;
            has_primary |= self.items[item.0].bounds.is_some();
        }
        if pushed.is_ok() && has_primary {
            self.ends.push(self.entries.len());
            return Ok(option);
        }
        self.entries.truncate(start);
        self.colours.truncate(coloured);
        Err(pushed.err().unwrap_or(BuildError::NoPrimaryItem(option)))
    }

    fn push_entry(
        &mut self,
        option: OptionId,
        (item, colour): (ItemId, Option<Colour>),
    ) -> Result<(), BuildError> {
        if self.size() + 2 > Self::MAX_SIZE {
            return Err(BuildError::TooLarge(option));
        }
        let known = self.items.get_mut(item.0).ok_or(BuildError::UnknownItem(option, item))?;
        if colour.is_some() && known.bounds.is_some() {
            return Err(BuildError::ColouredPrimary(option, item));
        }
        if std::mem::replace(&mut known.marked, true) {
            return Err(BuildError::RepeatedItem(option, item));
        }
        if colour.is_some() {
            self.colours.resize(self.entries.len(), None);
            self.colours.push(colour);
        }
        self.entries.push(item);
        Ok(())
    }

    /// Gives an option a cost, in place of 0. Only [`Portfolio::cheapest`](crate::Portfolio::cheapest)
    /// looks at costs.
    ///
    /// # Panics
    /// If the problem has no such option.
    pub fn set_cost(&mut self, option: OptionId, cost: u64) {
        assert!(option.0 < self.ends.len(), "this problem has no {option}");
        self.costs.resize(self.costs.len().max(option.0 + 1), 0);
        self.costs[option.0] = cost;
    }

    /// The cost of an option; 0 unless it was given one.
    pub fn cost(&self, option: OptionId) -> u64 {
        self.costs.get(option.0).copied().unwrap_or(0)
    }

    /// The number of items, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.ends.len()
    }

    /// Whether the problem has this item and it is primary.
    pub fn is_primary(&self, item: ItemId) -> bool {
        self.bounds(item).is_some()
    }

    /// How many of a solution's options may hold a primary item; `None` for any other item.
    pub fn bounds(&self, item: ItemId) -> Option<RangeInclusive<u32>> {
        self.items.get(item.0)?.bounds.map(|(fewest, most)| fewest..=most)
    }

    /// Whether the problem has neither colours nor multiplicities.
    pub fn is_plain(&self) -> bool {
        !self.has_colours() && !self.has_multiplicities
    }

    /// The items of each option, in the order of the options' numbers.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &[ItemId]> {
        (0..self.ends.len()).map(|option| self.items_of(OptionId(option)))
    }

    /// The items of one option, with their colours.
    ///
    /// # Panics
    /// If the problem has no such option.
    pub fn entries(
        &self,
        option: OptionId,
    ) -> impl ExactSizeIterator<Item = (ItemId, Option<Colour>)> {
        self.span(option).map(|at| (self.entries[at], self.colours.get(at).copied().flatten()))
    }

    pub(crate) fn items_of(&self, option: OptionId) -> &[ItemId] {
        &self.entries[self.span(option)]
    }

    pub(crate) fn cost_of(&self, options: &[OptionId]) -> u128 {
        options.iter().map(|&option| u128::from(self.cost(option))).sum()
    }

    /// Visits the items that an option holds with no colour.
    #[inline(always)]
    pub(crate) fn for_each_uncoloured(&self, option: OptionId, mut visit: impl FnMut(ItemId)) {
        if self.has_colours() {
            self.entries(option).filter(|entry| entry.1.is_none()).for_each(|entry| visit(entry.0));
        } else {
            self.items_of(option).iter().copied().for_each(visit);
        }
    }

    fn span(&self, option: OptionId) -> Range<usize> {
        option.0.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[option.0]
    }

    pub(crate) fn item_ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId)
    }

    pub(crate) fn option_ids(&self) -> impl Iterator<Item = OptionId> + Clone + use<> {
        (0..self.ends.len()).map(OptionId)
    }

    pub(crate) fn primary_items(&self) -> impl Iterator<Item = ItemId> {
        self.item_ids().filter(|&item| self.is_primary(item))
    }

    pub(crate) fn has_colours(&self) -> bool {
        !self.colours.is_empty()
    }

    pub(crate) fn has_multiplicities(&self) -> bool {
        self.has_multiplicities
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn size(&self) -> usize {
        self.items.len() + self.ends.len() + self.entries.len()
    }
}
