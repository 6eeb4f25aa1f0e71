//! Solves one puzzle, and says what is wrong with it if it is not a proper one.
//!
//! `cargo run --example solve [PUZZLE]`

use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Rules, Shape};
use sudoku_solve::{Solver, Strategy, Verdict};

const PUZZLE: &str = "
    ..3 ..8 ...
    .6. .59 ...
    1.. ... .64
    .5. 834 ...
    6.4 .2. ...
    9.. ... ...
    ... 1.. .8.
    ... .96 1.5
    7.. ... 6..";

fn main() -> anyhow::Result<()> {
    let puzzle: Board = std::env::args().nth(1).as_deref().unwrap_or(PUZZLE).parse()?;
    let shape = Shape::for_side(puzzle.side())?;
    let draw = |board: &Board| Alphabet::STANDARD.grid(board, Some(shape));
    match Solver::new(&Rules::new(shape), Strategy::Auto).solve(&puzzle)? {
        Verdict::Unique(solution) => print!("The only solution:\n{}", draw(&solution)),
        Verdict::Multiple(a, b) => print!("Two of its solutions:\n{}{}", draw(&a), draw(&b)),
        Verdict::Invalid(clashes) => clashes.iter().for_each(|clash| println!("A clash: {clash}")),
        other => println!("The puzzle is {}.", other.name()),
    }
    Ok(())
}
