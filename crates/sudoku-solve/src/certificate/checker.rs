//! A proof checker. It shares no code with the search, and knows nothing of Sudoku.
//!
//! A lemma is accepted if assuming all its literals false leads to a conflict by unit propagation
//! alone (RUP). So every accepted lemma follows from the formula, and once the empty clause is
//! accepted the formula has no model. Deleting a lemma only saves time: it can make a later lemma
//! fail, never pass.

use std::collections::HashMap;

use super::formula::Literal;

/// A literal, renumbered densely so that its negation is `code ^ 1`.
type Code = u32;

#[derive(Default)]
pub(super) struct Checker {
    /// For each variable, the code of its positive literal if the formula has it.
    codes: Vec<Option<Code>>,
    /// A clause is watched at its first two literals. One that is deleted is empty.
    clauses: Vec<Box<[Code]>>,
    /// By code: the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Code)>>,
    /// For each code, whether its literal is true.
    is_true: Vec<bool>,
    trail: Vec<Code>,
    /// The lemmas, by their sorted literals.
    lemmas: HashMap<Vec<Code>, Vec<u32>>,
    is_refuted: bool,
}

impl Checker {
    pub fn new(variables: usize) -> Self {
        Self { codes: vec![None; variables + 1], ..Self::default() }
    }

    /// Adds a clause of the formula, whose variables must be in range.
    pub fn assume(&mut self, clause: &[Literal]) {
        for literal in clause {
            self.codes[literal.unsigned_abs() as usize].get_or_insert_with(|| {
                self.watches.extend([Vec::new(), Vec::new()]);
                self.is_true.extend([false, false]);
                self.is_true.len() as Code - 2
            });
        }
        self.encode(clause).and_then(|codes| self.add(codes));
    }

    /// Adds a lemma if it follows, and says whether it does.
    pub fn derive(&mut self, lemma: &[Literal]) -> bool {
        let Some(codes) = self.encode(lemma).filter(|codes| self.follows(codes)) else {
            return false;
        };
        if let Some(index) = self.add(codes.clone()) {
            self.lemmas.entry(codes).or_default().push(index);
        }
        true
    }

    pub fn delete(&mut self, lemma: &[Literal]) {
        let Some(codes) = self.encode(lemma) else { return };
        if let Some(mut copies) = self.lemmas.remove(&codes) {
            if let Some(index) = copies.pop() {
                self.clauses[index as usize] = Box::default();
            }
            self.lemmas.extend((!copies.is_empty()).then_some((codes, copies)));
        }
    }

    /// A clause's codes, sorted; `None` if it has a variable that the formula has not.
    fn encode(&self, clause: &[Literal]) -> Option<Vec<Code>> {
        let code = |&literal: &Literal| {
            Some((*self.codes.get(literal.unsigned_abs() as usize)?)? ^ u32::from(literal < 0))
        };
        let mut codes: Vec<Code> = clause.iter().map(code).collect::<Option<_>>()?;
        codes.sort_unstable();
        codes.dedup();
        Some(codes)
    }

    fn holds(&self, code: Code) -> bool {
        self.is_true[code as usize]
    }

    fn set(&mut self, code: Code) {
        self.is_true[code as usize] = true;
        self.trail.push(code);
    }

    /// Adds a clause, and returns its index if it is stored. Assignments made here are permanent.
    fn add(&mut self, mut codes: Vec<Code>) -> Option<u32> {
        if self.is_refuted || codes.iter().any(|&code| self.holds(code)) {
            return None;
        }
        codes.retain(|&code| !self.holds(code ^ 1));
        match codes[..] {
            [] => self.is_refuted = true,
            [only] => {
                self.set(only);
                self.is_refuted = self.finds_conflict(self.trail.len() - 1);
            }
            [first, second, ..] => {
                let index = self.clauses.len() as u32;
                self.watches[first as usize].push((index, second));
                self.watches[second as usize].push((index, first));
                self.clauses.push(codes.into());
                return Some(index);
            }
        }
        None
    }

    fn follows(&mut self, lemma: &[Code]) -> bool {
        let start = self.trail.len();
        let mut is_contradictory = self.is_refuted;
        for &code in lemma {
            is_contradictory |= self.holds(code);
            if !self.holds(code) && !self.holds(code ^ 1) {
                self.set(code ^ 1);
            }
        }
        let follows = is_contradictory || self.finds_conflict(start);
        self.trail.drain(start..).for_each(|code| self.is_true[code as usize] = false);
        follows
    }

    /// Propagates the trail from `next` on, and says whether some clause has become false.
    fn finds_conflict(&mut self, mut next: usize) -> bool {
        let mut has_conflict = false;
        while next < self.trail.len() && !has_conflict {
            let falsified = self.trail[next] ^ 1;
            let mut watches = std::mem::take(&mut self.watches[falsified as usize]);
            watches.retain(|&(index, other)| {
                has_conflict
                    || self.holds(other)
                    || self.still_watches(index, falsified, &mut has_conflict)
            });
            self.watches[falsified as usize] = watches;
            next += 1;
        }
        has_conflict
    }

    /// Moves a clause's watch off a false literal if it can. If not, its other watch must be true.
    fn still_watches(&mut self, index: u32, falsified: Code, has_conflict: &mut bool) -> bool {
        let is_true = |code: Code| self.is_true[code as usize];
        let [first, second, rest @ ..] = &mut *self.clauses[index as usize] else { return false };
        if *first == falsified {
            std::mem::swap(first, second);
        }
        let other = *first;
        if is_true(other) {
            return true;
        }
        if let Some(free) = rest.iter_mut().find(|code| !is_true(**code ^ 1)) {
            std::mem::swap(second, free);
            self.watches[*second as usize].push((index, other));
            return false;
        }
        *has_conflict = is_true(other ^ 1);
        if !*has_conflict {
            self.set(other);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_lemma_is_accepted_only_if_every_model_keeps_it() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut clause = |length| -> Vec<Literal> {
            (0..length)
                .map(|_| rng.random_range(1..=6) * if rng.random() { 1 } else { -1 })
                .collect()
        };
        let keeps = |model: u32, clause: &[Literal]| {
            clause.iter().any(|&l| (model >> (l.abs() - 1) & 1 == 1) == (l > 0))
        };
        let mut outcomes = [0, 0];
        for size in (5..30).cycle().take(500) {
            let formula: Vec<_> = (0..size).map(|_| clause(3)).collect();
            let models: Vec<u32> =
                (0..64).filter(|&model| formula.iter().all(|c| keeps(model, c))).collect();
            let mut checker = Checker::new(6);
            formula.iter().for_each(|clause| checker.assume(clause));
            for step in 0..40 {
                let lemma = clause(step % 4);
                let is_accepted = checker.derive(&lemma);
                assert!(!is_accepted || models.iter().all(|&model| keeps(model, &lemma)));
                outcomes[usize::from(is_accepted)] += 1;
                if step % 3 == 0 {
                    checker.delete(&lemma);
                }
            }
            assert!(formula.iter().all(|clause| checker.derive(clause)));
        }
        assert!(outcomes.iter().all(|&count| count > 2000));
    }
}
