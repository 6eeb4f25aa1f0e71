//! Symmetries and canonical forms.

mod brute_force;
mod random;
mod samples;
