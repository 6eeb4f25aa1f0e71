//! Puzzles that each have rules of their own, which are drawn round a full grid before it is dug.

use std::cmp::Reverse;

use itertools::Itertools;
use sudoku_model::{Board, Constraint, RuleOptions, Rules, SeededRng};
use sudoku_solve::{Budget, Goal, Solver, Strategy, Verdict};

use crate::grids::Grids;
use crate::marks::Marks;
use crate::node_limit::NodeLimit;
use crate::retry::RetrySearch;
use crate::{Failure, Options, Puzzle, Variant, jigsaw};

/// How many times the rules are drawn before a request is given up. They share the tries of one search.
const DRAWINGS: usize = 20;

/// How many times some cages are drawn again so that a killer needs no givens.
const REPAIRS: usize = 50;

/// The most nodes for finding out whether the marks alone are enough.
const NODES: u64 = 100_000;

pub(crate) struct Setter {
    rules: Rules,
    options: Options,
    grids: Grids,
}

impl Setter {
    /// The options must have been checked.
    pub fn new(rules: &Rules, options: &Options) -> Self {
        let variants = options.variants.iter().copied().sorted().dedup().collect();
        let options = Options { variants, ..options.clone() };
        Self { rules: rules.clone(), options, grids: Grids::new(rules) }
    }

    pub fn set(&mut self, rng: &mut SeededRng, budget: Budget<'_>) -> Result<Puzzle, Failure> {
        let (mut failures, mut all_tries) = (Vec::new(), 0);
        for _ in 0..DRAWINGS {
            let failure = match self.draw_and_dig(rng, budget) {
                Err(failure @ (Failure::NotFound { .. } | Failure::NoRoom(_))) => failure,
                outcome => return outcome,
            };
            if let Failure::NotFound { tries, .. } = failure {
                all_tries += tries;
            }
            failures.push(failure);
        }
        let wanted = self.options.clues.clone().unwrap_or(0..=usize::MAX);
        let miss = |failure: &Failure| match *failure {
            Failure::NotFound { clues, rating, .. } => {
                (clues.abs_diff(clues.clamp(*wanted.start(), *wanted.end())), Reverse(rating))
            }
            _ => (usize::MAX, Reverse(None)),
        };
        let mut closest = failures.into_iter().min_by_key(miss).expect("there was a drawing");
        if let Failure::NotFound { tries, .. } = &mut closest {
            *tries = all_tries;
        }
        Err(closest)
    }

    fn draw_and_dig(&mut self, rng: &mut SeededRng, budget: Budget<'_>) -> Result<Puzzle, Failure> {
        let (mut own, mut grid) = (RuleOptions::default(), self.grids.one(rng, budget)?);
        if self.options.jigsaw {
            let regions;
            (regions, grid) = jigsaw::draw(&self.rules, grid, rng, budget)?;
            own.regions = Some(regions);
        }
        let units = own
            .regions
            .as_ref()
            .map_or(self.rules.clone(), |it| jigsaw::with_regions(&self.rules, it));
        let mut marks = Marks::new(&units, &grid);
        marks.draw(&self.options.variants, rng).map_err(Failure::NoRoom)?;
        let is_settled = self.settle(&units, &grid, &mut marks, rng, budget)?;
        own.constraints = marks.constraints().into();

        let puzzle = if is_settled {
            Puzzle { board: empty(&grid), solution: grid, is_minimal: true, rules: None }
        } else {
            let rules = with_marks(&units, &own.constraints);
            let grids = Grids::around(&rules, grid, !own.constraints.is_empty());
            let options = Options { jigsaw: false, ..self.options.clone() };
            let search =
                RetrySearch::new(&rules, &options, grids).expect("the options were checked");
            let mut search = search.among(DRAWINGS);
            let first =
                search.maker.on_new_grids(std::slice::from_mut(rng), 0, budget)?.swap_remove(0);
            Puzzle::of(search.retry_until_met(first, rng, budget)?)
        };
        Ok(Puzzle { rules: Some(own), ..puzzle })
    }

    /// Whether no givens are wanted or needed. A killer's cages are drawn again wherever a second solution
    /// differs, until there is none.
    fn settle(
        &self,
        units: &Rules,
        grid: &Board,
        marks: &mut Marks<'_>,
        rng: &mut SeededRng,
        budget: Budget<'_>,
    ) -> Result<bool, Failure> {
        let may_be_empty = self.options.clues.as_ref().is_none_or(|clues| clues.contains(&0));
        if !may_be_empty || self.options.variants != [Variant::Killer] {
            return Ok(false);
        }
        let limit = NodeLimit { budget, nodes: NODES };
        for _ in 0..REPAIRS {
            let mut solver = Solver::new(&with_marks(units, &marks.constraints()), Strategy::Lanes);
            let verdicts = solver.solve_all(&[&empty(grid)], Goal::Prove, limit.budget());
            match verdicts.expect("the grid fits the rules").swap_remove(0) {
                Verdict::Unique(_) => return Ok(true),
                Verdict::Multiple(first, second) => {
                    let differing = first
                        .values()
                        .iter()
                        .zip(second.values())
                        .positions(|(a, b)| a != b)
                        .collect_vec();
                    marks.redraw_cages_near(differing[rng.below(differing.len())], rng);
                }
                Verdict::Unknown(reason) => {
                    return Ok(limit.ignore_if_own(reason).map(|()| false)?);
                }
                _ => unreachable!("the cages were drawn on a solution"),
            }
        }
        Ok(false)
    }
}

fn empty(like: &Board) -> Board {
    Board::empty(like.side()).expect("it is the side of a board")
}

fn with_marks(units: &Rules, marks: &[Constraint]) -> Rules {
    units.clone().with_constraints(marks).expect("the marks fit the board")
}
