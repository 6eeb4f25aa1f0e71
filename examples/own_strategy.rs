//! Races a strategy of your own against two of xdoku's.
//!
//! `cargo run --release --example own_strategy [CORPUS]`

use sudoku_batch::Input;
use sudoku_batch::bench::{Bench, Contender, Entrant, ReportFormat};
use sudoku_model::{Board, Rules};
use sudoku_solve::{Budget, Goal, Interrupted, Solver, Strategy, Verdict};

/// Gives plain backtracking a few nodes, and passes what it cannot finish to Dancing Links.
struct Impatient {
    first: Solver,
    second: Solver,
}

impl Impatient {
    const NODES: u64 = 200;

    fn new(rules: &Rules) -> Self {
        let [first, second] = [Strategy::Backtrack, Strategy::Links].map(|s| Solver::new(rules, s));
        Self { first, second }
    }
}

impl Contender for Impatient {
    fn solve(&mut self, puzzle: &Board, goal: Goal, budget: Budget<'_>) -> Verdict {
        let ask = |solver: &mut Solver, budget| {
            let verdicts = solver.solve_all(&[puzzle], goal, budget);
            verdicts.expect("a contender gets boards that fit its rules").swap_remove(0)
        };
        match ask(&mut self.first, budget.with_nodes(Self::NODES)) {
            Verdict::Unknown(Interrupted::OutOfWork) => ask(&mut self.second, budget),
            verdict => verdict,
        }
    }
}

fn main() -> anyhow::Result<()> {
    let sample = || Input::text("sample", include_str!("puzzles/sample.txt"));
    let mut bench = Bench::new(vec![std::env::args_os().nth(1).map_or_else(sample, Input::file)]);
    bench.entrants = vec![
        Entrant::new("impatient", |rules| Some(Impatient::new(rules))),
        Entrant::built_in("backtrack")?,
        Entrant::built_in("links")?,
    ];
    print!("{}", bench.run(|_step, _fraction| {})?.render(ReportFormat::Table));
    Ok(())
}
