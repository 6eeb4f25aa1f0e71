//! What a count has done, as text that a later run can carry on from.
//!
//! Users keep these across releases. Version 1 is one line of words:
//!
//! ```text
//! 1 bitset 2680 0:5:4 1:7:5.2 9f3c1d0a5b7e2468
//! ```
//!
//! They are the version; the engine; the solutions so far; each share of the tree that is left, as its
//! floor, its end and the branches to its start; and a hash of all that with the problem and the part.
//! A share means the same in every release, since an engine's order of solutions does.

use std::fmt::{self, Write};
use std::str::FromStr;

use num_bigint::BigUint;
use xxhash_rust::xxh3::Xxh3Default;

use super::{Counter, Portfolio};
use crate::walk::Share;
use crate::{Engine, Settings, Solver};

const VERSION: &str = "1";

const ENGINES: [(Engine, &str); 2] = [(Engine::Links, "links"), (Engine::Bitset, "bitset")];

/// The state of a [`Counter`]'s tree search. It is stored as the text that it displays as.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    engine: Engine,
    found: BigUint,
    left: Vec<Share>,
    hash: u64,
}

/// Why a count cannot carry on from a [`Checkpoint`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It has this version, which is of a later release.
    #[error("the checkpoint has format version {0}, which this release does not know")]
    UnknownVersion(u64),
    /// The text is no checkpoint.
    #[error("the checkpoint is damaged")]
    Malformed,
    /// It does not match what is being counted.
    #[error("the checkpoint is damaged, or is of another problem, part or rule")]
    Mismatch,
}

impl Counter<'_> {
    /// What the tree search has done. The other methods start afresh in each run.
    pub fn checkpoint(&self) -> Checkpoint {
        let Portfolio { solver, .. } = &self.portfolio;
        let (engine, found, left) = (solver.engine(), self.found_in_tree(), solver.walker.divide());
        let unsigned = Checkpoint { engine, found, left, hash: 0 };
        Checkpoint { hash: unsigned.hash_with(&self.portfolio), ..unsigned }
    }
}

impl<'a> Portfolio<'a> {
    /// Like [`Self::count`], from where an earlier count had come to.
    ///
    /// # Errors
    /// [`CheckpointError::Mismatch`].
    pub fn resume_count(
        mut self,
        limit: Option<BigUint>,
        checkpoint: &Checkpoint,
    ) -> Result<Counter<'a>, CheckpointError> {
        if checkpoint.hash != checkpoint.hash_with(&self) {
            return Err(CheckpointError::Mismatch);
        }
        // The shares are of one engine's tree, whichever `auto` would choose today.
        if checkpoint.engine != self.solver.engine() {
            let settings = Settings { engine: checkpoint.engine, ..self.solver.settings };
            let solver = Solver::with_settings(self.problem(), settings);
            self.solver = solver.map_err(|_| CheckpointError::Mismatch)?;
        }
        let mut left = checkpoint.left.clone();
        for share in &mut left {
            share.size = self.solver.walker.measure(share).ok_or(CheckpointError::Mismatch)?;
        }
        self.solver.walker.restart();
        let mut counter = self.count(limit);
        counter.skip_to(checkpoint.found.clone(), left);
        Ok(counter)
    }
}

impl Checkpoint {
    /// The solutions that had been counted.
    pub fn found(&self) -> &BigUint {
        &self.found
    }

    fn hash_with(&self, portfolio: &Portfolio<'_>) -> u64 {
        let mut hash = Xxh3Default::new();
        hash.update(&portfolio.fingerprint().to_le_bytes());
        hash.update(self.words().as_bytes());
        hash.digest()
    }

    /// All but the hash.
    fn words(&self) -> String {
        let name = ENGINES.iter().find(|it| it.0 == self.engine).map_or("", |it| it.1);
        let mut text = format!("{VERSION} {name} {}", self.found);
        for Share { start, floor, end, .. } in &self.left {
            let branches: Vec<String> = start.iter().map(u32::to_string).collect();
            write!(text, " {floor}:{end}:{}", branches.join(".")).expect("it is in memory");
        }
        text
    }
}

impl Portfolio<'_> {
    /// A hash of all that shapes the tree, apart from the engine.
    fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let (problem, mut hash) = (self.problem(), Xxh3Default::new());
            let mut add =
                |numbers: [u64; 2]| hash.update(numbers.map(u64::to_le_bytes).as_flattened());
            add([problem.item_count() as u64, problem.option_count() as u64]);
            for item in problem.item_ids() {
                add(problem
                    .bounds(item)
                    .map_or([0, 0], |it| [*it.start(), *it.end()].map(u64::from)));
            }
            for option in problem.option_ids() {
                add([u64::MAX, problem.entries(option).len() as u64]);
                for (item, colour) in problem.entries(option) {
                    add([item.index() as u64, colour.map_or(u64::MAX, |it| it.number().into())]);
                }
            }
            add(match self.solver.settings.rule {
                crate::Rule::Fewest => [0, 0],
                crate::Rule::First => [1, 0],
                crate::Rule::Random { seed } => [2, seed],
            });
            hash.update(self.part.to_string().as_bytes());
            hash.digest()
        })
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:016x}", self.words(), self.hash)
    }
}

impl FromStr for Checkpoint {
    type Err = CheckpointError;

    fn from_str(text: &str) -> Result<Self, CheckpointError> {
        match text.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [VERSION, ref words @ ..] => parse(words).ok_or(CheckpointError::Malformed),
            [other, _, ..] => Err(other
                .parse()
                .map_or(CheckpointError::Malformed, CheckpointError::UnknownVersion)),
            _ => Err(CheckpointError::Malformed),
        }
    }
}

fn parse(words: &[&str]) -> Option<Checkpoint> {
    let [engine, found, shares @ .., hash] = words else { return None };
    let share = |word: &&str| {
        let (floor, rest) = word.split_once(':')?;
        let (end, branches) = rest.split_once(':')?;
        let start =
            branches.split_terminator('.').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        Some(Share { start, floor: floor.parse().ok()?, end: end.parse().ok()?, size: 0.0 })
    };
    Some(Checkpoint {
        engine: ENGINES.iter().find(|it| it.1 == *engine)?.0,
        found: found.parse().ok()?,
        left: shares.iter().map(share).collect::<Option<_>>()?,
        hash: u64::from_str_radix(hash, 16).ok()?,
    })
}
