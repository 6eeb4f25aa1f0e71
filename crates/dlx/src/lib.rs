//! Exact cover, with the colours and multiplicities of Donald Knuth's Algorithms X, C and M,
//! and with costs.
//!
//! A [`Problem`] has *items* and *options*; an option is a set of items. A solution is a set of
//! options that holds every primary item exactly once and every secondary item at most once.
//! A [`Solver`] searches for solutions, and can be reused for any number of searches.
//!
//! ```
//! use dlx::{Budget, Problem, Solver};
//!
//! let mut problem = Problem::new();
//! let [a, b, c] = [(); 3].map(|()| problem.add_primary());
//! let ab = problem.add_option([a, b])?;
//! let _bc = problem.add_option([b, c])?;
//! let only_c = problem.add_option([c])?;
//!
//! let mut solver = Solver::new(&problem);
//! let solutions: Vec<_> = solver.search(Budget::UNLIMITED).collect::<Result<_, _>>()?;
//! assert_eq!(solutions, [[ab, only_c]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Model`] states a problem with the caller's own names and labels, and [`text`] reads and
//!   writes Knuth's format.
//! - A [`Search`] lists or counts solutions. With the `rayon` feature, its `par_` methods do so on
//!   all cores. [`Solver::estimate`] tells beforehand how large it will be.
//! - No one [`Engine`] is best. Dancing Links touches only what an option changes, which suits
//!   large sparse problems; bitsets recompute everything, but 512 bits at a time. The solver
//!   chooses between them, and remembers subproblems wherever that makes a count faster.
//! - A [`Portfolio`] tries other methods beside that search, so that the order of the input matters
//!   little. It also counts past 128 bits, in parts and from checkpoints, draws uniform samples, and
//!   finds the cheapest solutions.
//! - A [`Learner`] decides problems that are too hard for those, by clause learning, and can keep a
//!   proof that there are no more solutions.
//!
//! The crate opens no files and reads no clocks, and has no threads but rayon's. A caller bounds a
//! search with a [`Budget`].

mod bitset;
mod branchless_list;
mod budget;
mod costs;
mod estimate;
mod frontier;
mod incidence;
mod learn;
mod links;
mod model;
#[cfg(feature = "rayon")]
mod parallel;
mod part;
mod portfolio;
mod problem;
mod progress;
mod search;
mod selection;
mod settings;
mod solver;
#[cfg(test)]
#[path = "../tests/cover/statement.rs"]
mod statement;
pub mod text;
mod tree;
mod walk;

pub use budget::{Budget, Interrupted, Stop};
pub use estimate::Estimate;
pub use learn::{Learner, NotPlain, ProofStep};
pub use links::Links;
pub use model::{Model, ModelError};
pub use num_bigint::BigUint;
pub use part::{Part, PartError};
pub use portfolio::{Cheapest, Checkpoint, CheckpointError, Counter, Lister, Portfolio};
pub use problem::{BuildError, Colour, ItemId, OptionId, Problem};
pub use progress::Progress;
pub use search::{Count, Search, Stats};
pub use selection::SelectError;
pub use settings::{Engine, Rule, Settings, SettingsError};
pub use solver::Solver;
