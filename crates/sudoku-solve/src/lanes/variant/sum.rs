//! Linear sums, narrowed by their bounds.
//!
//! Only one bound is written out: that the least digits must not exceed the total. A negative term is a
//! positive one of the [mirrored] digit, and the other bound is the same one with every digit mirrored.

use fearless_simd::prelude::*;
use itertools::Itertools;

use super::cell_set::{CellList, CellSet};
use super::digits::{Grid, Vector, least_digit, mirrored, power_of_two};
use super::network::Network;
use crate::lanes::sets::Sets;

#[derive(Clone)]
pub(super) struct Sum {
    pub cells: Vec<u8>,
    groups: Vec<Group>,
    /// What the terms add up to, and what they do when all are mirrored.
    totals: [u16; 2],
}

/// Cells with one weight that hold different digits.
#[derive(Clone)]
struct Group {
    cells: CellList,
    weight: u16,
    is_negative: bool,
}

impl Sum {
    /// `None` if no digits could reach the total.
    pub fn new(terms: &[(u8, i32)], total: i32, network: &Network) -> Option<Self> {
        let (side, mut groups) = (network.side, Vec::new());
        for weight in terms.iter().map(|it| it.1).sorted().dedup() {
            let mut alike =
                terms.iter().filter(|it| it.1 == weight).map(|it| it.0).sorted().collect_vec();
            // A cell that comes twice goes into two groups.
            while !alike.is_empty() {
                groups.extend(cliques(CellSet::of(&alike), network).into_iter().map(|cells| {
                    Group {
                        cells: cells.iter().collect(),
                        weight: weight.unsigned_abs() as u16,
                        is_negative: weight < 0,
                    }
                }));
                alike = alike.windows(2).filter(|it| it[0] == it[1]).map(|it| it[0]).collect();
            }
        }
        let mirror = |weight: i32| weight * (side as i32 + 1);
        let total = total + terms.iter().map(|it| mirror((-it.1).max(0))).sum::<i32>();
        let of_mirrors = terms.iter().map(|it| mirror(it.1.abs())).sum::<i32>() - total;
        let totals = [total.try_into().ok()?, of_mirrors.try_into().ok()?];
        Some(Self { cells: terms.iter().map(|it| it.0).collect(), groups, totals })
    }

    /// How far the total is from the nearer of its bounds on an empty board.
    pub fn slack(&self) -> i32 {
        let least =
            |group: &Group| i32::from(group.weight) * (1..=group.cells.len() as i32).sum::<i32>();
        i32::from(self.totals[0].min(self.totals[1])) - self.groups.iter().map(least).sum::<i32>()
    }

    pub fn scratch_length(&self) -> usize {
        2 * (self.cells.len() + self.groups.len())
    }

    /// Returns a vector that is not empty in the lanes that fail.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        grid: &mut Grid<S>,
        side: usize,
        scratch: &mut [Vector<S>],
    ) -> Vector<S> {
        let (none, scratch) = (grid[0].none(), scratch.as_chunks_mut::<2>().0);
        // The least sums if each cell has its least digit, and if a group's cells must differ too.
        let (mut loose, mut tight, mut at) = ([none; 2], [none; 2], 0);
        for group in &self.groups {
            let mut taken = [none; 2];
            for &cell in &*group.cells {
                let sets = group
                    .orient([grid[usize::from(cell)], mirrored(grid[usize::from(cell)], side)]);
                for way in 0..2 {
                    let least = sets[way].lowest();
                    let free = ((taken[way] | (least - 1)) + 1) & !taken[way];
                    loose[way] += least_digit(least) * group.weight;
                    tight[way] += least_digit(free) * group.weight;
                    taken[way] |= free;
                    scratch[at][way] = least;
                }
                at += 1;
            }
            scratch[at] = taken;
            at += 1;
        }
        let slack = |least: [Vector<S>; 2]| {
            [0, 1].map(
                #[inline(always)]
                |way| (none + self.totals[way]).saturating_sub(least[way]),
            )
        };
        let (loose_slack, tight_slack) = (slack(loose), slack(tight));
        at = 0;
        for group in &self.groups {
            let (loose, tight) = (group.shifts(loose_slack), group.shifts(tight_slack));
            let taken = scratch[at + group.cells.len()];
            for &cell in &*group.cells {
                let mut allowed = [none; 2];
                for way in 0..2 {
                    // A cell that moves up frees at best the last of the run of taken digits that it starts in.
                    let least = scratch[at][way];
                    let after_run = (taken[way] + least) & !taken[way];
                    allowed[way] = ((least << 1) * loose[way] - 1) & (after_run * tight[way] - 1);
                }
                let [low, high] = group.orient(allowed);
                grid[usize::from(cell)] &= low & mirrored(high, side);
                at += 1;
            }
            at += 1;
        }
        tight[0].saturating_sub(self.totals[0]) | tight[1].saturating_sub(self.totals[1])
    }
}

impl Group {
    #[inline(always)]
    fn orient<T>(&self, [plain, mirrored]: [T; 2]) -> [T; 2] {
        if self.is_negative { [mirrored, plain] } else { [plain, mirrored] }
    }

    /// Two to the power of how far a digit may rise within each slack.
    #[inline(always)]
    fn shifts<S: Simd>(&self, mut slacks: [Vector<S>; 2]) -> [Vector<S>; 2] {
        for slack in &mut slacks {
            if self.weight != 1 {
                slack.as_mut_slice().iter_mut().for_each(|lane| *lane /= self.weight);
            }
            *slack = power_of_two(*slack);
        }
        slacks
    }
}

/// Divides cells into sets of peers. The larger those are, the tighter a sum's bounds.
fn cliques(cells: CellSet, network: &Network) -> Vec<CellSet> {
    let (mut rest, mut greedy) = (cells, Vec::new());
    while let Some(clique) = large_clique(rest, &network.peers) {
        rest = rest - clique;
        greedy.push(clique);
    }
    // A long line does better in whole boxes, say, than in what is left by its longest row.
    let by_units = network.units.chunks(network.side).take(if greedy.len() > 2 { 3 } else { 0 });
    let by_units = by_units.map(|units| units.iter().map(|&unit| unit & cells).collect());
    let ways = by_units.chain([greedy]).map(|cliques| enlarged(cliques, &network.peers));
    ways.max_by_key(|it| it.iter().map(|clique| clique.len().pow(2)).sum::<usize>())
        .unwrap_or_default()
}

/// Some of the cells that are all each other's peers, found greedily from each in turn.
fn large_clique(cells: CellSet, peers: &[CellSet]) -> Option<CellSet> {
    let grow = |first: u8| {
        let (mut clique, mut open) = (CellSet::of(&[first]), cells & peers[usize::from(first)]);
        while let Some(next) = open.iter().next() {
            (clique, open) = (clique.with(next), open & peers[usize::from(next)]);
        }
        clique
    };
    cells.iter().map(grow).max_by_key(|clique| clique.len())
}

/// Lets each clique, the largest first, take the cells that fit it from the smaller ones.
fn enlarged(mut cliques: Vec<CellSet>, peers: &[CellSet]) -> Vec<CellSet> {
    let mut done = Vec::new();
    cliques.sort_by_key(|clique| clique.len());
    while let Some(mut largest) = cliques.pop().filter(|clique| !clique.is_empty()) {
        for smaller in &mut cliques {
            for cell in smaller.iter() {
                if (largest - peers[usize::from(cell)]).is_empty() {
                    largest = largest.with(cell);
                }
            }
            *smaller = *smaller - largest;
        }
        done.push(largest);
        cliques.sort_by_key(|clique| clique.len());
    }
    done
}
