//! The `local` strategy: a focused random walk, for large boards that have many solutions.
//!
//! Every cell holds one of its candidates, so all that can be wrong is that a unit lacks a symbol. A step
//! picks one such missing item, and perhaps gives the symbol to one of the unit's cells. Cells that clash
//! are preferred, and a cell is slow to take back the symbol that it has just lost. Those two ideas are
//! from AllDiff-LS, by Rui Han and others; the rest is Seitz, Alava and Orponen's focused Metropolis search.
//!
//! The walk finds solutions, and proves nothing when it finds no more.

mod filling;
mod odds;

use std::collections::HashSet;

use dlx::{Budget, Interrupted};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use sudoku_model::{Board, Flaw, Rules};

use self::filling::{Filling, Item};
use self::odds::Odds;
use crate::engine::{Engine, Found, Job};
use crate::narrow::Narrowed;
use crate::unit_table::{Bits, UnitTable, ones};

/// The steps that count as one node of a budget. They take about as long as a decision of the learner.
const STEPS_PER_NODE: u64 = 256;
/// For this many moves after a cell has changed, giving it its old symbol again counts as undoing.
const UNDO_MOVES: u64 = 40;

pub(crate) struct Local {
    rules: Rules,
    table: UnitTable,
}

impl Local {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), table: UnitTable::new(rules) }
    }
}

impl Engine for Local {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        job.one_by_one(|puzzle, found| {
            if self.rules.clashes(puzzle).is_ok_and(|clashes| !clashes.is_empty()) {
                return Ok(());
            }
            let narrowed = Narrowed::new(&self.table, puzzle).ok_or(Interrupted::OutOfWork)?;
            // Alone, the walk must end by itself. The upper bound is some minutes' work.
            let nodes = (narrowed.open_cells().pow(2) as u64 * 4).clamp(1, 10_000_000);
            let mut walk = Walk::new(&self.rules, &self.table, puzzle, &narrowed);
            let outcome = loop {
                match walk.next_solution(job.within(nodes).budget) {
                    Ok(grid) if found.add(job.goal, || Some(grid.clone())) => {}
                    last => break last.map(drop),
                }
            };
            job.add_effort(walk.nodes(), walk.nodes());
            outcome
        })
    }
}

/// A local search of one puzzle, which can be resumed.
#[derive(Clone)]
pub(crate) struct Walk<'a> {
    rules: &'a Rules,
    table: &'a UnitTable,
    puzzle: &'a Board,
    filling: Filling<'a>,
    /// By item: the unit's cells that have the symbol as a candidate.
    candidates: Vec<Bits>,
    /// The cells that have a choice, each with its candidates.
    open: Vec<(usize, Bits)>,
    /// By cell: its last symbol, and the number of moves at which it lost that.
    history: Vec<(u8, u64)>,
    odds: Odds,
    rng: Xoshiro256PlusPlus,
    moves: u64,
    steps: u64,
    /// The missing items at each step of this node, added up.
    missing_sum: usize,
    /// A hash of the filling, and those of the solutions so far. Equal grids have equal hashes, so no
    /// solution is found twice.
    hash: u64,
    seen: HashSet<u64>,
}

