//! The masks for one numbering of the options and the primary items.
//!
//! A *set* has a bit for each option and then a bit for each primary item. The state of a node is
//! the set of its live options and open items, and a claim's *rivals* are the set that it rules out:
//!
//! ```text
//! state        | 1 1 0 1 1 1 0 1 | 1 1 1 |
//! rivals of A  | 1 0 0 1 0 0 1 0 | 1 0 0 |      the options that hold A, and A itself
//!                options           items
//! ```
//!
//! The *columns* hold the primary items' options again, transposed: a line has one word from each
//! of 16 items. So one AND and one population count measure 16 items against 32 options.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use super::claims::Claims;
use super::line::{BITS, LANES, Line, Words, lane_numbers, occupied, ones};

#[derive(Clone, Debug, Default)]
pub(super) struct Masks {
    /// The problem's number for each option here, in rising order.
    pub options: Vec<u32>,
    /// The claim of each primary item here, in rising order.
    pub items: Vec<u32>,
    pub shape: Shape,
    /// The set of each claim, one after another.
    pub rivals: Vec<Line>,
    columns: Vec<Line>,
    /// For each option, the rivals of all its claims together. Empty until it is worth building.
    conflicts: Vec<Line>,
}

/// The dimensions of some [`Masks`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    /// The words of a set that stand for options.
    pub words: usize,
    /// The groups of 16 items.
    pub blocks: usize,
    /// The lines in a set.
    pub width: usize,
}

impl Shape {
    #[inline(always)]
    pub fn new(options: usize, items: usize) -> Self {
        let words = options.div_ceil(BITS);
        let width = (words + items.div_ceil(BITS)).div_ceil(LANES).max(1);
        Self { words, blocks: items.div_ceil(LANES), width }
    }

    /// The lines of the columns, all of which a node may have to read.
    #[inline(always)]
    pub fn area(self) -> usize {
        self.words * self.blocks
    }
}

impl Masks {
    /// The masks of a whole problem.
    pub fn whole(claims: &Claims) -> Self {
        let options = (0..claims.option_count() as u32).collect();
        let mut masks =
            Self { options, items: (0..claims.primaries as u32).collect(), ..Self::default() };
        masks.build(claims);
        masks
    }

    /// Becomes the masks of what is left of `parent` in `state`.
    #[inline(always)]
    pub fn narrow(&mut self, parent: &Self, state: &[Line], claims: &Claims) {
        let Shape { words, .. } = parent.shape;
        for (kept, all, first) in
            [(&mut self.options, &parent.options, 0), (&mut self.items, &parent.items, words)]
        {
            kept.clear();
            for (word, numbers) in (first..).zip(all.chunks(BITS)) {
                kept.extend(ones(state.word(word).into()).map(|bit| numbers[bit]));
            }
        }
        self.build(claims);
    }

    #[inline(always)]
    fn build(&mut self, claims: &Claims) {
        self.shape = Shape::new(self.options.len(), self.items.len());
        self.conflicts.clear();
        let Shape { words, width, .. } = self.shape;
        let Self { rivals, columns, .. } = self;
        rivals.clear();
        rivals.resize(claims.count() * width, Line::default());
        let rivals = rivals.as_mut_slice();
        for (bit, &option) in self.options.iter().enumerate() {
            for &claim in claims.of(option) {
                rivals.insert(claim as usize * width * LANES * BITS + bit);
            }
        }
        // A coloured claim's rivals are the options that hold its item, except those of its colour.
        for (claim, item) in claims.colourings() {
            combine(rivals, width, item, claim, |holders, agreeing| holders | agreeing);
        }
        for (claim, item) in claims.colourings() {
            combine(rivals, width, claim, item, |agreeing, holders| holders & !agreeing);
        }
        columns.clear();
        columns.resize(self.shape.area(), Line::default());
        for (lane, &item) in self.items.iter().enumerate() {
            let set = &mut rivals[item as usize * width..][..width];
            for (word, line) in columns[lane / LANES * words..][..words].iter_mut().enumerate() {
                line.0[lane % LANES] = set.word(word);
            }
            // An item with a multiplicity keeps its lane, where its count of covers is found.
            if claims.bounds.is_empty() {
                set.insert(words * BITS + lane);
            }
        }
    }

    /// All that the option at `bit` rules out, where sets are one line wide.
    #[inline(always)]
    pub fn conflicts_of<S: Simd>(&self, simd: S, bit: usize, claims: &Claims) -> u32x16<S> {
        if let Some(known) = self.conflicts.get(bit) {
            return known.load(simd);
        }
        let mut all = u32x16::splat(simd, 0);
        for &claim in claims.of(self.options[bit]) {
            all |= self.rivals[claim as usize].load(simd);
        }
        all
    }

