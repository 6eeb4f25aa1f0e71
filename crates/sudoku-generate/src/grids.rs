//! Random full grids.
//!
//! Random clues are scattered over an empty board, nearly as many as will still leave a solution,
//! and the solver fills in the rest. A random symmetry of the rules then hides the solver's habit of
//! trying the first cells and symbols first.

use std::iter::successors;

use sudoku_model::{Board, Rules, SeededRng, SymbolSet, Symmetries};
use sudoku_solve::{Budget, Goal, Interrupted, Solver, Strategy, Verdict};

use crate::Failure;
use crate::node_limit::NodeLimit;
use crate::uniqueness::works_in_bulk;

/// How much of the board the first attempt fills at random.
const SCATTERED_PERCENT: usize = 22;
/// How many attempts use the quick solver. Rules that need more suit clause learning.
const QUICK_ATTEMPTS: usize = 3;
/// The node limit for each attempt.
const NODES: u64 = 5000;
/// The node limit for finding out whether there is any grid.
const ANY_GRID_NODES: u64 = 200_000;

pub(crate) struct Grids {
    quick: Solver,
    thorough: Solver,
    symmetries: Symmetries,
    units_by_cell: Vec<Vec<usize>>,
    /// One grid, once it is known. It is used whenever every attempt fails.
    known_grid: Option<Board>,
    /// Whether that is the only one wanted.
    is_fixed: bool,
}

impl Grids {
    pub fn new(rules: &Rules) -> Self {
        let thorough = if works_in_bulk(rules) { Strategy::Learn } else { Strategy::Auto };
        Self {
            quick: Solver::new(rules, Strategy::Auto),
            thorough: Solver::new(rules, thorough),
            symmetries: Symmetries::of(rules),
            units_by_cell: rules.units_by_cell(),
            known_grid: None,
            is_fixed: false,
        }
    }

    /// Grids under rules that were drawn round this one. If it `is_fixed`, they are all this one.
    pub fn around(rules: &Rules, grid: Board, is_fixed: bool) -> Self {
        Self { known_grid: Some(grid), is_fixed, ..Self::new(rules) }
    }

    pub fn one(&mut self, rng: &mut SeededRng, budget: Budget<'_>) -> Result<Board, Failure> {
        Ok(self.fill(std::slice::from_mut(rng), budget)?.swap_remove(0))
    }

    /// A random grid from each generator.
    pub fn fill(
        &mut self,
        rngs: &mut [SeededRng],
        budget: Budget<'_>,
    ) -> Result<Vec<Board>, Failure> {
        // If the rules have no grid, finding that out first saves a batch of failed attempts.
        match &self.known_grid {
            Some(grid) if self.is_fixed => return Ok(vec![grid.clone(); rngs.len()]),
            Some(_) => {}
            None => self.known_grid = Some(self.any_grid(budget)?),
        }
        let mut grids = vec![None; rngs.len()];
        // Tight rules have few grids, so each attempt scatters fewer clues than the last.
        let most = self.units_by_cell.len() * SCATTERED_PERCENT / 100;
        let counts = successors(Some(most), |clues| Some(clues * 3 / 4).filter(|&clues| clues > 0));
        for (attempt, clues) in counts.enumerate() {
            let open = grids.iter_mut().zip(&mut *rngs).filter(|(grid, _)| grid.is_none());
            let (slots, starts): (Vec<_>, Vec<_>) =
                open.map(|(grid, rng)| (grid, self.scatter(clues, rng))).unzip();
            if starts.is_empty() {
                break;
            }
            let solver =
                if attempt < QUICK_ATTEMPTS { &mut self.quick } else { &mut self.thorough };
            let verdicts = solve(solver, &starts, NodeLimit { budget, nodes: NODES })?;
            for (slot, verdict) in slots.into_iter().zip(verdicts) {
                *slot = verdict.solution().cloned();
            }
        }
        let grids = grids.iter().filter_map(|grid| grid.as_ref().or(self.known_grid.as_ref()));
        let permute = |(grid, rng): (&Board, &mut SeededRng)| {
            self.symmetries.random(rng.next_u64(), 0).apply(grid).expect("the grid fits the rules")
        };
        Ok(grids.zip(rngs).map(permute).collect())
    }

    /// A board with about this many random clues, none of which clash.
    fn scatter(&self, clues: usize, rng: &mut SeededRng) -> Board {
        let rules = self.quick.rules();
        let mut values = vec![0; self.units_by_cell.len()];
        let mut taken = vec![SymbolSet::EMPTY; rules.units().len()];
        let mut cells: Vec<usize> = (0..values.len()).collect();
        for _ in 0..clues {
            let cell = cells.swap_remove(rng.below(cells.len()));
            let units = &self.units_by_cell[cell];
            let free = units.iter().fold(SymbolSet::all(rules.side()), |set, &u| set - taken[u]);
            if let Some(symbol) = free.iter().nth(rng.below(free.len().max(1))) {
                values[cell] = symbol.value();
                units.iter().for_each(|&unit| taken[unit] = taken[unit] | symbol.into());
            }
        }
        Board::from_values(&values).expect("the values fill a board")
    }

    /// Every grid can be relabelled so that its first row is in order, so if this finds that there
    /// is no such grid, there is none at all. Constraints may look at values, and get an empty board.
    fn any_grid(&mut self, budget: Budget<'_>) -> Result<Board, Failure> {
        let (side, relabels) =
            (self.quick.rules().side(), self.quick.rules().constraints().is_empty());
        let mut values: Vec<u8> = (1..=side as u8).filter(|_| relabels).collect();
        values.resize(side * side, 0);
        let start = Board::from_values(&values).expect("the values fill a board");
        let limit = NodeLimit { budget, nodes: ANY_GRID_NODES };
        match solve(&mut self.thorough, &[start], limit)?.swap_remove(0) {
            Verdict::Solved(grid) => Ok(grid),
            Verdict::Unknown(_) => Err(Failure::GridNotFound),
            _ => Err(Failure::NoGrid),
        }
    }
}

fn solve(
    solver: &mut Solver,
    starts: &[Board],
    limit: NodeLimit<'_>,
) -> Result<Vec<Verdict>, Interrupted> {
    let starts: Vec<&Board> = starts.iter().collect();
    let verdicts = solver.solve_all(&starts, Goal::First, limit.budget());
    let verdicts = verdicts.expect("the boards fit the rules");
    for verdict in &verdicts {
        if let Verdict::Unknown(reason) = *verdict {
            limit.ignore_if_own(reason)?;
        }
    }
    Ok(verdicts)
}
