//! Digging puzzles in step, so that the solver is asked about many at once.

use sudoku_logic::Grade;
use sudoku_model::{Board, Cell, Rules};
use sudoku_solve::{Budget, Interrupted};

use crate::allowance::Allowance;
use crate::dig::{Dig, Standing};
use crate::grader::Grader;
use crate::pattern::Orbit;
use crate::prover::{Prover, Trial};
use crate::singles::Singles;

/// Enough for a proof of what logic can finish.
pub(crate) const BRIEF_NODES: u64 = 2000;

pub(crate) struct Digger {
    pub orbits: Vec<Orbit>,
    pub singles: Singles,
    pub prover: Prover,
}

/// What stops a dig, besides a second solution.
pub(crate) struct Limits<'a> {
    /// The fewest clues to leave.
    pub floor: usize,
    /// The grade not to exceed.
    pub ceiling: Option<&'a mut Grader>,
    /// The most nodes for one proof. Once a proof has needed more, all later ones are [brief](BRIEF_NODES),
    /// so digs that must not affect each other can share only that limit, or none.
    pub nodes: u64,
}

impl Limits<'_> {
    pub const NONE: Self = Self { floor: 0, ceiling: None, nodes: u64::MAX };

    /// A single is within every grade but the easiest, which takes only those that boxes show.
    fn allows_singles(&self) -> bool {
        self.ceiling.as_ref().is_none_or(|grader| grader.asked > Grade::Easy)
    }

    fn allows(&mut self, board: &Board, budget: Budget<'_>) -> Result<bool, Interrupted> {
        let Some(grader) = &mut self.ceiling else { return Ok(true) };
        Ok(grader.grade(board, budget)?.is_some())
    }
}

impl Digger {
    pub fn new(rules: &Rules, orbits: Vec<Orbit>) -> Self {
        Self { orbits, singles: Singles::new(rules), prover: Prover::new(rules) }
    }

    /// Tries each untried orbit of each dig.
    pub fn dig(
        &mut self,
        digs: &mut [Dig],
        mut limits: Limits<'_>,
        budget: Budget<'_>,
    ) -> Result<(), Interrupted> {
        let Self { orbits, singles, prover } = self;
        let mut allowance = Allowance { budget, nodes: limits.nodes };
        while !budget.is_stopped() {
            let doubt = |dig| next_doubt(dig, orbits, singles, &limits);
            let mut doubts: Vec<(&mut Dig, &[Cell])> = digs.iter_mut().filter_map(doubt).collect();
            if doubts.is_empty() {
                return Ok(());
            }
            let trials: Vec<Trial> =
                doubts.iter().map(|(dig, orbit)| Trial { dig, orbit }).collect();
            let answers = prover.are_unique(&trials, allowance.budget());
            for ((dig, orbit), is_unique) in doubts.iter_mut().zip(answers) {
                match is_unique {
                    Ok(true) if limits.allows(&dig.board, budget)? => continue,
                    Ok(true) => dig.standing = Standing::Limited,
                    Ok(false) => {}
                    Err(reason) => {
                        allowance.excuse(reason)?;
                        allowance.nodes = BRIEF_NODES;
                        // Under a ceiling, a puzzle that is hard to search is too hard to keep.
                        let has_ceiling = limits.ceiling.is_some();
                        dig.standing =
                            if has_ceiling { Standing::Limited } else { Standing::Unproved };
                    }
                }
                dig.restore(orbit, singles);
            }
        }
        Err(Interrupted::Stopped)
    }
}

/// Blanks orbits up to and including the first that singles do not give back.
fn next_doubt<'a, 'b>(
    dig: &'a mut Dig,
    orbits: &'b [Orbit],
    singles: &Singles,
    limits: &Limits<'_>,
) -> Option<(&'a mut Dig, &'b [Cell])> {
    loop {
        let orbit = &orbits[dig.untried.pop()?];
        if dig.clues < limits.floor + orbit.len() {
            dig.standing = Standing::Limited;
        } else if !(dig.blank(orbit, singles) && limits.allows_singles()) {
            return Some((dig, orbit));
        }
    }
}
