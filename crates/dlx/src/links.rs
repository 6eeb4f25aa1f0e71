//! A reusable solver for one problem.

use crate::matrix::{Link, Matrix};
use crate::{Budget, ItemId, OptionId, Problem, Search};

/// Why an option could not be preselected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SelectError {
    /// The problem has no such option.
    #[error("this problem has no {0}")]
    UnknownOption(OptionId),
    /// An option that was selected earlier holds one of the same items.
    #[error("{0} needs {1}, which a selected option holds already")]
    Conflict(OptionId, ItemId),
}

/// Dancing Links over one [`Problem`].
///
/// Many related questions can share it: [`select`](Self::select) the options that one question
/// fixes, [`search`](Self::search), then [`release_all`](Self::release_all). None of these allocates.
#[derive(Clone, Debug)]
pub struct Links {
    pub(crate) matrix: Matrix,
    /// A node of each option in the partial solution: the selected ones, then the search's own.
    pub(crate) path: Vec<Link>,
    /// How many options at the start of `path` are selected.
    pub(crate) selected: usize,
    pub(crate) solution: Vec<OptionId>,
}

impl Links {
    /// Links up the problem, with nothing selected.
    pub fn new(problem: &Problem) -> Self {
        let longest_solution = problem.primary_items().count();
        Self {
            matrix: Matrix::new(problem),
            path: Vec::with_capacity(longest_solution),
            selected: 0,
            solution: Vec::with_capacity(longest_solution),
        }
    }

    /// Makes `option` part of every solution until it is released.
    ///
    /// # Errors
    /// See [`SelectError`]. The selection is then as it was.
    pub fn select(&mut self, option: OptionId) -> Result<(), SelectError> {
        self.unwind_to(self.selected);
        let node = self.matrix.first_node(option).ok_or(SelectError::UnknownOption(option))?;
        if let Some(item) = self.matrix.covered_item_in(node) {
            return Err(SelectError::Conflict(option, ItemId::new(item as usize)));
        }
        self.matrix.cover(self.matrix.item_of(node));
        self.matrix.commit(node);
        self.path.push(node);
        self.selected += 1;
        Ok(())
    }

    /// Releases the option that was selected last, and returns it.
    pub fn release(&mut self) -> Option<OptionId> {
        self.selected = self.selected.checked_sub(1)?;
        let option = self.matrix.option_of(self.path[self.selected]);
        self.unwind_to(self.selected);
        Some(option)
    }

    /// Releases every selected option.
    pub fn release_all(&mut self) {
        self.selected = 0;
        self.unwind_to(0);
    }

    /// Starts a search for the solutions that hold all selected options.
    pub fn search<'a>(&'a mut self, budget: Budget<'a>) -> Search<'a> {
        // A search that was leaked rather than dropped has left its own options on the path.
        self.unwind_to(self.selected);
        Search::new(self, budget)
    }

    pub(crate) fn unwind_to(&mut self, depth: usize) {
        for node in self.path.drain(depth..).rev() {
            self.matrix.uncommit(node);
            self.matrix.uncover(self.matrix.item_of(node));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_is_restored_wherever_a_search_is_dropped() {
        let mut problem = Problem::new();
        let items: Vec<_> = (0..8).map(|_| problem.add_primary()).collect();
        for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
            problem.add_option([items[a], items[b]]).unwrap();
        }
        let mut links = Links::new(&problem);
        let untouched = links.matrix.clone();
        for nodes in 0..60 {
            links.select(OptionId::new(3)).unwrap();
            let selected = links.matrix.clone();
            let _ = links.search(Budget::UNLIMITED.with_nodes(nodes)).count_up_to(9);
            assert_eq!(links.matrix, selected);
            links.release_all();
            assert_eq!(links.matrix, untouched);
        }
    }
}
