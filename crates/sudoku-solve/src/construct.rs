//! Building solutions of large, sparse boards directly, where a search would take very long.
//!
//! A grid can be made in two independent halves:
//!
//! 1. For each stack, box by box, decide which column of the box each symbol goes in. That is a
//!    bipartite matching, and it leaves the columns and boxes right whatever comes next.
//! 2. For each band, order the symbols within those short columns so that the rows are right. That
//!    is an edge colouring of a regular bipartite graph: more matchings, and a small search.
//!
//! On an empty board neither half can fail (Hall's and König's theorems). With givens either can,
//! so this is only ever an attempt: it may find solutions, and proves nothing if it does not.

use std::collections::{HashMap, HashSet};

use dlx::{Budget, Learner, Problem};
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudoku_model::{Board, Cell, Rules, Shape, Symbol, SymbolSet, Unit};

use crate::engine::{Found, SearchGoal};

/// Smaller boards are quick to search.
const MIN_SIDE: usize = 17;
/// On fuller boards the first half leaves the second too little room.
const MAX_FILLED_PERCENT: usize = 33;
/// Each grid is built from nothing, so a long count is better left to a search.
const MAX_GRIDS: u64 = 1000;
/// How many attempts at a grid may fail, or repeat an earlier one.
const SPARE_ATTEMPTS: u64 = 2;
const STACK_ATTEMPTS: usize = 60;
/// How many of a band's rows each attempt leaves to a search.
const SEARCHED_ROWS: [usize; 6] = [3, 3, 4, 4, 6, usize::MAX];
/// The node limit of the search in a band, for each cell that it must fill.
const NODES_PER_CELL: u64 = 200;

/// As many solutions as the goal wants, if that is not many and they can be built.
pub(crate) fn construct(
    rules: &Rules,
    puzzle: &Board,
    goal: SearchGoal,
    budget: Budget<'_>,
) -> Option<Found> {
    let (side, shape) = (rules.side(), rules.shape()?);
    let is_sparse = || puzzle.filled().count() * 100 <= side * side * MAX_FILLED_PERCENT;
    let is_valid = || rules.clashes(puzzle).is_ok_and(|clashes| clashes.is_empty());
    if side < MIN_SIDE || goal.limit() > MAX_GRIDS || !is_sparse() || !is_valid() {
        return None;
    }
    let attempt =
        |seed| Builder { rules, shape, budget, rng: ChaCha8Rng::seed_from_u64(seed) }.grid(puzzle);
    let (mut found, mut grids) = (Found::default(), HashSet::new());
    for seed in 0.. {
        if seed > found.count + SPARE_ATTEMPTS || budget.is_stopped() {
            break;
        } else if let Some(grid) = attempt(seed).filter(|grid| grids.insert(grid.clone()))
            && !found.add(goal, || Some(grid))
        {
            return Some(found);
        }
    }
    None
}

struct Builder<'a> {
    rules: &'a Rules,
    shape: Shape,
    budget: Budget<'a>,
    rng: ChaCha8Rng,
}

