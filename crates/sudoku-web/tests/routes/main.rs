//! The server, over a real socket.

mod answers;
mod client;
mod guards;
mod limits;
mod page;
mod text;

const PUZZLE: &str =
    "..3..8....6..59...1......64.5.834...6.4.2....9...........1...8.....961.57.....6..";
const SOLUTION: &str =
    "473618259862459371195372864251834796634927518987561432526143987348796125719285643";
