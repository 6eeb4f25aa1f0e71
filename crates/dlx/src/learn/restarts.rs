//! When to drop all decisions and start again from what has been learned: at intervals that follow
//! the Luby sequence 1, 1, 2, 1, 1, 2, 4, ..., made here by Knuth's "reluctant doubling".

use super::order::Heuristics;

#[derive(Clone, Debug)]
pub(super) struct Restarts {
    /// How many runs of doubling have begun, and the current term.
    run: u64,
    term: u64,
    due: u64,
    /// The conflicts that a 1 in the sequence stands for.
    unit: u64,
}

impl Restarts {
    pub fn new(heuristics: Heuristics) -> Self {
        let unit = if heuristics == Heuristics::Stable { 512 } else { 128 };
        Self { run: 1, term: 1, due: unit, unit }
    }

    /// Whether to restart now. If so, it plans the next.
    pub fn take_due(&mut self, conflicts: u64) -> bool {
        let is_due = conflicts >= self.due;
        if is_due {
            let is_run_over = self.term == 1 << self.run.trailing_zeros();
            (self.run, self.term) =
                if is_run_over { (self.run + 1, 1) } else { (self.run, 2 * self.term) };
            self.due = conflicts + self.unit * self.term;
        }
        is_due
    }
}
