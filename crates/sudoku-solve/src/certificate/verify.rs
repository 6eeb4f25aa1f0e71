//! Checking a certificate, trusting only the puzzle and the rules that it states.

use itertools::Itertools;
use sudoku_model::{Board, Rules, Unit};

use super::checker::Checker;
use super::claim::Claim;
use super::formula::Formula;
use super::{Certificate, Rejection, Verified, checksum, dimacs};
use crate::{Budget, Verdict};

impl Certificate {
    /// Checks the certificate with no search: solutions against the rules, the formula against one
    /// built afresh from the puzzle, and each step of the proof.
    ///
    /// # Errors
    /// Why it does not show what it claims.
    pub fn verify(&self) -> Result<Verified, Rejection> {
        self.verify_within(Budget::UNLIMITED)
    }

    /// Like [`Self::verify`], with each line of the formula and of the proof as a node of the budget.
    ///
    /// # Errors
    /// As for [`Self::verify`]; or [`Rejection::Interrupted`], which says nothing of the certificate.
    pub fn verify_within(&self, budget: Budget<'_>) -> Result<Verified, Rejection> {
        let claim = Claim::from_json(&self.claim)?;
        let stated = claim.check_solutions()?;
        if !matches!(stated.verdict, Verdict::Multiple(..)) {
            let formula = Formula::new(&stated.rules, &stated.puzzle, stated.verdict.solution());
            let stored = self.formula.as_deref().ok_or(Rejection::Missing("formula"))?;
            let checker = compare(&formula, stored, budget)?;
            let proof = self.proof.as_deref().ok_or(Rejection::Missing("proof"))?;
            check_proof(checker, proof, budget)?;
            if claim.proof_xxh3 != Some(checksum(proof)) {
                return Err(Rejection::ProofChanged);
            }
        }
        Ok(stated)
    }

    /// The verdict that a stored [claim](Self::claim) states, if it is about this puzzle under these
    /// rules. Its solutions are checked, but no proof is.
    pub fn verdict_in(claim: &[u8], rules: &Rules, puzzle: &Board) -> Option<Verdict> {
        let stated = Claim::from_json(claim).and_then(|claim| claim.check_solutions()).ok()?;
        (stated.rules == *rules && stated.puzzle == *puzzle).then_some(stated.verdict)
    }
}

impl Claim {
    /// What the claim states, if its solutions and givens allow that.
    fn check_solutions(&self) -> Result<Verified, Rejection> {
        let rules = self.rules()?;
        let (puzzle, solutions) = self.boards(rules.side())?;
        solutions.iter().try_for_each(|solution| check_solution(&rules, &puzzle, solution))?;
        let clashes = rules.clashes(&puzzle).unwrap_or_default();
        let verdict = match (&*self.verdict, &solutions[..], &clashes[..]) {
            ("multiple", [first, second], _) if first == second => Err(Rejection::SameSolutions)?,
            ("multiple", [first, second], _) => {
                Verdict::Multiple(first.clone(), second.clone().into())
            }
            ("unique", [only], _) => Verdict::Unique(only.clone()),
            ("unsolvable", [], []) => Verdict::Unsolvable,
            ("invalid", [], [_, ..]) => Verdict::Invalid(clashes),
            _ => Err(Rejection::Verdict(self.verdict.clone()))?,
        };
        Ok(Verified { rules, puzzle, verdict })
    }
}

fn check_solution(rules: &Rules, puzzle: &Board, solution: &Board) -> Result<(), Rejection> {
    if !solution.is_full() {
        return Err(Rejection::Solution("it has blanks".to_owned()));
    }
    let mut cells = solution.filled().zip(puzzle.candidates());
    if let Some(((cell, _), _)) = cells.find(|((_, symbol), stated)| !stated.contains(*symbol)) {
        return Err(Rejection::Solution(format!("{cell} does not fit the puzzle")));
    }
    let is_whole = |unit: &Unit| unit.cells().iter().map(|&cell| solution.get(cell)).all_unique();
    match rules.units().iter().find(|unit| !is_whole(unit)) {
        Some(unit) => Err(Rejection::Solution(format!("{} has a symbol twice", unit.name()))),
        None => match rules.clashes(solution).unwrap_or_default().first() {
            Some(clash) => Err(Rejection::Solution(format!("it breaks a rule at {clash}"))),
            None => Ok(()),
        },
    }
}

/// Checks that a stored formula is the rebuilt one, and loads that into a checker.
fn compare(formula: &Formula, stored: &[u8], budget: Budget<'_>) -> Result<Checker, Rejection> {
    let (mut lines, mut literals) = (dimacs::lines(stored), Vec::new());
    let header = format!("p cnf {} {}", formula.variables, formula.clause_count());
    let mut last = match lines.next() {
        Some((number, line)) if line == header.as_bytes() => number,
        other => return Err(Rejection::Formula(other.map_or(1, |(number, _)| number))),
    };
    let mut checker = Checker::new(formula.variables);
    formula.try_each_clause(|clause| {
        let line;
        (last, line) = lines.next().ok_or(Rejection::Formula(last + 1))?;
        dimacs::read_clause(line, &mut literals)
            .filter(|()| literals == clause)
            .ok_or(Rejection::Formula(last))?;
        checker.assume(clause);
        budget.allow_node(last as u64).map_err(Rejection::Interrupted)
    })?;
    lines.next().map_or(Ok(checker), |(number, _)| Err(Rejection::Formula(number)))
}

fn check_proof(mut checker: Checker, proof: &[u8], budget: Budget<'_>) -> Result<(), Rejection> {
    let mut literals = Vec::new();
    for (number, line) in dimacs::lines(proof) {
        budget.allow_node(number as u64).map_err(Rejection::Interrupted)?;
        let deleted = line.strip_prefix(b"d");
        dimacs::read_clause(deleted.unwrap_or(line), &mut literals)
            .ok_or(Rejection::ProofSyntax(number))?;
        if deleted.is_some() {
            checker.delete(&literals);
        } else if !checker.derive(&literals) {
            return Err(Rejection::Lemma(number));
        } else if literals.is_empty() {
            return Ok(());
        }
    }
    Err(Rejection::Unfinished)
}
