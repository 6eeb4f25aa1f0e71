//! The orders that a board's rows, or its columns, may be put in.
//!
//! A group of orders is kept as a list of steps, from the largest blocks of lines down to single
//! lines. Each step can be taken in a few ways, and each order comes from exactly one way of taking
//! them all. So the one list serves to list the orders, and to draw one uniformly.

use std::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use itertools::Itertools;

use super::layout::{IDENTITY, Order, identity};
use super::rng::SeededRng;

/// Is shown one member of a group after another, until it breaks.
pub(super) type Visitor<'a, T> = dyn FnMut(&T) -> ControlFlow<()> + 'a;

/// A choice in building an order. Way 0 always changes nothing.
#[derive(Clone, Debug)]
enum Step {
    /// A step of Fisher and Yates's shuffle: swap the block with one of the `ways` that start at it.
    Swap { block: Range<usize>, ways: usize },
    /// Reverse these lines.
    Reverse(Range<usize>),
    /// Exchange each of these lines with its mirror image.
    Mirror(Range<usize>),
}

impl Step {
    fn ways(&self) -> usize {
        match self {
            Self::Swap { ways, .. } => *ways,
            Self::Reverse(_) | Self::Mirror(_) => 2,
        }
    }
}

/// A group of orders of lines.
#[derive(Clone, Debug)]
pub(super) struct LineGroup {
    side: usize,
    /// Whether lines that are mirror images stay so. If they do, the steps name only the lines before
    /// the middle, and the others follow.
    mirrored: bool,
    steps: Vec<Step>,
    /// For each step and each of its ways, the same move as a vector's shuffle, which is far quicker.
    /// `None` if the lines do not fit in a vector.
    shuffles: Option<Vec<Vec<[u8; 16]>>>,
}

impl LineGroup {
    /// The group that moves nothing.
    pub(super) fn fixed(side: usize) -> Self {
        Self { side, mirrored: false, steps: Vec::new(), shuffles: None }
    }

    /// The orders that keep each block of `size` lines together.
    pub(super) fn keeping_blocks(side: usize, size: usize) -> Self {
        Self::keeping_both(side, [size, size], false)
    }

    /// The orders that keep blocks of both sizes together, as they must when a diagonal makes the
    /// rows and the columns move alike.
    ///
    /// A small block that straddles two large ones chains them together. Chains can change places,
    /// and each can be reversed; within a chain only what lies inside one large block can move.
    ///
    /// ```text
    /// small   0 1|2 3|4 5|6 7|8 9     01 and 23 can change places, but 4 stays by the join
    /// large   0 1 2 3 4|5 6 7 8 9
    /// ```
    pub(super) fn keeping_both(side: usize, [a, b]: [usize; 2], mirrored: bool) -> Self {
        let (small, large) = (a.min(b), a.max(b));
        let chain = (1..small).map(|n| n * large).find(|lines| lines.is_multiple_of(small));
        let chain = chain.unwrap_or(small * large);
        let mut group = Self { mirrored, ..Self::fixed(side) };
        group.allow_shuffling(0..side, chain);
        if chain > large {
            blocks(0..side, chain).for_each(|lines| group.allow_reversing(lines));
        }
        for lines in blocks(0..side, large) {
            let whole = lines.start.next_multiple_of(small)..lines.end - lines.end % small;
            group.allow_shuffling(whole, small);
        }
        let cuts = (0..=side).filter(|cut| cut.is_multiple_of(small) || cut.is_multiple_of(large));
        cuts.tuple_windows().for_each(|(start, end)| group.allow_shuffling(start..end, 1));
        let shuffles = group.steps.iter().map(|step| group.shuffles_of(step));
        Self { shuffles: (side <= 16).then(|| shuffles.collect()), ..group }
    }

    fn shuffles_of(&self, step: &Step) -> Vec<[u8; 16]> {
        let shuffle = |way| {
            let mut shuffle = IDENTITY;
            self.take(step, way, &mut shuffle);
            shuffle
        };
        (0..step.ways()).map(shuffle).collect()
    }

    /// Adds every order of the blocks of `size` that make up these lines.
    fn allow_shuffling(&mut self, lines: Range<usize>, size: usize) {
        let leading = self.leading(&lines);
        let count = leading.len() / size;
        for (done, block) in blocks(leading.clone(), size).enumerate() {
            if count - done > 1 {
                self.steps.push(Step::Swap { block, ways: count - done });
            }
        }
        if leading != lines {
            self.steps.extend(blocks(leading, size).map(Step::Mirror));
        }
    }

    fn allow_reversing(&mut self, lines: Range<usize>) {
        let leading = self.leading(&lines);
        if leading == lines {
            self.steps.push(Step::Reverse(lines));
        } else if !leading.is_empty() {
            self.steps.push(Step::Mirror(leading));
        }
    }

    /// The lines that the steps name: in a mirrored group, only those before the middle.
    fn leading(&self, lines: &Range<usize>) -> Range<usize> {
        if self.mirrored { lines.start..lines.end.min(self.side / 2) } else { lines.clone() }
    }

    pub(super) fn side(&self) -> usize {
        self.side
    }

    #[inline]
    pub(super) fn random(&self, rng: &mut SeededRng) -> Order {
        if let Some(shuffles) = &self.shuffles {
            let order = dispatch!(Level::new(), simd => shuffled(simd, shuffles, rng));
            return Order::from_buf_and_len(order, self.side);
        }
        let mut order = identity(self.side);
        let lines = order.as_mut_slice();
        self.steps.iter().for_each(|step| self.take(step, rng.below(step.ways()), lines));
        order
    }

    pub(super) fn try_for_each(&self, visit: &mut Visitor<'_, [u8]>) -> ControlFlow<()> {
        self.visit_from(&self.steps, &mut identity(self.side), visit)
    }

    fn visit_from(
        &self,
        steps: &[Step],
        order: &mut [u8],
        visit: &mut Visitor<'_, [u8]>,
    ) -> ControlFlow<()> {
        let Some((step, later)) = steps.split_first() else { return visit(order) };
        for way in 0..step.ways() {
            self.take(step, way, order);
            self.visit_from(later, order, visit)?;
            self.take(step, way, order);
        }
        ControlFlow::Continue(())
    }

    /// Takes a step in one of its ways. Doing the same again undoes it.
    #[inline]
    fn take(&self, step: &Step, way: usize, order: &mut [u8]) {
        let last = self.side - 1;
        let mut swap = |a: usize, b: usize| {
            order.swap(a, b);
            if self.mirrored && a + b != last {
                order.swap(last - a, last - b);
            }
        };
        match step {
            Step::Swap { block, .. } => block.clone().for_each(|a| swap(a, a + way * block.len())),
            _ if way == 0 => {}
            Step::Reverse(lines) => {
                (0..lines.len() / 2).for_each(|k| swap(lines.start + k, lines.end - 1 - k));
            }
            Step::Mirror(lines) => lines.clone().for_each(|a| swap(a, last - a)),
        }
    }
}

/// The order that comes from taking each step in a random way.
#[inline(always)]
fn shuffled<S: Simd>(simd: S, steps: &[Vec<[u8; 16]>], rng: &mut SeededRng) -> [u8; 16] {
    let mut order = u8x16::simd_from(simd, IDENTITY);
    for ways in steps {
        order = order.swizzle_dyn(ways[rng.below(ways.len())]);
    }
    order.into()
}

/// The whole blocks of `size` lines from the start of `lines`.
fn blocks(lines: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..lines.len() / size).map(move |n| lines.start + n * size..lines.start + (n + 1) * size)
}
