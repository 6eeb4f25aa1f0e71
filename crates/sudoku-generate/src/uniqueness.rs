//! Deciding whether a puzzle still has one solution after it has lost some clues.

use sudoku_model::{Board, Cell, Rules, SymbolSet};
use sudoku_solve::{Budget, Count, Goal, Interrupted, Solver, Strategy, Verdict};

use crate::dig::Dig;

/// Whether lanes count the solutions of many digs at once. Otherwise boards are dug alone.
pub(crate) fn works_in_bulk(rules: &Rules) -> bool {
    rules.side() <= 9 && rules.constraints().is_empty()
}

/// A dig that had one solution until this orbit was blanked.
pub(crate) struct Trial<'a> {
    pub dig: &'a Dig,
    pub orbit: &'a [Cell],
}

pub(crate) struct UniquenessProver {
    solver: Solver,
}

impl UniquenessProver {
    pub fn new(rules: &Rules) -> Self {
        // Most trials have no solution, so on large boards `auto` would spend time on local search in vain.
        let strategy = if rules.side() <= 16 { Strategy::Auto } else { Strategy::Learn };
        Self { solver: Solver::new(rules, strategy) }
    }

    /// Whether trials cost less for each when there are many.
    pub fn works_in_bulk(&self) -> bool {
        works_in_bulk(self.solver.rules())
    }

    pub fn are_unique(
        &mut self,
        trials: &[Trial<'_>],
        budget: Budget<'_>,
    ) -> Vec<Result<bool, Interrupted>> {
        if !self.works_in_bulk() {
            return trials.iter().map(|trial| self.is_unique(trial, budget)).collect();
        }
        let boards: Vec<&Board> = trials.iter().map(|trial| &trial.dig.board).collect();
        let counts = self.solver.count_all(&boards, 2, budget).expect("the boards fit the rules");
        counts.into_iter().map(|count| Ok(count? == Count::Exactly(1))).collect()
    }

    /// Any other solution differs from the known one within the orbit. So each of its cells in turn
    /// is forbidden its symbol, which spares the search from finding the known solution again.
    fn is_unique(&mut self, trial: &Trial<'_>, budget: Budget<'_>) -> Result<bool, Interrupted> {
        let Trial { dig, orbit } = trial;
        let mut sets: Vec<SymbolSet> = dig.board.candidates().collect();
        for &cell in *orbit {
            let (index, known) = (cell.index(dig.board.side()), dig.symbol(cell).into());
            sets[index] = sets[index] - known;
            let board = Board::from_candidates(&sets).expect("the sets are a board's");
            let verdicts = self.solver.solve_all(&[&board], Goal::First, budget);
            match verdicts.expect("the board fits the rules").swap_remove(0) {
                Verdict::Solved(_) => return Ok(false),
                Verdict::Unknown(reason) => return Err(reason),
                _ => sets[index] = known,
            }
        }
        Ok(true)
    }
}
