//! The `links` strategy: Dancing Links on one matrix, with each puzzle's givens preselected.

use dlx::{Budget, Interrupted, Links, Search};
use sudoku_model::{Board, ExactCover, Rules};

use crate::engine::{Engine, Found, Quest};

pub(crate) struct LinksEngine {
    cover: ExactCover,
    links: Links,
}

impl LinksEngine {
    pub fn new(rules: &Rules) -> Self {
        let cover = ExactCover::new(rules);
        Self { links: Links::new(&cover.problem()), cover }
    }

    pub fn solutions<'a>(
        &'a mut self,
        puzzle: &Board,
        budget: Budget<'a>,
    ) -> impl Iterator<Item = Result<Board, Interrupted>> + use<'a> {
        let (cover, search) = self.start(puzzle, budget);
        search
            .into_iter()
            .flatten()
            .filter_map(|options| options.map(|o| cover.board(&o)).transpose())
    }

    /// Starts a search from a puzzle's givens, unless they clash.
    fn start<'a>(
        &'a mut self,
        puzzle: &Board,
        budget: Budget<'a>,
    ) -> (&'a ExactCover, Option<Search<'a>>) {
        self.links.release_all();
        let selected = self.cover.options(puzzle).try_for_each(|option| self.links.select(option));
        (&self.cover, selected.ok().map(|()| self.links.search(budget)))
    }

    fn search_one(&mut self, puzzle: &Board, quest: Quest, budget: Budget<'_>) -> Found {
        let mut found = Found::default();
        if let (cover, Some(mut search)) = self.start(puzzle, budget) {
            loop {
                match search.next_solution() {
                    Ok(Some(options)) if found.add(quest, || cover.board(options)) => {}
                    Ok(_) => break,
                    Err(reason) => return Found { interrupted: Some(reason), ..found },
                }
            }
        }
        found
    }
}

impl Engine for LinksEngine {
    fn search(&mut self, puzzles: &[&Board], quest: Quest, budget: Budget<'_>) -> Vec<Found> {
        puzzles.iter().map(|puzzle| self.search_one(puzzle, quest, budget)).collect()
    }
}
