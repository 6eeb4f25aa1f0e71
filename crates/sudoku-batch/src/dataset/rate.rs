//! Each puzzle's rating.

use sudoku_logic::{Difficulty, Explainer, Refusal};
use sudoku_model::Rules;
use sudoku_model::text::Puzzle;
use sudoku_solve::{Budget, Strategy};

use super::Dataset;
use super::inquiry::{Inquiry, Reply};
use crate::{Error, Summary};

impl Dataset<'_> {
    /// Writes each proper puzzle's [rating](Explainer::rate) and hardest technique, and any other's verdict.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run).
    pub fn rate(self) -> Result<Summary, Error> {
        let strategy = self.batch.strategy;
        self.inquire(Rate(strategy))
    }
}

struct Rate(Strategy);

impl Inquiry for Rate {
    type Tool = Explainer;
    const FIELDS: &[&str] =
        &["verdict", "rating", "lower_bound", "grade", "technique", "solution", "other_solution"];

    fn tool(&self, rules: &Rules) -> Explainer {
        Explainer::with_strategy(rules, self.0)
    }

    fn ask(
        &self,
        explainer: &mut Explainer,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        has_fields: bool,
    ) -> Result<Vec<Reply>, Refusal> {
        let difficulty = explainer.rate(&puzzle.board, budget)?;
        Ok(if has_fields { fields(difficulty).into() } else { vec![Reply::text(difficulty)] })
    }
}

/// `rating`, `lower_bound`, `grade` and `technique`.
pub(super) fn fields(Difficulty { rating, technique, .. }: Difficulty) -> [Reply; 4] {
    let technique = technique.map_or(Reply::Absent, Reply::text);
    [
        Reply::json(&rating.value()),
        Reply::json(&rating.is_lower_bound()),
        Reply::text(rating.grade()),
        technique,
    ]
}
