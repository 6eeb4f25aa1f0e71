//! Symmetries and canonical forms.

mod brute_force;
mod canonical;
mod random;
mod samples;
