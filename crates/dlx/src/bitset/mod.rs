//! The `bitset` engine: Algorithm X on sets of live options.
//!
//! To choose an option is to clear its rivals' bits in a copy of the state, so nothing is undone.
//! An item's length is a population count, and all items are measured afresh at every node, 16 at
//! a time. As the options thin out they are renumbered onto a smaller [`Sheet`], and a count
//! finishes each small subtree in one [`sweep`].

mod choice;
mod claims;
mod cursor;
mod forecast;
mod line;
mod sheet;
mod sweep;

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use self::claims::Claims;
use self::cursor::Cursor;
use self::forecast::{Forecast, favours_gathering, favours_narrowing, sweep_allowance};
use self::line::{LANES, Line, Words};
use self::sheet::{Shape, Sheet};
use self::sweep::Pile;
use crate::tree::{Node, Subtotal, Tree};
use crate::{OptionId, Problem};

/// The most memory that the masks and states of a whole problem may take. It also ensures that an
/// item's length and its lane fit in one word together.
pub(crate) const MAX_BYTES: u64 = 1 << 27;

/// The bitset engine; `BOUNDED` if the problem has multiplicities.
#[derive(Clone, Debug)]
pub(crate) struct Bitset<const BOUNDED: bool> {
    claims: Arc<Claims>,
    sheet: Sheet,
    /// The sheets of the forks above, and those that are kept for their memory.
    outer: Vec<Sheet>,
    spare: Vec<Sheet>,
    /// The states of the nodes on the way here, one after another; this node's is at `top`.
    states: Vec<Line>,
    top: usize,
    /// If `BOUNDED`, how many options of the partial solution hold each primary item.
    covers: Vec<Line>,
    /// If `BOUNDED`, each primary item's lower bound.
    fewest: Vec<Line>,
    /// The low bits of a rank, which hold the item's lane.
    lane_bits: u32,
    /// The option that led to the current node.
    latest_option: usize,
    /// For each option, the last two items that were found with no options once it was chosen.
    victims: Vec<[u32; 2]>,
    forecast: Forecast,
    pile: Pile,
    nodes: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Fork {
    /// Where the state was when the fork was opened, and where it is on the fork's own sheet.
    origin: usize,
    state: usize,
    narrowed: bool,

    item: u32,

    branches: u32,
    untried: Cursor,
    /// The option of the current branch.
    option: Option<u32>,
    nodes_before: u64,
}

/// Whether the problem is within [`MAX_BYTES`].
pub(crate) fn fits(problem: &Problem) -> bool {
    let (primaries, options) = (problem.primary_items().count(), problem.option_count());
    let shape = Shape::new(options, primaries);
    let depth = if problem.has_multiplicities() { 2 * (primaries + options) } else { primaries };
    let fits_with = |claims: usize| {
        let sets = (claims + depth) as u64 * shape.width as u64;
        (sets + shape.words as u64 * shape.blocks as u64) * size_of::<Line>() as u64 <= MAX_BYTES
    };
    fits_with(problem.item_count())
        && (!problem.has_colours() || fits_with(Claims::new(problem).count()))
}

impl<const BOUNDED: bool> Bitset<BOUNDED> {
    pub fn new(problem: &Problem) -> Self {
        let claims = Claims::new(problem);
        let sheet = Sheet::whole(&claims);
        let mut states = vec![Line::default(); sheet.shape.width];
        sheet.fill(&mut states);
        let covers = vec![Line::default(); claims.bounds.len().div_ceil(LANES)];
        let mut fewest = covers.clone();
        for (item, &(bound, _)) in claims.bounds.iter().enumerate() {
            *fewest.word_mut(item) = bound;
        }
        Self {
            lane_bits: (sheet.shape.blocks * LANES).next_power_of_two().ilog2(),
            claims: Arc::new(claims),
            sheet,
            outer: Vec::new(),
            spare: Vec::new(),
            states,
            top: 0,

            latest_option: 0,
            victims: vec![[0; 2]; problem.option_count().max(1)],
            covers,
            fewest,
            forecast: Forecast::default(),
            pile: Pile::default(),
            nodes: 0,
        }
    }

    /// Moves the current node onto a sheet of its own live options and open items.
    #[inline(always)]
    fn narrow(&mut self) {
        let mut sheet = self.spare.pop().unwrap_or_default();
        sheet.narrow(&self.sheet, &self.states[self.top..], &self.claims);
        self.top += self.sheet.shape.width;
        self.outer.push(std::mem::replace(&mut self.sheet, sheet));
        self.make_room();
        self.sheet.fill(&mut self.states[self.top..]);
    }

    /// Makes sure of the memory for the current state and the next.
    #[inline(always)]
    fn make_room(&mut self) {
        let needed = self.top + 2 * self.sheet.shape.width;
        if self.states.len() < needed {
            self.states.resize(needed, Line::default());
        }
    }

