//! Single attempts at a puzzle: from a new grid, or by varying an earlier attempt.

use std::ops::RangeInclusive;

use sudoku_logic::Rating;
use sudoku_model::{Board, Cell, Rules, SeededRng};
use sudoku_solve::{Budget, Interrupted};

use crate::dig::{Dig, Minimality};
use crate::digger::{Digger, Limits, SHORT_PROOF_NODES};
use crate::grader::Grader;
use crate::grids::Grids;
use crate::node_limit::NodeLimit;
use crate::order::Order;
use crate::uniqueness::works_in_bulk;
use crate::{Failure, Impossible, Options};

/// The most nodes for one proof on a large board, where they take some seconds, or under constraints. Past that, a new dig is quicker.
const LONG_PROOF_NODES: u64 = 150_000;
/// The slack in the [`Order`] of a large board's first dig. Each retry halves it.
const SLACK: usize = 50;

/// A finished dig, which may not be what was asked for.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub dig: Dig,
    /// Its rating, if one was asked for and it is [known](Grader::rate).
    pub rating: Option<Rating>,
    pub distance: Distance,
}

/// How far an attempt is from what was asked for. The first field matters most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance {
    pub clues: usize,
    pub tenths: u8,
    pub is_unproved: bool,
}

pub(crate) struct AttemptMaker {
    grids: Grids,
    digger: Digger,
    grader: Option<Grader>,
    clues: RangeInclusive<usize>,
    /// If the number of clues settles the centre cell, it is none of the digger's orbits.
    centre: Option<(Cell, bool)>,
    side: usize,
    /// The most nodes for one proof.
    proof_nodes: u64,
}

impl AttemptMaker {
    pub fn new(rules: &Rules, options: &Options, grids: Grids) -> Result<Self, Impossible> {
        let clues = options.check(rules)?;
        let centre = options.symmetry.forced_centre(rules.side(), &clues);
        let mut orbits = options.symmetry.orbits(rules.side());
        orbits.retain(|orbit| centre.is_none_or(|(cell, _)| orbit[0] != cell));
        Ok(Self {
            clues,
            centre,
            grids,
            proof_nodes: if works_in_bulk(rules) { u64::MAX } else { LONG_PROOF_NODES },
            digger: Digger::new(rules, orbits),
            grader: options.tenths().map(|asked| Grader::new(rules, asked)),
            side: rules.side(),
        })
    }

    /// One attempt on a new grid for each generator. `retries` counts the earlier rounds.
    pub fn on_new_grids(
        &mut self,
        rngs: &mut [SeededRng],
        retries: u32,
        budget: Budget<'_>,
    ) -> Result<Vec<Attempt>, Failure> {
        let grids = self.grids.fill(rngs, budget)?;
        let order = self.order(retries);
        let start = |(grid, rng): (Board, &mut SeededRng)| {
            let mut dig = Dig::new(grid.clone(), grid, &self.digger.singles);
            dig.minimality = self.initial_minimality();
            if let Some((cell, false)) = self.centre {
                dig.blank(&[cell], &self.digger.singles);
            }
            dig.untried.extend(0..self.digger.orbits.len());
            order.arrange(&mut dig, &self.digger.orbits, rng);
            dig.seed = rng.next_u64();
            dig
        };
        let digs = grids.into_iter().zip(rngs).map(start).collect();
        self.finish(digs, budget)
    }

    /// Attempts that each put a few orbits back into the parent and dig again, trying those last.
    pub fn variations(
        &mut self,
        parent: &Dig,
        count: usize,
        rng: &mut SeededRng,
        budget: Budget<'_>,
    ) -> Result<Vec<Attempt>, Failure> {
        let Digger { orbits, singles, .. } = &self.digger;
        let (mut kept, mut blank) = parent.partition(orbits);
        let minimality = self.initial_minimality();
        let vary = |_| {
            rng.shuffle(&mut kept);
            rng.shuffle(&mut blank);
            let added = &blank[..blank.len().min(1 + rng.below(3))];
            let mut dig = parent.clone();
            added.iter().for_each(|&orbit| dig.restore(&orbits[orbit], singles));
            (dig.untried, dig.minimality) = ([added, &kept].concat(), minimality);
            dig.seed = rng.next_u64();
            dig
        };
        let digs = (0..count).map(vary).collect();
        self.finish(digs, budget)
    }

