//! Checking answers.
//!
//! A solution is checked against the rules at once. What an entrant says of the *number* of
//! solutions is noted, and judged at the end against every valid solution that anyone has shown and
//! against the checker's own search.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;
use sudoku_model::{Board, Flaw};
use sudoku_solve::{Budget, Goal, Solver, Strategy, Verdict};

use super::same_side;
use super::workload::Workload;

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
pub(super) struct Claims(pub Vec<u8>);

/// What is known of one case.
#[derive(Clone, Default)]
struct Known {
    /// Different valid solutions, two at most.
    solutions: Vec<Board>,
    /// Whether the checker has searched to the end, or to a second solution.
    is_searched: bool,
}

pub(super) struct Checker<'a> {
    workload: &'a Workload,
    goal: Goal,
    known: Vec<Known>,
}

impl<'a> Checker<'a> {
    pub fn new(workload: &'a Workload, goal: Goal) -> Self {
        Self { workload, goal, known: vec![Known::default(); workload.cases.len()] }
    }

    /// Records a claim, or says what is wrong with it if that needs no search.
    pub fn record(&mut self, case: usize, claim: Claim, claims: &mut Claims) -> Result<(), String> {
        if self.goal == Goal::Prove && claim.number.start() != claim.number.end() {
            return Err(self.fault_at(case, "it did not say whether its solution is unique"));
        }
        let must_show = if self.goal == Goal::Prove { 1..=1 } else { 1..=MANY };
        if claim.solutions.is_empty() && must_show.contains(claim.number.start()) {
            return Err(self.fault_at(case, "it showed no solution"));
        }
        if !claim.solutions.iter().all_unique() {
            return Err(self.fault_at(case, "it gave the same solution twice"));
        }
        for solution in claim.solutions {
            self.add_solution(case, solution)
                .map_err(|flaw| self.fault_at(case, &format!("its solution {}", flaw.words())))?;
        }
        let ruled_out = (0..=MANY).filter(|number| !claim.number.contains(number));
        ruled_out.for_each(|number| claims.0[case] |= 1 << number);
        Ok(())
    }

    fn add_solution(&mut self, case: usize, solution: Board) -> Result<(), Flaw> {
        let (known, case) = (&mut self.known[case].solutions, &self.workload.cases[case]);
        if !known.contains(&solution) {
            Flaw::of(&solution, &case.board, self.workload.rules_of(case)).map_or(Ok(()), Err)?;
            known.extend((known.len() < MANY.into()).then_some(solution));
        }
        Ok(())
    }

    /// Searches, on all cores and for a limited time, each case on which an entrant claims more
    /// than the known solutions can settle. Returns how many there are, and how many it decided.
    pub fn search_open_cases(
        &mut self,
        strategy: Strategy,
        all_claims: &[&Claims],
        time: Duration,
    ) -> (u64, u64) {
        let is_open = |&case: &usize| {
            let shown = self.known[case].solutions.len();
            shown < MANY.into() && all_claims.iter().any(|claims| claims.0[case] >> shown != 0)
        };
        let (open, started) = ((0..self.known.len()).filter(is_open).collect_vec(), Instant::now());
        let (workload, is_late) = (self.workload, || started.elapsed() >= time);
        let search = |solver: &mut Option<Solver>, &index: &usize| {
            let case = Some(&workload.cases[index]).filter(|_| !is_late())?;
            solver.take_if(|solver| solver.rules() != workload.rules_of(case));
            let solver =
                solver.get_or_insert_with(|| Solver::new(workload.rules_of(case), strategy));
            let budget = Budget::UNLIMITED.with_stop(&is_late);
            let verdicts = same_side(solver.solve_all(&[&case.board], Goal::Prove, budget));
            Some((index, Claim::of(&verdicts[0])?))
        };
        let found: Vec<(usize, Claim)> =
            open.par_iter().map_init(|| None, search).flatten().collect();
        let decided = found.len() as u64;
        for (case, claim) in found {
            let is_valid =
                claim.solutions.into_iter().all(|grid| self.add_solution(case, grid).is_ok());
            self.known[case].is_searched |= is_valid;
        }
        (open.len() as u64, decided)
    }

    /// The first case on which an entrant's claim is false.
    pub fn first_wrong(&self, claims: &Claims) -> Option<String> {
        let is_false = |(known, ruled_out): (&Known, &u8)| known.possible() & !ruled_out == 0;
        let case = self.known.iter().zip(&claims.0).position(is_false)?;
        let truth = match self.known[case].solutions.len() {
            0 => "the puzzle has no solution",
            1 if self.known[case].is_searched => "the puzzle has exactly one solution",
            1 => "the puzzle has a solution",
            _ => "the puzzle has several solutions",
        };
        Some(self.fault_at(case, &format!("{truth}, and it said otherwise")))
    }

    /// The first case on which an entrant's claim could be neither confirmed nor refuted.
    pub fn first_unchecked(&self, claims: &Claims) -> Option<String> {
        let is_doubtful = |(known, ruled_out): (&Known, &u8)| known.possible() & ruled_out != 0;
        let case = self.known.iter().zip(&claims.0).position(is_doubtful)?;
        Some(self.fault_at(case, "its answer could not be checked in time; raise the budget"))
    }

    fn fault_at(&self, case: usize, fault: &str) -> String {
        let case = &self.workload.cases[case];
        let shown = (case.board.side() <= 9).then(|| format!(" (it was given {})", case.board));
        format!("{}:{}: {fault}{}", self.workload.name, case.line, shown.unwrap_or_default())
    }
}

impl Known {
    /// A bit for each number of solutions that the case may have.
    fn possible(&self) -> u8 {
        let numbers = if self.is_searched { 0b001 } else { 0b111 };
        (numbers << self.solutions.len()) & 0b111
    }
}
