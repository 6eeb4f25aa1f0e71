//! Checking answers.
//!
//! A solution is checked against the rules at once. What an entrant says of the *number* of
//! solutions is noted, and judged at the end against every sound solution that anyone has shown and
//! against the referee's own search.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;
use sudoku_model::Board;
use sudoku_solve::{Budget, Goal, Solver, Strategy, Verdict};

use super::workload::Workload;
use crate::judge::fitting;
use sudoku_model::Flaw;

/// A number of solutions: none, one, or `MANY`.
type Number = u8;
const MANY: Number = 2;

/// What an entrant says of one puzzle.
#[derive(Debug, PartialEq)]
pub(super) struct Claim {
    pub number: RangeInclusive<Number>,
    pub solutions: Vec<Board>,
}

impl Claim {
    pub fn none() -> Self {
        Self { number: 0..=0, solutions: Vec::new() }
    }

    /// A claim of several solutions, which need not be shown.
    pub fn multiple(solutions: Vec<Board>) -> Self {
        Self { number: MANY..=MANY, solutions }
    }

    /// A solution, which under [`Goal::Prove`] is said to be the only one.
    pub fn solution(solution: Board, goal: Goal) -> Self {
        Self { number: 1..=if goal == Goal::Prove { 1 } else { MANY }, solutions: vec![solution] }
    }

    /// `None` if the verdict says nothing.
    pub fn of(verdict: &Verdict) -> Option<Self> {
        Some(match verdict {
            Verdict::Unique(only) => Self::solution(only.clone(), Goal::Prove),
            Verdict::Solved(first) => Self::solution(first.clone(), Goal::First),
            Verdict::Multiple(first, second) => {
                Self::multiple(vec![first.clone(), Board::clone(second)])
            }
            Verdict::Unsolvable | Verdict::Invalid(_) => Self::none(),
            _ => return None,
        })
    }
}

/// All that one entrant has said of the number of each case's solutions: for each, a bit for every
/// number that it has ruled out.
pub(super) struct Testimony(Vec<u8>);

/// What is known of one case.
#[derive(Clone, Default)]
struct Evidence {
    /// Different sound solutions, two at most.
    solutions: Vec<Board>,
    /// Whether the referee has searched to the end, or to a second solution.
    is_searched: bool,
}

pub(super) struct Referee<'a> {
    workload: &'a Workload,
    goal: Goal,
    evidence: Vec<Evidence>,
}

impl<'a> Referee<'a> {
    pub fn new(workload: &'a Workload, goal: Goal) -> Self {
        Self { workload, goal, evidence: vec![Evidence::default(); workload.cases.len()] }
    }

    pub fn swear_in(&self) -> Testimony {
        Testimony(vec![0; self.evidence.len()])
    }

    /// Takes a claim down, or says how it is wrong on its face.
    pub fn hear(
        &mut self,
        case: usize,
        claim: Claim,
        testimony: &mut Testimony,
    ) -> Result<(), String> {
        if self.goal == Goal::Prove && claim.number.start() != claim.number.end() {
            return Err(self.about(case, "it did not say whether its solution is unique"));
        }
        let must_show = if self.goal == Goal::Prove { 1..=1 } else { 1..=MANY };
        if claim.solutions.is_empty() && must_show.contains(claim.number.start()) {
            return Err(self.about(case, "it showed no solution"));
        }
        if !claim.solutions.iter().all_unique() {
            return Err(self.about(case, "it gave the same solution twice"));
        }
        for solution in claim.solutions {
            self.admit(case, solution)
                .map_err(|flaw| self.about(case, &format!("its solution {}", flaw.words())))?;
        }
        let ruled_out = (0..=MANY).filter(|number| !claim.number.contains(number));
        ruled_out.for_each(|number| testimony.0[case] |= 1 << number);
        Ok(())
    }

    fn admit(&mut self, case: usize, solution: Board) -> Result<(), Flaw> {
        let (known, case) = (&mut self.evidence[case].solutions, &self.workload.cases[case]);
        if !known.contains(&solution) {
            Flaw::of(&solution, &case.board, self.workload.rules_of(case)).map_or(Ok(()), Err)?;
            known.extend((known.len() < MANY.into()).then_some(solution));
        }
        Ok(())
    }

    /// Searches, on all cores and for a limited time, each case on which a testimony says more than
    /// the solutions at hand can settle. Returns how many that is, and how many of them it decided.
    pub fn investigate(
        &mut self,
        strategy: Strategy,
        testimonies: &[&Testimony],
        time: Duration,
    ) -> (u64, u64) {
        let is_open = |&case: &usize| {
            let shown = self.evidence[case].solutions.len();
            shown < MANY.into()
                && testimonies.iter().any(|testimony| testimony.0[case] >> shown != 0)
        };
        let (open, started) =
            ((0..self.evidence.len()).filter(is_open).collect_vec(), Instant::now());
        let (workload, is_late) = (self.workload, || started.elapsed() >= time);
        let search = |solver: &mut Option<Solver>, &index: &usize| {
            let case = Some(&workload.cases[index]).filter(|_| !is_late())?;
            solver.take_if(|solver| solver.rules() != workload.rules_of(case));
            let solver =
                solver.get_or_insert_with(|| Solver::new(workload.rules_of(case), strategy));
            let budget = Budget::UNLIMITED.with_stop(&is_late);
            Some((
                index,
                Claim::of(&fitting(solver.solve_all(&[&case.board], Goal::Prove, budget))[0])?,
            ))
        };
        let found: Vec<(usize, Claim)> =
            open.par_iter().map_init(|| None, search).flatten().collect();
        let decided = found.len() as u64;
        for (case, claim) in found {
            let is_sound =
                claim.solutions.into_iter().all(|solution| self.admit(case, solution).is_ok());
            self.evidence[case].is_searched |= is_sound;
        }
        (open.len() as u64, decided)
    }

    /// The first case on which a testimony is false.
    pub fn refute(&self, testimony: &Testimony) -> Option<String> {
        self.evidence.iter().zip(&testimony.0).enumerate().find_map(
            |(case, (evidence, &ruled_out))| {
                let possible = evidence.possible();
                let truth = match evidence.solutions.len() {
                    0 => "the puzzle has no solution",
                    1 if evidence.is_searched => "the puzzle has exactly one solution",
                    1 => "the puzzle has a solution",
                    _ => "the puzzle has several solutions",
                };
                (possible & !ruled_out == 0)
                    .then(|| self.about(case, &format!("{truth}, and it said otherwise")))
            },
        )
    }

    /// The first case on which a testimony could be neither confirmed nor refuted.
    pub fn doubt(&self, testimony: &Testimony) -> Option<String> {
        let is_doubtful =
            |(evidence, ruled_out): (&Evidence, &u8)| evidence.possible() & ruled_out != 0;
        let case = self.evidence.iter().zip(&testimony.0).position(is_doubtful)?;
        Some(self.about(case, "its answer could not be checked in time; raise the budget"))
    }

    fn about(&self, case: usize, fault: &str) -> String {
        let case = &self.workload.cases[case];
        let shown = (case.board.side() <= 9).then(|| format!(" (it was given {})", case.board));
        format!("{}:{}: {fault}{}", self.workload.name, case.line, shown.unwrap_or_default())
    }
}

impl Evidence {
    /// A bit for each number of solutions that the case may have.
    fn possible(&self) -> u8 {
        let numbers = if self.is_searched { 0b001 } else { 0b111 };
        (numbers << self.solutions.len()) & 0b111
    }
}
