//! Random regions, with a grid that fits them.
//!
//! Many layouts have no grid, and on a large board finding out takes long. So the boxes of a full grid pass
//! cells round among them, each giving up a cell with the digit of the one that it gets, and the grid stays valid.

use std::collections::BTreeSet;

use sudoku_model::{Board, Regions, Rules, SeededRng, UnitName};
use sudoku_solve::Budget;

use crate::Failure;
use crate::grids::Grids;
use crate::marks::neighbours;
use crate::options::is_latin;

/// One grid allows few exchanges, so after each round of them there is a new one.
const ROUNDS: usize = 4;

/// The exchanges that a round tries, for each cell.
const EXCHANGES: usize = 30;

/// The most regions that take part in one.
const LONGEST_EXCHANGE: usize = 5;

/// How many layouts are searched for a first grid, where there are no boxes to start from.
const FREE_LAYOUTS: usize = 200;

/// The grid must keep the rules, which have boxes.
pub(crate) fn draw(
    rules: &Rules,
    mut grid: Board,
    rng: &mut SeededRng,
    budget: Budget<'_>,
) -> Result<(Regions, Board), Failure> {
    let side = rules.side();
    let mut layout =
        Layout { side, labels: rules.units_by_cell().iter().map(|units| units[2]).collect() };
    if is_latin(rules) {
        grid = layout.leave_lines(rules, rng, budget)?;
    }
    for _ in 0..ROUNDS {
        layout.shuffle(grid.values(), rng);
        grid = Grids::around(&with_regions(rules, &layout.regions()), grid, side > 9)
            .one(rng, budget)?;
    }
    Ok((layout.regions(), grid))
}

/// The rules with regions in place of their boxes.
pub(crate) fn with_regions(rules: &Rules, regions: &Regions) -> Rules {
    let (side, sound) =
        (rules.side(), "the rules were sound with boxes, and do not depend on those");
    let mut new = Rules::jigsaw(regions).expect(sound);
    for unit in rules.extra_units() {
        new = match unit.name() {
            UnitName::Diagonal(diagonal) => new.with_diagonal(diagonal),
            _ => {
                let mut labels = vec![None; side * side];
                unit.cells().iter().for_each(|cell| labels[cell.index(side)] = Some(0));
                Regions::from_labels(&labels)
                    .and_then(|it| new.with_extra_regions(&it))
                    .expect(sound)
            }
        };
    }
    new.with_constraints(rules.constraints()).expect(sound)
}

struct Layout {
    side: usize,
    /// By cell, its region.
    labels: Vec<usize>,
}

impl Layout {
    fn regions(&self) -> Regions {
        let labels: Vec<_> = self.labels.iter().map(Some).collect();
        Regions::from_labels(&labels).expect("an exchange keeps the regions' sizes")
    }

    /// Lines can exchange only their ends, which seldom hold the same digit. So they exchange any cells,
    /// until the layout has a grid.
    fn leave_lines(
        &mut self,
        rules: &Rules,
        rng: &mut SeededRng,
        budget: Budget<'_>,
    ) -> Result<Board, Failure> {
        for _ in 0..FREE_LAYOUTS {
            self.shuffle(&vec![0; self.labels.len()], rng);
            match Grids::new(&with_regions(rules, &self.regions())).one(rng, budget) {
                Err(Failure::NoGrid) => {}
                outcome => return outcome,
            }
        }
        Err(Failure::GridNotFound)
    }

    /// Makes random exchanges of cells with the same digit, as far as they leave each region in one piece.
    fn shuffle(&mut self, digits: &[u8], rng: &mut SeededRng) {
        for _ in 0..EXCHANGES * self.labels.len() {
            let mut moved = Vec::new();
            let is_closed = self.exchange(digits, &mut moved, rng).is_some();
            if !is_closed || !moved.iter().all(|&(_, region)| self.is_connected(region)) {
                moved.into_iter().rev().for_each(|(cell, region)| self.labels[cell] = region);
            }
        }
    }

    /// Passes cells on from region to region, until one comes to the first. Notes where each was.
    fn exchange(
        &mut self,
        digits: &[u8],
        moved: &mut Vec<(usize, usize)>,
        rng: &mut SeededRng,
    ) -> Option<()> {
        let mut cell = rng.below(self.labels.len());
        let first = self.labels[cell];
        for _ in 0..LONGEST_EXCHANGE {
            let (from, labels) = (self.labels[cell], &self.labels);
            let to = rng
                .pick(neighbours(cell, self.side).map(|it| labels[it]).filter(|&it| it != from))?;
            moved.push((cell, from));
            self.labels[cell] = to;
            if to == first {
                return Some(());
            }
            let may_leave =
                |&it: &usize| self.labels[it] == to && it != cell && digits[it] == digits[cell];
            cell = rng.pick((0..digits.len()).filter(may_leave))?;
        }
        None
    }

    fn is_connected(&self, region: usize) -> bool {
        let mut open = Vec::from_iter(self.labels.iter().position(|&it| it == region));
        let mut reached = BTreeSet::from_iter(open.clone());
        while let Some(cell) = open.pop() {
            open.extend(
                neighbours(cell, self.side)
                    .filter(|&it| self.labels[it] == region && reached.insert(it)),
            );
        }
        reached.len() == self.side
    }
}
