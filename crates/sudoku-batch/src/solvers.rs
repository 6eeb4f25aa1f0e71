//! One thread's solvers, kept from record to record.

use std::sync::Arc;

use sudoku_model::{Regions, RegionsError, Shape};
use sudoku_solve::Solver;

use crate::Batch;
use crate::pipeline::Signals;
use crate::rules::Division;

/// Enough for the sizes in one file. Jigsaws may each have rules of their own.
const MOST_KEPT: usize = 12;

pub(crate) struct Solvers<'a> {
    batch: &'a Batch,
    signals: &'a Arc<Signals>,
    kept: Vec<(Option<Shape>, Option<Regions>, Solver)>,
}

impl<'a> Solvers<'a> {
    pub fn new(batch: &'a Batch, signals: &'a Arc<Signals>) -> Self {
        Self { batch, signals, kept: Vec::new() }
    }

    pub fn get(&mut self, division: Division<'_>) -> Result<&mut Solver, RegionsError> {
        let regions = if let Division::Jigsaw(regions) = division { Some(regions) } else { None };
        let is_for =
            |(s, r, _): &(_, Option<Regions>, _)| (*s, r.as_ref()) == (division.shape(), regions);
        if let Some(index) = self.kept.iter().position(is_for) {
            return Ok(&mut self.kept[index].2);
        }
        let (rules, signals) = (division.rules(&self.batch.rules)?, Arc::clone(self.signals));
        let solver = Solver::new(&rules, self.batch.strategy)
            .with_spare_threads(move || signals.has_spare_threads());
        // A large board's solver holds on to much memory, and is quick to make again.
        self.kept.retain(|(.., solver)| solver.rules().side() <= 25);
        self.kept.truncate(MOST_KEPT - 1);
        self.kept.insert(0, (division.shape(), regions.cloned(), solver));
        Ok(&mut self.kept[0].2)
    }
}
