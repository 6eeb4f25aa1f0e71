//! One file for each command.

mod audit;
mod augment;
mod canon;
mod classify;
mod count;
mod cover;
mod explain;
mod export;
mod generate;
mod minimize;
mod prove;
mod rate;
mod render;
mod score;
mod solve;
mod split;
mod stats;
mod validate;

pub use audit::{Audit, Audited, Label};
pub use augment::{Augment, Isomorph, Isomorphs};
pub use canon::{Automorphisms, Canon, Class};
pub use classify::{Classes, Classify};
pub use count::Count;
pub use cover::{CountError, Cover, CoverSolutions, Covers, StrategyError};
pub use explain::{Explain, Explained, Extent};
pub use export::{Export, export};
pub use generate::{Drawn, Generate, NewPuzzle};
pub use minimize::{Minimize, Redundant};
pub use prove::{Proof, Prove};
pub use rate::{Rate, RateNested};
pub use render::Render;
pub use score::{Accuracy, Score};
pub use solve::Solve;
pub use split::{Dealt, Links, SETS, Shares, SharesError, Splitter};
pub use stats::{SolveWithStats, Stats};
pub use validate::Validate;
