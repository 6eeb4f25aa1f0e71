//! The rules and symmetries of the puzzles in a piece.

use std::rc::Rc;

use sudoku_model::text::Puzzle;
use sudoku_model::{RegionsError, Rules, Symmetries};

use crate::Batch;
use crate::judge::division_of;
use crate::rules::Division;

/// Enough for the sizes in one file. Jigsaws may each have rules of their own.
const MOST_KEPT: usize = 12;

pub(super) struct Law {
    pub rules: Rules,
    pub symmetries: Symmetries,
}

pub(super) struct Rulebook<'a> {
    batch: &'a Batch,
    kept: Vec<(Division<'a>, Rc<Law>)>,
}

impl<'a> Rulebook<'a> {
    pub fn new(batch: &'a Batch) -> Self {
        Self { batch, kept: Vec::new() }
    }

    pub fn law(&mut self, puzzle: &'a Puzzle) -> Result<Rc<Law>, RegionsError> {
        let division = division_of(self.batch, puzzle);
        if let Some((_, law)) = self.kept.iter().find(|(known, _)| *known == division) {
            return Ok(Rc::clone(law));
        }
        let rules = division.rules(&self.batch.rules)?;
        let law = Rc::new(Law { symmetries: Symmetries::of(&rules), rules });
        self.kept.truncate(MOST_KEPT - 1);
        self.kept.insert(0, (division, Rc::clone(&law)));
        Ok(law)
    }
}
