//! A thin file for each command that does more than write its task's answers.

pub(crate) mod audit;
pub(crate) mod augment;
pub(crate) mod cover;
pub(crate) mod dedupe;
pub(crate) mod export;
pub(crate) mod generate;
mod place;
pub(crate) mod prove;
pub(crate) mod render;
pub(crate) mod score;
mod seen;
pub(crate) mod split;
pub(crate) mod verify;
