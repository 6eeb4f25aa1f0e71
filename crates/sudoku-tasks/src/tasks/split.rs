//! `split`: dealing rows to a training, a validation and a test set, with no class in two of them.

use std::cmp::Reverse;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Classes;

/// The sets, in the order of their numbers.
pub const SETS: [&str; 3] = ["train", "validation", "test"];

/// The share of the rows that each set is to get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shares([f64; 3]);

/// The shares make no sense.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the shares for validation and test must be fractions from 0 up, such as 0.1, that add up to less than 1"
)]
#[non_exhaustive]
pub struct SharesError;

impl Shares {
    /// The training set gets what these leave.
    ///
    /// # Errors
    /// They leave nothing, or one is negative.
    pub fn new(validation: f64, test: f64) -> Result<Self, SharesError> {
        let is_sound = validation >= 0.0 && test >= 0.0 && validation + test < 1.0;
        is_sound.then_some(Self([1.0 - validation - test, validation, test])).ok_or(SharesError)
    }

    /// The numbers of the sets that are to get any rows.
    pub fn sets(self) -> impl Iterator<Item = usize> {
        (0..SETS.len()).filter(move |&set| self.0[set] > 0.0)
    }
}

/// Hashes of a row's [`Classes`], of 63 bits so that a signed column can hold them. Two classes with one hash would only be kept together needlessly.
pub type Links = [Option<u64>; 2];

impl Classes {
    /// What [`Splitter`] needs of these.
    pub fn links(&self) -> Links {
        [Some(&self.class), self.label.as_ref()]
            .map(|class| Some(xxh3_64(class?.key().as_bytes()) >> 1))
    }
}

/// Gathers rows, and then deals them out. It needs at most 48 bytes for each.
#[derive(Debug, Default)]
pub struct Splitter {
    /// Each link, with its row.
    links: Vec<(u64, u32)>,
    strata: Vec<u16>,
}

/// The result of [`Splitter::deal`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dealt {
    /// For each row, the number of its set.
    pub sets: Vec<u8>,
    /// For each stratum, its rows in each set.
    pub sizes: Vec<[u64; 3]>,
    /// The groups of rows that had to stay together.
    pub groups: u64,
    /// The rows of the largest.
    pub largest_group: u64,
}

impl Splitter {
    /// The most rows.
    pub const MAX_ROWS: usize = u32::MAX as usize;

    /// Adds a row, unless there are too many. The strata, from 0, are each divided by the shares too.
    #[must_use]
    pub fn add(&mut self, links: Links, stratum: u16) -> bool {
        let row = self.strata.len();
        if row < Self::MAX_ROWS {
            // A row with no class is a group of its own.
            let first = links[0].unwrap_or_else(|| xxh3_64(&(row as u64).to_le_bytes()));
            self.links.extend([first].into_iter().chain(links[1]).map(|link| (link, row as u32)));
            self.strata.push(stratum);
        }
        row < Self::MAX_ROWS
    }

    /// Takes the groups in a seeded order, the largest first so that the small ones can even things out.
    /// Each goes to the set that is furthest below its share, in all and in the group's own strata.
    pub fn deal(self, shares: Shares, seed: u64) -> Dealt {
        let (members, strata) = (members(self.links, self.strata.len(), seed), self.strata);
        let sizes = vec![[0; 3]; strata.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        let (mut dealt, mut all) =
            (Dealt { sets: vec![0; strata.len()], sizes, ..Dealt::default() }, [0; 3]);
        for group in members.chunk_by(|a, b| a.group == b.group) {
            let stratum = |member: &Member| usize::from(strata[member.row as usize]);
            let lack = |set: usize, sizes: &[u64; 3]| {
                shares.0[set] * (sizes.iter().sum::<u64>() + group.len() as u64) as f64
                    - sizes[set] as f64
            };
            let need = |set: usize| {
                let in_strata: f64 =
                    group.iter().map(|it| lack(set, &dealt.sizes[stratum(it)])).sum();
                lack(set, &all) + in_strata / group.len() as f64
            };
            let set = shares
                .sets()
                .map(|set| (need(set), set))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(0, |it| it.1);
            for member in group {
                dealt.sets[member.row as usize] = set as u8;
                dealt.sizes[stratum(member)][set] += 1;
            }
            all[set] += group.len() as u64;
            dealt.groups += 1;
            dealt.largest_group = dealt.largest_group.max(group.len() as u64);
        }
        dealt
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
struct Member {
    /// The size of the row's group, and a seeded hash of its least link.
    group: GroupKey,
    row: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
struct GroupKey(Reverse<u32>, u64);

/// The rows in the order that their groups are dealt in. Rows that share a link are in one group.
fn members(mut links: Vec<(u64, u32)>, rows: usize, seed: u64) -> Vec<Member> {
    links.sort_unstable();
    // A union-find forest, whose roots stand for the groups.
    let mut parents: Vec<u32> = (0..rows as u32).collect();
    for pair in links.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let [a, b] = [pair[0].1, pair[1].1].map(|row| root(&mut parents, row));
        parents[a.max(b)] = a.min(b) as u32;
    }
    let mut least = vec![0; rows];
    links.into_iter().rev().for_each(|(link, row)| least[root(&mut parents, row)] = link);
    let mut sizes = vec![0; rows];
    (0..rows as u32).for_each(|row| sizes[root(&mut parents, row)] += 1);
    let member = |row: u32| {
        let root = root(&mut parents, row);
        let order = xxh3_64_with_seed(&least[root].to_le_bytes(), seed);
        Member { group: GroupKey(Reverse(sizes[root]), order), row }
    };
    let mut members: Vec<Member> = (0..rows as u32).map(member).collect();
    members.sort_unstable();
    members
}

fn root(parents: &mut [u32], row: u32) -> usize {
    let mut row = row as usize;
    while parents[row] as usize != row {
        parents[row] = parents[parents[row] as usize];
        row = parents[row] as usize;
    }
    row
}
