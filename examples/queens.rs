//! Exact cover with no Sudoku in it: places n queens so that none attacks another.
//!
//! `cargo run --release --example queens [N]`

use dlx::{Budget, Count, Model, Solver};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Line {
    Rank(usize),
    File(usize),
    Rising(usize),
    Falling(usize),
}

fn main() -> anyhow::Result<()> {
    use Line::{Falling, File, Rank, Rising};
    let n: usize = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;

    // Each rank and file needs a queen; a diagonal may have one.
    let mut model = Model::new();
    for k in 0..n {
        model.add_primary(Rank(k))?;
        model.add_primary(File(k))?;
    }
    for k in 0..2 * n {
        model.add_secondary(Rising(k))?;
        model.add_secondary(Falling(k))?;
    }
    for (rank, file) in (0..n).cartesian_product(0..n) {
        let lines = [Rank(rank), File(file), Rising(rank + file), Falling(n + rank - file)];
        model.add_option((rank, file), lines)?;
    }

    let mut solver = Solver::new(model.problem());
    if let Some(solution) = solver.search(Budget::UNLIMITED).next_solution()? {
        for &(_, file) in model.labels(solution).sorted() {
            println!("{}", (0..n).map(|at| if at == file { 'Q' } else { '.' }).join(" "));
        }
    }
    match solver.search(Budget::UNLIMITED).count_up_to(1_000_000)? {
        Count::Exactly(count) => println!("{count} solutions"),
        Count::AtLeast(count) => println!("at least {count} solutions"),
    }
    Ok(())
}
