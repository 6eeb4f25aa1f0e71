//! Counting duplicates by sorting fingerprints.
//!
//! A table of the boards would cost a miss of the cache for each row, which takes as long as solving
//! it. An audit drops no duplicate, so it can make do with hashes and wait for the end.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};
use sudoku_model::Board;
use sudoku_tasks::{Audited, Class, Step, Workers};
use xxhash_rust::xxh3::xxh3_128;

use super::Duplicates;
use super::examples::EXAMPLES;
use crate::Input;
use crate::commands::place::Place;

/// Enough that each bucket of a few million rows is sorted within the cache.
const BUCKETS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    /// Of the solution's class if there is just one solution, and of the puzzle's own class.
    class: [u64; 2],
    /// Tells the boards of one class apart.
    board: u64,
    place: Place,
}

impl Fingerprint {
    /// With no canonical form, a board is a class of its own.
    pub fn new(board: &Board, found: &Audited, place: Place) -> Self {
        let hash = |board: &Board, of: Option<&Class>| match of.filter(|c| c.rules.is_some()) {
            Some(class) => xxh3_128(class.key().as_bytes()),
            None if board.has_candidates() => xxh3_128(board.to_string().as_bytes()),
            None => xxh3_128(board.values()),
        };
        let board = hash(board, found.variant.as_deref());
        let class = found.class.as_deref().map_or(board, |class| hash(&class.board, Some(class)));
        let solution =
            found.solution_class.as_deref().map_or(class, |it| hash(&it.board, Some(it)));
        Self { class: [(solution >> 64) as u64, class as u64], board: board as u64, place }
    }
}

pub(super) struct Fingerprints(Vec<Vec<Fingerprint>>);

/// How many rows repeat others, and the first few with the rows that they repeat.
#[derive(Default)]
struct Found(u64, Vec<(Place, Place)>);

impl Fingerprints {
    pub fn new() -> Self {
        Self(vec![Vec::new(); BUCKETS])
    }

    pub fn extend(&mut self, fingerprints: &[Fingerprint]) {
        fingerprints.iter().for_each(|&it| self.0[it.class[0] as usize % BUCKETS].push(it));
    }

    /// The exact duplicates, the other isomorphic ones, and the other puzzles that share a solution.
    pub fn find_duplicates(self, inputs: &[Input], workers: &Workers<'_>) -> [Duplicates; 3] {
        let sort = |mut bucket: Vec<Fingerprint>| {
            bucket.sort_unstable_by_key(|print| print.class[0]);
            Step::Done(bucket)
        };
        let (mut found, buckets) = (<[Found; 3]>::default(), self.0.into_iter());
        let Ok(()) = workers.in_order(buckets.map(Ok::<_, Infallible>), sort, |mut bucket| {
            let runs = bucket.chunk_by_mut(|a, b| a.class[0] == b.class[0]);
            runs.filter(|run| run.len() > 1).for_each(|run| compare(run, &mut found));
            Ok(())
        });
        let name = |(place, earlier): (Place, Place)| (place.name(inputs), earlier.name(inputs));
        found.map(|Found(count, few)| Duplicates {
            count,
            examples: few.into_iter().map(name).collect(),
        })
    }
}

/// Finds the duplicates among some fingerprints, which must be all those of one solution's class.
fn compare(prints: &mut [Fingerprint], [exact, isomorphic, same_solution]: &mut [Found; 3]) {
    prints.sort_unstable();
    let earliest = prints.iter().map(|print| print.place).min().unwrap_or(prints[0].place);
    for class in prints.chunk_by(|a, b| a.class == b.class) {
        let first = class.iter().min_by_key(|print| print.place).unwrap_or(&class[0]);
        if first.place != earliest {
            same_solution.add(first.place, earliest);
        }
        for equals in class.chunk_by(|a, b| a.board == b.board) {
            equals[1..].iter().for_each(|later| exact.add(later.place, equals[0].place));
            if equals[0].board != first.board {
                isomorphic.add(equals[0].place, first.place);
            }
        }
    }
}

impl Found {
    fn add(&mut self, place: Place, earlier: Place) {
        self.0 += 1;
        self.1.insert(self.1.partition_point(|example| example.0 <= place), (place, earlier));
        self.1.truncate(EXAMPLES);
    }
}
