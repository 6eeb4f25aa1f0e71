//! The crate as another program would use it.

mod answers;
mod custom;
mod pipeline;

use sudoku_model::text::{Puzzle, ReadOptions, read_one};
use sudoku_tasks::{Answer, Row, Settings, Task, Workers};

const PUZZLE: &str =
    "..3..8....6..59...1......64.5.834...6.4.2....9...........1...8.....961.57.....6..";
const SOLUTION: &str =
    "473618259862459371195372864251834796634927518987561432526143987348796125719285643";
const EMPTY: &str = "................";

fn puzzle(text: &str) -> Puzzle {
    read_one(text, &ReadOptions::default()).unwrap()
}

fn workers(threads: usize) -> Workers<'static> {
    let mut settings = Settings::default();
    settings.threads = threads.try_into().ok();
    Workers::new(settings).unwrap()
}

fn answer<T: Task>(task: &T, text: &str) -> Answer<T::Output> {
    workers(1).answer(task, Row::new(Ok(&puzzle(text))))
}
