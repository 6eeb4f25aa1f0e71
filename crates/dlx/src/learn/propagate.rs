//! Drawing every conclusion that needs no guess.
//!
//! An item says "exactly one of these options". A SAT solver would spell that as a clause for each
//! pair of options; here a chosen option excludes its rivals directly, and a tally for each item
//! shows when one option is left.

use super::clauses::{ClauseRef, Watch};
use super::literal::{Literal, Var};
use super::searcher::Searcher;
use super::trail::{Reason, Value};
use crate::incidence::Incidence;

/// A constraint that the assignment breaks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Conflict {
    /// Two chosen options share an item.
    Rivals(Var, Var),
    /// Every option of a primary item is excluded.
    NoOption(u32),
    Clause(ClauseRef),
}

impl Searcher {
    /// The items are cheap and come first; a clause is looked at only when they force nothing.
    pub(super) fn propagate(&mut self, incidence: &Incidence) -> Result<(), Conflict> {
        let mut items_done = self.propagated;
        loop {
            // This adds only exclusions, which have no rivals to exclude.
            for position in items_done..self.trail.literals.len() {
                let literal = self.trail.literals[position];
                if literal.is_chosen() {
                    self.exclude_rivals(literal.var(), incidence)?;
                }
            }
            items_done = self.trail.literals.len();
            self.choose_last_options(incidence)?;
            while self.trail.literals.len() == items_done {
                let is_watched =
                    |&literal: &Literal| !self.clauses.watches[(!literal).index()].is_empty();
                let Some(skipped) =
                    self.trail.literals[self.propagated..].iter().position(is_watched)
                else {
                    self.propagated = items_done;
                    return Ok(());
                };
                self.propagated += skipped + 1;
                self.visit_watches(!self.trail.literals[self.propagated - 1], incidence)?;
            }
        }
    }

    #[inline(always)]
    fn exclude_rivals(&mut self, chosen: Var, incidence: &Incidence) -> Result<(), Conflict> {
        self.work += 1;
        if self.trail.exclude_rivals(chosen, incidence) {
            return Ok(());
        }
        let mut rivals =
            incidence.items_of(chosen).iter().flat_map(|&item| incidence.options_of(item));
        let clashing = rivals.find(|&&rival| {
            rival != chosen && self.trail.value(Literal::chosen(rival)) == Value::True
        });
        clashing.map_or(Ok(()), |&rival| Err(Conflict::Rivals(chosen, rival)))
    }

    #[inline(always)]
    fn choose_last_options(&mut self, incidence: &Incidence) -> Result<(), Conflict> {
        // Choosing an option makes no item tight, so the list does not grow meanwhile.
        for index in 0..self.trail.tight.len() {
            let item = self.trail.tight[index];
            match self.trail.options_left(item) {
                Some((0, _)) => return Err(Conflict::NoOption(item)),
                Some((_, last)) => {
                    self.trail.assign(Literal::chosen(last), Reason::LastOption(item), incidence)
                }
                None => {}
            }
        }
        self.trail.tight.truncate(0);
        Ok(())
    }

    /// Finds a new watch for each clause that watched `falsified`, or acts on its last literal.
    #[inline(always)]
    fn visit_watches(&mut self, falsified: Literal, incidence: &Incidence) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        let (mut kept, mut next, mut outcome) = (0, 0, Ok(()));
        while let Some(&Watch { mut blocker, clause }) = watches.get(next) {
            next += 1;
            if self.trail.value(blocker) != Value::True {
                let literals = self.clauses.literals_mut(clause);
                blocker = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
                let value = self.trail.value(blocker);
                if value != Value::True {
                    literals[0] = blocker;
                    let is_free = |&literal: &Literal| self.trail.value(literal) != Value::False;
                    if let Some(free) = literals[2..].iter_mut().find(|literal| is_free(literal)) {
                        let watched = std::mem::replace(free, falsified);
                        literals[1] = watched;
                        self.clauses.watches[watched.index()].push(Watch { blocker, clause });
                        continue;
                    }
                    literals[1] = falsified;
                    match value {
                        Value::Open => {
                            self.trail.assign(blocker, Reason::Clause(clause), incidence)
                        }
                        _ => outcome = Err(Conflict::Clause(clause)),
                    }
                }
            }
            watches[kept] = Watch { blocker, clause };
            kept += 1;
            if outcome.is_err() {
                break;
            }
        }
        self.work += next as u64 / 8;
        watches.drain(kept..next);
        self.clauses.watches[falsified.index()] = watches;
        outcome
    }
}
