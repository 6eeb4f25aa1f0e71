//! Stating a problem in the caller's own terms.

use std::hash::Hash;
use std::ops::RangeInclusive;

use indexmap::IndexSet;

use crate::{BuildError, Colour, ItemId, OptionId, Problem};

/// Why a [`Model`] refused an item or an option. It is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError<I> {
    /// There is an item of this name already.
    #[error("item {0:?} is declared twice")]
    DuplicateItem(I),
    /// The item's bounds are in the wrong order, or allow no cover at all.
    #[error("item {0:?} needs an upper bound of at least 1 and at least its lower bound")]
    BadBounds(I),
    /// The option names an item that has not been added.
    #[error("an option names {0:?}, which is not a declared item")]
    UnknownItem(I),
    /// The option names one item twice.
    #[error("an option names {0:?} twice")]
    RepeatedItem(I),
    /// The option gives a colour to a primary item.
    #[error("an option colours {0:?}, which is primary; only secondary items take colours")]
    ColouredPrimary(I),
    /// The option is empty or has secondary items alone.
    #[error("an option has no primary item, so no search would ever choose it")]
    NoPrimaryItem,
    /// The problem would outgrow [`Problem::MAX_SIZE`].
    #[error("the problem is past its size limit of {max}", max = Problem::MAX_SIZE)]
    TooLarge,
}

/// A [`Problem`] whose items are named by values of `I`, whose options carry labels of `L`, and
/// whose colours are values of `C`.
///
/// ```
/// use dlx::{Budget, Model, Solver};
///
/// // Every shift needs someone, and Bo can work at most one.
/// let mut model = Model::new();
/// model.add_primary("early")?;
/// model.add_primary("late")?;
/// model.add_secondary("Bo")?;
/// model.add_option("Al works early", ["early"])?;
/// model.add_option("Bo works early", ["early", "Bo"])?;
/// model.add_option("Bo works late", ["late", "Bo"])?;
///
/// let mut solver = Solver::new(model.problem());
/// for solution in solver.search(Budget::UNLIMITED) {
///     let rota: Vec<_> = model.labels(&solution?).copied().collect();
///     assert_eq!(rota, ["Bo works late", "Al works early"]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model<I, L, C = ()> {
    problem: Problem,
    pub(crate) items: IndexSet<I>,
    pub(crate) colours: IndexSet<C>,
    labels: Vec<L>,
}

impl<I, L> Model<I, L> {
    /// An empty model with no use for colours. [`Model::default`] makes one with any type of them.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<I, L, C> Default for Model<I, L, C> {
    fn default() -> Self {
        let (items, colours) = Default::default();
        Self { problem: Problem::new(), items, colours, labels: Vec::new() }
    }
}

impl<I, L, C> Model<I, L, C> {
    /// The problem, for a [`Solver`](crate::Solver).
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Gives an option a cost, as [`Problem::set_cost`] does.
    ///
    /// # Panics
    /// If the option is not this model's.
    pub fn set_cost(&mut self, option: OptionId, cost: u64) {
        self.problem.set_cost(option, cost);
    }

    /// The labels of a solution's options.
    ///
    /// # Panics
    /// If one of the options is not this model's.
    pub fn labels<'a>(&'a self, options: &[OptionId]) -> impl ExactSizeIterator<Item = &'a L> {
        options.iter().map(|option| &self.labels[option.index()])
    }

    /// The items of one option, with their colours.
    ///
    /// # Panics
    /// If the option is not this model's.
    pub fn entries(&self, option: OptionId) -> impl ExactSizeIterator<Item = (&I, Option<&C>)> {
        self.problem.entries(option).map(|(item, colour)| {
            let colour = colour.map(|colour| &self.colours[colour.number() as usize]);
            (&self.items[item.index()], colour)
        })
    }
}

impl<I: Hash + Eq + Clone, L, C: Hash + Eq> Model<I, L, C> {
    /// Adds an item that a solution must hold exactly once.
    ///
    /// # Errors
    /// The name is taken.
    pub fn add_primary(&mut self, name: I) -> Result<(), ModelError<I>> {
        self.add_primary_within(name, 1..=1)
    }

    /// Adds an item with a multiplicity, as [`Problem::add_primary_within`] does.
    ///
    /// # Errors
    /// The name is taken, or the range is empty or `0..=0`.
    pub fn add_primary_within(
        &mut self,
        name: I,
        covers: RangeInclusive<u32>,
    ) -> Result<(), ModelError<I>> {
        self.add_item(name, |problem| problem.add_primary_within(covers))
    }

    /// Adds an item that a solution may hold at most once, or any number of times in one colour.
    ///
    /// # Errors
    /// The name is taken.
    pub fn add_secondary(&mut self, name: I) -> Result<(), ModelError<I>> {
        self.add_item(name, |problem| Ok(problem.add_secondary()))
    }

    fn add_item(
        &mut self,
        name: I,
        add: impl FnOnce(&mut Problem) -> Result<ItemId, BuildError>,
    ) -> Result<(), ModelError<I>> {
        if self.items.contains(&name) {
            return Err(ModelError::DuplicateItem(name));
        }
        if add(&mut self.problem).is_err() {
            return Err(ModelError::BadBounds(name));
        }
        self.items.insert(name);
        Ok(())
    }

    /// Adds an option. Its number is needed only to [select](crate::Solver::select) it or to give it
    /// a [cost](Self::set_cost).
    ///
    /// # Errors
    /// See [`ModelError`].
    pub fn add_option(
        &mut self,
        label: L,
        items: impl IntoIterator<Item = I>,
    ) -> Result<OptionId, ModelError<I>> {
        self.add_coloured_option(label, items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option that may give colours to its secondary items.
    ///
    /// # Errors
    /// See [`ModelError`].
    pub fn add_coloured_option(
        &mut self,
        label: L,
        entries: impl IntoIterator<Item = (I, Option<C>)>,
    ) -> Result<OptionId, ModelError<I>> {
        let known_colours = self.colours.len();
        let numbered = entries.into_iter().map(|(name, colour)| {
            let item = self.items.get_index_of(&name).ok_or(ModelError::UnknownItem(name))?;
            let colour = colour.map(|colour| self.colours.insert_full(colour).0);
            Ok((ItemId::new(item), colour.map(|colour| Colour::new(colour as u32))))
        });
        (numbered.collect::<Result<Vec<_>, _>>())
            .and_then(|entries| self.add_numbered_option(label, &entries))
            .inspect_err(|_| self.colours.truncate(known_colours))
    }

    /// Adds an option whose items and colours have been looked up.
    pub(crate) fn add_numbered_option(
        &mut self,
        label: L,
        entries: &[(ItemId, Option<Colour>)],
    ) -> Result<OptionId, ModelError<I>> {
        let name = |item: ItemId| self.items[item.index()].clone();
        let added = self.problem.add_coloured_option(entries.iter().copied());
        let option = added.map_err(|error| match error {
            BuildError::RepeatedItem(_, item) => ModelError::RepeatedItem(name(item)),
            BuildError::ColouredPrimary(_, item) => ModelError::ColouredPrimary(name(item)),
            BuildError::NoPrimaryItem(_) => ModelError::NoPrimaryItem,
            BuildError::TooLarge(_) => ModelError::TooLarge,
            BuildError::UnknownItem(..) | BuildError::BadBounds(_) => {
                unreachable!("the items were looked up, and an option has no bounds")
            }
        })?;
        self.labels.push(label);
        Ok(option)
    }
}
