//! The current assignment: what is chosen or excluded, in which order, and why.

use std::ops::Range;

use super::clauses::ClauseRef;
use super::literal::{Literal, Var};
use crate::branchless_list::{Appender, BranchlessList};
use crate::incidence::Incidence;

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
const SATISFIED: u64 = 1 << 30;

/// What an option adds to its items' tallies until it is excluded. The low half of a tally counts the
/// options, and the high half adds up their numbers, which names the last one with no search.
#[inline(always)]
fn share_of(option: Var) -> u64 {
    u64::from(option) << 32 | 1
}

#[derive(Clone, Debug)]
pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// Where each level's decision is in `literals`.
    level_starts: Vec<usize>,
    /// By literal, so each option has two: that it is chosen, and that it is excluded.
    values: Vec<Value>,
    /// By option; stale once it is open again.
    origins: Vec<Origin>,
    /// For each item, the [shares](share_of) of the options that are not excluded, plus any [`SATISFIED`].
    tallies: Vec<u64>,
    /// Items whose tally has fallen to 1, and which propagation has yet to look at.
    pub tight: BranchlessList,
    /// The rivals that are being excluded.
    rivals: BranchlessList,
}

impl Trail {
    pub fn new(incidence: &Incidence) -> Self {
        let (options, items) = (incidence.option_count(), 0..incidence.primary.len() as u32);
        let tally = |item: u32| {
            let start = if incidence.primary[item as usize] { 0 } else { SATISFIED };
            incidence.options_of(item).iter().copied().map(share_of).fold(start, u64::wrapping_add)
        };
        let mut tight = BranchlessList::new(items.len());
        items.clone().for_each(|item| tight.push_if(tally(item) as u32 <= 1, item));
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
    pub fn are_open(&self, options: Range<usize>) -> impl Iterator<Item = bool> + Clone {
        self.values.as_chunks::<2>().0[options].iter().map(|&both| both == [Value::Open; 2])
    }

    #[inline(always)]
    pub fn origin(&self, var: Var) -> Origin {
        self.origins[var as usize]
    }

    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// How many options are left to an item that still needs one, and which if there is just one.
    #[inline(always)]
    pub fn options_left(&self, item: u32) -> Option<(u32, Var)> {
        let tally = self.tallies[item as usize];
        Some((tally as u32, (tally >> 32) as Var)).filter(|&(count, _)| count < SATISFIED as u32)
    }

    /// The fewest options that any item of an open option has left. Secondary items count as very many.
    #[inline(always)]
    pub fn fewest_left(&self, option: Var, incidence: &Incidence) -> u32 {
        let mut fewest = u32::MAX;
        incidence.for_each_item_of(option, |item| {
            fewest = fewest.min(self.tallies[item as usize] as u32)
        });
        fewest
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
        let tallies = &mut self.tallies[..];
        if literal.is_chosen() {
            add_to_tallies(tallies, literal.var(), SATISFIED, incidence);
        } else {
            take_share(tallies, literal.var(), &mut self.tight.appender(), incidence);
        }
    }

    /// Excludes each open option that shares an item with a chosen one, and returns false if one of
    /// those options is chosen too.
    #[inline(always)]
    pub fn exclude_rivals(&mut self, chosen: Var, incidence: &Incidence) -> bool {
        let origin = Origin { level: self.level(), reason: Reason::Rival(chosen) };
        let (values, mut chosen_rivals) = (self.values.as_chunks_mut::<2>().0, 0);
        self.rivals.truncate(0);
        let mut open = self.rivals.appender();
        incidence.for_each_list_of_rivals(
            chosen,
            #[inline(always)]
            |rivals| {
                for &rival in rivals {
                    let [value, _] = &mut values[rival as usize];
                    chosen_rivals += usize::from(*value == Value::True);
                    open.push_if(*value == Value::Open, rival);
                    *value = if *value == Value::Open { Value::False } else { *value };
                }
                chosen_rivals -= 1;
            },
        );
        drop(open);
        let (origins, tallies) = (&mut self.origins[..], &mut self.tallies[..]);
        let mut tight = self.tight.appender();
        self.literals.extend(self.rivals.iter().map(
            #[inline(always)]
            |&rival| {
                (values[rival as usize][1], origins[rival as usize]) = (Value::True, origin);
                take_share(tallies, rival, &mut tight, incidence);
                Literal::excluded(rival)
            },
        ));
        chosen_rivals == 0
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
        let (values, tallies) = (self.values.as_chunks_mut::<2>().0, &mut self.tallies[..]);
        for literal in self.literals.drain(start..) {
            values[literal.var() as usize] = [Value::Open; 2];
            let change = if literal.is_chosen() {
                SATISFIED.wrapping_neg()
            } else {
                share_of(literal.var())
            };
            add_to_tallies(tallies, literal.var(), change, incidence);
            undone(literal);
        }
    }
}

#[inline(always)]
fn add_to_tallies(tallies: &mut [u64], option: Var, change: u64, incidence: &Incidence) {
    incidence.for_each_item_of(
        option,
        #[inline(always)]
        |item| {
            tallies[item as usize] = tallies[item as usize].wrapping_add(change);
        },
    );
}

/// Takes an excluded option out of its items' tallies, and lists those that have one option left.
#[inline(always)]
fn take_share(tallies: &mut [u64], option: Var, tight: &mut Appender<'_>, incidence: &Incidence) {
    incidence.for_each_item_of(
        option,
        #[inline(always)]
        |item| {
            let tally = &mut tallies[item as usize];
            *tally = tally.wrapping_sub(share_of(option));
            tight.push_if(*tally as u32 == 1, item);
        },
    );
}
