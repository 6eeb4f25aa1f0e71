//! Trying again until a draft has the right grade and number of clues, or the work is spent.
//!
//! A wrong grade is best mended by luck, so it gets drafts from new grids. A number of clues that is
//! out of range calls for a *climb*: the draft gives way to its best variation that is no worse, again
//! and again. Work is counted in tries, so a request fails in the same way on every machine.

use sudoku_model::{Dice, Rules};
use sudoku_solve::Budget;

use crate::dig::Dig;
use crate::drafter::{Draft, Drafter, Miss};
use crate::prover::LARGEST_IN_BULK;
use crate::{Failure, Impossible, Options, order};

/// How often to start again when all that a draft lacks is a proof that it is minimal.
const PROOF_RETRIES: u32 = 3;

pub(crate) struct Search {
    drafter: Drafter,
    plan: Plan,
}

/// How much to try for one puzzle.
struct Plan {
    /// The most drafts that are dug together.
    brood: usize,
    /// The tries without progress that end a climb.
    patience: usize,
    /// The tries that end the search.
    tries: usize,
}

impl Plan {
    fn new(rules: &Rules, options: &Options) -> Self {
        let side = rules.side();
        let (ungraded, graded) = match side {
            ..=6 => (100_000, 30_000),
            7..=9 => (80_000, 12_000),
            10..=12 => (1500, 500),
            13..=order::LARGEST_EVEN => (40, 40),
            _ => (8, 8),
        };
        // Under other rules, sparse puzzles take far longer to prove.
        let is_plain = rules.shape().is_some() && rules.extra_units().is_empty();
        let most = if is_plain || side <= 6 { usize::MAX } else { 3000 };
        let tries = most.min(if options.difficulty.is_some() { graded } else { ungraded });
        // With few orbits there are few variations, and a new grid is soon the better hope.
        let variations = options.symmetry.orbits(side).len().pow(3) / 64;
        let patience = if side <= order::LARGEST_EVEN { variations.min(tries / 4) } else { 0 };
        Self { brood: if side <= LARGEST_IN_BULK { 32 } else { 1 }, patience, tries }
    }
}

impl Search {
    pub fn new(rules: &Rules, options: &Options) -> Result<Self, Impossible> {
        Ok(Self { drafter: Drafter::new(rules, options)?, plan: Plan::new(rules, options) })
    }

    /// The first try for each of the dice.
    pub fn begin(&mut self, dice: &mut [Dice], budget: Budget<'_>) -> Result<Vec<Draft>, Failure> {
        self.drafter.fresh(dice, 0, budget)
    }

    /// The first try if it is what was asked for, and otherwise the first later one that is.
    pub fn perfect(
        &mut self,
        first: Draft,
        dice: &mut Dice,
        budget: Budget<'_>,
    ) -> Result<Dig, Failure> {
        let mut tries = 1;
        let mut closest = self.climb(first, &mut tries, dice, budget)?;
        for setbacks in 1.. {
            let is_unproved = setbacks > PROOF_RETRIES;
            if closest.miss <= (Miss { is_unproved, ..Miss::default() }) || tries >= self.plan.tries
            {
                break;
            }
            // A brood starts small, since most requests are soon met.
            let (seed, count) = (dice.word(), self.plan.brood.min(2 * tries));
            let mut brood: Vec<Dice> = (0..count as u64).map(|n| Dice::new(seed, n)).collect();
            let draft = best(self.drafter.fresh(&mut brood, setbacks, budget)?);
            tries += count;
            closest = best([closest, self.climb(draft, &mut tries, dice, budget)?]);
        }
        match closest.miss {
            Miss { clues: 0, grades: 0, .. } => Ok(closest.dig),
            _ => Err(Failure::NotFound { tries, clues: closest.dig.clues, grade: closest.grade }),
        }
    }

    /// Varies a draft whose number of clues is wrong, until all is right or it makes no progress.
    fn climb(
        &mut self,
        mut draft: Draft,
        tries: &mut usize,
        dice: &mut Dice,
        budget: Budget<'_>,
    ) -> Result<Draft, Failure> {
        let Plan { brood, patience, tries: most } = self.plan;
        let mut deadline = *tries + if draft.miss.clues > 0 { patience } else { 0 };
        while draft.miss != Miss::default() && *tries < deadline.min(most) {
            let count = brood.min(2 * *tries);
            let child = best(self.drafter.variations(&draft.dig, count, dice, budget)?);
            *tries += count;
            if child.miss < draft.miss {
                deadline = *tries + patience;
            }
            draft = best([child, draft]);
        }
        Ok(draft)
    }
}

/// The first of the drafts that miss by least.
fn best(drafts: impl IntoIterator<Item = Draft>) -> Draft {
    drafts.into_iter().min_by_key(|draft| draft.miss).expect("there is a draft")
}
