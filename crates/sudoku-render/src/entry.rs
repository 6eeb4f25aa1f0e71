//! A puzzle, and what is printed about it.

use std::sync::Arc;

use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Rules, SideMismatch, SymbolSet};

use crate::{image, paragraph};

/// A puzzle with its rules, and perhaps a solution and a caption, all for boards of one size.
///
/// Boards are drawn as they are: nothing checks that they keep the rules.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) puzzle: Board,
    pub(crate) rules: Arc<Rules>,
    pub(crate) solution: Option<Board>,
    /// It has been through [`paragraph::tidy`], and is empty if there is none.
    pub(crate) caption: String,
    alphabet: Alphabet,
}

impl Entry {
    /// A puzzle in the [standard](Alphabet::STANDARD) alphabet. If it
    /// [has candidates](Board::has_candidates), they are drawn as pencil marks.
    ///
    /// Many entries can share their rules through an [`Arc`].
    ///
    /// # Errors
    /// The rules are for boards of another size.
    pub fn new(puzzle: Board, rules: impl Into<Arc<Rules>>) -> Result<Self, SideMismatch> {
        let rules = rules.into();
        rules.check_side(&puzzle)?;
        let alphabet = Alphabet::STANDARD;
        Ok(Self { puzzle, rules, solution: None, caption: String::new(), alphabet })
    }

    /// Spells the symbols in this alphabet, or as numbers from 1 if it has too few characters.
    #[must_use]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Adds the answer, which fills the puzzle's blank cells. It may be partial.
    ///
    /// # Errors
    /// It is not the puzzle's size.
    pub fn with_solution(self, solution: Board) -> Result<Self, SideMismatch> {
        self.rules.check_side(&solution)?;
        Ok(Self { solution: Some(solution), ..self })
    }

    /// Adds a few words to print above the board, such as its grade. They are treated as a
    /// [title](crate::Booklet::with_title) is.
    #[must_use]
    pub fn with_caption(self, caption: &str) -> Self {
        Self { caption: paragraph::tidy(caption), ..self }
    }

    /// A tight SVG picture of the board alone, with the solution filled in if there is one, and
    /// under it a sentence for each constraint. The caption becomes its tooltip.
    ///
    /// It has its own white background, and no XML declaration, ids or style sheet, so any number
    /// can be put straight into an HTML page.
    pub fn to_svg(&self) -> String {
        image::of_entry(self)
    }

    /// The spelling of each symbol, in order.
    pub(crate) fn spellings(&self) -> Vec<String> {
        let side = self.puzzle.side();
        let alphabet = self.alphabet.for_side(side);
        SymbolSet::all(side).iter().map(|symbol| alphabet.spell(symbol)).collect()
    }
}
