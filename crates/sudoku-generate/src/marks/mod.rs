//! Drawing the marks of variants on a full grid, so that it keeps them. A cell is its index here.

mod cages;
mod edges;
mod lines;

use itertools::Itertools;
use sudoku_model::{Board, Cell, Constraint, ConstraintKind, Rules, SeededRng};

use crate::Variant;

pub(crate) struct Marks<'a> {
    rules: &'a Rules,
    side: usize,
    digits: &'a [u8],
    /// How many of its usual marks each variant gets.
    percent: usize,
    cages: Vec<Vec<usize>>,
    /// All but the cages.
    others: Vec<Constraint>,
    /// The cells of every thermometer and arrow.
    lines: Vec<Vec<usize>>,
    /// The neighbours that have a dot, a letter or a sign.
    marked_edges: Vec<[usize; 2]>,
}

impl<'a> Marks<'a> {
    pub fn new(rules: &'a Rules, grid: &'a Board) -> Self {
        let (cages, others, lines, marked_edges) = Default::default();
        Self {
            rules,
            side: rules.side(),
            digits: grid.values(),
            percent: 100,
            cages,
            others,
            lines,
            marked_edges,
        }
    }

    /// Fails with a variant that got no mark.
    pub fn draw(&mut self, variants: &[Variant], rng: &mut SeededRng) -> Result<(), Variant> {
        self.percent = 200 / (variants.len() + 1);
        for &variant in variants {
            let before = self.cages.len() + self.others.len();
            match variant {
                Variant::Killer => self.draw_cages(rng),
                Variant::Arrow => self.draw_arrows(rng),
                Variant::Thermo => self.draw_thermometers(rng),
                Variant::Kropki => self.draw_dots(rng),
                Variant::Xv => self.draw_letters(rng),
                Variant::Greater => self.draw_signs(rng),
                Variant::Sandwich => self.draw_sandwiches(rng),
            }
            if self.cages.len() + self.others.len() == before {
                return Err(variant);
            }
        }
        Ok(())
    }

    pub fn constraints(&self) -> Vec<Constraint> {
        let cages =
            self.cages.iter().map(|cage| cage.iter().copied().sorted().collect_vec()).sorted();
        let cages = cages
            .map(|cage| self.constraint(ConstraintKind::Cage, &cage).with_value(self.sum(&cage)));
        cages.chain(self.others.iter().cloned()).collect()
    }

    fn draw_sandwiches(&mut self, rng: &mut SeededRng) {
        for unit in &self.rules.units()[..2 * self.side] {
            let line = unit.cells().iter().map(|cell| cell.index(self.side)).collect_vec();
            let is_crust = |&cell: &usize| [1, self.side].contains(&self.digits[cell].into());
            let filling = line.split(is_crust).nth(1).expect("a line has both crusts");
            if self.is_kept(rng) {
                self.others.push(
                    self.constraint(ConstraintKind::Sandwich, &line).with_value(self.sum(filling)),
                );
            }
        }
    }

    fn is_alone(&self) -> bool {
        self.percent == 100
    }

    /// Whether to draw one of the marks that the variant would have alone.
    fn is_kept(&self, rng: &mut SeededRng) -> bool {
        rng.below(100) < self.percent
    }

    fn constraint(&self, kind: ConstraintKind, cells: &[usize]) -> Constraint {
        Constraint::new(kind, cells.iter().map(|&cell| Cell::at(cell, self.side)).collect())
    }

    fn sum(&self, cells: &[usize]) -> i32 {
        cells.iter().map(|&cell| i32::from(self.digits[cell])).sum()
    }

    fn shuffled_cells(&self, rng: &mut SeededRng) -> Vec<usize> {
        let mut cells = (0..self.digits.len()).collect_vec();
        rng.shuffle(&mut cells);
        cells
    }
}

/// The cells that share an edge with one.
pub(crate) fn neighbours(cell: usize, side: usize) -> impl Iterator<Item = usize> + Clone {
    let (row, column) = (cell / side, cell % side);
    let before = [(row > 0).then(|| cell - side), (column > 0).then(|| cell - 1)];
    let after = [(column + 1 < side).then_some(cell + 1), (row + 1 < side).then_some(cell + side)];
    before.into_iter().chain(after).flatten()
}
