//! The least image of a board whose rows and columns can be ordered apart from each other.
//!
//! The image is built a row at a time, keeping every way to get the least rows so far. Columns
//! that have been blank in all those rows are *free*: no order has been chosen for them yet, which
//! spares a sparse puzzle nearly all of its millions of layouts.

use std::ops::Range;

use dlx::Budget;
use smallvec::SmallVec;

use super::Minlex;
use super::group::can_transpose;
use crate::{Board, Shape};

/// The largest side that is searched. A full 16x16 grid has 255 million ways to get its first row.
pub(super) const MAX_SIDE: usize = 9;

/// This many prefixes are searched to the end before more are gathered, which bounds the memory.
const MAX_PREFIXES: usize = 4096;

/// A set of rows, columns or places, as bits.
type Lines = u16;

/// A row of the image, with four bits for each cell and the first cell highest.
type Key = u64;

type Prefixes = SmallVec<[Prefix; 32]>;

/// The board, as it is or transposed.
#[derive(Default)]
struct View {
    values: [[u8; 16]; MAX_SIDE],
    /// For each row, the columns that are filled.
    filled: [Lines; MAX_SIDE],
    /// For each row, the earlier ones of its band that equal it, and so can stand in for it.
    twins: [Lines; MAX_SIDE],
}

/// A partial layout and relabelling that gives the least rows so far.
#[derive(Clone, Copy)]
struct Prefix {
    view: u8,
    unused_rows: Lines,
    /// Those of the unused rows that belong to the current band.
    rest_of_band: Lines,
    /// The column at each place. Free columns are first in a stack, and wholly free stacks first.
    columns: [u8; MAX_SIDE],
    free: Lines,
    /// Each value's label; 0 if it has none yet.
    labels: [u8; MAX_SIDE + 1],
    last_label: u8,
}

struct Search {
    side: usize,
    band_height: usize,
    stack_width: usize,
    views: [View; 2],
    /// For each row, the rows of its band; for each column, the columns of its stack.
    bands: [Lines; MAX_SIDE],
    stacks: [Lines; MAX_SIDE],
    least: [Key; MAX_SIDE],
    /// The whole layouts that were found to give it, and a view that they are of.
    ties: u64,
    least_view: usize,
}

/// The row that a prefix is being extended by.
#[derive(Clone, Copy)]
struct Step {
    depth: usize,
    row: usize,
}

/// `None` if the budget's stop signal was raised.
pub(super) fn least_image(shape: Shape, board: &Board, budget: Budget<'_>) -> Option<Minlex> {
    let (mut search, side) = (Search::new(shape, board), shape.side());
    let start = |view| Prefix {
        view,
        unused_rows: (1 << side) - 1,
        rest_of_band: 0,
        columns: std::array::from_fn(|place| place as u8),
        free: (1 << side) - 1,
        labels: [0; MAX_SIDE + 1],
        last_label: 0,
    };
    search.descend(0, &[start(0), start(1)][..1 + usize::from(can_transpose(shape))], budget)?;
    let mut values = [0; MAX_SIDE * MAX_SIDE];
    for (row, key) in values.chunks_exact_mut(side).zip(search.least) {
        (0..side).for_each(|place| row[place] = (key >> shift(place)) as u8 % 16);
    }
    let board =
        Board::from_values(&values[..side * side]).expect("labels are no more than symbols");
    Some(Minlex { board, automorphisms: search.ties * search.layouts_in_a_tie() })
}

const fn shift(place: usize) -> usize {
    4 * (MAX_SIDE - 1 - place)
}

