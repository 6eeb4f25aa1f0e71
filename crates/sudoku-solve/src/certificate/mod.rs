//! Certificates: verdicts that can be checked without trusting the solver.

mod checker;
mod claim;
mod dimacs;
mod formula;
mod verify;

use dlx::{Budget, ProofStep};
use sudoku_model::{Board, Rules, SideMismatch};
use xxhash_rust::xxh3::Xxh3Default;

use self::claim::Claim;
use self::formula::{Formula, Variables};
use crate::engine::{Found, Job, SearchGoal};
use crate::learn::LearnSearch;
use crate::narrow::Narrowed;
use crate::turns::{favours_walks, take_turns};
use crate::unit_table::UnitTable;
use crate::{Verdict, lanes};

/// The evidence for a verdict, as the contents of up to three files.
///
/// ```
/// use sudoku_model::{Rules, Shape};
/// use sudoku_solve::{Budget, Certificate};
///
/// let (rules, puzzle) = (Rules::new(Shape::new(2, 2)?), "1.3..4..2..3..2.".parse()?);
/// let (verdict, certificate) = Certificate::prove(&rules, &puzzle, Budget::UNLIMITED)?;
/// assert_eq!(certificate.unwrap().verify()?.verdict, verdict);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// The puzzle, the rules, the verdict and any solutions, as versioned JSON.
    pub claim: Vec<u8>,
    /// In DIMACS CNF: "there is a solution other than the claim's". `multiple` needs none.
    pub formula: Option<Vec<u8>>,
    /// In DRAT: a proof that the formula cannot be satisfied.
    pub proof: Option<Vec<u8>>,
}

/// What a certificate has been shown to prove.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The rules that it states.
    pub rules: Rules,
    /// The puzzle that it states.
    pub puzzle: Board,
    /// The verdict on that puzzle under those rules.
    pub verdict: Verdict,
}

/// Why a certificate does not show what it claims.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The claim cannot be read.
    #[error("the certificate is damaged: {}", .0.escape_debug())]
    Damaged(String),
    /// The claim has a format version that this release does not know.
    #[error("the certificate has format version {0}, which this release does not know")]
    Version(u64),
    /// The verdict is not one that the solutions and givens allow.
    #[error("the verdict {0:?} does not go with its solutions and givens")]
    Verdict(String),
    /// A solution is not one.
    #[error("a solution is wrong: {0}")]
    Solution(String),
    /// The two solutions of a `multiple` are one.
    #[error("the two solutions are the same")]
    SameSolutions,
    /// The formula or the proof is not there.
    #[error("the {0} is missing")]
    Missing(&'static str),
    /// The formula differs, at this line, from the one for the puzzle.
    #[error("line {0} of the formula is not what the puzzle, rules and solution give")]
    Formula(usize),
    /// This line of the proof is not a clause.
    #[error("the proof is damaged: line {0} is not a clause")]
    ProofSyntax(usize),
    /// This line of the proof does not follow from what is before it.
    #[error("line {0} of the proof does not follow")]
    Lemma(usize),
    /// The proof never derives the empty clause.
    #[error("the proof ends before it reaches a contradiction")]
    Unfinished,
    /// The proof is not the one that the claim was made with.
    #[error("the proof has been changed: its checksum is not the certificate's")]
    ProofChanged,
    /// The budget ran out before the check ended.
    #[error(transparent)]
    Interrupted(dlx::Interrupted),
}

impl Certificate {
    /// A certificate from its stored parts, none of which is checked yet.
    pub fn from_parts(claim: Vec<u8>, formula: Option<Vec<u8>>, proof: Option<Vec<u8>>) -> Self {
        Self { claim, formula, proof }
    }
    /// The most clauses that a formula may have. Only nearly empty boards above 60x60 need more.
    pub const MAX_CLAUSES: usize = 30_000_000;

    /// Decides a puzzle by clause learning, and keeps the evidence. There is no certificate if the
    /// verdict is unknown, or if its formula would be larger than [`Self::MAX_CLAUSES`].
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn prove(
        rules: &Rules,
        puzzle: &Board,
        budget: Budget<'_>,
    ) -> Result<(Verdict, Option<Self>), SideMismatch> {
        rules.check_side(puzzle)?;
        let (mut found, mut proof) = (Found::default(), Vec::new());
        if let Some(two) = two_solutions_of_open_board(rules, puzzle, budget) {
            found = two;
        } else {
            let mut search = LearnSearch::new(rules, puzzle, true);
            found.interrupted =
                search.resume(Job::new(&[], SearchGoal::Two, budget), &mut found).err();
            if found.count < 2 && found.interrupted.is_none() {
                let variables = Variables::new(&search.cover, rules.side());
                search.learner.proof().for_each(|step| write_step(step, &variables, &mut proof));
            }
        }
        let verdict = found.into_verdict(SearchGoal::Two, rules, puzzle);
        let certificate = Self::new(rules, puzzle, &verdict, proof);
        Ok((verdict, certificate))
    }

    fn new(rules: &Rules, puzzle: &Board, verdict: &Verdict, proof: Vec<u8>) -> Option<Self> {
        let mut claim = Claim::new(rules, puzzle, verdict);
        if let Verdict::Multiple(..) = verdict {
            return Some(Self { claim: claim.to_json(), formula: None, proof: None });
        }
        let formula = (!proof.is_empty()).then(|| Formula::new(rules, puzzle, verdict.solution()));
        let formula =
            dimacs::write_formula(&formula.filter(|f| f.clause_count() <= Self::MAX_CLAUSES)?);
        claim.proof_xxh3 = Some(checksum(&proof));
        Some(Self { claim: claim.to_json(), formula: Some(formula), proof: Some(proof) })
    }
}

/// Clause learning alone may never find the solutions of a board with many open cells, and two of them
/// need no proof.
fn two_solutions_of_open_board(rules: &Rules, puzzle: &Board, budget: Budget<'_>) -> Option<Found> {
    let table = (rules.side() > lanes::MAX_SIDE).then(|| UnitTable::new(rules))?;
    let (narrowed, mut found) =
        (Narrowed::new(&table, puzzle).filter(favours_walks)?, Found::default());
    let outcome =
        take_turns(rules, &table, &narrowed, Job::new(&[], SearchGoal::Two, budget), &mut found);
    found.interrupted = outcome.err();
    (found.count == 2 || found.interrupted.is_some()).then_some(found)
}

fn write_step(step: ProofStep<'_>, variables: &Variables<'_>, out: &mut Vec<u8>) {
    if step.is_deletion() {
        out.extend_from_slice(b"d ");
    }
    let literals = step
        .literals()
        .map(|(option, is_chosen)| variables.of(option) * if is_chosen { 1 } else { -1 });
    dimacs::write_clause(literals, out);
}

/// The XXH3 hash of a proof's lines, each ended by one LF.
fn checksum(proof: &[u8]) -> String {
    let mut hasher = Xxh3Default::new();
    for (_, line) in dimacs::lines(proof) {
        hasher.update(line);
        hasher.update(b"\n");
    }
    format!("{:016x}", hasher.digest())
}
