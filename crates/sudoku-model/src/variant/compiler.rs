//! Turning constraints into primitives.

use std::sync::Arc;

use itertools::Itertools;

use super::automaton::Machine;
use super::primitive::{Relation, bit, digits_in, relation, set_of};
use super::{Automaton, Constraint, MAX_SIDE, Primitive, Variant};
use crate::{Cell, RegionsError, Rules, Unit};

/// The most transitions and table entries that one board's constraints may come to. It bounds the time
/// and the memory that any engine needs to take them in.
const MOST_ENTRIES: usize = 10_000_000;

/// A rule's cause for refusing a constraint.
pub(super) type Outcome = Result<(), String>;

/// What a rule states its primitives to.
pub(super) struct Compiler<'a> {
    rules: &'a Rules,
    /// All of the board's constraints, since a negative rule applies where no other does.
    pub constraints: &'a [Constraint],
    primitives: Vec<Primitive>,
    /// What is left of [`MOST_ENTRIES`].
    budget: usize,
}

impl Rules {
    /// These rules and some constraints too.
    ///
    /// ```
    /// use sudoku_model::{Constraint, ConstraintKind, Rules, Shape};
    ///
    /// let anti_king = Constraint::new(ConstraintKind::AntiKing, Vec::new());
    /// let rules = Rules::new(Shape::new(2, 2)?).with_constraints([anti_king])?;
    /// let clashes = rules.clashes(&".... .1.. ..1. ....".parse()?)?;
    /// assert_eq!(clashes[0].to_string(), "r2c2 r3c3 (anti_king)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A constraint lacks what its kind needs or does not fit the board, the board is above 16x16, or the
    /// constraints are too large.
    pub fn with_constraints(
        self,
        constraints: impl Into<Arc<[Constraint]>>,
    ) -> Result<Self, RegionsError> {
        let constraints: Arc<[Constraint]> = match (self.constraints(), constraints.into()) {
            (_, more) if more.is_empty() => return Ok(self),
            ([], more) => more,
            (earlier, more) => [earlier, &more].concat().into(),
        };
        let mut compiler = Compiler::new(&self, &constraints);
        let ends =
            constraints.iter().map(|it| compiler.add(it).map(|()| compiler.primitives.len()));
        let (ends, primitives) = (ends.try_collect()?, compiler.primitives);
        Ok(self.with_variant(Variant { constraints, primitives, ends }))
    }
}

/// The primitives of one of the rules' constraints.
pub(crate) fn compile_alone(rules: &Rules, constraint: &Constraint) -> Vec<Primitive> {
    let mut compiler = Compiler::new(rules, rules.constraints());
    compiler.add(constraint).expect("it has been compiled among the others");
    compiler.primitives
}

impl<'a> Compiler<'a> {
    fn new(rules: &'a Rules, constraints: &'a [Constraint]) -> Self {
        let primitives = Vec::with_capacity(constraints.len());
        Self { rules, constraints, primitives, budget: MOST_ENTRIES }
    }

    fn add(&mut self, constraint: &Constraint) -> Result<(), RegionsError> {
        let outcome = match constraint.kind.definition() {
            _ if self.side() > MAX_SIDE => Err(format!("the board is above {MAX_SIDE}x{MAX_SIDE}")),
            it => it.check(constraint, self.side()).and_then(|()| (it.compile)(constraint, self)),
        };
        outcome.map_err(|cause| {
            let place = constraint.all_cells().next().map(|cell| format!(" at {cell}"));
            RegionsError::Constraint(format!("{constraint}{}: {cause}", place.unwrap_or_default()))
        })
    }

    pub fn side(&self) -> usize {
        self.rules.side()
    }

    /// The greatest digit.
    pub fn top(&self) -> i32 {
        self.side() as i32
    }

