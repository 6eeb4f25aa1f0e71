//! A puzzle as a notation's reader puts it together.

use std::sync::Arc;

use itertools::Itertools;

use crate::text::error::Fault;
use crate::text::{Alphabet, Doubt, Puzzle};
use crate::variant::{MAX_SIDE, all_digits, bit, digits_in};
use crate::{
    Board, Cell, Constraint, ConstraintKind, MIN_SIDE, Regions, RuleOptions, Shape, Symbol,
};

pub(super) struct Draft {
    pub side: usize,
    candidates: Vec<u16>,
    /// All but the constraints.
    pub options: RuleOptions,
    pub constraints: Vec<Constraint>,
    /// The regions, if they are not all units, for the rules that look at regions.
    pub uneven_regions: Option<Vec<Vec<Cell>>>,
    pub doubt: Option<Doubt>,
}

impl Draft {
    /// An empty board with the usual boxes, or none if the side is prime.
    pub fn new(side: usize) -> Result<Self, String> {
        if !(MIN_SIDE..=MAX_SIDE).contains(&side) {
            return Err(format!("the side must be from {MIN_SIDE} to {MAX_SIDE}, not {side}"));
        }
        let (options, constraints, uneven_regions, doubt) = Default::default();
        let candidates = vec![all_digits(side); side * side];
        let mut draft = Self { side, candidates, options, constraints, uneven_regions, doubt };
        if Shape::for_side(side).is_err() {
            draft.divide(Vec::new());
        }
        Ok(draft)
    }

    pub fn on_board(&self, cell: Cell) -> Result<Cell, String> {
        let (side, is_on) = (self.side, usize::from(cell.row.max(cell.column)) < self.side);
        is_on.then_some(cell).ok_or_else(|| format!("{cell} is off the {side}x{side} board"))
    }

    pub fn digit(&self, number: i32) -> Result<u8, String> {
        let (side, is_digit) = (self.side, (1..=self.side as i32).contains(&number));
        is_digit
            .then_some(number as u8)
            .ok_or_else(|| format!("{number} is not a digit from 1 to {side}"))
    }

    /// Leaves a cell on the board only those of its candidates that are among these digits.
    pub fn restrict(&mut self, cell: Cell, digits: &[u8]) {
        self.candidates[cell.index(self.side)] &=
            digits.iter().fold(0, |set, &it| set | bit(it.into()));
    }

    pub fn add(&mut self, kind: ConstraintKind, cells: Vec<Cell>, value: Option<i32>) {
        self.constraints.push(Constraint::new(kind, cells).with_value(value));
    }

    /// Cells on the board that differ. As many as there are digits make a unit, which every command knows.
    pub fn add_different(&mut self, cells: Vec<Cell>) {
        match self.as_regions(std::slice::from_ref(&cells)) {
            Some(region) => self.options.extra_regions.push(region),
            None => self.add(ConstraintKind::AllDifferent, cells, None),
        }
    }

    /// Puts these regions in the place of the boxes. The digits in each differ, whatever its size.
    pub fn divide(&mut self, regions: Vec<Vec<Cell>>) {
        let is_usual =
            |shape: Shape| boxes(shape).into_iter().sorted().eq(regions.iter().cloned().sorted());
        let jigsaw = self.as_regions(&regions).filter(|it| it.check_cover().is_ok());
        (self.options.shape, self.options.regions, self.uneven_regions) = (None, None, None);
        match (Shape::all_for_side(self.side).find(|&shape| is_usual(shape)), jigsaw) {
            (Some(shape), _) => {
                self.options.shape = Some(shape).filter(|_| Shape::for_side(self.side) != Ok(shape))
            }
            (None, Some(jigsaw)) => self.options.regions = Some(jigsaw),
            (None, None) => {
                self.options.shape = Shape::new(1, self.side).ok();
                regions.iter().for_each(|cells| self.add_different(cells.clone()));
                self.uneven_regions = Some(regions);
            }
        }
    }

    /// A region sum line. Among uneven regions it becomes equal sums, and skips the cells that are in none.
    pub fn add_region_sum_line(&mut self, line: Vec<Cell>) {
        let Some(regions) = &self.uneven_regions else {
            return self.add(ConstraintKind::RegionSumLine, line, None);
        };
        let region = |cell: &Cell| regions.iter().position(|cells| cells.contains(cell));
        let pieces = line.into_iter().filter(|cell| region(cell).is_some()).chunk_by(region);
        let pieces = pieces.into_iter().map(|(_, piece)| piece.collect_vec()).collect_vec();
        if pieces.len() > 1 {
            self.constraints.push(Constraint::on_groups(ConstraintKind::EqualSums, pieces));
        }
    }

    fn as_regions(&self, groups: &[Vec<Cell>]) -> Option<Regions> {
        groups.iter().all(|cells| cells.len() == self.side).then_some(())?;
        let mut labels = vec![None; self.side * self.side];
        for (label, cells) in groups.iter().enumerate() {
            cells.iter().for_each(|cell| labels[cell.index(self.side)] = Some(label));
        }
        Regions::from_labels(&labels).ok()
    }

    /// The puzzle, if it has the side that the caller `expects` of all.
    pub fn finish(mut self, expects: Option<usize>) -> Result<Puzzle, Fault> {
        if let Some(expected) = expects.filter(|&side| side != self.side) {
            return Err(Fault::Side { found: self.side, expected });
        }
        let (all, sets) = (all_digits(self.side), self.candidates.iter());
        let board = if sets.clone().all(|&set| set == all || set.is_power_of_two()) {
            let value = |&set: &u16| if set == all { 0 } else { set.ilog2() as u8 + 1 };
            Board::from_values(&sets.map(value).collect_vec())
        } else {
            let symbols =
                |&set: &u16| digits_in(set).filter_map(|it| Symbol::new(it as u8)).collect();
            Board::from_candidates(&sets.map(symbols).collect_vec())
        };
        let mut puzzle = Puzzle::new(board.expect("the digits were checked"), Alphabet::STANDARD);
        self.options.constraints = self.constraints.into();
        let options = RuleOptions::default().with(&self.options);
        (puzzle.doubt, puzzle.regions) = (self.doubt, options.regions.clone().map(Arc::new));
        puzzle.rules = (options != RuleOptions::default()).then(|| options.into());
        Ok(puzzle)
    }
}

/// The cells of each box.
pub(super) fn boxes(shape: Shape) -> Vec<Vec<Cell>> {
    let rules = crate::Rules::new(shape);
    rules.regions().iter().map(|unit| unit.cells().to_vec()).collect()
}
