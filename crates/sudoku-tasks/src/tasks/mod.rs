//! One file for each command.

mod audit;
mod augment;
mod canon;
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
mod validate;

pub use audit::{Audit, Audited, Label};
pub use augment::{Augment, Isomorphs};
pub use canon::{Canon, Class};
pub use count::Count;
pub use cover::{CountError, Cover, CoverSolutions, Covers, StrategyError};
pub use explain::{Explain, Explained, Extent};
pub use export::export;
pub use generate::{Generate, NewPuzzle};
pub use minimize::{Minimize, Redundant};
pub use prove::{Proof, Prove};
pub use rate::Rate;
pub use render::Render;
pub use score::{Accuracy, Score};
pub use solve::Solve;
pub use validate::Validate;
