//! What every strategy implements.

use std::cell::Cell;

use dlx::{Budget, Interrupted};
use sudoku_model::{Board, Rules};

use crate::{Effort, Verdict};

/// What to search for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SearchGoal {
    /// The first solution.
    One,
    /// The first two solutions.
    Two,
    /// The number of solutions, up to a limit of at least 1.
    Count(u64),
}

impl SearchGoal {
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

/// How a search of one puzzle ended: at its limit or its end, or else early.
pub(crate) type Outcome = Result<(), Interrupted>;

/// What a search of one puzzle found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Found {
    /// At most the goal's limit.
    pub count: u64,
    /// The first solutions, if the goal keeps them.
    pub first: Option<Board>,
    pub second: Option<Box<Board>>,
    /// Set if the search reached neither its limit nor its end.
    pub interrupted: Option<Interrupted>,
}

impl Found {
    /// Notes the next solution, and says whether the goal wants more.
    pub fn add(&mut self, goal: SearchGoal, solution: impl FnOnce() -> Option<Board>) -> bool {
        match (goal.keeps_solutions(), self.count) {
            (true, 0) => self.first = solution(),
            (true, _) => self.second = solution().map(Box::new),
            (false, _) => {}
        }
        self.count += 1;
        self.count < goal.limit()
    }

    /// The verdict of a search whose goal keeps its solutions.
    #[inline(never)]
    pub fn into_verdict(self, goal: SearchGoal, rules: &Rules, puzzle: &Board) -> Verdict {
        match (self.first, self.second, self.interrupted) {
            (Some(first), Some(second), None) => Verdict::Multiple(first, second),
            (Some(only), None, None) if goal.limit() > 1 => Verdict::Unique(only),
            (Some(first), None, None) => Verdict::Solved(first),
            // Looking for clashes only now costs the usual puzzle nothing.
            (.., interrupted) => match rules.clashes(puzzle) {
                Ok(clashes) if !clashes.is_empty() => Verdict::Invalid(clashes),
                _ => interrupted.map_or(Verdict::Unsolvable, Verdict::Unknown),
            },
        }
    }

    pub fn is_out_of_work(&self) -> bool {
        self.interrupted == Some(Interrupted::OutOfWork)
    }
}

/// The arguments of one search.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub puzzles: &'a [&'a Board],
    pub goal: SearchGoal,
    /// Its nodes are for each puzzle; its stop signal is for them all.
    pub budget: Budget<'a>,
    /// Whether a hard puzzle may use the other threads of the current rayon pool just now.
    pub has_spare_threads: &'a dyn Fn() -> bool,
    /// Where the effort is added up, if the caller wants it.
    pub effort: Option<&'a Cell<Effort>>,
}

impl<'a> Job<'a> {
    /// A job for this thread alone.
    pub fn new(puzzles: &'a [&'a Board], goal: SearchGoal, budget: Budget<'a>) -> Self {
        Self { puzzles, goal, budget, has_spare_threads: &|| false, effort: None }
    }

    pub fn add_effort(self, nodes: u64, guesses: u64) {
        if let Some(effort) = self.effort {
            effort.update(|so_far| Effort::new(so_far.nodes + nodes, so_far.guesses + guesses));
        }
    }

    /// Does the job by searching one puzzle after another.
    pub fn one_by_one(self, mut search: impl FnMut(&Board, &mut Found) -> Outcome) -> Vec<Found> {
        let search = |puzzle: &&Board| {
            let mut found = Found::default();
            found.interrupted = search(puzzle, &mut found).err();
            found
        };
        self.puzzles.iter().map(search).collect()
    }

    /// This job, with no more than `nodes` for each puzzle.
    pub fn within(self, nodes: u64) -> Self {
        Self { budget: self.budget.with_nodes(self.budget.nodes().min(nodes)), ..self }
    }
}

/// A search under fixed rules, for boards of their size. It must see clashing givens without a
/// search, and find no solution for them.
pub(crate) trait Engine: Send {
    /// Searches each of the job's puzzles.
    fn search(&mut self, job: Job<'_>) -> Vec<Found>;
}
