//! Rating a puzzle, as far as the ratings that are asked for.

use std::ops::RangeInclusive;

use sudoku_logic::{Explainer, Grade, Rating, Refusal};
use sudoku_model::{Board, Rules};
use sudoku_solve::{Budget, Interrupted};

pub(crate) struct Grader {
    /// In tenths.
    asked: RangeInclusive<u8>,
    explainer: Explainer,
}

impl Grader {
    pub fn new(rules: &Rules, asked: RangeInclusive<u8>) -> Self {
        Self { asked, explainer: Explainer::new(rules) }
    }

    /// Whether hidden singles in boxes must not be enough.
    pub fn rules_out_easy(&self) -> bool {
        !Grade::Easy.tenths().contains(self.asked.start())
    }

    /// Whether a puzzle may need any kind of single.
    pub fn allows_singles(&self) -> bool {
        const NAKED_SINGLE: u8 = 23;
        *self.asked.end() >= NAKED_SINGLE
    }

    /// Whether the hardest that is allowed needs no chains, so that it is quick to check after each removal.
    pub fn guides_digging(&self) -> bool {
        self.asked.end() <= Grade::Hard.tenths().end()
    }

    /// A proper puzzle's rating. There is none if it is too hard, or else hard enough for a range with no end.
    pub fn rate(
        &mut self,
        board: &Board,
        budget: Budget<'_>,
    ) -> Result<Option<Rating>, Interrupted> {
        let ceiling =
            if self.is_open() { self.asked.start().saturating_sub(1) } else { *self.asked.end() };
        self.explainer.rate_up_to(board, ceiling, budget).map_err(|refusal| match refusal {
            Refusal::Interrupted(reason) => reason,
            other => unreachable!("the board is a proper puzzle under the rules, yet {other}"),
        })
    }

    /// By how many tenths a result of [`Self::rate`] misses.
    pub fn shortfall(&self, rating: Option<Rating>) -> u8 {
        match rating {
            Some(rating) => self.asked.start().saturating_sub(rating.tenths()),
            None if self.is_open() => 0,
            None => u8::MAX,
        }
    }

    fn is_open(&self) -> bool {
        *self.asked.end() == u8::MAX
    }
}