    /// Works out [`Self::conflicts_of`] once and for all.
    #[inline(always)]
    pub fn gather_conflicts<S: Simd>(&mut self, simd: S, claims: &Claims) {
        for bit in self.conflicts.len()..self.options.len() {
            self.conflicts.push(Line(self.conflicts_of(simd, bit, claims).into()));
        }
    }

    /// Writes the state in which every option is live and every item open.
    #[inline(always)]
    pub fn fill(&self, state: &mut [Line]) {
        state[..self.shape.width].fill(Line::default());
        for (first, count) in [(0, self.options.len()), (self.shape.words, self.items.len())] {
            for word in 0..count.div_ceil(BITS) {
                *state.word_mut(first + word) = !0 >> ((word + 1) * BITS).saturating_sub(count);
            }
        }
    }

    /// The shape that [`Self::narrow`] would give, and the options in it.
    #[inline(always)]
    pub fn narrowed(&self, state: &[Line]) -> (Shape, usize) {
        let count = |first: usize, len: usize| {
            (first..first + len).map(|word| state.word(word).count_ones() as usize).sum()
        };
        let options = count(0, self.shape.words);
        let items = count(self.shape.words, self.items.len().div_ceil(BITS));
        (Shape::new(options, items), options)
    }

    #[inline(always)]
    pub fn rivals_of(&self, claim: u32) -> &[Line] {
        &self.rivals[claim as usize * self.shape.width..][..self.shape.width]
    }

    /// A bit for each item of a block that is open.
    #[inline(always)]
    pub fn open_items(&self, state: &[Line], block: usize) -> u32 {
        state.word(self.shape.words + block / 2) >> (block % 2 * LANES) & 0xffff
    }

    /// Whether an item is open and has no live option.
    #[inline(always)]
    pub fn is_wiped_out<S: Simd>(&self, simd: S, state: &[Line], item: u32) -> bool {
        let (mut options, mut open) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
        let (none, mut words) = (options, lane_numbers(simd));
        for (live, rivals) in state.iter().zip(self.rivals_of(item)) {
            let shared = live.load(simd) & rivals.load(simd);
            options |= words.simd_lt(self.shape.words as u32).select(shared, none);
            open |= shared;
            words += LANES as u32;
        }
        options.simd_eq(0).all_true() & open.simd_ne(0).any_true()
    }

    /// How many live options each item of a block has.
    #[inline(always)]
    pub fn lens<S: Simd>(&self, simd: S, state: &[Line], block: usize) -> u32x16<S> {
        let words = self.shape.words;
        let columns = &self.columns[block * words..][..words];
        if let [state] = state {
            // So few words cost less to count than a mispredicted branch does to skip them.
            let mut counts = u8x64::splat(simd, 0);
            for (column, &live) in columns.iter().zip(&state.0) {
                counts += count_by_byte(column.load(simd) & live);
            }
            return sum_by_word(counts);
        }
        let mut lens = u32x16::splat(simd, 0);
        for (columns, live) in columns.chunks(4 * LANES).zip(state.chunks(4)) {
            let mut words = 0;
            for (at, line) in live.iter().enumerate() {
                words |= u64::from(occupied(line.load(simd))) << (at * LANES);
            }
            for word in ones(words & !0 >> (4 * LANES - columns.len())) {
                lens += (columns[word].load(simd) & live.word(word)).count_ones();
            }
        }
        lens
    }
}

/// Without AVX-512 it is cheaper to count bytes than words, and 16 such counts still fit in a byte.
#[inline(always)]
fn count_by_byte<S: Simd>(words: u32x16<S>) -> u8x64<S> {
    words.bitcast::<u8x64<S>>().count_ones()
}

#[inline(always)]
fn sum_by_word<S: Simd>(counts: u8x64<S>) -> u32x16<S> {
    let simd = counts.simd;
    // x86 adds signed pairs in one instruction, and unsigned ones in three.
    simd.pairwise_widening_add_i16x32(simd.pairwise_widening_add_u8x64(counts).bitcast()).bitcast()
}

/// Updates the set of one claim from that of another.
#[inline(always)]
fn combine(sets: &mut [Line], width: usize, to: usize, from: usize, mix: impl Fn(u32, u32) -> u32) {
    for line in 0..width {
        let (other, own) = (sets[from * width + line], &mut sets[to * width + line]);
        own.0 = std::array::from_fn(|word| mix(own.0[word], other.0[word]));
    }
}