impl<'a> Walk<'a> {
    pub fn new(
        rules: &'a Rules,
        table: &'a UnitTable,
        puzzle: &'a Board,
        narrowed: &Narrowed,
    ) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut candidates = vec![0; Item::new(table.units, 0).index()];
        for (cell, &set) in narrowed.0.iter().enumerate() {
            for place in table.places_of(cell) {
                ones(set)
                    .for_each(|it| candidates[Item::new(place.unit(), it).index()] |= place.bit());
            }
        }
        let open = narrowed.0.iter().copied().enumerate().filter(|(_, set)| set.count_ones() > 1);
        Self {
            rules,
            table,
            puzzle,
            filling: Filling::new(table, greedy_symbols(table, narrowed, &mut rng)),
            candidates,
            open: open.collect(),
            history: vec![(u8::MAX, 0); narrowed.0.len()],
            odds: Odds::new(),
            rng,
            moves: 0,
            steps: 0,
            missing_sum: 0,
            hash: 0,
            seen: HashSet::new(),
        }
    }

    /// A walk that goes on from here in another way.
    pub fn fork(&self, seed: usize) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed as u64), ..self.clone() }
    }

    pub fn nodes(&self) -> u64 {
        self.steps.div_ceil(STEPS_PER_NODE)
    }

    /// A solution that this walk has not given yet. The budget's nodes are counted from its start.
    pub fn next_solution(&mut self, budget: Budget<'_>) -> Result<Board, Interrupted> {
        loop {
            if self.steps.is_multiple_of(STEPS_PER_NODE) {
                budget.allow_node(self.nodes())?;
                self.odds
                    .adjust(std::mem::take(&mut self.missing_sum) as f32 / STEPS_PER_NODE as f32);
            }
            self.steps += 1;
            self.missing_sum += self.filling.missing.len();
            if !self.filling.missing.is_empty() {
                self.step();
            } else if let Some(solution) = self.take_solution() {
                return Ok(solution);
            }
        }
    }

    /// The solution that the filling is, if it is new. The walk is then pushed off it.
    #[cold]
    fn take_solution(&mut self) -> Option<Board> {
        let values = || self.filling.symbols.iter().map(|symbol| symbol + 1).collect::<Vec<u8>>();
        let grid =
            self.seen.insert(self.hash).then(|| Board::from_values(&values()).ok()).flatten();
        if !self.open.is_empty() {
            let (cell, set) = self.open[self.rng.random_range(0..self.open.len() as u32) as usize];
            let symbol = random_bit(set & !(1 << self.filling.symbols[cell]), &mut self.rng);
            self.make_move(cell, symbol);
        }
        grid.filter(|grid| Flaw::of(grid, self.puzzle, self.rules).is_none())
    }

    #[inline(always)]
    fn step(&mut self) {
        let (random, missing) = (self.rng.next_u64(), &self.filling.missing);
        let item = missing[(((random >> 32) * missing.len() as u64) >> 32) as usize];
        let (cells, promising) =
            (self.candidates[item.index()], self.filling.promising_cells(item));
        let usual_odds = if cells & !promising == 0 { 0.0 } else { self.odds.of_usual_moves() };

        // Each move takes the place of the choice so far by its share of the odds so far.
        let (mut total, mut chosen) = (1.0 + usual_odds, None);
        let is_usual = fraction(random as u32) * total < usual_odds;
        for position in ones(cells & promising) {
            let cell = self.table.cell_at(item.unit(), position);
            let odds = self.odds_of(cell, item.symbol());
            total += odds;
            chosen = if fraction(self.rng.next_u32()) * total < odds { Some(cell) } else { chosen };
        }
        if let Some(cell) = chosen {
            self.make_move(cell, item.symbol());
        } else if is_usual {
            let position = random_bit(cells & !promising, &mut self.rng);
            self.make_move(self.table.cell_at(item.unit(), position), item.symbol());
        }
    }

    #[inline(always)]
    fn odds_of(&self, cell: usize, symbol: usize) -> f32 {
        let (clashes, (last, lost_at)) = (self.filling.clashes_of(cell), self.history[cell]);
        let mended = clashes + self.filling.gain(cell, symbol);
        let change = self.table.places_of(cell).len() as isize - mended as isize;
        let is_undoing = (usize::from(last) == symbol) & (self.moves - lost_at < UNDO_MOVES);
        self.odds.of_move(change, clashes, is_undoing)
    }

    #[inline(always)]
    fn make_move(&mut self, cell: usize, symbol: usize) {
        let last = self.filling.symbols[cell];
        self.moves += 1;
        self.history[cell] = (last, self.moves);
        self.hash ^= hash_of(cell, last.into()) ^ hash_of(cell, symbol);
        self.filling.set(cell, symbol);
    }
}

/// A symbol for each cell in turn, if possible one that its units do not have yet.
fn greedy_symbols(table: &UnitTable, narrowed: &Narrowed, rng: &mut impl Rng) -> Vec<u8> {
    let mut taken: Vec<Bits> = vec![0; table.units];
    let symbol = |(cell, &set): (usize, &Bits)| {
        let places = table.places_of(cell);
        let free = places.iter().fold(set, |free, place| free & !taken[place.unit()]);
        let symbol = random_bit(if free == 0 { set } else { free }, rng);
        places.iter().for_each(|place| taken[place.unit()] |= 1 << symbol);
        symbol as u8
    };
    narrowed.0.iter().enumerate().map(symbol).collect()
}

/// A random word as a number from 0 to just under 1.
#[inline(always)]
fn fraction(random: u32) -> f32 {
    (random >> 8) as f32 / (1 << 24) as f32
}

fn random_bit(bits: Bits, rng: &mut impl Rng) -> usize {
    ones(bits).nth(rng.random_range(0..bits.count_ones()) as usize).expect("the set is not empty")
}

#[inline(always)]
fn hash_of(cell: usize, symbol: usize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&((cell << 8 | symbol) as u32).to_le_bytes())
}
