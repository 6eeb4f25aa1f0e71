//! Single tries at a puzzle: from a new grid, or by varying an earlier try.

use std::ops::RangeInclusive;

use sudoku_logic::Grade;
use sudoku_model::{Board, Cell, Dice, Rules};
use sudoku_solve::{Budget, Interrupted};

use crate::dig::{Dig, Standing};
use crate::digger::{BRIEF_NODES, Digger, Limits};
use crate::grader::Grader;
use crate::grids::Grids;
use crate::order::Order;
use crate::prover::LARGEST_IN_BULK;
use crate::{Failure, Impossible, Options};

/// The most nodes for one proof on a board that is dug alone: some seconds. A new dig is quicker than going on.
const LONG_NODES: u64 = 150_000;
/// The slack of a large board's first dig. Each setback halves it.
const SLACK: usize = 50;

/// A finished dig, which may not be what was asked for.
#[derive(Clone)]
pub(crate) struct Draft {
    pub dig: Dig,
    /// Its grade, if one was asked for.
    pub grade: Option<Grade>,
    pub miss: Miss,
}

/// How far a draft is from what was asked for. The first field matters most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Miss {
    pub clues: usize,
    pub grades: usize,
    pub is_unproved: bool,
}

pub(crate) struct Drafter {
    grids: Grids,
    digger: Digger,
    grader: Option<Grader>,
    clues: RangeInclusive<usize>,
    /// If the number of clues settles the centre cell, it is none of the digger's orbits.
    centre: Option<(Cell, bool)>,
    side: usize,
}

impl Drafter {
    pub fn new(rules: &Rules, options: &Options) -> Result<Self, Impossible> {
        let clues = options.check(rules)?;
        let centre = options.symmetry.forced_centre(rules.side(), &clues);
        let mut orbits = options.symmetry.orbits(rules.side());
        orbits.retain(|orbit| centre.is_none_or(|(cell, _)| orbit[0] != cell));
        Ok(Self {
            clues,
            centre,
            grids: Grids::new(rules),
            digger: Digger::new(rules, orbits),
            grader: options.difficulty.map(|grade| Grader::new(rules, grade)),
            side: rules.side(),
        })
    }

    /// A draft from a new grid for each of the dice. `setbacks` counts the earlier rounds of tries.
    pub fn fresh(
        &mut self,
        dice: &mut [Dice],
        setbacks: u32,
        budget: Budget<'_>,
    ) -> Result<Vec<Draft>, Failure> {
        let grids = self.grids.fill(dice, budget)?;
        let order = self.order(setbacks);
        let start = |(grid, dice): (Board, &mut Dice)| {
            let mut dig = Dig::new(grid.clone(), grid, &self.digger.singles);
            dig.standing = self.first_standing();
            if let Some((cell, false)) = self.centre {
                dig.blank(&[cell], &self.digger.singles);
            }
            dig.untried.extend(0..self.digger.orbits.len());
            order.arrange(&mut dig, &self.digger.orbits, dice);
            (dig, dice.word())
        };
        let digs = grids.into_iter().zip(dice).map(start).collect();
        Ok(self.finish(digs, budget)?)
    }

    /// Drafts that each put a few orbits back into the parent, and try those last when digging again.
    pub fn variations(
        &mut self,
        parent: &Dig,
        count: usize,
        dice: &mut Dice,
        budget: Budget<'_>,
    ) -> Result<Vec<Draft>, Interrupted> {
        let Digger { orbits, singles, .. } = &self.digger;
        let (mut kept, mut blank) = parent.partition(orbits);
        let standing = self.first_standing();
        let vary = |_| {
            dice.shuffle(&mut kept);
            dice.shuffle(&mut blank);
            let added = &blank[..blank.len().min(1 + dice.roll(3))];
            let mut dig = parent.clone();
            added.iter().for_each(|&orbit| dig.restore(&orbits[orbit], singles));
            (dig.untried, dig.standing) = ([added, &kept].concat(), standing);
            (dig, dice.word())
        };
        let digs = (0..count).map(vary).collect();
        self.finish(digs, budget)
    }

