//! Every engine against brute force, published counts and each other.

mod brute_force;
mod counting;
mod large;
mod links;
mod model;
mod parallel;
mod problems;
mod published;
mod text;