    /// Goes to the state that follows the one at `from` when `option`, if any, is chosen.
    #[inline(always)]
    fn choose_option<S: Simd>(&mut self, simd: S, from: usize, option: Option<u32>) {
        let (width, claims) = (self.sheet.shape.width, option.map(|option| self.claims.of(option)));
        self.top = from + width;
        let (before, after) = self.states[from..][..2 * width].split_at_mut(width);
        for (line, (before, after)) in before.iter().zip(after).enumerate() {
            let mut state = before.load(simd);
            for &claim in claims.unwrap_or_default() {
                if BOUNDED && let Some(&(_, most)) = self.claims.bounds.get(claim as usize) {
                    let covers = self.covers.word_mut(claim as usize);
                    *covers += u32::from(line == 0);
                    if *covers < most {
                        continue;
                    }
                }
                state &= !self.sheet.rivals[claim as usize * width + line].load(simd);
            }
            after.store(state);
        }
    }

    /// Takes back an option's covers.
    #[inline(always)]
    fn refund(&mut self, option: Option<u32>) {
        if BOUNDED && let Some(option) = option {
            for &claim in self.claims.of(option) {
                if (claim as usize) < self.claims.primaries {
                    *self.covers.word_mut(claim as usize) -= 1;
                }
            }
        }
    }
}

impl<const BOUNDED: bool> Tree for Bitset<BOUNDED> {
    type Fork = Fork;

    fn select(&mut self, option: OptionId) {
        self.make_room();
        dispatch!(Level::new(), simd => {
            self.choose_option(simd, self.top, Some(option.index() as u32));
        });
        self.states[self.top..].remove(option.index());
    }

    fn release(&mut self, option: OptionId) {
        self.top -= self.sheet.shape.width;
        self.refund(Some(option.index() as u32));
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, depth: usize) -> Node<Fork> {
        self.nodes += 1;
        if !BOUNDED && self.has_starved_again(simd) {
            return Node::DeadEnd;
        }
        let Some((lane, branches)) = self.choose_item(simd) else { return Node::Solution };
        let (origin, item) = (self.top, self.sheet.items[lane]);
        if branches == 0 {
            let victims = &mut self.victims[self.latest_option];
            *victims = [item, victims[0]];
            return Node::DeadEnd;
        }
        let expected = self.forecast.nodes(depth, branches);
        let narrowed =
            favours_narrowing(expected, &self.sheet, &self.states[origin..], &self.claims);
        if narrowed {
            self.narrow();
        } else if BOUNDED {
            // The fork strikes out the options it has tried, which it must do in a copy.
            self.make_room();
            self.choose_option(simd, origin, None);
        }
        self.make_room();
        let (state, nodes_before) = (self.top, self.nodes);
        let untried = Cursor::new(simd, &self.states[state..], self.sheet.rivals_of(item));
        let fork =
            Fork { origin, state, narrowed, item, branches, untried, option: None, nodes_before };
        Node::Fork(branches, fork)
    }

    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        fork: &Fork,
        depth: usize,
        allowance: u64,
    ) -> Option<Subtotal> {
        if BOUNDED {
            return None;
        }
        let expected = self.forecast.nodes(depth, fork.branches);
        let allowance = sweep_allowance(expected, self.sheet.shape, allowance)?;
        if favours_gathering(expected, &self.sheet) {
            self.sheet.gather_conflicts(simd, &self.claims);
        }
        let mut pile = std::mem::take(&mut self.pile);
        let total = self.sweep_below(simd, &mut pile, (fork.item, fork.branches), allowance);
        self.pile = pile;
        self.nodes += total.map_or(0, |total| total.nodes);
        total
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, fork: &mut Fork) -> Option<OptionId> {
        let state = &mut self.states[fork.state..];
        let bit = fork.untried.next(simd, state, self.sheet.rivals_of(fork.item));
        if BOUNDED && let Some(bit) = bit {
            state.remove(bit);
        }
        fork.option = bit.map(|bit| self.sheet.options[bit]);
        fork.option.map(|option| OptionId::new(option as usize))
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, fork: &mut Fork) {
        self.latest_option = fork.option.unwrap_or(0) as usize;
        self.choose_option(simd, fork.state, fork.option);
    }

    #[inline(always)]
    fn ascend(&mut self, fork: &Fork) {
        self.refund(fork.option);
    }

    #[inline(always)]
    fn close(&mut self, fork: &Fork, depth: usize, searched: bool) {
        self.top = fork.origin;
        if searched {
            self.forecast.record(depth, fork.branches, self.nodes - fork.nodes_before);
        }
        if fork.narrowed {
            let outer = self.outer.pop().expect("the fork put it there");
            self.spare.push(std::mem::replace(&mut self.sheet, outer));
        }
    }
}
