//! Exact cover with Donald Knuth's Dancing Links.
//!
//! A [`Problem`] has *items* and *options*; an option is a set of items. A solution is a set of
//! options that holds every primary item exactly once and every secondary item at most once.
//! [`Links`] searches for solutions, and can be reused for any number of searches.
//!
//! ```
//! use dlx::{Budget, Links, Problem};
//!
//! let mut problem = Problem::new();
//! let [a, b, c] = [(); 3].map(|()| problem.add_primary());
//! let ab = problem.add_option([a, b])?;
//! let _bc = problem.add_option([b, c])?;
//! let only_c = problem.add_option([c])?;
//!
//! let mut links = Links::new(&problem);
//! let solutions: Vec<_> = links.search(Budget::UNLIMITED).collect::<Result<_, _>>()?;
//! assert_eq!(solutions, [[ab, only_c]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate uses no files, threads or clocks. A caller bounds a search with a [`Budget`].

mod budget;
mod links;
mod matrix;
mod problem;
mod search;

pub use budget::{Budget, Interrupted, Stop};
pub use links::{Links, SelectError};
pub use problem::{BuildError, ItemId, OptionId, Problem};
pub use search::{Count, Search, Stats};
