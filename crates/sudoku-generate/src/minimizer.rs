//! Finding and removing the clues that a given puzzle does not need.

use std::fmt;

use sudoku_model::{Board, Cell, Rules, SeededRng};
use sudoku_solve::{Budget, Interrupted, Refusal, Solver, Strategy};

use crate::Pattern;
use crate::dig::Dig;
use crate::digger::{Digger, Limits};
use crate::node_limit::NodeLimit;
use crate::order::Order;
use crate::uniqueness::Trial;

/// Finds and removes the clues that puzzles under one set of rules do not need. The candidates of
/// blank cells, as in Sukaku, count towards uniqueness and are left as they are.
pub struct Minimizer {
    solver: Solver,
    digger: Digger,
}

impl Minimizer {
    /// A minimiser for these rules.
    pub fn new(rules: &Rules) -> Self {
        let digger = Digger::new(rules, Pattern::None.orbits(rules.side()));
        Self { solver: Solver::new(rules, Strategy::Auto), digger }
    }

    /// A puzzle with the same solution and a subset of the clues, none of which can go. The same
    /// puzzle always gives the same result, which need not be the smallest such subset. The budget's
    /// nodes are for each search, of which there are up to two for each clue.
    ///
    /// # Errors
    /// The puzzle does not have exactly one solution, or the budget ran out.
    pub fn minimize(&mut self, puzzle: &Board, budget: Budget<'_>) -> Result<Board, Refusal> {
        let mut dig = self.start_dig(puzzle, budget)?;
        // Digging checks one clue at a time, so the needed clues are first found in one batch.
        dig.untried = match self.digger.prover.works_in_bulk() || puzzle.has_candidates() {
            true => self.removable(&dig, budget)?,
            false => dig.partition(&self.digger.orbits).0,
        };
        let order = Order::for_side(puzzle.side(), 0);
        order.arrange(&mut dig, &self.digger.orbits, &mut SeededRng::new(0, 0));
        let proof = NodeLimit { budget, nodes: u64::MAX };
        let limits = Limits { min_clues: 0, grader: None, proof };
        self.digger.dig(std::slice::from_mut(&mut dig), limits)?;
        Ok(dig.board)
    }

    /// The cells, in reading order, whose clue could be removed alone and leave the same single
    /// solution. There are none if the puzzle is minimal. The budget's nodes are for each search.
    ///
    /// # Errors
    /// The puzzle does not have exactly one solution, or the budget ran out.
    pub fn redundant(&mut self, puzzle: &Board, budget: Budget<'_>) -> Result<Vec<Cell>, Refusal> {
        let dig = self.start_dig(puzzle, budget)?;
        let redundant = self.removable(&dig, budget)?;
        Ok(redundant.into_iter().map(|orbit| self.digger.orbits[orbit][0]).collect())
    }

    fn start_dig(&mut self, puzzle: &Board, budget: Budget<'_>) -> Result<Dig, Refusal> {
        let solution = self.solver.only_solution(puzzle, budget)?;
        Ok(Dig::new(puzzle.clone(), solution, &self.digger.singles))
    }

    /// The orbits, each of one cell, that could be removed alone.
    fn removable(&mut self, dig: &Dig, budget: Budget<'_>) -> Result<Vec<usize>, Interrupted> {
        /// This keeps the lanes full, without a copy of a large board for each of its clues.
        const BATCH_SIZE: usize = 128;
        let Digger { orbits, singles, prover } = &mut self.digger;
        let (clues, _) = dig.partition(orbits);
        let mut redundant = Vec::new();
        for clues in clues.chunks(BATCH_SIZE) {
            let mut pending = Vec::new();
            for &number in clues {
                let mut dig = dig.clone();
                let is_forced = dig.blank(&orbits[number], singles);
                match (allows_solution(&dig, orbits[number][0]), is_forced) {
                    (true, true) => redundant.push(number),
                    (true, false) => pending.push((number, dig)),
                    (false, _) => {}
                }
            }
            let trials = pending.iter().map(|(number, dig)| Trial { dig, orbit: &orbits[*number] });
            let answers = prover.are_unique(&trials.collect::<Vec<_>>(), budget);
            for ((number, _), is_unique) in pending.iter().zip(answers) {
                redundant.extend(is_unique?.then_some(number));
            }
        }
        redundant.sort_unstable();
        Ok(redundant)
    }
}

/// A clue can lie over candidates that lack its symbol. Without it, the solution is lost.
fn allows_solution(dig: &Dig, cell: Cell) -> bool {
    let set = || dig.board.candidates().nth(cell.index(dig.board.side()));
    !dig.board.has_candidates() || set().is_some_and(|set| set.contains(dig.symbol(cell)))
}

impl fmt::Debug for Minimizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimizer").finish_non_exhaustive()
    }
}
