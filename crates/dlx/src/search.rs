//! Knuth's Algorithm X, as a loop that can pause at each solution.

use std::iter::FusedIterator;

use crate::matrix::Link;
use crate::{Budget, Interrupted, Links, OptionId};

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Options tried.
    pub nodes: u64,
    /// Items chosen that left more than one option to try.
    pub guesses: u64,
    /// Nodes and items unlinked: Knuth's measure of running time.
    pub updates: u64,
}

/// The result of counting solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are this many and no more.
    Exactly(u128),
    /// Counting ended at this limit; there may be more.
    AtLeast(u128),
}

/// A search in progress: a lazy iterator over solutions. Dropping it restores the [`Links`].
///
/// Each solution lists the selected options first, then the others in the order they were chosen.
/// If the budget runs out, the last item is an error.
#[derive(Debug)]
pub struct Search<'a> {
    links: &'a mut Links,
    budget: Budget<'a>,
    stats: Stats,
    state: State,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Fresh,
    AtSolution,
    Exhausted,
    Interrupted(Interrupted),
}

impl<'a> Search<'a> {
    pub(crate) fn new(links: &'a mut Links, budget: Budget<'a>) -> Self {
        Self { links, budget, stats: Stats::default(), state: State::Fresh }
    }

    /// The next solution, with no allocation; `None` when there are no more.
    ///
    /// # Errors
    /// The budget ran out, now or at an earlier call.
    pub fn next_solution(&mut self) -> Result<Option<&[OptionId]>, Interrupted> {
        if !self.advance()? {
            return Ok(None);
        }
        let Links { matrix, path, solution, .. } = &mut *self.links;
        solution.clear();
        solution.extend(path.iter().map(|&node| matrix.option_of(node)));
        Ok(Some(solution))
    }

    /// Counts the solutions that remain, and stops at `limit` of them.
    ///
    /// # Errors
    /// The budget ran out first.
    pub fn count_up_to(&mut self, limit: u128) -> Result<Count, Interrupted> {
        for found in 0..limit {
            if !self.advance()? {
                return Ok(Count::Exactly(found));
            }
        }
        Ok(Count::AtLeast(limit))
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Moves to the next solution, and says whether there was one.
    fn advance(&mut self) -> Result<bool, Interrupted> {
        let mut descending = match self.state {
            State::Fresh => true,
            State::AtSolution => false,
            State::Exhausted => return Ok(false),
            State::Interrupted(reason) => return Err(reason),
        };
        loop {
            let node = if descending {
                let Some((item, options)) = self.links.matrix.choose_item() else {
                    self.state = State::AtSolution;
                    return Ok(true);
                };
                self.stats.guesses += u64::from(options > 1);
                self.stats.updates += self.links.matrix.cover(item);
                item
            } else if let Some(node) = self.take_back() {
                node
            } else {
                self.state = State::Exhausted;
                return Ok(false);
            };
            descending = self.try_option_below(node)?;
        }
    }

    /// Undoes the search's latest option, whose chosen item stays covered.
    fn take_back(&mut self) -> Option<Link> {
        let Links { matrix, path, selected, .. } = &mut *self.links;
        let node = (path.len() > *selected).then(|| path.pop())??;
        matrix.uncommit(node);
        Some(node)
    }

    /// Tries the chosen item's next option. If there is none, uncovers the item and returns false.
    fn try_option_below(&mut self, node: Link) -> Result<bool, Interrupted> {
        let Links { matrix, path, .. } = &mut *self.links;
        let (item, next) = (matrix.item_of(node), matrix.below(node));
        if next == item {
            matrix.uncover(item);
            return Ok(false);
        }
        if let Err(reason) = self.budget.allow_node(self.stats.nodes) {
            matrix.uncover(item);
            self.state = State::Interrupted(reason);
            return Err(reason);
        }
        self.stats.nodes += 1;
        self.stats.updates += matrix.commit(next);
        path.push(next);
        Ok(true)
    }
}

impl Iterator for Search<'_> {
    type Item = Result<Vec<OptionId>, Interrupted>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.state, State::Interrupted(_)) {
            return None;
        }
        self.next_solution().map(|solution| solution.map(<[_]>::to_vec)).transpose()
    }
}

impl FusedIterator for Search<'_> {}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.links.unwind_to(self.links.selected);
    }
}
