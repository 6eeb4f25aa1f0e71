//! Checking answers.
//!
//! A solution is checked against the rules at once. What an entrant says of the *number* of
//! solutions is noted, and judged at the end against every valid solution that anyone has shown and
//! against the checker's own search.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;
use sudoku_model::{Board, Flaw};
use sudoku_solve::{Budget, Goal, Solver, Strategy, Verdict};

use super::workload::{Case, Workload};
use super::{Status, same_side};

/// Why an entrant is out of the race.
pub(super) type Fault = (Status, String);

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

/// All that one entrant has said of the number of each case's solutions.
pub(super) struct Claims {
    /// For each case, a bit for every number that it has ruled out.
    ruled_out: Vec<u8>,
    /// For some cases, a part of the answer that was not understood.
    doubts: HashMap<usize, String>,
}

impl Claims {
    pub fn new(cases: usize) -> Self {
        Self { ruled_out: vec![0; cases], doubts: HashMap::new() }
    }
}

/// What is known of one case.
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
        let known = |case: &Case| Known {
            solutions: case.planted.clone().unwrap_or_default(),
            is_searched: case.planted.is_some(),
        };
        Self { workload, goal, known: workload.cases.iter().map(known).collect() }
    }

    /// Records a claim, or says what is wrong with it if that needs no search.
    pub fn record(
        &mut self,
        case: usize,
        claim: Claim,
        doubt: Option<String>,
        claims: &mut Claims,
    ) -> Result<(), Fault> {
        let must_show = if self.goal == Goal::Prove { 1..=1 } else { 1..=MANY };
        if claim.solutions.is_empty() && must_show.contains(claim.number.start()) {
            return Err(self.wrong_at(case, "it showed no solution", doubt.as_ref()));
        }
        if !claim.solutions.iter().all_unique() {
            return Err(self.wrong_at(case, "it gave the same solution twice", doubt.as_ref()));
        }
        for solution in claim.solutions {
            self.add_solution(case, solution).map_err(|flaw| {
                self.wrong_at(case, &format!("its solution {}", flaw.words()), None)
            })?;
        }
        let ruled_out = (0..=MANY).filter(|number| !claim.number.contains(number));
        ruled_out.for_each(|number| claims.ruled_out[case] |= 1 << number);
        claims.doubts.extend(doubt.map(|doubt| (case, doubt)));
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
            shown < MANY.into()
                && all_claims.iter().any(|claims| claims.ruled_out[case] >> shown != 0)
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

    /// The cases with a known solution, and one of each.
    pub fn solved(&self) -> impl Iterator<Item = (&'a Case, &Board)> {
        let cases = self.workload.cases.iter().zip(&self.known);
        cases.filter_map(|(case, known)| Some((case, known.solutions.first()?)))
    }

    /// The first case on which an entrant's claim is false; if possible, one that leaves no doubt.
    pub fn first_wrong(&self, claims: &Claims) -> Option<Fault> {
        let is_false = |(known, ruled_out): (&Known, &u8)| known.possible() & !ruled_out == 0;
        let cases = self.known.iter().zip(&claims.ruled_out).positions(is_false);
        let case = cases.min_by_key(|case| claims.doubts.contains_key(case))?;
        let truth = match self.known[case].solutions.len() {
            0 => "the puzzle has no solution",
            1 if self.known[case].is_searched => "the puzzle has exactly one solution",
            1 => "the puzzle has a solution",
            _ => "the puzzle has several solutions",
        };
        Some(self.wrong_at(
            case,
            &format!("{truth}, and it said otherwise"),
            claims.doubts.get(&case),
        ))
    }

    /// The first case on which an entrant's claim could be neither confirmed nor refuted.
    pub fn first_unchecked(&self, claims: &Claims) -> Option<Fault> {
        let is_open = |(known, ruled_out): (&Known, &u8)| known.possible() & ruled_out != 0;
        let case = self.known.iter().zip(&claims.ruled_out).position(is_open)?;
        let note = self.note_at(case, "its answer could not be checked in time; raise the budget");
        Some((Status::Unchecked, note))
    }

    /// Whether an entrant has said of a planted puzzle that it has several solutions.
    pub fn confirms_a_planted_multiple(&self, claims: &Claims) -> bool {
        let mut cases = self.workload.cases.iter().zip(&claims.ruled_out);
        cases.any(|(case, &ruled_out)| case.planted.is_some() && ruled_out == 0b011)
    }

    /// An answer is not called wrong if a part of it was not understood.
    pub fn wrong_at(&self, case: usize, fault: &str, doubt: Option<&String>) -> Fault {
        let note = self.note_at(case, fault);
        match doubt {
            Some(doubt) => {
                (Status::Unreadable, format!("{doubt}; without that, it is wrong on {note}"))
            }
            None => (Status::Wrong, note),
        }
    }

    fn note_at(&self, case: usize, fault: &str) -> String {
        let case = &self.workload.cases[case];
        let shown = (case.board.side() <= 9).then(|| format!(" (it was given {})", case.board));
        let place = match case.planted {
            Some(_) => "a planted one".to_owned(),
            None => format!("{}:{}", self.workload.name, case.line),
        };
        format!("{place}: {fault}{}", shown.unwrap_or_default())
    }
}

impl Known {
    /// A bit for each number of solutions that the case may have.
    fn possible(&self) -> u8 {
        let numbers = if self.is_searched { 0b001 } else { 0b111 };
        (numbers << self.solutions.len()) & 0b111
    }
}
