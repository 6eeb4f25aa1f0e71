//! What every strategy implements.

use dlx::{Budget, Interrupted};
use sudoku_model::Board;

/// What to search for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Quest {
    /// The first solution.
    One,
    /// The first two solutions.
    Two,
    /// The number of solutions, up to a limit of at least 1.
    Count(u64),
}

impl Quest {
    /// The number of solutions at which a search ends.
    pub fn limit(self) -> u64 {
        match self {
            Self::One => 1,
            Self::Two => 2,
            Self::Count(limit) => limit,
        }
    }

    pub fn keeps_solutions(self) -> bool {
        !matches!(self, Self::Count(_))
    }
}

/// What a search of one puzzle found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Found {
    /// At most the quest's limit.
    pub count: u64,
    /// The first solutions, if the quest keeps them.
    pub solutions: [Option<Board>; 2],
    /// Set if the search reached neither its limit nor its end.
    pub interrupted: Option<Interrupted>,
}

impl Found {
    /// Notes the next solution, and says whether the quest wants more.
    pub fn add(&mut self, quest: Quest, solution: impl FnOnce() -> Option<Board>) -> bool {
        if quest.keeps_solutions() {
            self.solutions[self.count as usize] = solution();
        }
        self.count += 1;
        self.count < quest.limit()
    }
}

/// A search under fixed rules, for boards of their size. It must see clashing givens without a
/// search, and find no solution for them.
pub(crate) trait Engine: Send {
    /// Searches each puzzle. The budget's nodes are for each; its stop signal is for them all.
    fn search(&mut self, puzzles: &[&Board], quest: Quest, budget: Budget<'_>) -> Vec<Found>;
}
