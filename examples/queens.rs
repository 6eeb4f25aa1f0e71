//! Exact cover with no Sudoku in it: places n queens so that none attacks another.
//!
//! `cargo run --release --example queens [N]`

use dlx::{Budget, Links, Problem};
use itertools::Itertools;

fn main() -> anyhow::Result<()> {
    let n: usize = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;

    // Each rank and file needs a queen; a diagonal may have one.
    let mut problem = Problem::new();
    let [ranks, files] =
        [n, n].map(|count| (0..count).map(|_| problem.add_primary()).collect_vec());
    let [rising, falling] =
        [2 * n, 2 * n].map(|count| (0..count).map(|_| problem.add_secondary()).collect_vec());
    let squares = (0..n).cartesian_product(0..n).collect_vec();
    for &(rank, file) in &squares {
        problem.add_option([
            ranks[rank],
            files[file],
            rising[rank + file],
            falling[n + rank - file],
        ])?;
    }

    let mut links = Links::new(&problem);
    if let Some(options) = links.search(Budget::UNLIMITED).next_solution()? {
        for (_, file) in options.iter().map(|option| squares[option.index()]).sorted() {
            println!("{}", (0..n).map(|at| if at == file { 'Q' } else { '.' }).join(" "));
        }
    }
    println!("solutions: {:?}", links.search(Budget::UNLIMITED).count_up_to(1_000_000)?);
    Ok(())
}
