//! The options that a caller has fixed, and the check that they fit together.

use crate::{Colour, ItemId, OptionId, Problem};

/// Why an option could not be preselected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SelectError {
    /// The problem has no such option.
    #[error("this problem has no {0}")]
    UnknownOption(OptionId),
    /// The options that were selected earlier leave no room for this one in an item.
    #[error("{0} needs {1}, which a selected option holds already")]
    Conflict(OptionId, ItemId),
    /// The option is selected, and its items' multiplicities would allow it again.
    #[error("{0} is selected already")]
    AlreadySelected(OptionId),
}

#[derive(Clone, Debug)]
pub(crate) struct Selection {
    options: Vec<OptionId>,
    is_selected: Vec<bool>,
    /// For each item, how many selected options hold it, and the colour that the latest gave it.
    holders: Vec<(u32, Option<Colour>)>,
}

impl Selection {
    pub fn new(problem: &Problem) -> Self {
        Self {
            options: Vec::new(),
            is_selected: vec![false; problem.option_count()],
            holders: vec![(0, None); problem.item_count()],
        }
    }

    pub fn options(&self) -> &[OptionId] {
        &self.options
    }

    pub fn push(&mut self, problem: &Problem, option: OptionId) -> Result<(), SelectError> {
        let is_selected =
            self.is_selected.get_mut(option.index()).ok_or(SelectError::UnknownOption(option))?;
        for (item, colour) in problem.entries(option) {
            let (holders, given) = self.holders[item.index()];
            let is_full = holders >= problem.bounds(item).map_or(1, |bounds| *bounds.end());
            if is_full && (colour.is_none() || colour != given) {
                return Err(SelectError::Conflict(option, item));
            }
        }
        if std::mem::replace(is_selected, true) {
            return Err(SelectError::AlreadySelected(option));
        }
        for (item, colour) in problem.entries(option) {
            let (holders, given) = &mut self.holders[item.index()];
            (*holders, *given) = (*holders + 1, colour);
        }
        self.options.push(option);
        Ok(())
    }

    pub fn pop(&mut self, problem: &Problem) -> Option<OptionId> {
        let option = self.options.pop()?;
        self.is_selected[option.index()] = false;
        for item in problem.items_of(option) {
            self.holders[item.index()].0 -= 1;
        }
        Some(option)
    }
}
