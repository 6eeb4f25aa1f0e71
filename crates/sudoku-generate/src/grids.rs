//! Random full grids.
//!
//! Random clues are scattered over an empty board, nearly as many as will still leave a solution,
//! and the solver fills in the rest. A random symmetry of the rules then hides the solver's habit of
//! trying the first cells and symbols first.

use sudoku_model::{Board, Dice, Rules, Symbol, SymbolSet, Symmetries};
use sudoku_solve::{Budget, Goal, Interrupted, Solver, Strategy, Verdict};

use crate::Failure;
use crate::allowance::Allowance;

/// How much of the board the first attempt fills at random.
const SCATTERED_PERCENT: usize = 22;
/// What the solver may spend on each attempt.
const NODES: u64 = 20_000;
/// What it may spend on the last, which has no clues to blame.
const LAST_NODES: u64 = 300_000;

pub(crate) struct Grids {
    solver: Solver,
    symmetries: Symmetries,
    units_by_cell: Vec<Vec<usize>>,
}

impl Grids {
    pub fn new(rules: &Rules) -> Self {
        Self {
            solver: Solver::new(rules, Strategy::Auto),
            symmetries: Symmetries::of(rules),
            units_by_cell: rules.units_by_cell(),
        }
    }

    /// A grid for each of the dice.
    pub fn fill(&mut self, dice: &mut [Dice], budget: Budget<'_>) -> Result<Vec<Board>, Failure> {
        let mut grids = vec![None; dice.len()];
        let mut clues = self.units_by_cell.len() * SCATTERED_PERCENT / 100;
        // Tight rules have few grids, so each round that fails scatters fewer clues.
        while clues > 0 && grids.contains(&None) {
            let open = grids.iter_mut().zip(&mut *dice).filter(|(grid, _)| grid.is_none());
            let (slots, starts): (Vec<_>, Vec<_>) =
                open.map(|(grid, dice)| (grid, self.scatter(clues, dice))).unzip();
            for (slot, verdict) in slots.into_iter().zip(self.solve(&starts, NODES, budget)?) {
                *slot = verdict.solution().cloned();
            }
            clues = clues * 4 / 5;
        }
        if grids.contains(&None) {
            let any = self.any_grid(budget)?;
            grids.iter_mut().for_each(|grid| _ = grid.get_or_insert_with(|| any.clone()));
        }
        let disguise = |(grid, dice): (&Board, &mut Dice)| {
            self.symmetries.random(dice.word(), 0).apply(grid).expect("the grid fits the rules")
        };
        Ok(grids.iter().flatten().zip(dice).map(disguise).collect())
    }

    /// A board with about this many random clues, none of which clash.
    fn scatter(&self, clues: usize, dice: &mut Dice) -> Board {
        let rules = self.solver.rules();
        let mut values = vec![0; self.units_by_cell.len()];
        let mut taken = vec![SymbolSet::EMPTY; rules.units().len()];
        let mut cells: Vec<usize> = (0..values.len()).collect();
        for _ in 0..clues {
            let cell = cells.swap_remove(dice.roll(cells.len()));
            let units = &self.units_by_cell[cell];
            let free = units.iter().fold(SymbolSet::all(rules.side()), |set, &u| set - taken[u]);
            if let Some(symbol) = free.iter().nth(dice.roll(free.len().max(1))) {
                values[cell] = symbol.value();
                units.iter().for_each(|&unit| taken[unit] = taken[unit] | symbol.into());
            }
        }
        Board::from_values(&values).expect("the values fill a board")
    }

    /// Every grid can be relabelled so that its first row is in order, so if this finds that there
    /// is no such grid, there is none at all.
    fn any_grid(&mut self, budget: Budget<'_>) -> Result<Board, Failure> {
        let rules = self.solver.rules();
        let mut start = Board::empty(rules.side()).expect("the rules have a board's side");
        for &cell in rules.units()[0].cells() {
            start.set(cell, Symbol::new(cell.column + 1)).expect("the cell is on the board");
        }
        match self.solve(&[start], LAST_NODES, budget)?.swap_remove(0) {
            Verdict::Solved(grid) => Ok(grid),
            Verdict::Unknown(_) => Err(Failure::GridNotFound),
            _ => Err(Failure::NoGrid),
        }
    }

    fn solve(
        &mut self,
        starts: &[Board],
        nodes: u64,
        budget: Budget<'_>,
    ) -> Result<Vec<Verdict>, Interrupted> {
        let starts: Vec<&Board> = starts.iter().collect();
        let verdicts =
            self.solver.solve_all(&starts, Goal::First, Allowance { budget, nodes }.budget());
        let verdicts = verdicts.expect("the boards fit the rules");
        for verdict in &verdicts {
            if let Verdict::Unknown(reason) = *verdict {
                Allowance { budget, nodes }.excuse(reason)?;
            }
        }
        Ok(verdicts)
    }
}
