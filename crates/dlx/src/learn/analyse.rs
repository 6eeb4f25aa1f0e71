//! Turning a conflict into a clause: resolve back to the first unique implication point, then drop
//! the literals that the others imply.
//!
//! An option that a rival excluded is always replaced by that rival. One chosen option excludes
//! many, so the clauses are less than half as long, and they are watched mostly at choices, which
//! are far rarer than exclusions.

use super::literal::{Literal, Var};
use super::propagate::Conflict;
use super::searcher::Searcher;
use super::trail::Reason;
use crate::incidence::Incidence;

/// Deeper chains of reasons are given up on, which only leaves a clause a little longer.
const DEEPEST: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// Met in the conflict: in the clause, or resolved away.
    Seen,
    /// Replaced by its rival.
    Replaced,
    Implied,
    NotImplied,
}

/// Scratch space for analysis. It is empty between conflicts.
#[derive(Clone, Debug)]
pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<Var>,
    /// The literals from lower levels so far, after a place for the one from the current level.
    clause: Vec<Literal>,
    /// Seen literals of the current level that are not yet resolved.
    open: u32,
    /// By level: the last conflict whose clause had a literal of it.
    level_stamps: Vec<u64>,
}

impl Analysis {
    pub fn new(options: usize) -> Self {
        let (marks, level_stamps) = (vec![Mark::Unseen; options], vec![0; options + 1]);
        Self { marks, marked: Vec::new(), clause: Vec::new(), open: 0, level_stamps }
    }

    #[inline(always)]
    fn mark(&mut self, var: Var, mark: Mark) {
        self.marks[var as usize] = mark;
        self.marked.push(var);
    }
}

impl Searcher {
    /// The clause to learn. Its first literal is the only one of the current level.
    pub(super) fn analyse(&mut self, conflict: Conflict, incidence: &Incidence) -> Vec<Literal> {
        self.analysis.clause.push(Literal(0));
        let mut blame_all = |reason| self.blame_reason(reason, Var::MAX, incidence);
        match conflict {
            Conflict::Rivals(a, b) => [a, b].map(Reason::Rival).into_iter().for_each(blame_all),
            Conflict::NoOption(item) => blame_all(Reason::LastOption(item)),
            Conflict::Clause(clause) => blame_all(Reason::Clause(clause)),
        }
        for position in (0..self.trail.literals.len()).rev() {
            let literal = self.trail.literals[position];
            if self.analysis.marks[literal.var() as usize] == Mark::Seen {
                self.analysis.open -= 1;
                if self.analysis.open == 0 {
                    self.analysis.clause[0] = !literal;
                    break;
                }
                let reason = self.trail.origin(literal.var()).reason;
                self.blame_reason(reason, literal.var(), incidence);
            }
        }
        let clause = self.minimised(incidence);
        self.work += self.analysis.marked.len() as u64 / 4;
        let Analysis { marks, marked, .. } = &mut self.analysis;
        marked.drain(..).for_each(|var| marks[var as usize] = Mark::Unseen);
        clause
    }

    /// Blames the false literals of the constraint that forced `forced`.
    fn blame_reason(&mut self, reason: Reason, forced: Var, incidence: &Incidence) {
        match reason {
            Reason::Decision => {}
            Reason::Rival(rival) => self.blame(Literal::excluded(rival)),
            Reason::LastOption(item) => {
                let others = incidence.options_of(item).iter().filter(|&&option| option != forced);
                others.for_each(|&option| self.blame(Literal::chosen(option)));
            }
            Reason::Clause(clause) => {
                self.clauses.touch(clause, self.now());
                for at in 0..self.clauses.literals(clause).len() {
                    let literal = self.clauses.literals(clause)[at];
                    if literal.var() != forced {
                        self.blame(literal);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn blame(&mut self, mut literal: Literal) {
        let origin = self.trail.origin(literal.var());
        if origin.level == 0 || self.analysis.marks[literal.var() as usize] != Mark::Unseen {
            return;
        }
        if let Reason::Rival(rival) = origin.reason {
            self.analysis.mark(literal.var(), Mark::Replaced);
            self.decider.order.bump(literal.var());
            if self.analysis.marks[rival as usize] != Mark::Unseen {
                return;
            }
            literal = Literal::excluded(rival);
        }
        self.analysis.mark(literal.var(), Mark::Seen);
        self.decider.order.bump(literal.var());
        if origin.level == self.trail.level() {
            self.analysis.open += 1;
        } else {
            self.analysis.level_stamps[origin.level as usize] = self.conflicts;
            self.analysis.clause.push(literal);
        }
    }

    fn minimised(&mut self, incidence: &Incidence) -> Vec<Literal> {
        let mut whole = std::mem::take(&mut self.analysis.clause);
        let mut clause = Vec::with_capacity(whole.len());
        clause.push(whole[0]);
        let is_needed = |literal: &&Literal| !self.has_implied_reason(literal.var(), 0, incidence);
        clause.extend(whole[1..].iter().filter(is_needed));
        whole.clear();
        self.analysis.clause = whole;
        clause
    }

    /// Whether all that forced a literal follows from the clause's literals.
    fn has_implied_reason(&mut self, var: Var, depth: u32, incidence: &Incidence) -> bool {
        match self.trail.origin(var).reason {
            Reason::Decision => false,
            Reason::Rival(rival) => self.is_implied(rival, depth, incidence),
            Reason::LastOption(item) => incidence
                .options_of(item)
                .iter()
                .all(|&other| other == var || self.is_implied(other, depth, incidence)),
            Reason::Clause(clause) => (1..self.clauses.literals(clause).len()).all(|at| {
                self.is_implied(self.clauses.literals(clause)[at].var(), depth, incidence)
            }),
        }
    }

    #[inline(always)]
    fn is_implied(&mut self, var: Var, depth: u32, incidence: &Incidence) -> bool {
        let level = self.trail.origin(var).level;
        match self.analysis.marks[var as usize] {
            Mark::Seen | Mark::Replaced | Mark::Implied => true,
            Mark::Unseen if level == 0 => true,
            Mark::NotImplied => false,
            // A literal of a level that the clause has none of rests on that level's decision.
            Mark::Unseen if self.analysis.level_stamps[level as usize] != self.conflicts => false,
            Mark::Unseen if depth > DEEPEST => false,
            Mark::Unseen => {
                let is_implied = self.has_implied_reason(var, depth + 1, incidence);
                self.analysis.mark(var, if is_implied { Mark::Implied } else { Mark::NotImplied });
                is_implied
            }
        }
    }
}
