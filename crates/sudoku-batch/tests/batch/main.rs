//! The crate as another program would use it.

mod records;
mod resume;

use sudoku_batch::{Batch, Format, Generation, Input, Task};

/// A table of 4x4 puzzles with labels and predictions, some of which are wrong. Many are isomorphs,
/// and one is malformed.
fn table(rows: u64) -> String {
    let (mut generation, mut lines) = (Generation::new(rows, 1), Vec::new());
    (generation.size, generation.solutions) = (Some(4), true);
    generation.run(&mut lines, |_| {}).unwrap();
    let row = |(id, line): (usize, &str)| {
        let (puzzle, solution) = line.split_once('\t').unwrap();
        let grid = |period| if id % period == 1 { "1234341221434321" } else { solution };
        format!("{id},{},{},{}\n", &puzzle[usize::from(id == 2)..], grid(7), grid(5))
    };
    let rows: String = str::from_utf8(&lines).unwrap().lines().enumerate().map(row).collect();
    format!("id,puzzle,solution,prediction\n{rows}")
}

fn batch(task: Task, input: Input, format: Format, threads: usize) -> Batch {
    let mut batch = Batch::new(task, vec![input]);
    (batch.format, batch.threads) = (format, threads.try_into().ok());
    batch
}
