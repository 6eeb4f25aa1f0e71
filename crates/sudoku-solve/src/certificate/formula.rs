//! The formula that a certificate's proof refutes.
//!
//! Everything that `verify` believes rests on this file saying what the rules say. It therefore
//! uses none of the search's mapping to exact cover, and is written for clarity, not speed. Stored
//! certificates are compared with it clause by clause, so its order is part of their format.

use itertools::{Itertools, iproduct};
use sudoku_model::{Board, Cell, Rules, Symbol};

/// A DIMACS literal: a variable's number, or its negative.
pub(super) type Literal = i32;

/// The variable that says "this cell holds this symbol".
pub(super) fn variable(cell: Cell, symbol: Symbol, side: usize) -> Literal {
    (cell.index(side) * side + symbol.index() + 1) as Literal
}

/// "The puzzle has a solution", and one other than `known` if that is given.
pub(super) struct Formula {
    pub variables: usize,
    /// Sets of variables of which exactly one is true.
    groups: Vec<Vec<Literal>>,
    /// The clause that rules out the known solution.
    differs: Option<Vec<Literal>>,
}

impl Formula {
    /// The boards must be of the rules' size.
    pub fn new(rules: &Rules, puzzle: &Board, known: Option<&Board>) -> Self {
        let side = rules.side();
        let symbols = || (1..=side as u8).filter_map(Symbol::new);
        let cells = iproduct!(0..side as u8, 0..side as u8);
        let cells = cells.map(|(row, column)| Cell { row, column }).collect_vec();

        // What the puzzle rules out at once is left out of every clause, which keeps them small.
        let mut is_possible = vec![false; side.pow(3) + 1];
        for (&cell, stated) in cells.iter().zip(puzzle.candidates()) {
            for symbol in stated.iter() {
                is_possible[variable(cell, symbol, side) as usize] = true;
            }
        }
        for unit in rules.units() {
            let blanks = unit.cells().iter().filter(|&&cell| puzzle.get(cell).is_none());
            let givens = unit.cells().iter().filter_map(|&cell| puzzle.get(cell));
            for (&blank, given) in blanks.cartesian_product(givens) {
                is_possible[variable(blank, given, side) as usize] = false;
            }
        }

        let group = |placements: &mut dyn Iterator<Item = (Cell, Symbol)>| {
            let variables = placements.map(|(cell, symbol)| variable(cell, symbol, side));
            variables.filter(|&variable| is_possible[variable as usize]).collect_vec()
        };
        let mut groups =
            cells.iter().map(|&cell| group(&mut symbols().map(|s| (cell, s)))).collect_vec();
        for (unit, symbol) in iproduct!(rules.units(), symbols()) {
            groups.push(group(&mut unit.cells().iter().map(|&cell| (cell, symbol))));
        }
        let differs =
            known.map(|grid| grid.filled().map(|(c, symbol)| -variable(c, symbol, side)).collect());
        Self { variables: side.pow(3), groups, differs }
    }

    pub fn clause_count(&self) -> usize {
        let of_group = |group: &Vec<Literal>| match group.len() {
            0 => 2,
            length => 1 + length * (length - 1) / 2,
        };
        self.groups.iter().map(of_group).sum::<usize>() + usize::from(self.differs.is_some())
    }

    /// Hands each clause to `visit`: for each group "at least one" and then "not both" for each pair,
    /// and last of all "not the known solution".
    pub fn try_each_clause<E>(
        &self,
        mut visit: impl FnMut(&[Literal]) -> Result<(), E>,
    ) -> Result<(), E> {
        for group in &self.groups {
            match group[..] {
                // This is the empty clause, spelled so that checkers which fail on that can read it.
                [] => visit(&[1]).and_then(|()| visit(&[-1]))?,
                _ => visit(group)?,
            }
            for (position, &first) in group.iter().enumerate() {
                group[position + 1..].iter().try_for_each(|&second| visit(&[-first, -second]))?;
            }
        }
        self.differs.iter().try_for_each(|clause| visit(clause))
    }
}
