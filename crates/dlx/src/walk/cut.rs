//! Cutting a tree into subtrees, which are dealt to the parts of a search.
//!
//! The cut runs below the same number of guesses on every path. It uses no estimates and no floats,
//! so every machine makes the same one.

use super::{Share, Walk};
use crate::tree::{Node, Tree};
use crate::{Budget, Interrupted, Part};

/// The forks that any cut may open, besides a few for each subtree that is wanted.
const SPARE_FORKS: u64 = 10_000;

/// The subtrees below some number of guesses.
#[derive(Default)]
struct Cut {
    subtrees: u64,
    dealt: Vec<Share>,
    /// Those above the cut that have several branches.
    forks: u64,
    /// Whether any subtree is more than a solution.
    may_go_deeper: bool,
}

impl<T: Tree> Walk<T> {
    pub(super) fn cut_into(
        &mut self,
        wanted: u64,
        part: Part,
        budget: Budget<'_>,
    ) -> Result<Vec<Share>, Interrupted> {
        let (mut guesses, mut forks) = (1, 0);
        loop {
            let cut = self.cut_below(guesses, part, budget)?;
            forks += cut.forks;
            // A tree that is deep but never wide would otherwise be walked whole, once for each level.
            if cut.subtrees >= wanted || !cut.may_go_deeper || forks >= 4 * wanted + SPARE_FORKS {
                return Ok(cut.dealt);
            }
            guesses += 1;
        }
    }

    fn cut_below(
        &mut self,
        guesses: usize,
        part: Part,
        budget: Budget<'_>,
    ) -> Result<Cut, Interrupted> {
        self.unwind_to(0);
        self.floor = 0;
        // The depths of the guesses on the way to the current node.
        let (mut cut, mut guessed_at) = (Cut::default(), Vec::new());
        loop {
            match self.open_once() {
                Node::DeadEnd => {}
                Node::Solution => self.deal(&mut cut, part),
                Node::Fork(branches, fork) => {
                    guessed_at.extend((branches > 1).then_some(self.frames.len()));
                    cut.forks += u64::from(branches > 1);
                    self.push(branches, fork);
                }
            }
            if guessed_at.len() == guesses {
                cut.may_go_deeper = true;
                let depth = self.frames.len() - 1;
                while self.frames[depth].taken < self.frames[depth].end {
                    self.frames[depth].taken += 1;
                    self.deal(&mut cut, part);
                }
            }
            // The frames are not closed as searched, which would mislead the engine about their sizes.
            let unfinished = self.frames.iter().rposition(|frame| frame.taken < frame.end);
            let Some(depth) = unfinished else { return Ok(cut) };
            self.unwind_to(depth + 1);
            guessed_at.truncate(guessed_at.partition_point(|&at| at <= depth));
            if std::mem::take(&mut self.frames[depth].below) {
                self.tree.ascend(&self.frames[depth].fork);
            }
            budget.allow_node(self.stats.nodes)?;
            self.stats.nodes += 1;
            self.enter_once(0);
        }
    }

    /// Deals the subtree below the branch that the deepest fork is turned to.
    fn deal(&self, cut: &mut Cut, part: Part) {
        if part.is_dealt(cut.subtrees) {
            cut.dealt.push(Share {
                start: self.frames.iter().map(|frame| frame.taken - 1).collect(),
                floor: self.frames.len().saturating_sub(1),
                end: self.frames.last().map_or(0, |frame| frame.taken),
                size: self.frames.iter().map(|frame| f64::from(frame.branches).recip()).product(),
            });
        }
        cut.subtrees += 1;
    }
}
