//! The `lanes` strategy under constraints: one search node of a single puzzle in each SIMD lane.
//!
//! Variant puzzles each have rules of their own, so they cannot share vectors as classic ones do. The nodes
//! of one search can: they differ only in their candidates. A *sweep* narrows all lanes by every primitive
//! once. Then a lane that has failed takes a postponed branch from a stack that all share, and one that
//! has lost few candidates guesses.
//!
//! There are 16 lanes on every processor, so a search takes the same course on all.

mod automaton;
mod cage;
mod cell_set;
mod derive;
mod digits;
mod guess;
mod network;
mod pairs;
mod sum;

use std::sync::Arc;

use dlx::{Budget, Interrupted};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use sudoku_model::{Board, Rules};

use self::digits::{Grid, LANES, Vector};
use self::guess::{Item, Weights};
use self::network::Network;
use super::sets::{LaneSet, Sets, lanes_in};
use crate::engine::{Engine, Found, Job, Outcome};

/// A lane guesses once a sweep takes no more candidates than this. Waiting for none would leave lanes idle.
const FEW_CANDIDATES: u16 = 6;

/// After this many sweeps a search is long enough to repay deriving more sums.
const SWEEPS_BEFORE_DERIVING: u64 = 12;

pub(crate) struct VariantLanes {
    level: Level,
    rules: Rules,
    stated: Arc<Network>,
    /// With the derived sums too, once a search has needed those.
    derived: Option<Arc<Network>>,
}

/// A search of one puzzle, which can be resumed.
pub(crate) struct VariantSearch {
    /// By cell and lane, between calls.
    cells: Vec<[u16; LANES]>,
    /// The postponed branches, one after another: the cells' candidates, and the item that was guessed on.
    stack: Vec<u16>,
    /// By lane, the item that was last guessed on.
    guessed: [Item; LANES],
    busy: LaneSet,
    /// The lanes that hold a solution which has not been handed over yet.
    solved: LaneSet,
    weights: Weights,
    sweeps: u64,
    guesses: u64,
}

impl VariantLanes {
    pub fn new(rules: &Rules) -> Self {
        let stated = Network::new(rules).into();
        Self { level: Level::new(), rules: rules.clone(), stated, derived: None }
    }

    pub fn start(&self, puzzle: &Board) -> VariantSearch {
        let candidates = puzzle.candidates().zip(&self.stated.allowed);
        let stack =
            candidates.map(|(set, allowed)| set.bits() as u16 & allowed).chain([0]).collect();
        let count = self.stated.allowed.len();
        let (cells, weights, guessed) = (vec![[0; LANES]; count], Weights::new(count), [0; LANES]);
        VariantSearch { cells, stack, guessed, busy: 0, solved: 0, weights, sweeps: 0, guesses: 0 }
    }

    /// Adds solutions to those that are `found`, until the job's goal is met or none are left.
    pub fn resume(
        &mut self,
        search: &mut VariantSearch,
        job: Job<'_>,
        found: &mut Found,
    ) -> Outcome {
        let before = search.guesses;
        let outcome = loop {
            match self.next_lane(search, job.budget) {
                Ok(Some(lane)) if found.add(job.goal, || search.board(lane)) => {}
                end => break end.map(drop),
            }
        };
        job.add_effort(2 * (search.guesses - before), search.guesses - before);
        outcome
    }

    /// The budget's nodes are counted from the search's start.
    pub fn next_solution(
        &mut self,
        search: &mut VariantSearch,
        budget: Budget<'_>,
    ) -> Result<Option<Board>, Interrupted> {
        Ok(self.next_lane(search, budget)?.and_then(|lane| search.board(lane)))
    }

    /// The lane that holds the next solution.
    fn next_lane(
        &mut self,
        search: &mut VariantSearch,
        budget: Budget<'_>,
    ) -> Result<Option<usize>, Interrupted> {
        while search.solved == 0 && search.has_branches() {
            let (network, until) = match search.sweeps < SWEEPS_BEFORE_DERIVING {
                true => (&self.stated, SWEEPS_BEFORE_DERIVING),
                false => {
                    let derive = || self.stated.with_derived_sums(&self.rules).into();
                    (&*self.derived.get_or_insert_with(derive), u64::MAX)
                }
            };
            if search.sweeps == SWEEPS_BEFORE_DERIVING {
                network.favour_tight_cells(&mut search.weights);
            }
            dispatch!(self.level, simd => search.run(simd, network, until, budget))?;
        }
        let lane = lanes_in(search.solved).next();
        search.solved &= search.solved.wrapping_sub(1);
        Ok(lane)
    }
}

