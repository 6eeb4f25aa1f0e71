//! The `xdoku` binary, run as a user would run it.

mod answers;
mod bench;
mod cover;
mod datasets;
mod dialogue;
mod faults;
mod files;
mod generate;
mod layouts;
mod leaks;
mod manual;
mod output;
mod own_rules;
mod proofs;
mod puzzles;
mod resume;
mod rules;
mod run;
mod serve;
mod tables;
mod text;
mod typed;
mod variants;

/// The two puzzles that most fixtures hold, and their solutions.
const PUZZLES: [&str; 2] = [
    "..3..8....6..59...1......64.5.834...6.4.2....9...........1...8.....961.57.....6..",
    "......7.4..7.2..8341...72..93....81.......5..6.1.........49..52..2.71....9.5.....",
];
const SOLUTIONS: [&str; 2] = [
    "473618259862459371195372864251834796634927518987561432526143987348796125719285643",
    "289153764567924183413867295935246817748319526621785439176498352352671948894532671",
];

const SAMPLE: &str = include_str!("../../examples/puzzles/sample.txt");
