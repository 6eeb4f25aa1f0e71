//! One search: propagate, and then either learn from a conflict or decide.

use super::analyse::Analysis;
use super::clauses::{Clauses, FOREVER};
use super::decide::Decider;
use super::literal::{Literal, Var};
use super::order::Heuristics;
use super::proof::Proof;
use super::propagate::Conflict;
use super::reduce::Reductions;
use super::restarts::Restarts;
use super::trail::{Reason, Trail, Value};
use crate::budget::Work;
use crate::incidence::Incidence;
use crate::{Budget, Interrupted};

/// Longer clauses cost teammates more to watch than they save.
const LONGEST_SHARED: usize = 16;

/// How a stretch of search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The trail holds a solution.
    Solution,
    NoMore,
    /// The stretch's work is done.
    Paused,
}

#[derive(Clone, Debug)]
pub(super) struct Searcher {
    pub trail: Trail,
    /// How many of the trail's literals have had all their consequences drawn.
    pub propagated: usize,
    pub clauses: Clauses,
    pub decider: Decider,
    pub analysis: Analysis,
    pub reductions: Reductions,
    pub proof: Proof,
    heuristics: Heuristics,
    restarts: Restarts,
    is_refuted: bool,
    /// Clauses learned since the team last met; `None` while there is no team.
    pub outbox: Option<Vec<Vec<Literal>>>,
    pub decisions: u64,
    pub conflicts: u64,
    /// A stand-in for time that is the same on every machine.
    pub work: u64,
    /// The literals that have been taken back.
    undone: u64,
}

impl Searcher {
    pub fn new(incidence: &Incidence, heuristics: Heuristics, keeps_proof: bool) -> Self {
        Self {
            trail: Trail::new(incidence),
            propagated: 0,
            clauses: Clauses::new(incidence.option_count()),
            decider: Decider::new(incidence, heuristics, 0),
            analysis: Analysis::new(incidence.option_count()),
            reductions: Reductions::default(),
            proof: Proof::new(keeps_proof),
            heuristics,
            restarts: Restarts::new(heuristics),
            is_refuted: false,
            outbox: None,
            decisions: 0,
            conflicts: 0,
            work: 0,
            undone: 0,
        }
    }

    /// A searcher that knows all that this one does, and sets off another way.
    pub fn fork(&self, incidence: &Incidence, seed: u64) -> Self {
        let mut fork = self.clone();
        fork.backtrack(0, incidence);
        let decider = Decider::new(incidence, self.heuristics, seed);
        Self { decider, restarts: Restarts::new(self.heuristics), ..fork }
    }

    /// Searches until its work reaches `until`.
    pub fn run(
        &mut self,
        incidence: &Incidence,
        until: u64,
        budget: Budget<'_>,
    ) -> Result<Halt, Interrupted> {
        while !self.is_refuted {
            if let Err(conflict) = self.propagate(incidence) {
                self.learn_from(conflict, incidence);
            } else if self.reductions.is_due(self.conflicts)
                || self.clauses.is_full() && self.trail.level() > 0
            {
                self.backtrack(0, incidence);
                self.reduce();
            } else if self.restarts.take_due(self.conflicts) {
                self.backtrack(0, incidence);
            } else if let Some(option) = self.decider.next(&self.trail, incidence, self.conflicts) {
                if self.work >= until {
                    return Ok(Halt::Paused);
                }
                budget.allow_node(self.decisions)?;
                self.decisions += 1;
                self.trail.decide(option, incidence);
            } else {
                return Ok(Halt::Solution);
            }
        }
        Ok(Halt::NoMore)
    }

    fn learn_from(&mut self, conflict: Conflict, incidence: &Incidence) {
        self.conflicts += 1;
        self.decider.note_conflict(&self.trail, self.conflicts);
        let clause =
            if self.trail.level() == 0 { Vec::new() } else { self.analyse(conflict, incidence) };
        if let Some(outbox) = self.outbox.as_mut().filter(|_| clause.len() <= LONGEST_SHARED) {
            outbox.push(clause.clone());
        }
        self.assert(clause, self.now(), incidence);
    }

    /// The options of the solution on the trail.
    pub fn chosen(&self) -> Vec<Var> {
        let chosen = self.trail.literals.iter().filter(|literal| literal.is_chosen());
        let mut options: Vec<Var> = chosen.map(|literal| literal.var()).collect();
        options.sort_unstable();
        options
    }

    /// Rules out the solution on the trail, and returns the clause that does. The decisions imply
    /// the rest of it, so they are all that the clause needs.
    pub fn block_solution(&mut self, incidence: &Incidence) -> Vec<Literal> {
        let clause: Vec<Literal> = self.trail.decisions().rev().map(|decision| !decision).collect();
        self.decider.set_target(&self.trail.literals);
        self.assert(clause.clone(), FOREVER, incidence);
        clause
    }

    /// Adds a false clause whose first literal alone is of the current level, and backs up to where
    /// that literal is forced.
    fn assert(&mut self, mut clause: Vec<Literal>, used: u32, incidence: &Incidence) {
        self.proof.add(&clause);
        let level = |at: &usize| self.trail.origin(clause[*at].var()).level;
        match (1..clause.len()).max_by_key(level) {
            Some(deepest) => {
                self.backtrack(level(&deepest), incidence);
                clause.swap(1, deepest);
                let reason = Reason::Clause(self.clauses.add(&clause, used));
                self.trail.assign(clause[0], reason, incidence);
            }
            None => self.adopt(&clause, used, incidence),
        }
    }

    /// Restarts, and adds any clause that is known to hold.
    pub fn adopt(&mut self, clause: &[Literal], used: u32, incidence: &Incidence) {
        self.backtrack(0, incidence);
        let unrefuted =
            clause.iter().copied().filter(|&literal| self.trail.value(literal) != Value::False);
        match unrefuted.collect::<Vec<_>>()[..] {
            ref rest if rest.iter().any(|&literal| self.trail.value(literal) == Value::True) => {}
            [] => self.is_refuted = true,
            [only] => self.trail.assign(only, Reason::Decision, incidence),
            ref rest => _ = self.clauses.add(rest, used),
        }
    }

    /// All that it has done, in the unit that other methods use.
    pub fn total_work(&self) -> Work {
        64 * self.work + 12 * (self.undone + self.trail.literals.len() as u64)
    }

    /// The time stamp for a clause that is used now.
    pub fn now(&self) -> u32 {
        self.conflicts.min(u64::from(FOREVER) - 1) as u32
    }

    fn backtrack(&mut self, level: u32, incidence: &Incidence) {
        self.undone += self.trail.literals.len() as u64;
        self.trail.backtrack(level, incidence, |literal| self.decider.order.reopen(literal.var()));
        self.undone -= self.trail.literals.len() as u64;
        self.propagated = self.propagated.min(self.trail.literals.len());
    }
}