    /// The boxes, or a jigsaw's regions.
    pub fn regions(&self) -> Result<&'a [Unit], String> {
        let regions = Some(self.rules.regions()).filter(|regions| !regions.is_empty());
        regions.ok_or_else(|| "the board has no boxes or regions".into())
    }

    fn index(&self, cell: Cell) -> u8 {
        cell.index(self.side()) as u8
    }

    /// Each of the cells once, in reading order.
    pub fn distinct(&self, cells: &[Cell]) -> Vec<u8> {
        let mut indices = cells.iter().map(|&cell| self.index(cell)).collect_vec();
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    pub fn push(&mut self, primitive: Primitive) -> Outcome {
        let side = self.side();
        let entries = match &primitive {
            Primitive::Different(cells) => cells.len() * side,
            Primitive::Sets { cells, sets } => (cells.len() + sets.len()) * side,
            Primitive::Sum { terms, .. } => {
                let weights = terms.iter().map(|it| it.1.unsigned_abs() as usize);
                let range = weights.fold(0, usize::saturating_add).saturating_mul(side);
                let is_in_range = range <= i16::MAX as usize;
                is_in_range
                    .then(|| terms.len() * range * side)
                    .ok_or("the weights are too large")?
            }
            Primitive::Pair(..) => side * side,
            Primitive::Automaton(automaton) => automaton.cells.len(),
        };
        self.primitives.push(primitive);
        self.spend(entries)
    }

    /// Counts work that is done for a constraint against the limit.
    pub fn spend(&mut self, entries: usize) -> Outcome {
        self.budget = self.budget.checked_sub(entries).ok_or_else(too_large)?;
        Ok(())
    }

    /// A cell that is listed twice does not clash with itself.
    pub fn different(&mut self, cells: &[Cell]) -> Outcome {
        self.push(Primitive::Different(self.distinct(cells)))
    }

    pub fn restrict(&mut self, cell: Cell, allows: impl Fn(i32) -> bool) -> Outcome {
        let sets = digits_in(set_of(self.side(), allows)).map(bit).collect();
        self.push(Primitive::Sets { cells: vec![self.index(cell)], sets })
    }

    /// A cell that is listed twice counts twice.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i32)>, total: i32) -> Outcome {
        let terms = terms.into_iter().map(|(cell, weight)| (self.index(cell), weight)).sorted();
        let merge = |a: (u8, i32), b: (u8, i32)| {
            if a.0 == b.0 { Ok((a.0, a.1.saturating_add(b.1))) } else { Err((a, b)) }
        };
        match terms.coalesce(merge).filter(|it| it.1 != 0).collect_vec() {
            none if none.is_empty() => self.restrict(Cell { row: 0, column: 0 }, |_| total == 0),
            terms => self.push(Primitive::Sum { terms, total }),
        }
    }

    pub fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) -> Outcome {
        let right = right.iter().map(|&cell| (cell, -1));
        self.sum(left.iter().map(|&cell| (cell, 1)).chain(right), 0)
    }

    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(i32, i32) -> bool,
    ) -> Outcome {
        let relation: Relation = relation(self.side(), &holds);
        pairs.into_iter().try_for_each(|[a, b]| match a == b {
            true => self.restrict(a, |digit| holds(digit, digit)),
            false => self.push(Primitive::Pair([self.index(a), self.index(b)], relation)),
        })
    }

    /// A relation from each cell of a line to the next.
    pub fn successive(&mut self, line: &[Cell], holds: impl Fn(i32, i32) -> bool) -> Outcome {
        self.pairs(line.windows(2).map(|pair| [pair[0], pair[1]]), holds)
    }

    /// See [`Machine`] for the arguments.
    pub fn automaton<S: Copy + Ord>(
        &mut self,
        cells: &[Cell],
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(S, usize, i32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Outcome {
        let cells = cells.iter().map(|&cell| self.index(cell)).collect();
        let machine = Machine { starts: starts.into_iter().collect(), step, accepts };
        let automaton = Automaton::unroll(cells, self.side(), machine, &mut self.budget);
        self.push(Primitive::Automaton(automaton.ok_or_else(too_large)?))
    }
}

fn too_large() -> String {
    format!("the constraints come to more than the limit of {MOST_ENTRIES} table entries")
}