impl Builder<'_> {
    fn grid(&mut self, puzzle: &Board) -> Option<Board> {
        let (rules, side, mut board) = (self.rules, self.rules.side(), puzzle.clone());
        // Diagonals and extra regions tie the bands together, so they are filled first, as givens.
        for unit in rules.extra_units() {
            let possible = rules.possible(&board).ok()?;
            let allowed = unit.cells().iter().map(|cell| possible[cell.index(side)]).collect_vec();
            for (&cell, symbol) in unit.cells().iter().zip(self.assign(&allowed)?) {
                board.set(cell, Some(symbol)).ok()?;
            }
        }
        let (mut possible, height) = (rules.possible(&board).ok()?, self.shape.rows());
        let (rows, boxes) = (&rules.units()[..side], &rules.units()[2 * side..3 * side]);
        for stack in 0..height {
            let boxes = tightest_first(boxes.iter().skip(stack).step_by(height), &possible, side);
            let placed = (0..STACK_ATTEMPTS).find_map(|_| self.fill_in_turn(&boxes, &possible))?;
            // Of that filling, only the box and the column of each symbol are kept.
            let short_columns = placed
                .into_iter()
                .into_group_map_by(|(cell, _)| (usize::from(cell.row) / height, cell.column));
            for placements in short_columns.values() {
                let symbols: SymbolSet = placements.iter().map(|&(_, symbol)| symbol).collect();
                for (cell, _) in placements {
                    possible[cell.index(side)] = possible[cell.index(side)] & symbols;
                }
            }
        }
        for band in rows.chunks(height) {
            let rows = tightest_first(band.iter(), &possible, side);
            let placed = SEARCHED_ROWS.into_iter().find_map(|searched| {
                let (first, last) = rows.split_at(height.saturating_sub(searched));
                let placed = self.fill_in_turn(first, &possible)?;
                self.complete(placed, last, &possible)
            })?;
            placed.into_iter().try_for_each(|(cell, symbol)| board.set(cell, Some(symbol))).ok()?;
        }
        Some(board)
    }

    /// Fills units one after another, each by a matching, so that no column gets a symbol twice.
    fn fill_in_turn(
        &mut self,
        units: &[&[Cell]],
        possible: &[SymbolSet],
    ) -> Option<Vec<(Cell, Symbol)>> {
        let side = self.rules.side();
        let (mut taken, mut placed) = (vec![SymbolSet::EMPTY; side], Vec::new());
        for cells in units {
            let left = |cell: &Cell| possible[cell.index(side)] - taken[usize::from(cell.column)];
            let symbols = self.assign(&cells.iter().map(left).collect_vec())?;
            for (&cell, symbol) in cells.iter().zip(symbols) {
                taken[usize::from(cell.column)] = taken[usize::from(cell.column)] | symbol.into();
                placed.push((cell, symbol));
            }
        }
        Some(placed)
    }

    /// Fills a band's last rows by a search. They leave matchings too little choice to fit the givens.
    fn complete(
        &self,
        mut placed: Vec<(Cell, Symbol)>,
        rows: &[&[Cell]],
        possible: &[SymbolSet],
    ) -> Option<Vec<(Cell, Symbol)>> {
        let (side, mut problem, mut placements) = (self.rules.side(), Problem::new(), Vec::new());
        let taken: HashSet<(u8, Symbol)> =
            placed.iter().map(|&(cell, symbol)| (cell.column, symbol)).collect();
        let mut in_column = HashMap::new();
        for cells in rows {
            let in_row = (0..side).map(|_| problem.add_primary()).collect_vec();
            for &cell in *cells {
                let filled = problem.add_primary();
                let symbols = possible[cell.index(side)].iter();
                for symbol in symbols.filter(|&symbol| !taken.contains(&(cell.column, symbol))) {
                    let entry = in_column.entry((cell.column, symbol));
                    let in_column = *entry.or_insert_with(|| problem.add_primary());
                    problem.add_option([filled, in_row[symbol.index()], in_column]).ok()?;
                    placements.push((cell, symbol));
                }
            }
        }
        let nodes = self.budget.nodes().min(NODES_PER_CELL * (rows.len() * side) as u64);
        let mut learner = Learner::new(&problem).ok()?;
        let options = learner.next_solution(self.budget.with_nodes(nodes)).ok()??;
        placed.extend(options.iter().map(|option| placements[option.index()]));
        Some(placed)
    }

    /// A different symbol from each of these sets, chosen at random among the ways to do that.
    fn assign(&mut self, allowed: &[SymbolSet]) -> Option<Vec<Symbol>> {
        let mut order = SymbolSet::all(allowed.len()).iter().collect_vec();
        let mut places = (0..allowed.len()).collect_vec();
        order.shuffle(&mut self.rng);
        places.shuffle(&mut self.rng);
        let mut holders = vec![None; allowed.len()];
        for place in places {
            augment(place, allowed, &order, &mut holders, &mut SymbolSet::all(allowed.len()))
                .then_some(())?;
        }
        order.sort_by_key(|symbol| holders[symbol.index()]);
        Some(order)
    }
}

/// The units' cells, those with the most candidates last, since the last unit has no choice left.
fn tightest_first<'a>(
    units: impl Iterator<Item = &'a Unit>,
    possible: &[SymbolSet],
    side: usize,
) -> Vec<&'a [Cell]> {
    let count =
        |cells: &&[Cell]| cells.iter().map(|cell| possible[cell.index(side)].len()).sum::<usize>();
    units.map(Unit::cells).sorted_by_key(count).collect()
}

/// Finds a symbol for `place`, moving other places to other symbols if need be.
fn augment(
    place: usize,
    allowed: &[SymbolSet],
    order: &[Symbol],
    holders: &mut [Option<usize>],
    unvisited: &mut SymbolSet,
) -> bool {
    let mut symbols = order.iter().copied().filter(|&symbol| allowed[place].contains(symbol));
    let free = symbols.clone().find(|symbol| holders[symbol.index()].is_none());
    let found = free.or_else(|| {
        symbols.find(|&symbol| {
            let is_new = unvisited.contains(symbol);
            *unvisited = *unvisited - symbol.into();
            is_new
                && holders[symbol.index()]
                    .is_some_and(|other| augment(other, allowed, order, holders, unvisited))
        })
    });
    found.inspect(|symbol| holders[symbol.index()] = Some(place)).is_some()
}
