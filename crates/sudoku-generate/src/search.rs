//! The search for a puzzle with the right grade and number of clues.

use std::ops::RangeInclusive;

use sudoku_logic::Grade;
use sudoku_model::{Dice, Rules};
use sudoku_solve::Budget;

use crate::dig::Dig;
use crate::digger::Digger;
use crate::grids::Grids;
use crate::{Failure, Impossible, Options};

/// A finished dig, which may not be what was asked for.
#[derive(Clone)]
pub(crate) struct Draft {
    dig: Dig,
    grade: Option<Grade>,
}

pub(crate) struct Search {
    grids: Grids,
    digger: Digger,
    clues: RangeInclusive<usize>,
    side: usize,
}

impl Search {
    pub fn new(rules: &Rules, options: &Options) -> Result<Self, Impossible> {
        let clues = options.check(rules)?;
        let digger = Digger::new(rules, options.symmetry);
        Ok(Self { grids: Grids::new(rules), digger, clues, side: rules.side() })
    }

    /// A first try for each of the dice.
    pub fn draft(&mut self, dice: &mut [Dice], budget: Budget<'_>) -> Result<Vec<Draft>, Failure> {
        let grids = self.grids.fill(dice, budget)?;
        let start = |(grid, dice): (_, &mut Dice)| {
            let mut dig = self.digger.start(grid);
            dig.untried.extend(0..self.digger.orbits.len());
            dice.shuffle(&mut dig.untried);
            dig
        };
        let digs = grids.into_iter().zip(dice).map(start).collect();
        self.finish(digs, budget)
    }

    fn finish(&mut self, mut digs: Vec<Dig>, budget: Budget<'_>) -> Result<Vec<Draft>, Failure> {
        self.digger.dig(&mut digs, *self.clues.start(), budget)?;
        Ok(digs.into_iter().map(|dig| Draft { dig, grade: None }).collect())
    }

    /// The draft if it is what was asked for, and otherwise the first of its descendants that is.
    pub fn perfect(
        &mut self,
        mut best: Draft,
        dice: &mut Dice,
        budget: Budget<'_>,
    ) -> Result<Dig, Failure> {
        let (brood, most) = match self.side {
            ..=9 => (32, 30_000),
            10..=12 => (1, 500),
            13..=16 => (1, 20),
            _ => (1, 3),
        };
        let mut tries = 1;
        while self.miss(&best) > 0 {
            if tries >= most {
                return Err(Failure::NotFound { tries, clues: best.dig.clues, grade: best.grade });
            }
            let digs = (0..brood).map(|_| self.vary(&best.dig, dice)).collect();
            let drafts = self.finish(digs, budget)?.into_iter().chain([best]);
            best = drafts.min_by_key(|draft| self.miss(draft)).expect("there is a draft");
            tries += brood;
        }
        Ok(best.dig)
    }

    fn miss(&self, draft: &Draft) -> usize {
        let clues = draft.dig.clues;
        clues.abs_diff(clues.clamp(*self.clues.start(), *self.clues.end()))
    }

    /// Puts back a few orbits, to be tried again only after all the others.
    fn vary(&self, parent: &Dig, dice: &mut Dice) -> Dig {
        let Digger { orbits, singles, .. } = &self.digger;
        let mut dig = parent.clone();
        let (mut kept, mut blank): (Vec<usize>, Vec<usize>) =
            (0..orbits.len()).partition(|&orbit| dig.has(&orbits[orbit]));
        dice.shuffle(&mut kept);
        dice.shuffle(&mut blank);
        blank.truncate(2 + dice.roll(2));
        blank.iter().for_each(|&orbit| dig.restore(&orbits[orbit], singles));
        (dig.untried, dig.is_minimal) = ([blank, kept].concat(), true);
        dig
    }
}
