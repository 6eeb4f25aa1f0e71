//! The `bitset` engine: Algorithm X on sets of live options.
//!
//! To choose an option is to clear its rivals' bits in a copy of the state, so nothing is undone.
//! An item's length is a population count, and all items are measured afresh at every node, 16 at a
//! time. As the options thin out they are renumbered into smaller [`Masks`], and a count finishes
//! each small subtree in one [`sweep`].

mod choice;
mod claims;
mod costs;
mod cursor;
mod line;
mod masks;
mod sweep;

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use self::claims::Claims;
use self::costs::{SubtreeSizes, is_worth_gathering, is_worth_narrowing, sweep_limit};
use self::cursor::Cursor;
use self::line::{LANES, Line, Words};
use self::masks::{Masks, Shape};
use self::sweep::ForkStack;
use crate::budget::Work;
use crate::tree::{Node, Subtotal, Tree};
use crate::{OptionId, Problem};

/// The most memory that the masks and states of a whole problem may take. It also ensures that an
/// item's length and its lane fit in one word together.
pub(crate) const MAX_BYTES: u64 = 1 << 27;

/// The bitset engine; `BOUNDED` if the problem has multiplicities.
#[derive(Clone, Debug)]
pub(crate) struct Bitset<const BOUNDED: bool> {
    claims: Arc<Claims>,
    masks: Masks,
    /// The masks of the forks above, and those that are kept for their memory.
    outer: Vec<Masks>,
    spare: Vec<Masks>,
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
    wipeouts: Vec<[u32; 2]>,
    sizes: SubtreeSizes,
    stack: ForkStack,
    nodes: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Fork {
    /// Where the state was when the fork was opened, and where it is in the fork's own masks.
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
        let masks = Masks::whole(&claims);
        let mut states = vec![Line::default(); masks.shape.width];
        masks.fill(&mut states);
        let covers = vec![Line::default(); claims.bounds.len().div_ceil(LANES)];
        let mut fewest = covers.clone();
        for (item, &(bound, _)) in claims.bounds.iter().enumerate() {
            *fewest.word_mut(item) = bound;
        }
        Self {
            lane_bits: (masks.shape.blocks * LANES).next_power_of_two().ilog2(),
            claims: Arc::new(claims),
            masks,
            outer: Vec::new(),
            spare: Vec::new(),
            states,
            top: 0,
            latest_option: 0,
            wipeouts: vec![[0; 2]; problem.option_count().max(1)],
            covers,
            fewest,
            sizes: SubtreeSizes::default(),
            stack: ForkStack::default(),
            nodes: 0,
        }
    }

    /// Switches to masks of only the current node's live options and open items.
    #[inline(always)]
    fn narrow(&mut self) {
        let mut masks = self.spare.pop().unwrap_or_default();
        masks.narrow(&self.masks, &self.states[self.top..], &self.claims);
        self.top += self.masks.shape.width;
        self.outer.push(std::mem::replace(&mut self.masks, masks));
        self.make_room();
        self.masks.fill(&mut self.states[self.top..]);
    }

    /// Ensures that there is memory for the current state and the next.
    #[inline(always)]
    fn make_room(&mut self) {
        let needed = self.top + 2 * self.masks.shape.width;
        if self.states.len() < needed {
            self.states.resize(needed, Line::default());
        }
    }

    /// Goes to the state that follows the one at `from` when `option`, if any, is chosen.
    #[inline(always)]
    fn choose_option<S: Simd>(&mut self, simd: S, from: usize, option: Option<u32>) {
        let (width, claims) = (self.masks.shape.width, option.map(|option| self.claims.of(option)));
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
                state &= !self.masks.rivals[claim as usize * width + line].load(simd);
            }
            after.store(state);
        }
    }

    /// Takes back an option's covers.
    #[inline(always)]
    fn uncount_covers(&mut self, option: Option<u32>) {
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
        self.top -= self.masks.shape.width;
        self.uncount_covers(Some(option.index() as u32));
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, depth: usize) -> Node<Fork> {
        self.nodes += 1;
        if !BOUNDED && self.repeats_wipeout(simd) {
            return Node::DeadEnd;
        }
        let Some((lane, branches)) = self.choose_item(simd) else { return Node::Solution };
        let (origin, item) = (self.top, self.masks.items[lane]);
        if branches == 0 {
            let wipeouts = &mut self.wipeouts[self.latest_option];
            *wipeouts = [item, wipeouts[0]];
            return Node::DeadEnd;
        }
        let expected = self.sizes.nodes(depth, branches);
        let narrowed =
            is_worth_narrowing(expected, &self.masks, &self.states[origin..], &self.claims);
        if narrowed {
            self.narrow();
        } else if BOUNDED {
            // The fork strikes out the options it has tried, which it must do in a copy.
            self.make_room();
            self.choose_option(simd, origin, None);
        }
        self.make_room();
        let (state, nodes_before) = (self.top, self.nodes);
        let untried = Cursor::new(simd, &self.states[state..], self.masks.rivals_of(item));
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
        limit: u64,
    ) -> Option<Subtotal> {
        if BOUNDED {
            return None;
        }
        let expected = self.sizes.nodes(depth, fork.branches);
        let limit = sweep_limit(expected, self.masks.shape, limit)?;
        if is_worth_gathering(expected, &self.masks) {
            self.masks.gather_conflicts(simd, &self.claims);
        }
        let mut stack = std::mem::take(&mut self.stack);
        let total = self.sweep_below(simd, &mut stack, (fork.item, fork.branches), limit);
        self.stack = stack;
        self.nodes += total.map_or(0, |total| total.nodes);
        total
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, fork: &mut Fork) -> Option<OptionId> {
        let state = &mut self.states[fork.state..];
        let bit = fork.untried.next(simd, state, self.masks.rivals_of(fork.item));
        if BOUNDED && let Some(bit) = bit {
            state.remove(bit);
        }
        fork.option = bit.map(|bit| self.masks.options[bit]);
        fork.option.map(|option| OptionId::new(option as usize))
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, fork: &mut Fork) {
        self.latest_option = fork.option.unwrap_or(0) as usize;
        self.choose_option(simd, fork.state, fork.option);
    }

    #[inline(always)]
    fn ascend(&mut self, fork: &Fork) {
        self.uncount_covers(fork.option);
    }

    #[inline(always)]
    fn close(&mut self, fork: &Fork, depth: usize, searched: bool) {
        self.top = fork.origin;
        if searched {
            self.sizes.record(depth, fork.branches, self.nodes - fork.nodes_before);
        }
        if fork.narrowed {
            let outer = self.outer.pop().expect("the fork put it there");
            self.spare.push(std::mem::replace(&mut self.masks, outer));
        }
    }

    fn node_work(&self) -> Work {
        24 + self.masks.shape.area() as Work / 2
    }
}
