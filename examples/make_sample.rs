//! Makes the bundled sample corpus: it fills a grid at random, then takes away each clue in turn
//! unless the puzzle would have a second solution without it.
//!
//! `cargo run --release --example make_sample > examples/puzzles/sample.txt`

use anyhow::Context;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudoku_model::{Board, Rules, Shape};
use sudoku_solve::{Solver, Strategy, Verdict};

fn main() -> anyhow::Result<()> {
    let mut solver = Solver::new(&Rules::new(Shape::CLASSIC), Strategy::Auto);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    println!("# 1000 minimal puzzles, made by examples/make_sample.rs");
    for _ in 0..1000 {
        let mut puzzle = random_grid(&mut solver, &mut rng)?;
        let mut clues: Vec<_> = puzzle.filled().collect();
        clues.shuffle(&mut rng);
        for (cell, symbol) in clues {
            puzzle.set(cell, None)?;
            if !matches!(solver.solve(&puzzle)?, Verdict::Unique(_)) {
                puzzle.set(cell, Some(symbol))?;
            }
        }
        println!("{puzzle}");
    }
    Ok(())
}

/// The three boxes on the diagonal share no unit, so any filling of them has a solution.
fn random_grid(solver: &mut Solver, rng: &mut ChaCha8Rng) -> anyhow::Result<Board> {
    let mut values = [0; 81];
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        digits.shuffle(rng);
        for (k, digit) in digits.into_iter().enumerate() {
            values[corner + k / 3 * 9 + k % 3] = digit;
        }
    }
    solver.solve(&Board::from_values(&values)?)?.solution().cloned().context("no solution")
}