    fn initial_minimality(&self) -> Minimality {
        let keeps_centre = matches!(self.centre, Some((_, true)));
        if keeps_centre { Minimality::Limited } else { Minimality::Minimal }
    }

    /// Few puzzles with many clues need more than singles. So for the harder grades a dig removes
    /// all the clues that it can, and some are then put back.
    fn min_clues(&self) -> usize {
        if self.grader.as_ref().is_some_and(Grader::rules_out_easy) {
            0
        } else {
            *self.clues.start()
        }
    }

    /// Proofs take long only beyond logic, and seldom while over half of the cells are filled.
    fn order(&self, retries: u32) -> Order {
        let has_max_grade = self.grader.as_ref().is_some_and(Grader::guides_digging);
        if has_max_grade || retries == 0 && 2 * self.min_clues() > self.side.pow(2) {
            return Order::Uniform;
        }
        // An orbit with several symbols already varies the order enough, so it needs no slack.
        let is_symmetric = self.digger.orbits.len() < self.side.pow(2);
        Order::for_side(self.side, if is_symmetric { 0 } else { SLACK.unbounded_shr(retries) })
    }

    /// Digs and evaluates.
    fn finish(&mut self, mut digs: Vec<Dig>, budget: Budget<'_>) -> Result<Vec<Attempt>, Failure> {
        let min_clues = self.min_clues();
        let grader = self.grader.as_mut().filter(|grader| grader.guides_digging());
        let nodes = if grader.is_some() { SHORT_PROOF_NODES } else { self.proof_nodes };
        let limits = Limits { min_clues, grader, proof: NodeLimit { budget, nodes } };
        self.digger.dig(&mut digs, limits)?;
        digs.into_iter().map(|dig| self.evaluate(dig, budget)).collect()
    }

    fn evaluate(&mut self, mut dig: Dig, budget: Budget<'_>) -> Result<Attempt, Failure> {
        let (mut rating, mut tenths) = (None, 0);
        if let Some(grader) = &mut self.grader {
            rating = grader.rate(&dig.board, budget)?;
            tenths = grader.shortfall(rating);
            if tenths == 0 && dig.clues < *self.clues.start() {
                self.fill_up(&mut dig, budget)?;
            }
        }
        let clues = dig.clues.abs_diff(dig.clues.clamp(*self.clues.start(), *self.clues.end()));
        let distance =
            Distance { clues, tenths, is_unproved: dig.minimality == Minimality::Unproved };
        Ok(Attempt { dig, rating, distance })
    }

    /// Puts back orbits that leave the rating in its range, until there are enough clues.
    fn fill_up(&mut self, dig: &mut Dig, budget: Budget<'_>) -> Result<(), Interrupted> {
        let Self { digger: Digger { orbits, singles, .. }, grader, clues, .. } = self;
        let Some(grader) = grader else { return Ok(()) };
        let (_, mut blank) = dig.partition(orbits);
        SeededRng::new(dig.seed, 0).shuffle(&mut blank);
        for orbit in blank.into_iter().map(|orbit| &orbits[orbit]) {
            if dig.clues < *clues.start() && dig.clues + orbit.len() <= *clues.end() {
                dig.restore(orbit, singles);
                let rating = grader.rate(&dig.board, budget)?;
                if grader.shortfall(rating) == 0 {
                    dig.minimality = Minimality::Limited;
                } else {
                    dig.blank(orbit, singles);
                }
            }
        }
        Ok(())
    }
}
