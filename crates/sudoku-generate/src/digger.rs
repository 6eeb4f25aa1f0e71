//! Digging puzzles in step, so that the solver is asked about many at once.

use sudoku_model::{Board, Cell, Rules};
use sudoku_solve::{Budget, Interrupted};

use crate::Pattern;
use crate::dig::Dig;
use crate::pattern::Orbit;
use crate::prover::{Prover, Trial};
use crate::singles::Singles;

pub(crate) struct Digger {
    pub orbits: Vec<Orbit>,
    pub singles: Singles,
    pub prover: Prover,
}

impl Digger {
    pub fn new(rules: &Rules, pattern: Pattern) -> Self {
        let orbits = pattern.orbits(rules.side());
        Self { orbits, singles: Singles::new(rules), prover: Prover::new(rules) }
    }

    pub fn start(&self, grid: Board) -> Dig {
        Dig::new(grid.clone(), grid, &self.singles)
    }

    /// Tries each untried orbit of each dig, and leaves none with fewer clues than `floor`.
    pub fn dig(
        &mut self,
        digs: &mut [Dig],
        floor: usize,
        budget: Budget<'_>,
    ) -> Result<(), Interrupted> {
        loop {
            let mut doubts: Vec<(&mut Dig, &[Cell])> = digs
                .iter_mut()
                .filter_map(|dig| {
                    next_doubt(dig, &self.orbits, &self.singles, floor).map(|orbit| (dig, orbit))
                })
                .collect();
            if doubts.is_empty() {
                return Ok(());
            }
            let trials: Vec<Trial> =
                doubts.iter().map(|(dig, orbit)| Trial { dig, orbit }).collect();
            let answers = self.prover.are_unique(&trials, budget);
            for ((dig, orbit), is_unique) in doubts.iter_mut().zip(answers) {
                if !is_unique? {
                    dig.restore(orbit, &self.singles);
                }
            }
        }
    }
}

/// Blanks orbits up to and including the first that singles do not give back.
fn next_doubt<'a>(
    dig: &mut Dig,
    orbits: &'a [Orbit],
    singles: &Singles,
    floor: usize,
) -> Option<&'a [Cell]> {
    loop {
        let orbit = &orbits[dig.untried.pop()?];
        if dig.clues < floor + orbit.len() {
            dig.is_minimal = false;
        } else if !dig.blank(orbit, singles) {
            return Some(orbit);
        }
    }
}
