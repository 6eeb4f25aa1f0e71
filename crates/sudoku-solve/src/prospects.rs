//! Which symbols each cell holds over all of a puzzle's solutions, found without listing them.
//!
//! A *probe* asks for a solution in which one cell holds a symbol that it has not yet been seen to.
//! If there is none, all those symbols are ruled out at once. If there is one, it is a witness for
//! every cell, not just the one that was probed.

use dlx::{Budget, Interrupted};
use itertools::Itertools;
use sudoku_model::{Board, Cell, SideMismatch, Symbol, SymbolSet};

use crate::{Goal, Solver, Strategy, Verdict};

/// This fills the lanes, yet is few enough that one batch's witnesses spare most later probes.
const PROBES_AT_ONCE: usize = 16;

/// Most probes end within this many nodes. The rest are mostly refutations, which suit clause learning.
const QUICK_NODES: u64 = 256;

/// The symbols that each cell holds in some solution. [`Solver::prospects`] finds them.
#[derive(Clone, Debug)]
pub struct Prospects {
    possible: Vec<SymbolSet>,
    undecided: Vec<SymbolSet>,
    latest_witness: Option<Board>,
}

impl Solver {
    /// The symbols that each cell holds in some solution, which are those that it can be given
    /// without making the puzzle unsolvable. The budget's nodes are for each of many searches. What
    /// is left when it runs out is [undecided](Prospects::undecided).
    ///
    /// ```
    /// use sudoku_model::{Rules, Shape};
    /// use sudoku_solve::{Budget, Solver, Strategy};
    ///
    /// let mut solver = Solver::new(&Rules::new(Shape::new(2, 2)?), Strategy::Auto);
    /// let prospects = solver.prospects(&"..34 3412 ..43 4321".parse()?, Budget::UNLIMITED)?;
    /// assert_eq!(prospects.possible().iter().filter(|symbols| symbols.len() > 1).count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn prospects(
        &mut self,
        puzzle: &Board,
        budget: Budget<'_>,
    ) -> Result<Prospects, SideMismatch> {
        let undecided = self.rules().possible(puzzle)?;
        let possible = vec![SymbolSet::EMPTY; undecided.len()];
        let mut prospects = Prospects { possible, undecided, latest_witness: None };
        match self.solve_all(&[puzzle], Goal::Prove, budget)?.swap_remove(0) {
            Verdict::Unknown(_) => {}
            Verdict::Multiple(first, second) => {
                prospects.witness(first);
                prospects.witness(*second);
                self.probe_until_decided(&mut prospects, budget);
            }
            verdict => {
                verdict.solution().into_iter().for_each(|only| prospects.witness(only.clone()));
                prospects.undecided.fill(SymbolSet::EMPTY);
            }
        }
        Ok(prospects)
    }

    fn probe_until_decided(&mut self, prospects: &mut Prospects, budget: Budget<'_>) {
        let side = self.rules().side();
        // Constraints may look at the symbols' values, so under those the symbols stay as they are.
        let mut shifts = (0..if self.rules().constraints().is_empty() { side } else { 1 }).cycle();
        let mut is_interrupted = false;
        while !prospects.is_complete() && !is_interrupted {
            let probes = prospects.next_cells().zip(&mut shifts).collect_vec();
            let boards =
                probes.iter().map(|&(cell, shift)| prospects.probe(cell, shift)).collect_vec();
            let verdicts = self.solve_probes(&boards, budget);
            for ((cell, shift), verdict) in probes.into_iter().zip(verdicts) {
                match verdict {
                    Verdict::Solved(found) => {
                        prospects.witness(shifted(found.candidates(), side - shift, side))
                    }
                    Verdict::Unknown(_) => is_interrupted = true,
                    _ => prospects.undecided[cell] = SymbolSet::EMPTY,
                }
            }
        }
    }

    fn solve_probes(&mut self, probes: &[Board], budget: Budget<'_>) -> Vec<Verdict> {
        let solve = |solver: &mut Self, probes: &[&Board], budget| {
            solver.solve_all(probes, Goal::First, budget).expect("probes are of the rules' size")
        };
        let quick = budget.with_nodes(budget.nodes().min(QUICK_NODES));
        let mut verdicts = solve(self, &probes.iter().collect_vec(), quick);
        let mut learner = Solver::new(self.rules(), Strategy::Learn);
        for (verdict, probe) in verdicts.iter_mut().zip(probes) {
            if *verdict == Verdict::Unknown(Interrupted::OutOfWork) {
                *verdict = solve(&mut learner, &[probe], budget).swap_remove(0);
            }
        }
        verdicts
    }
}

impl Prospects {
    /// For each cell in reading order, the symbols that it was seen to hold in a solution.
    pub fn possible(&self) -> &[SymbolSet] {
        &self.possible
    }

    /// For each cell in reading order, the symbols that were neither seen nor ruled out.
    pub fn undecided(&self) -> &[SymbolSet] {
        &self.undecided
    }

    /// Whether nothing is undecided, so that [`Self::possible`] is exact.
    pub fn is_complete(&self) -> bool {
        self.undecided.iter().all(|symbols| symbols.is_empty())
    }

    /// A clue that leaves fewer solutions, but at least one, in a cell that varies the most; `None`
    /// if no cell was seen to vary.
    pub fn narrowing_clue(&self) -> Option<(Cell, Symbol)> {
        let clues = self.latest_witness.as_ref()?.filled().zip(&self.possible);
        let (clue, symbols) = clues.max_by_key(|(_, symbols)| symbols.len())?;
        (symbols.len() > 1).then_some(clue)
    }

    fn witness(&mut self, solution: Board) {
        for (cell, symbol) in solution.candidates().enumerate() {
            self.possible[cell] = self.possible[cell] | symbol;
            self.undecided[cell] = self.undecided[cell] - symbol;
        }
        self.latest_witness = Some(solution);
    }

    /// The cells to probe next, spread over the board so that their witnesses differ.
    fn next_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let cells = self.undecided.iter().positions(|symbols| !symbols.is_empty()).collect_vec();
        let stride = cells.len().div_ceil(PROBES_AT_ONCE);
        cells.into_iter().step_by(stride)
    }

    /// The puzzle, less what is ruled out, with one cell kept to its undecided symbols. A search
    /// tries low symbols first and would find much the same witness each time, so each probe has its
    /// symbols shifted by another amount.
    fn probe(&self, cell: usize, shift: usize) -> Board {
        let side = self.possible.len().isqrt();
        let mut sets =
            self.possible.iter().zip(&self.undecided).map(|(&a, &b)| a | b).collect_vec();
        sets[cell] = self.undecided[cell];
        shifted(sets, shift, side)
    }
}

/// The board with these candidates, each symbol replaced by the one `shift` places after it in a ring.
fn shifted(sets: impl IntoIterator<Item = SymbolSet>, shift: usize, side: usize) -> Board {
    let after = |symbol: Symbol| Symbol::new(((symbol.index() + shift) % side + 1) as u8);
    let sets = sets.into_iter().map(|set| set.iter().filter_map(after).collect()).collect_vec();
    Board::from_candidates(&sets).expect("the sets are those of a board")
}
