//! The `backtrack` strategy: try each candidate of the most constrained cell, and infer nothing.

use sudoku_model::{Board, Rules, SymbolSet};

use crate::engine::{Engine, Found, Job, Outcome};

/// A set of symbols: bit 0 is the symbol 1.
type Symbols = u128;

pub(crate) struct Backtrack {
    /// For each cell, the symbols that the puzzle allows there.
    stated: Vec<Symbols>,
    /// For each cell, the units that it is in.
    units_of: Vec<Vec<usize>>,
    /// For each unit, the symbols that it holds so far.
    used: Vec<Symbols>,
    values: Vec<u8>,
}

impl Backtrack {
    pub fn new(rules: &Rules) -> Self {
        let (used, values) = (vec![0; rules.units().len()], vec![0; rules.side().pow(2)]);
        Self { stated: Vec::new(), units_of: rules.units_by_cell(), used, values }
    }

    fn search_one(&mut self, puzzle: &Board, job: Job<'_>, found: &mut Found) -> Outcome {
        if !self.place_givens(puzzle) {
            return Ok(());
        }
        // The cells that the search has filled, each with the candidates not yet tried there.
        let mut trail: Vec<(usize, Symbols)> = Vec::new();
        for nodes in 0.. {
            match self.most_constrained() {
                Some(choice) => {
                    job.add_effort(0, (choice.1.count_ones() > 1).into());
                    trail.push(choice);
                }
                None if found.add(job.goal, || Board::from_values(&self.values).ok()) => {}
                None => break,
            }
            while let Some((cell, _)) = trail.pop_if(|(_, untried)| *untried == 0) {
                self.set(cell, 0);
            }
            let Some((cell, untried)) = trail.last_mut() else { break };
            job.budget.allow_node(nodes)?;
            job.add_effort(1, 0);
            self.set(*cell, untried.trailing_zeros() as u8 + 1);
            *untried &= *untried - 1;
        }
        Ok(())
    }

    /// Starts from a puzzle, and says whether its givens are free of clashes.
    fn place_givens(&mut self, puzzle: &Board) -> bool {
        self.stated.clear();
        self.stated.extend(puzzle.candidates().map(SymbolSet::bits));
        self.used.fill(0);
        self.values.fill(0);
        puzzle.values().iter().enumerate().all(|(cell, &value)| {
            let fits = bit(value) & !self.candidates(cell) == 0;
            self.set(cell, value);
            fits
        })
    }

    fn most_constrained(&self) -> Option<(usize, Symbols)> {
        let blanks = (0..self.values.len()).filter(|&cell| self.values[cell] == 0);
        blanks.map(|cell| (cell, self.candidates(cell))).min_by_key(|(_, set)| set.count_ones())
    }

    fn candidates(&self, cell: usize) -> Symbols {
        self.units_of[cell].iter().fold(self.stated[cell], |left, &unit| left & !self.used[unit])
    }

    fn set(&mut self, cell: usize, value: u8) {
        let change = bit(std::mem::replace(&mut self.values[cell], value)) ^ bit(value);
        self.units_of[cell].iter().for_each(|&unit| self.used[unit] ^= change);
    }
}

fn bit(value: u8) -> Symbols {
    value.checked_sub(1).map_or(0, |index| 1 << index)
}

impl Engine for Backtrack {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        job.one_by_one(|puzzle, found| self.search_one(puzzle, job, found))
    }
}
