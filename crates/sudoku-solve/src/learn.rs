//! The `learn` strategy: clause learning on what the givens leave of the puzzle.

use dlx::{Budget, Interrupted, Learner};
use itertools::Itertools;
use sudoku_model::{Board, ExactCover, Rules};

use crate::engine::{Engine, Found, Job, Outcome};

pub(crate) struct Learn(pub Rules);

/// A clause-learning search of one puzzle, which can be resumed.
pub(crate) struct LearnSearch {
    pub learner: Learner,
    pub cover: ExactCover,
}

impl LearnSearch {
    /// The puzzle must be of the rules' size.
    pub fn new(rules: &Rules, puzzle: &Board, keeps_proof: bool) -> Self {
        let (problem, cover) =
            ExactCover::of_puzzle(rules, puzzle).expect("the size has been checked");
        let learner = Learner::tuned(&problem, keeps_proof);
        Self { learner: learner.expect("a Sudoku has no colours or multiplicities"), cover }
    }

    pub fn solutions(
        mut self,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Result<Board, Interrupted>> {
        let next = move || {
            self.learner.next_solution(budget).map(|options| self.cover.board(options?)).transpose()
        };
        std::iter::from_fn(next).take_while_inclusive(Result::is_ok)
    }

    /// Adds solutions to those that are `found`, until the job's goal is met or none are left.
    pub fn resume(&mut self, job: Job<'_>, found: &mut Found) -> Outcome {
        while let Some(grid) = self.next_solution(job)?
            && found.add(job.goal, || Some(grid))
        {}
        Ok(())
    }

    /// The budget's nodes are counted from the search's start.
    pub fn next_solution(&mut self, job: Job<'_>) -> Result<Option<Board>, Interrupted> {
        let before = self.learner.stats();
        let options = self.learner.par_next_solution(job.budget, job.has_spare_threads);
        let solution = options.map(|options| self.cover.board(options?));
        let after = self.learner.stats();
        job.add_effort(after.nodes - before.nodes, after.guesses - before.guesses);
        solution
    }
}

impl Engine for Learn {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        job.one_by_one(|puzzle, found| LearnSearch::new(&self.0, puzzle, false).resume(job, found))
    }
}
