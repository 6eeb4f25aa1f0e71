//! The current assignment: what is chosen or excluded, in which order, and why.

use super::clauses::ClauseRef;
use super::incidence::Incidence;
use super::literal::{Literal, Var};
use crate::branchless_list::BranchlessList;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// This chosen option shares an item with the excluded one.
    Rival(Var),
    /// Every other option of this primary item is excluded.
    LastOption(u32),
    /// Every other literal of this clause is false.
    Clause(ClauseRef),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub level: u32,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Open,
    True,
    False,
}

/// Added to an item's tally while it needs no option: when it is secondary, and when it is covered.
const SATISFIED: u32 = 1 << 30;

#[derive(Clone, Debug)]
pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// Where each level's decision is in `literals`.
    level_starts: Vec<usize>,
    /// By literal.
    values: Vec<Value>,
    /// By option; stale once it is open again.
    origins: Vec<Origin>,
    /// For each item, how many of its options are not excluded, plus any [`SATISFIED`].
    tallies: Vec<u32>,
    /// Items whose tally has fallen to 1, and which propagation has yet to look at.
    pub tight: BranchlessList,
    /// The rivals that are being excluded.
    rivals: BranchlessList,
}

impl Trail {
    pub fn new(incidence: &Incidence) -> Self {
        let (options, items) = (incidence.option_count(), 0..incidence.primary.len() as u32);
        let tally = |item: u32| {
            incidence.options_of(item).len() as u32
                + if incidence.primary[item as usize] { 0 } else { SATISFIED }
        };
        let mut tight = BranchlessList::new(items.len());
        items.clone().for_each(|item| tight.push_if(tally(item) <= 1, item));
        Self {
            literals: Vec::with_capacity(options),
            level_starts: Vec::new(),
            values: vec![Value::Open; 2 * options],
            origins: vec![Origin { level: 0, reason: Reason::Decision }; options],
            tallies: items.map(tally).collect(),
            tight,
            rivals: BranchlessList::new(options),
        }
    }

    #[inline(always)]
    pub fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    #[inline(always)]
    pub fn origin(&self, var: Var) -> Origin {
        self.origins[var as usize]
    }

    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// How many options are left to an item that still needs one.
    #[inline(always)]
    pub fn options_left(&self, item: u32) -> Option<u32> {
        Some(self.tallies[item as usize]).filter(|&tally| tally < SATISFIED)
    }

    /// The literals that the current level rests on.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.level_starts.iter().map(|&start| self.literals[start])
    }

    /// How many literals hold below the current level.
    pub fn settled(&self) -> usize {
        self.level_starts.last().copied().unwrap_or(0)
    }

    pub fn decide(&mut self, var: Var, incidence: &Incidence) {
        self.level_starts.push(self.literals.len());
        self.assign(Literal::chosen(var), Reason::Decision, incidence);
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason, incidence: &Incidence) {
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        self.origins[literal.var() as usize] = Origin { level: self.level(), reason };
        self.literals.push(literal);
        for &item in incidence.items_of(literal.var()) {
            let tally = &mut self.tallies[item as usize];
            if literal.is_chosen() {
                *tally = tally.wrapping_add(SATISFIED);
            } else {
                *tally = tally.wrapping_sub(1);
                self.tight.push_if(*tally == 1, item);
            }
        }
    }

    /// Excludes each open option that shares an item with a chosen one, and returns false if one of
    /// those options is chosen too.
    #[inline(always)]
    pub fn exclude_rivals(&mut self, chosen: Var, incidence: &Incidence) -> bool {
        let mut chosen_seen = 0;
        for &item in incidence.items_of(chosen) {
            for &rival in incidence.options_of(item) {
                let value = &mut self.values[Literal::chosen(rival).index()];
                chosen_seen += usize::from(*value == Value::True);
                self.rivals.push_if(*value == Value::Open, rival);
                *value = if *value == Value::Open { Value::False } else { *value };
            }
        }
        for index in 0..self.rivals.len() {
            let excluded = Literal::excluded(self.rivals[index]);
            self.assign(excluded, Reason::Rival(chosen), incidence);
        }
        self.rivals.truncate(0);
        chosen_seen == incidence.items_of(chosen).len()
    }

    /// Undoes every level above `level`, and hands each literal that it takes back to `undone`.
    #[inline(always)]
    pub fn backtrack(
        &mut self,
        level: u32,
        incidence: &Incidence,
        mut undone: impl FnMut(Literal),
    ) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        self.level_starts.truncate(level as usize);
        self.tight.truncate(0);
        for literal in self.literals.drain(start..) {
            self.values[literal.index()] = Value::Open;
            self.values[(!literal).index()] = Value::Open;
            let change = if literal.is_chosen() { SATISFIED.wrapping_neg() } else { 1 };
            for &item in incidence.items_of(literal.var()) {
                self.tallies[item as usize] = self.tallies[item as usize].wrapping_add(change);
            }
            undone(literal);
        }
    }
}
