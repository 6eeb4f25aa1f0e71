//! One question about a problem, put to several methods in turn.
//!
//! Nothing quick tells which method suits a problem, and the wrong one may never finish. So the tree
//! search goes first, and its rivals get shares of the [work](crate::budget::Work) by how promising
//! they look.

mod cheapest;
mod checkpoint;
mod count;
mod list;
mod rival;
mod sample;

use std::fmt;
use std::sync::OnceLock;

pub use self::cheapest::Cheapest;
pub use self::checkpoint::{Checkpoint, CheckpointError};
pub use self::count::Counter;
pub use self::list::Lister;
use crate::walk::{Cube, Share};
use crate::{
    Budget, Engine, Interrupted, Part, Problem, Progress, Settings, SettingsError, Solver,
};

/// Lists, counts or samples the solutions of a problem, or finds the cheapest.
///
/// With [`Engine::Auto`] it tries other methods beside the tree search of a [`Solver`], so that the
/// order of the items and options matters little. With a named engine it keeps to that engine's tree.
/// No result depends on the machine or the number of threads.
///
/// ```
/// use dlx::{Budget, Portfolio, Problem, Settings};
///
/// // Dominoes on a strip of 2 by 200 cells.
/// let mut problem = Problem::new();
/// let cells = [(); 400].map(|()| problem.add_primary());
/// for (a, b) in (0..200).map(|k| (k, k + 200)).chain((1..400).map(|k| (k - 1, k))) {
///     if (a, b) != (199, 200) {
///         problem.add_option([cells[a], cells[b]])?;
///     }
/// }
/// let mut counter = Portfolio::new(&problem, Settings::default())?.count(None);
/// while !counter.advance(Budget::UNLIMITED)? {}
/// assert_eq!(counter.found().to_string(), "453973694165307953197296969697410619233826");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Portfolio<'a> {
    solver: Solver,
    part: Part,
    /// The subtrees of the part.
    shares: Vec<Share>,
    /// Above 1 only within a rayon pool.
    threads: usize,
    progress: Option<&'a Progress>,
    /// Tells this search from others in a checkpoint.
    fingerprint: OnceLock<u64>,
}

impl<'a> Portfolio<'a> {
    /// A portfolio for the whole of a problem, on the calling thread.
    ///
    /// # Errors
    /// As for [`Solver::with_settings`].
    pub fn new(problem: &Problem, settings: Settings) -> Result<Self, SettingsError> {
        Ok(Self {
            solver: Solver::with_settings(problem, settings)?,
            part: Part::WHOLE,
            shares: vec![Share::WHOLE_TREE],
            threads: 1,
            progress: None,
            fingerprint: OnceLock::new(),
        })
    }

    /// Keeps to the solutions in one part of the search. The parts depend on the problem and the
    /// settings alone, so they can be searched on different machines.
    ///
    /// # Errors
    /// The budget ran out before the part's subtrees were found.
    pub fn with_part(mut self, part: Part, budget: Budget<'_>) -> Result<Self, Interrupted> {
        self.shares = match part {
            Part::WHOLE => vec![Share::WHOLE_TREE],
            _ => self.solver.walker.cut(part.subtrees(), part, budget)?,
        };
        self.solver.walker.restart();
        Ok(Self { part, ..self })
    }

    /// Uses all the threads of the current rayon pool, within which it must then be run.
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn in_parallel(self) -> Self {
        Self { threads: rayon::current_num_threads(), ..self }
    }

    /// Sets `progress` to 0, and keeps it up to date from now on.
    #[must_use]
    pub fn with_progress(self, progress: &'a Progress) -> Self {
        progress.reset();
        Self { progress: Some(progress), ..self }
    }

    fn problem(&self) -> &Problem {
        &self.solver.problem
    }

    fn is_auto(&self) -> bool {
        self.solver.settings.engine == Engine::Auto
    }

    /// Whether methods that know nothing of parts may take turns.
    fn has_rivals(&self) -> bool {
        self.is_auto() && self.part == Part::WHOLE
    }

    fn cubes(&self) -> Vec<Cube> {
        if self.part == Part::WHOLE {
            return vec![Cube::default()];
        }
        let mut walker = self.solver.walker.duplicate();
        self.shares.iter().map(|share| walker.cube(share)).collect()
    }

    /// The fraction of the part that is done when shares of this size are left.
    fn fraction_done(&self, left: f64) -> f64 {
        1.0 - left / size_of(&self.shares).max(f64::MIN_POSITIVE)
    }

    fn report(&self, fraction: f64) {
        self.progress.iter().for_each(|progress| progress.raise_to(fraction));
    }

    /// Applies `work` to each input, on all threads that the portfolio has.
    fn map<T: Send, R: Send>(&self, inputs: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        #[cfg(feature = "rayon")]
        if self.threads > 1 && inputs.len() > 1 {
            use rayon::prelude::*;
            return inputs.into_par_iter().with_max_len(1).map(work).collect();
        }
        inputs.into_iter().map(work).collect()
    }
}

fn size_of(shares: &[Share]) -> f64 {
    shares.iter().map(|share| share.size).sum()
}

impl fmt::Debug for Portfolio<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Portfolio")
            .field("solver", &self.solver)
            .field("part", &self.part)
            .finish_non_exhaustive()
    }
}