impl Search {
    fn new(shape: Shape, board: &Board) -> Self {
        let side = shape.side();
        // A Latin square's lines are all of one band and one stack.
        let (band_height, stack_width) = match (shape.rows(), shape.columns()) {
            (1, _) | (_, 1) => (side, side),
            boxes => boxes,
        };
        let blocks =
            |size: usize| std::array::from_fn(|at| ((1 << size) - 1) << (at % side / size * size));
        let (bands, stacks) = (blocks(band_height), blocks(stack_width));
        let mut views = [View::default(), View::default()];
        for (row, values) in board.values().chunks_exact(side).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                (views[0].values[row][column], views[1].values[column][row]) = (value, value);
                views[0].filled[row] |= Lines::from(value != 0) << column;
                views[1].filled[column] |= Lines::from(value != 0) << row;
            }
        }
        for (view, blocks) in views.iter_mut().zip([bands, stacks]) {
            for (row, block) in blocks.into_iter().enumerate().take(side) {
                for other in lines_in(block & ((1 << row) - 1)) {
                    view.twins[row] |= Lines::from(view.values[other] == view.values[row]) << other;
                }
            }
        }
        let least = [Key::MAX; MAX_SIDE];
        Self { side, band_height, stack_width, views, bands, stacks, least, ties: 0, least_view: 0 }
    }

    /// The search tries only one order of lines that are twins, and of stacks that are wholly blank.
    fn layouts_in_a_tie(&self) -> u64 {
        let twins = self.views.iter().flat_map(|view| view.twins);
        let filled = self.views[self.least_view].filled.iter().fold(0, |all, row| all | row);
        let stacks = self.stacks[..self.side].iter().step_by(self.stack_width);
        let blank_stacks = stacks.filter(|&stack| stack & filled == 0).count() as u64;
        twins.map(|earlier| u64::from(earlier.count_ones()) + 1).chain(1..=blank_stacks).product()
    }

    /// Tries every way to extend these prefixes, which have `depth` rows.
    fn descend(&mut self, depth: usize, prefixes: &[Prefix], budget: Budget<'_>) -> Option<()> {
        if depth == self.side {
            return Some(());
        }
        let (mut next, starts_band) = (Prefixes::new(), depth.is_multiple_of(self.band_height));
        for prefix in prefixes {
            let rows = if starts_band { prefix.unused_rows } else { prefix.rest_of_band };
            for row in lines_in(rows) {
                if self.views[usize::from(prefix.view)].twins[row] & rows == 0 {
                    let unused_rows = prefix.unused_rows & !(1 << row);
                    let rest_of_band = unused_rows & self.bands[row];
                    let prefix = Prefix { unused_rows, rest_of_band, ..*prefix };
                    self.choose_stack(prefix, Step { depth, row }, 0, 0, &mut next);
                }
            }
            if next.len() >= MAX_PREFIXES {
                // Only a search with this many prefixes takes long enough to need stopping.
                for prefixes in std::mem::take(&mut next).chunks(4 * MAX_PREFIXES) {
                    (!budget.is_stopped()).then(|| self.descend(depth + 1, prefixes, budget))??;
                }
            }
        }
        if next.is_empty() { Some(()) } else { self.descend(depth + 1, &next, budget) }
    }

    /// Tries at `place` each stack that could make the row least, and goes on to the next places.
    fn choose_stack(
        &mut self,
        prefix: Prefix,
        step: Step,
        place: usize,
        key: Key,
        next: &mut Prefixes,
    ) {
        if place == self.side {
            return self.keep_if_least(prefix, step.depth, key, next);
        }
        let (width, filled) =
            (self.stack_width, self.views[usize::from(prefix.view)].filled[step.row]);
        let stack_at = |at: usize| self.stacks[usize::from(prefix.columns[at])];
        let free =
            (place..self.side).step_by(width).take_while(|&at| stack_at(at) & !prefix.free == 0);
        let places = match free.clone().find(|&at| stack_at(at) & filled == 0) {
            Some(blank) => 1 << blank,
            None => free.fold(1 << place, |places, at| places | 1 << at),
        };
        for at in lines_in(places) {
            let mut prefix = prefix;
            (0..width).for_each(|k| prefix.columns.swap(place + k, at + k));
            self.choose_columns(prefix, step, place..place + width, key, next);
        }
    }

    /// Fills these places, the rest of a stack, in each way that could be least.
    fn choose_columns(
        &mut self,
        mut prefix: Prefix,
        step: Step,
        places: Range<usize>,
        mut key: Key,
        next: &mut Prefixes,
    ) {
        let view = usize::from(prefix.view);
        let filled = self.views[view].filled[step.row];
        for place in places.clone() {
            let has = |set: Lines, at: usize| set >> prefix.columns[at] & 1 == 1;
            if !has(prefix.free, place) {
                let value = self.views[view].values[step.row][usize::from(prefix.columns[place])];
                key |= Key::from(prefix.label(value)) << shift(place);
                if key > self.least[step.depth] {
                    return;
                }
            } else if let Some(blank) =
                (place..places.end).find(|&at| has(prefix.free & !filled, at))
            {
                prefix.columns.swap(place, blank);
            } else {
                for at in (place..places.end).filter(|&at| has(prefix.free, at)) {
                    let column = prefix.columns[at];
                    if self.views[1 - view].twins[usize::from(column)] & prefix.free == 0 {
                        let mut prefix = Prefix { free: prefix.free & !(1 << column), ..prefix };
                        prefix.columns.swap(place, at);
                        self.choose_columns(prefix, step, place..places.end, key, next);
                    }
                }
                return;
            }
        }
        self.choose_stack(prefix, step, places.end, key, next);
    }

    /// Keeps a prefix whose new row is the least so far.
    fn keep_if_least(&mut self, prefix: Prefix, depth: usize, key: Key, next: &mut Prefixes) {
        if key < self.least[depth] {
            self.least[depth..].fill(Key::MAX);
            self.least[depth] = key;
            (self.ties, self.least_view) = (0, prefix.view.into());
            next.clear();
        }
        self.ties += u64::from(depth + 1 == self.side);
        next.push(prefix);
    }
}

impl Prefix {
    fn label(&mut self, value: u8) -> u8 {
        let label = &mut self.labels[usize::from(value)];
        if value != 0 && *label == 0 {
            self.last_label += 1;
            *label = self.last_label;
        }
        *label
    }
}

fn lines_in(mut lines: Lines) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let line = (lines != 0).then(|| lines.trailing_zeros() as usize)?;
        lines &= lines - 1;
        Some(line)
    })
}
