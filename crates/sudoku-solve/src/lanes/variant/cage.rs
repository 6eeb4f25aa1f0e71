//! Different digits that together are one of some sets, as in a cage or on a renban.

use std::borrow::Cow;

use fearless_simd::prelude::*;

use super::cell_set::{CellList, CellSet};
use super::digits::{Grid, Vector, is_empty, union};
use crate::lanes::MAX_SIDE;
use crate::lanes::sets::{LaneSet, Sets};

#[derive(Clone)]
pub(super) struct Cage {
    pub cells: CellList,
    pub sets: Cow<'static, [u16]>,
    overlaps: Vec<Overlap>,
}

/// A unit that has two or more of a cage's cells.
#[derive(Clone)]
struct Overlap {
    only_in_cage: CellList,
    only_in_unit: CellList,
}

impl Cage {
    pub fn new(cells: &[u8], sets: Cow<'static, [u16]>, units: &[CellSet]) -> Self {
        let cage = CellSet::of(cells);
        let overlap = |&unit: &CellSet| Overlap {
            only_in_cage: (cage - unit).iter().collect(),
            only_in_unit: (unit - cage).iter().collect(),
        };
        let shares_two = |unit: &&CellSet| (**unit & cage).iter().nth(1).is_some();
        let overlaps = units.iter().filter(shares_two).map(overlap).collect();
        Self { cells: cells.iter().copied().collect(), sets, overlaps }
    }

    /// Returns a vector that is not empty in the lanes that fail.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, grid: &mut Grid<S>, all: u16, busy: LaneSet) -> Vector<S> {
        // With a constant length, the cells stay in registers.
        match self.cells.len() {
            2 => self.narrow_first::<S, 2>(2, grid, all, busy),
            3 => self.narrow_first::<S, 3>(3, grid, all, busy),
            4 => self.narrow_first::<S, 4>(4, grid, all, busy),
            5 => self.narrow_first::<S, 5>(5, grid, all, busy),
            6 => self.narrow_first::<S, 6>(6, grid, all, busy),
            length => self.narrow_first::<S, MAX_SIDE>(length, grid, all, busy),
        }
    }

    #[inline(always)]
    fn narrow_first<S: Simd, const ROOM: usize>(
        &self,
        length: usize,
        grid: &mut Grid<S>,
        all: u16,
        busy: LaneSet,
    ) -> Vector<S> {
        let (none, cells) = (grid[0].none(), &self.cells[..length]);
        let [mut own, mut kept, mut trial] = [[none; ROOM]; 3];
        let (own, kept, trial) = (&mut own[..length], &mut kept[..length], &mut trial[..length]);
        for at in 0..length {
            own[at] = grid[usize::from(cells[at])];
        }
        let (mut required, failed) = remove_singles(own);
        let (mut present, mut repeated) = (none, none);
        for &cell in &*own {
            repeated |= present & cell;
            present |= cell;
        }
        for overlap in &self.overlaps {
            required |= !union(grid, &overlap.only_in_unit) & all;
        }
        let (mut in_some, mut not_in_all) = (none, none);
        for &set in &*self.sets {
            let fits = is_empty((!present & set) | (required & !set));
            if !fits.empty_lanes() & busy != 0 {
                let fits = fits & is_empty(try_set(own, none | set, repeated, trial));
                for at in 0..length {
                    kept[at] |= trial[at] & fits;
                }
                in_some |= fits & set;
                not_in_all |= fits & !set;
            }
        }
        for at in 0..length {
            grid[usize::from(cells[at])] = kept[at];
        }
        for overlap in &self.overlaps {
            overlap.narrow(grid, in_some & !not_in_all);
        }
        failed | is_empty(in_some)
    }
}

/// Narrows `trial` to the cells' candidates if they hold this set, by singles of both kinds. Returns a vector
/// that is not empty where they cannot.
#[inline(always)]
fn try_set<S: Simd>(
    cells: &[Vector<S>],
    set: Vector<S>,
    repeated: Vector<S>,
    trial: &mut [Vector<S>],
) -> Vector<S> {
    let mut failed = set.none();
    for (trial, &cell) in trial.iter_mut().zip(cells) {
        let hidden = cell & set & !repeated;
        failed |= hidden.without_lowest();
        *trial = hidden | (cell & set & is_empty(hidden));
    }
    failed |= remove_singles(trial).1;
    for &cell in &*trial {
        failed |= is_empty(cell);
    }
    failed
}

/// Takes the digits of solved cells from the others. Returns those digits, and those that are solved twice.
#[inline(always)]
fn remove_singles<S: Simd>(cells: &mut [Vector<S>]) -> (Vector<S>, Vector<S>) {
    let (mut solved, mut twice) = (cells[0].none(), cells[0].none());
    for cell in &*cells {
        twice |= solved & cell.if_single();
        solved |= cell.if_single();
    }
    for cell in cells {
        *cell = cell.if_single() | (*cell & !solved);
    }
    (solved, twice)
}

impl Overlap {
    /// A digit that the cage `needs` and can have only in the unit leaves the unit's other cells. One that
    /// the unit can have only in the cage leaves the cage's other cells.
    #[inline(always)]
    fn narrow<S: Simd>(&self, grid: &mut Grid<S>, needs: Vector<S>) {
        let (locked, mut elsewhere) = (needs & !union(grid, &self.only_in_cage), needs.none());
        for &cell in &*self.only_in_unit {
            grid[usize::from(cell)] &= !locked;
            elsewhere |= grid[usize::from(cell)];
        }
        for &cell in &*self.only_in_cage {
            grid[usize::from(cell)] &= elsewhere;
        }
    }
}
