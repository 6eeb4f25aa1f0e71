//! Forgetting half of the learned clauses now and then: first those that no conflict has used since
//! the last time, and among the others the longest.

use super::clauses::FOREVER;
use super::searcher::Searcher;
use super::trail::{Reason, Value};

const FIRST_INTERVAL: u64 = 2000;
const INTERVAL_GROWTH: u64 = 300;

#[derive(Clone, Debug, Default)]
pub(super) struct Reductions {
    count: u64,
    /// The number of conflicts at the last one.
    last: u64,
    /// How many of the literals that hold for good are in the proof.
    proved_units: usize,
}

impl Reductions {
    pub fn is_due(&self, conflicts: u64) -> bool {
        conflicts >= self.last + FIRST_INTERVAL + INTERVAL_GROWTH * self.count
    }
}

impl Searcher {
    /// Must be called at level 0 with nothing left to propagate. No reason is then needed again,
    /// and any clause that is not satisfied has two open literals to watch.
    pub(super) fn reduce(&mut self) {
        self.prove_units();
        let (old, last) = (self.clauses.take(), self.reductions.last);
        let is_satisfied =
            |&clause: &_| old.literals(clause).iter().any(|&l| self.trail.value(l) == Value::True);
        let (satisfied, mut ranked): (Vec<_>, Vec<_>) = old.all().partition(is_satisfied);
        ranked.sort_by_key(|&c| {
            (old.used(c) != FOREVER, u64::from(old.used(c)) < last, old.literals(c).len())
        });
        let lasting = ranked.partition_point(|&clause| old.used(clause) == FOREVER);
        let (kept, dropped) = ranked.split_at(lasting.midpoint(ranked.len()));
        let mut open = Vec::new();
        for &clause in kept {
            let literals = old.literals(clause);
            open.clear();
            open.extend(literals.iter().filter(|&&l| self.trail.value(l) == Value::Open));
            self.clauses.add(&open, old.used(clause));
            if open.len() < literals.len() {
                self.proof.add(&open);
                self.proof.delete(literals);
            }
        }
        satisfied.iter().chain(dropped).for_each(|&clause| self.proof.delete(old.literals(clause)));
        (self.reductions.count, self.reductions.last) = (self.reductions.count + 1, self.conflicts);
    }

    /// A strict checker forgets a unit along with the clause that forced it, unless it is a lemma too.
    fn prove_units(&mut self) {
        for &unit in &self.trail.literals[self.reductions.proved_units..] {
            if matches!(self.trail.origin(unit.var()).reason, Reason::Clause(_)) {
                self.proof.add(&[unit]);
            }
        }
        self.reductions.proved_units = self.trail.literals.len();
    }
}
