//! Each puzzle's explanation.

use sudoku_logic::{Effect, Explainer, Explanation, Refusal, Step};
use sudoku_model::Rules;
use sudoku_model::text::{Alphabet, Puzzle};
use sudoku_solve::{Budget, Strategy};

use super::inquiry::{Inquiry, Reply};
use super::{Dataset, rate};
use crate::{Error, Format, Summary};

/// How much to explain.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Give only the first step, and neither the solution nor the rating.
    pub hint: bool,
    /// Give the board after each step, as [`Format::Grid`] does too.
    pub boards: bool,
}

impl Dataset<'_> {
    /// Writes each proper puzzle's [steps](Explainer::explain), and any other's verdict.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run).
    pub fn explain(self, options: &ExplainOptions) -> Result<Summary, Error> {
        let is_spaced = self.batch.format == Format::Grid;
        let options = ExplainOptions { boards: options.boards || is_spaced, ..*options };
        let strategy = self.batch.strategy;
        self.inquire(Explain { options, strategy, is_spaced })
    }
}

struct Explain {
    options: ExplainOptions,
    strategy: Strategy,
    /// Whether the format itself puts an empty line after each record.
    is_spaced: bool,
}

impl Inquiry for Explain {
    type Tool = Explainer;
    const FIELDS: &[&str] = &[
        "verdict",
        "steps",
        "boards",
        "rating",
        "lower_bound",
        "grade",
        "technique",
        "solution",
        "other_solution",
    ];

    fn tool(&self, rules: &Rules) -> Explainer {
        Explainer::with_strategy(rules, self.strategy)
    }

    fn ask(
        &self,
        explainer: &mut Explainer,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        has_fields: bool,
    ) -> Result<Vec<Reply>, Refusal> {
        let (shape, alphabet) =
            (explainer.rules().shape(), puzzle.alphabet.for_side(puzzle.board.side()));
        let mut explanation = explainer.explain(&puzzle.board, alphabet, budget)?;
        let (mut steps, mut boards) = (Vec::new(), Vec::new());
        while (steps.is_empty() || !self.options.hint)
            && let Some(step) = explanation.next().transpose()?
        {
            boards.extend(self.options.boards.then(|| match (has_fields, &step.effects[..]) {
                (true, _) => alphabet.line(&explanation.board()),
                (false, [Effect::Place(..)]) => alphabet.grid(&explanation.board(), shape),
                (false, _) => {
                    alphabet.marked_grid(&explanation.board(), &explanation.candidates(), shape)
                }
            }));
            steps.push(step);
        }
        if !has_fields {
            return Ok(vec![Reply::Text(self.text(&steps, &boards, &explanation, alphabet))]);
        }
        let mut replies = vec![
            Reply::json(&steps),
            if self.options.boards { Reply::json(&boards) } else { Reply::Absent },
        ];
        if !self.options.hint {
            replies.extend(rate::fields(explanation.difficulty()));
            replies.push(Reply::Board(explanation.solution().clone()));
        }
        Ok(replies)
    }
}

impl Explain {
    /// All but the last line break.
    fn text(
        &self,
        steps: &[Step],
        boards: &[String],
        explanation: &Explanation<'_>,
        alphabet: Alphabet,
    ) -> String {
        let mut text = String::new();
        for (index, step) in steps.iter().enumerate() {
            text +=
                &format!("{}. {step}\n{}", index + 1, boards.get(index).map_or("", String::as_str));
        }
        if !self.options.hint {
            let (solution, difficulty) =
                (alphabet.line(explanation.solution()), explanation.difficulty());
            text += &format!(
                "solution: {solution}\nrating: {difficulty} ({})\n",
                difficulty.rating.grade()
            );
        } else if steps.is_empty() {
            text += "solved: no cell is blank\n";
        }
        if self.options.hint || self.is_spaced {
            text.pop();
        }
        text
    }
}
