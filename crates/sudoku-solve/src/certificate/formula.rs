//! The formula that a certificate's proof refutes.
//!
//! Everything that `verify` believes rests on this file saying what the rules say. It therefore
//! uses none of the search's mapping to exact cover, and is written for clarity, not speed. Stored
//! certificates are compared with it clause by clause, so its order is part of their format.
//!
//! Constraints are the exception. A proof about them names the variables that the search gave them, so
//! their clauses are read off the same mapping, built afresh from the certificate's rules.

use dlx::{ItemId, OptionId};
use itertools::{Itertools, iproduct};
use sudoku_model::{Board, Cell, ExactCover, Rules, Symbol};

/// A DIMACS literal: a variable's number, or its negative.
pub(super) type Literal = i32;

/// The variable that says "this cell holds this symbol".
fn variable(cell: Cell, symbol: Symbol, side: usize) -> Literal {
    (cell.index(side) * side + symbol.index() + 1) as Literal
}

/// The variables of an exact-cover problem's options. The constraints' own come after those of all cells.
pub(super) struct Variables<'a> {
    cover: &'a ExactCover,
    side: usize,
    placements: usize,
}

impl<'a> Variables<'a> {
    pub fn new(cover: &'a ExactCover, side: usize) -> Self {
        let placements = (0..).map_while(|option| cover.placement(OptionId::new(option))).count();
        Self { cover, side, placements }
    }

    pub fn of(&self, option: OptionId) -> Literal {
        match self.cover.placement(option) {
            Some((cell, symbol)) => variable(cell, symbol, self.side),
            None => (self.side.pow(3) + option.index() - self.placements + 1) as Literal,
        }
    }
}

/// "The puzzle has a solution", and one other than `known` if that is given.
pub(super) struct Formula {
    pub variables: usize,
    /// Sets of variables of which exactly one is true.
    groups: Vec<Vec<Literal>>,
    /// Sets of variables of which at most one is true.
    exclusions: Vec<Vec<Literal>>,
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
        let mut formula = Self { variables: side.pow(3), groups, exclusions: Vec::new(), differs };
        if !rules.constraints().is_empty() {
            formula.add_constraints(rules, puzzle);
        }
        formula
    }

    /// A group for each item that the constraints add to the exact-cover problem.
    fn add_constraints(&mut self, rules: &Rules, puzzle: &Board) {
        let (problem, cover) = ExactCover::of_puzzle(rules, puzzle).expect("the sizes agree");
        let variables = Variables::new(&cover, rules.side());
        let mut groups = vec![Vec::new(); problem.item_count()];
        for (option, items) in problem.options().enumerate() {
            let variable = variables.of(OptionId::new(option));
            self.variables = self.variables.max(variable as usize);
            items.iter().for_each(|item| groups[item.index()].push(variable));
        }
        for (item, group) in groups.into_iter().enumerate().skip(self.groups.len()) {
            let is_primary = problem.is_primary(ItemId::new(item));
            if is_primary { &mut self.groups } else { &mut self.exclusions }.push(group);
        }
    }

    pub fn clause_count(&self) -> usize {
        let pairs = |group: &Vec<Literal>| group.len() * group.len().saturating_sub(1) / 2;
        let of_group = |group: &Vec<Literal>| if group.is_empty() { 2 } else { 1 + pairs(group) };
        let counts = self.groups.iter().map(of_group).chain(self.exclusions.iter().map(pairs));
        counts.sum::<usize>() + usize::from(self.differs.is_some())
    }

    /// Hands each clause to `visit`: for each group "at least one" and then "not both" for each pair,
    /// then those pairs of each exclusion, and last of all "not the known solution".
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
            group.iter().array_combinations().try_for_each(|[a, b]| visit(&[-a, -b]))?;
        }
        for group in &self.exclusions {
            group.iter().array_combinations().try_for_each(|[a, b]| visit(&[-a, -b]))?;
        }
        self.differs.iter().try_for_each(|clause| visit(clause))
    }
}