    fn first_standing(&self) -> Standing {
        if matches!(self.centre, Some((_, true))) { Standing::Limited } else { Standing::Minimal }
    }

    fn asked(&self) -> Option<Grade> {
        self.grader.as_ref().map(|grader| grader.asked)
    }

    /// Few puzzles with many clues need more than singles. So for the harder grades a dig goes all
    /// the way down, and is then filled up again.
    fn floor(&self) -> usize {
        if self.asked() > Some(Grade::Easy) { 0 } else { *self.clues.start() }
    }

    /// Proofs take long only beyond logic, and seldom while over half of the cells are filled.
    fn order(&self, setbacks: u32) -> Order {
        let has_ceiling = self.asked().is_some_and(|grade| grade < Grade::Diabolical);
        if has_ceiling || setbacks == 0 && 2 * self.floor() > self.side.pow(2) {
            return Order::Even;
        }
        // An orbit of several symbols blurs the ranks enough.
        let is_symmetric = self.digger.orbits.len() < self.side.pow(2);
        Order::for_side(self.side, if is_symmetric { 0 } else { SLACK.unbounded_shr(setbacks) })
    }

    /// Digs and appraises. Each dig comes with a seed for any choices that follow.
    fn finish(
        &mut self,
        (mut digs, seeds): (Vec<Dig>, Vec<u64>),
        budget: Budget<'_>,
    ) -> Result<Vec<Draft>, Interrupted> {
        let floor = self.floor();
        let ceiling = self.grader.as_mut().filter(|grader| grader.asked < Grade::Diabolical);
        let nodes = match ceiling {
            Some(_) => BRIEF_NODES,
            None if self.side > LARGEST_IN_BULK => LONG_NODES,
            None => u64::MAX,
        };
        self.digger.dig(&mut digs, Limits { floor, ceiling, nodes }, budget)?;
        digs.into_iter().zip(seeds).map(|(dig, seed)| self.appraise(dig, seed, budget)).collect()
    }

    fn appraise(
        &mut self,
        mut dig: Dig,
        seed: u64,
        budget: Budget<'_>,
    ) -> Result<Draft, Interrupted> {
        let (mut grade, mut grades) = (None, 0);
        if let Some(grader) = &mut self.grader {
            grade = grader.grade(&dig.board, budget)?;
            grades = grade.map_or(Grade::ALL.len(), |grade| grader.asked as usize - grade as usize);
            if grades == 0 && dig.clues < *self.clues.start() {
                fill_up(&mut dig, &self.digger, grader, &self.clues, seed, budget)?;
            }
        }
        let clues = dig.clues.abs_diff(dig.clues.clamp(*self.clues.start(), *self.clues.end()));
        let miss = Miss { clues, grades, is_unproved: dig.standing == Standing::Unproved };
        Ok(Draft { dig, grade, miss })
    }
}

/// Puts back orbits that leave the grade as it is, until there are enough clues.
fn fill_up(
    dig: &mut Dig,
    Digger { orbits, singles, .. }: &Digger,
    grader: &mut Grader,
    clues: &RangeInclusive<usize>,
    seed: u64,
    budget: Budget<'_>,
) -> Result<(), Interrupted> {
    let (_, mut blank) = dig.partition(orbits);
    Dice::new(seed, 0).shuffle(&mut blank);
    for orbit in blank.into_iter().map(|orbit| &orbits[orbit]) {
        if dig.clues < *clues.start() && dig.clues + orbit.len() <= *clues.end() {
            dig.restore(orbit, singles);
            if grader.grade(&dig.board, budget)? == Some(grader.asked) {
                dig.standing = Standing::Limited;
            } else {
                dig.blank(orbit, singles);
            }
        }
    }
    Ok(())
}
