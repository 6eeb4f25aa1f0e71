//! When each part of a position last lost a candidate.
//!
//! Most steps change little. A technique that found nothing need only look again where something has changed.

use crate::geometry::Geometry;
use crate::position::Candidate;

/// A point in a position's history. The default is before it was set up, so everything is later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(u32);

#[derive(Clone)]
pub(crate) struct Changes {
    pub now: Moment,
    pub cells: Vec<Moment>,
    pub units: Vec<Moment>,
    pub symbols: Vec<Moment>,
}

impl Changes {
    pub fn new(geometry: &Geometry) -> Self {
        let now = Moment(1);
        let [cells, units, symbols] = [geometry.cells().len(), geometry.units.len(), geometry.side]
            .map(|count| vec![now; count]);
        Self { now, cells, units, symbols }
    }

    pub fn note(&mut self, geometry: &Geometry, Candidate { cell, symbol }: Candidate) {
        self.now.0 += 1;
        (self.cells[cell], self.symbols[symbol]) = (self.now, self.now);
        geometry.slots_of[cell].iter().for_each(|at| self.units[at.unit] = self.now);
    }
}
