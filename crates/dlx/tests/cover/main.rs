//! Every engine against brute force, published counts and each other.

mod brute_force;
mod costs;
mod counting;
mod large;
mod links;
mod model;
mod parallel;
mod parts;
mod portfolio;
mod problems;
mod published;
mod samples;
mod statement;
mod text;

// For `statement`, which is a module of the crate itself too.
use dlx::{Colour, ItemId, OptionId, Problem};
