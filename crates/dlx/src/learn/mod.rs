//! Clause learning over exact cover, for problems on which Algorithm X keeps repeating its mistakes.
//!
//! Options are variables and items are exactly-one constraints. Each dead end is turned into a
//! clause that rules out its cause for good, as in a CDCL SAT solver (Marques-Silva and Sakallah's
//! GRASP, Moskewicz and others' Chaff, Eén and Sörensson's MiniSat). Each file holds one technique.

mod analyse;
mod blocks;
mod clauses;
mod decide;
mod heap;
mod literal;
mod order;
mod proof;
mod propagate;
mod reduce;
mod restarts;
mod searcher;
mod team;
mod trail;

use std::fmt;

use self::order::Heuristics;
pub use self::proof::ProofStep;
use self::searcher::Searcher;
use self::team::Team;
use crate::budget::Work;
use crate::incidence::Incidence;
use crate::{Budget, Interrupted, OptionId, Problem, Stats};

/// A [`Learner`] was given a problem with colours or multiplicities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("clause learning takes no colours or multiplicities; use links, bitset or auto")]
#[non_exhaustive]
pub struct NotPlain;

/// Finds a hard problem's solutions one by one, and keeps what it has learned from each for the
/// next. It suits deciding whether there are none, one or more; to count many, use a
/// [`Solver`](crate::Solver). The same problem always gives the same solutions in the same order.
///
/// ```
/// use dlx::{Budget, Learner, Problem};
///
/// let mut problem = Problem::new();
/// let [a, b, c] = [(); 3].map(|()| problem.add_primary());
/// let options = [problem.add_option([a, b])?, problem.add_option([b, c])?, problem.add_option([c])?];
/// let mut learner = Learner::new(&problem)?;
/// assert_eq!(learner.next_solution(Budget::UNLIMITED)?, Some(&[options[0], options[2]][..]));
/// assert_eq!(learner.next_solution(Budget::UNLIMITED)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Learner {
    incidence: Incidence,
    team: Team,
    solution: Vec<OptionId>,
}

impl Learner {
    /// A learner that has found nothing yet.
    ///
    /// # Errors
    /// The problem is not [plain](Problem::is_plain).
    pub fn new(problem: &Problem) -> Result<Self, NotPlain> {
        Self::start(problem, Heuristics::Stable, false)
    }

    /// A learner that also keeps a [proof](Self::proof), and for that uses one thread only.
    ///
    /// # Errors
    /// The problem is not [plain](Problem::is_plain).
    pub fn with_proof(problem: &Problem) -> Result<Self, NotPlain> {
        Self::start(problem, Heuristics::Stable, true)
    }

    /// A learner that is faster on hard problems, and keeps a proof if asked to. The
    /// order of its solutions may change from one release to the next.
    ///
    /// # Errors
    /// The problem is not [plain](Problem::is_plain).
    pub fn tuned(problem: &Problem, keeps_proof: bool) -> Result<Self, NotPlain> {
        Self::start(problem, Heuristics::Tuned, keeps_proof)
    }

    fn start(
        problem: &Problem,
        heuristics: Heuristics,
        keeps_proof: bool,
    ) -> Result<Self, NotPlain> {
        let incidence =
            problem.is_plain().then(|| Incidence::new(problem).with_rivals()).ok_or(NotPlain)?;
        let team = Team::new(Searcher::new(&incidence, heuristics, keeps_proof));
        Ok(Self { incidence, team, solution: Vec::new() })
    }

    /// Another solution, with its options in rising order; `None` when there are no more. The
    /// budget's nodes are decisions, counted from the learner's start.
    ///
    /// # Errors
    /// The budget ran out. A call with a larger one carries on from there.
    pub fn next_solution(
        &mut self,
        budget: Budget<'_>,
    ) -> Result<Option<&[OptionId]>, Interrupted> {
        self.advance(budget, &|| false)
    }

    /// Like [`next_solution`](Self::next_solution), with the same result. A long search uses the
    /// threads of the current rayon pool for as long as `has_spare_threads` says that it may.
    ///
    /// # Errors
    /// The budget ran out.
    #[cfg(feature = "rayon")]
    pub fn par_next_solution(
        &mut self,
        budget: Budget<'_>,
        has_spare_threads: &dyn Fn() -> bool,
    ) -> Result<Option<&[OptionId]>, Interrupted> {
        self.advance(budget, has_spare_threads)
    }

    fn advance(
        &mut self,
        budget: Budget<'_>,
        in_parallel: &dyn Fn() -> bool,
    ) -> Result<Option<&[OptionId]>, Interrupted> {
        let Some(chosen) = self.team.next_solution(&self.incidence, budget, in_parallel)? else {
            return Ok(None);
        };
        self.solution = chosen.into_iter().map(|var| OptionId::new(var as usize)).collect();
        Ok(Some(&self.solution))
    }

    /// The work done so far. Nodes and guesses are both the decisions; updates are the conflicts.
    pub fn stats(&self) -> Stats {
        self.team.stats()
    }

    pub(crate) fn work(&self) -> Work {
        self.team.leader().total_work()
    }

    /// The steps of a DRAT proof so far; none unless the learner was made [`with_proof`](Self::with_proof).
    ///
    /// Each lemma follows by unit propagation from those before it and from these clauses: for each
    /// primary item, "one of its options"; for each two options that share an item, "not both"; and
    /// for each solution that was returned, "not all of its options". Once there are no more
    /// solutions, the last lemma is empty.
    pub fn proof(&self) -> impl Iterator<Item = ProofStep<'_>> {
        self.team.leader().proof.steps()
    }
}

impl fmt::Debug for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
