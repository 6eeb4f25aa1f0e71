//! Trying again until a puzzle has the right grade and number of clues, or the work is spent.
//!
//! A wrong grade is best fixed by attempts on new grids. A number of clues that is out of range is
//! fixed by hill climbing: the attempt is repeatedly replaced by its best variation that is no
//! worse. Work is counted in tries, so a request fails in the same way on every machine.

use sudoku_logic::Rating;
use sudoku_model::{Rules, SeededRng};
use sudoku_solve::Budget;

use crate::attempt::{Attempt, AttemptMaker, Distance};
use crate::dig::Dig;
use crate::grids::Grids;
use crate::uniqueness::works_in_bulk;
use crate::{Failure, Impossible, Options, order};

/// How often to start again when all that a puzzle lacks is a proof that it is minimal.
const PROOF_RETRIES: u32 = 3;

pub(crate) struct RetrySearch {
    pub maker: AttemptMaker,
    /// The most attempts that are dug together.
    batch_size: usize,
    /// The tries without progress that end a climb.
    patience: usize,
    /// The tries that end the search.
    tries: usize,
}

impl RetrySearch {
    pub fn new(rules: &Rules, options: &Options, grids: Grids) -> Result<Self, Impossible> {
        let maker = AttemptMaker::new(rules, options, grids)?;
        let side = rules.side();
        let (ungraded, graded) = match side {
            ..=6 => (100_000, 30_000),
            7..=9 => (80_000, 12_000),
            10..=12 => (1500, 500),
            13..=order::LARGEST_UNIFORM => (40, 40),
            _ => (8, 8),
        };
        // Under other rules, sparse puzzles take far longer to prove.
        let most = match side {
            ..=6 if !rules.constraints().is_empty() => 3000,
            _ if !rules.constraints().is_empty() => 200,
            7.. if !rules.is_plain() => 3000,
            _ => usize::MAX,
        };
        let tries = most.min(if options.tenths().is_some() { graded } else { ungraded });
        // With few orbits there are few variations, and a new grid soon has better chances.
        let variations = options.symmetry.orbits(side).len().pow(3) / 64;
        let patience = if side <= order::LARGEST_UNIFORM { variations.min(tries / 4) } else { 0 };
        let batch_size = if works_in_bulk(rules) { 32 } else { 1 };
        Ok(Self { maker, batch_size, patience, tries })
    }

    /// Shares the work out among this many searches.
    pub fn among(self, searches: usize) -> Self {
        let tries = self.tries.div_ceil(searches);
        Self { tries, patience: self.patience.min(tries), ..self }
    }

    /// The first attempt if it is what was asked for, and otherwise the first later one that is.
    pub fn retry_until_met(
        &mut self,
        first: Attempt,
        rng: &mut SeededRng,
        budget: Budget<'_>,
    ) -> Result<Dig, Failure> {
        let mut tries = 1;
        let mut closest = self.climb(first, &mut tries, rng, budget)?;
        for retries in 1.. {
            let near_enough =
                Distance { is_unproved: retries > PROOF_RETRIES, ..Distance::default() };
            if closest.distance <= near_enough || tries >= self.tries {
                break;
            }
            // Batches start small, since most requests are soon met.
            let (seed, count) = (rng.next_u64(), self.batch_size.min(2 * tries));
            let mut rngs: Vec<_> = (0..count as u64).map(|n| SeededRng::new(seed, n)).collect();
            let attempt = best(self.maker.on_new_grids(&mut rngs, retries, budget)?);
            tries += count;
            closest = best([closest, self.climb(attempt, &mut tries, rng, budget)?]);
        }
        match closest.distance {
            Distance { clues: 0, tenths: 0, .. } => Ok(closest.dig),
            _ => {
                let Attempt { dig, rating, .. } = closest;
                Err(Failure::NotFound {
                    tries,
                    clues: dig.clues,
                    grade: rating.map(Rating::grade),
                    rating,
                })
            }
        }
    }

    /// Varies an attempt with the wrong number of clues, until it is right or stops improving.
    fn climb(
        &mut self,
        mut attempt: Attempt,
        tries: &mut usize,
        rng: &mut SeededRng,
        budget: Budget<'_>,
    ) -> Result<Attempt, Failure> {
        let Self { batch_size, patience, tries: most, .. } = *self;
        let mut deadline = *tries + if attempt.distance.clues > 0 { patience } else { 0 };
        while attempt.distance != Distance::default() && *tries < deadline.min(most) {
            let count = batch_size.min(2 * *tries);
            let child = best(self.maker.variations(&attempt.dig, count, rng, budget)?);
            *tries += count;
            if child.distance < attempt.distance {
                deadline = *tries + patience;
            }
            attempt = best([child, attempt]);
        }
        Ok(attempt)
    }
}

/// The first of the attempts that are closest to what was asked for.
fn best(attempts: impl IntoIterator<Item = Attempt>) -> Attempt {
    attempts.into_iter().min_by_key(|attempt| attempt.distance).expect("there is an attempt")
}