impl Engine for VariantLanes {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        job.one_by_one(|puzzle, found| self.resume(&mut self.start(puzzle), job, found))
    }
}

impl VariantSearch {
    fn has_branches(&self) -> bool {
        self.busy != 0 || !self.stack.is_empty()
    }

    fn board(&self, lane: usize) -> Option<Board> {
        let values = self.cells.iter().map(|lanes| lanes[lane].trailing_zeros() as u8 + 1);
        Board::from_values(&values.collect::<Vec<_>>()).ok()
    }

    /// Sweeps until a lane is solved, no branch is left, or the sweeps reach `until`.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        until: u64,
        budget: Budget<'_>,
    ) -> Outcome {
        let mut grid: Grid<S> = [Vector::splat(simd, 0); _];
        let mut scratch = vec![grid[0]; network.scratch_length()];
        for (vector, lanes) in grid.iter_mut().zip(&self.cells) {
            *vector = Vector::from_slice(simd, lanes);
        }
        let mut outcome = Ok(());
        while self.solved == 0 && self.has_branches() && self.sweeps < until && outcome.is_ok() {
            self.fill_idle_lanes(&mut grid);
            self.sweep(&mut grid, network, &mut scratch);
            outcome = self.check(budget);
        }
        for (vector, lanes) in grid.iter().zip(&mut self.cells) {
            vector.store_slice(lanes);
        }
        if self.solved == 0 && self.has_branches() { outcome } else { Ok(()) }
    }

    fn check(&self, budget: Budget<'_>) -> Outcome {
        if 2 * self.guesses > budget.nodes() {
            Err(Interrupted::OutOfWork)
        } else if self.sweeps % 16 == 1 && budget.is_stopped() {
            Err(Interrupted::Stopped)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn fill_idle_lanes<S: Simd>(&mut self, grid: &mut Grid<S>) {
        for lane in lanes_in(!self.busy & ((1 << LANES) - 1)) {
            let Some(item) = self.stack.pop() else { break };
            let start = self.stack.len() - self.cells.len();
            for (cell, &candidates) in grid.iter_mut().zip(&self.stack[start..]) {
                cell[lane] = candidates;
            }
            self.stack.truncate(start);
            self.guessed[lane] = item;
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, grid: &mut Grid<S>, network: &Network, scratch: &mut [Vector<S>]) {
        let (cells, mut before) = (self.cells.len(), grid[0].none());
        for cell in &grid[..cells] {
            before += cell.count_ones();
        }
        let alive = network.narrow(grid, scratch, self.busy, &mut self.weights);
        lanes_in(self.busy ^ alive).for_each(|lane| self.weights.count_failure(self.guessed[lane]));
        self.sweeps += 1;
        let choice = self.weights.choose(&grid[..cells], &network.unit_cells);
        let lost = before - choice.candidates;
        for lane in lanes_in(alive & lost.simd_le(FEW_CANDIDATES).to_bitmask()) {
            match choice.item(lane) {
                Some(item) => self.guess(&mut grid[..cells], lane, item, network),
                // Only a sweep that changed nothing has checked every primitive on these very digits.
                None if lost[lane] == 0 => self.solved |= 1 << lane,
                None => {}
            }
        }
        self.busy = alive & !self.solved;
    }

    /// Places one of an item's options, and postpones the branch without it. An item has none left to
    /// place only if the next sweep will fail.
    #[inline(always)]
    fn guess<S: Simd>(
        &mut self,
        grid: &mut [Vector<S>],
        lane: usize,
        item: Item,
        network: &Network,
    ) {
        let option = self.weights.first_option(item, &network.unit_cells, |cell| grid[cell][lane]);
        let (Some((cell, digit)), start) = (option, self.stack.len()) else { return };
        self.stack.extend(grid.iter().map(|candidates| candidates[lane]));
        self.stack.push(item);
        self.stack[start + cell] ^= digit;
        (grid[cell][lane], self.guessed[lane]) = (digit, item);
        self.guesses += 1;
    }
}
