//! Digging many puzzles in step, so that the solver can check them all in one batch.

use sudoku_model::{Board, Cell, Rules};
use sudoku_solve::Interrupted;

use crate::dig::{Dig, Minimality};
use crate::grader::Grader;
use crate::node_limit::NodeLimit;
use crate::pattern::Orbit;
use crate::singles::Singles;
use crate::uniqueness::{Trial, UniquenessProver};

/// This is enough nodes to prove unique any puzzle that the logical techniques can finish.
pub(crate) const SHORT_PROOF_NODES: u64 = 2000;

pub(crate) struct Digger {
    pub orbits: Vec<Orbit>,
    pub singles: Singles,
    pub prover: UniquenessProver,
}

/// What stops a dig, besides a second solution.
pub(crate) struct Limits<'a> {
    /// The fewest clues to leave.
    pub min_clues: usize,
    /// The grader, if the puzzle must not be harder than is asked for.
    pub grader: Option<&'a mut Grader>,
    /// The most nodes for one proof, within the caller's budget. Once a proof has needed more, all
    /// later ones get [`SHORT_PROOF_NODES`]. So digs that must not affect each other need that
    /// limit, or none.
    pub proof: NodeLimit<'a>,
}

impl Limits<'_> {
    fn allows_singles(&self) -> bool {
        self.grader.as_ref().is_none_or(|grader| grader.allows_singles())
    }

    fn allows(&mut self, board: &Board) -> Result<bool, Interrupted> {
        let Some(grader) = &mut self.grader else { return Ok(true) };
        Ok(grader.rate(board, self.proof.budget)?.is_some())
    }
}

impl Digger {
    pub fn new(rules: &Rules, orbits: Vec<Orbit>) -> Self {
        Self { orbits, singles: Singles::new(rules), prover: UniquenessProver::new(rules) }
    }

    /// Tries each untried orbit of each dig.
    pub fn dig(&mut self, digs: &mut [Dig], mut limits: Limits<'_>) -> Result<(), Interrupted> {
        let Self { orbits, singles, prover } = self;
        while !limits.proof.budget.is_stopped() {
            let next = |dig| next_to_prove(dig, orbits, singles, &limits);
            let mut pending: Vec<(&mut Dig, &[Cell])> = digs.iter_mut().filter_map(next).collect();
            if pending.is_empty() {
                return Ok(());
            }
            let trials: Vec<Trial> =
                pending.iter().map(|(dig, orbit)| Trial { dig, orbit }).collect();
            let answers = prover.are_unique(&trials, limits.proof.budget());
            for ((dig, orbit), is_unique) in pending.iter_mut().zip(answers) {
                match is_unique {
                    Ok(true) if limits.allows(&dig.board)? => continue,
                    Ok(true) => dig.minimality = Minimality::Limited,
                    Ok(false) => {}
                    Err(reason) => {
                        limits.proof.ignore_if_own(reason)?;
                        limits.proof.nodes = SHORT_PROOF_NODES;
                        // A puzzle that is this hard to search is above any limit on the grade.
                        let has_max_grade = limits.grader.is_some();
                        dig.minimality =
                            if has_max_grade { Minimality::Limited } else { Minimality::Unproved };
                    }
                }
                dig.restore(orbit, singles);
            }
        }
        Err(Interrupted::Stopped)
    }
}

/// Blanks orbits up to and including the first whose removal needs a proof of uniqueness.
fn next_to_prove<'a, 'b>(
    dig: &'a mut Dig,
    orbits: &'b [Orbit],
    singles: &Singles,
    limits: &Limits<'_>,
) -> Option<(&'a mut Dig, &'b [Cell])> {
    loop {
        let orbit = &orbits[dig.untried.pop()?];
        if dig.clues < limits.min_clues + orbit.len() {
            dig.minimality = Minimality::Limited;
        } else if !(dig.blank(orbit, singles) && limits.allows_singles()) {
            return Some((dig, orbit));
        }
    }
}
