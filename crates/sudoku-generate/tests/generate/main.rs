//! Generated and minimised puzzles, checked by Dancing Links and by definitions written out here.

mod checks;
mod minimizing;
mod requests;
mod rules;
mod seeds;
mod variants;
