//! Each puzzle with its redundant clues gone, or those clues.

use itertools::Itertools;
use sudoku_generate::Minimizer;
use sudoku_logic::Refusal;
use sudoku_model::text::Puzzle;
use sudoku_model::{Cell, Rules};
use sudoku_solve::Budget;

use super::Dataset;
use super::inquiry::{Inquiry, Reply};
use crate::{Error, Summary};

impl Dataset<'_> {
    /// Writes a [minimal puzzle](Minimizer::minimize) for each proper one, and any other's verdict.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run).
    pub fn minimize(self) -> Result<Summary, Error> {
        self.inquire(Minimize)
    }

    /// Writes each proper puzzle's [redundant clues](Minimizer::redundant), and any other's verdict.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run).
    pub fn redundant(self) -> Result<Summary, Error> {
        self.inquire(Redundant)
    }
}

struct Minimize;

impl Inquiry for Minimize {
    type Tool = Minimizer;
    const FIELDS: &[&str] = &["verdict", "minimized", "clues", "solution", "other_solution"];

    fn tool(&self, rules: &Rules) -> Minimizer {
        Minimizer::new(rules)
    }

    fn ask(
        &self,
        minimizer: &mut Minimizer,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        has_fields: bool,
    ) -> Result<Vec<Reply>, Refusal> {
        let minimal = minimizer.minimize(&puzzle.board, budget)?;
        let clues = has_fields.then(|| Reply::json(&minimal.filled().count()));
        Ok([Reply::Board(minimal)].into_iter().chain(clues).collect())
    }
}

struct Redundant;

impl Inquiry for Redundant {
    type Tool = Minimizer;
    const FIELDS: &[&str] = &["verdict", "minimal", "redundant", "solution", "other_solution"];

    fn tool(&self, rules: &Rules) -> Minimizer {
        Minimizer::new(rules)
    }

    fn ask(
        &self,
        minimizer: &mut Minimizer,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        has_fields: bool,
    ) -> Result<Vec<Reply>, Refusal> {
        let cells =
            minimizer.redundant(&puzzle.board, budget)?.iter().map(Cell::to_string).collect_vec();
        Ok(match (has_fields, cells.is_empty()) {
            (true, is_minimal) => vec![Reply::json(&is_minimal), Reply::json(&cells)],
            (false, true) => vec![Reply::text("minimal")],
            (false, false) => vec![Reply::Text(format!("redundant {}", cells.join(" ")))],
        })
    }
}
