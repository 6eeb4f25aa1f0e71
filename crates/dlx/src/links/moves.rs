//! Knuth's Algorithms X, C and M as moves on the links.
//!
//! The matrix reports each item that is down to one option or none. So a forced move is taken with
//! no scan of the items, and an option is given up as soon as it leaves an item with none. Knuth
//! does the same in his sparse-set solvers.

use fearless_simd::Simd;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::active::ActiveItems;
use super::matrix::{Link, Matrix};
use crate::budget::Work;
use crate::tree::{Node, Tree};
use crate::{Colour, OptionId, Problem, Rule};

/// The links engine; `PLAIN` if the problem has neither colours nor multiplicities.
#[derive(Clone, Debug)]
pub(crate) struct LinkTree<const PLAIN: bool> {
    matrix: Matrix,
    active: ActiveItems,
    rule: Rule,
    /// The nodes, with their items, that the options of the partial solution have claimed.
    claims: Vec<(Link, Link)>,
    /// A node of each option that a fork has tried and keeps out of its later branches.
    tried: Vec<Link>,
    /// How many of the matrix's scarce items have been dealt with.
    handled: usize,
    /// Whether the latest option left an item with no way to be covered.
    wiped_out: bool,
    selections: Vec<Commit>,
    updates: u64,
}

/// What it takes to undo the commitment to one option.
#[derive(Clone, Copy, Debug, Default)]
struct Commit {
    /// The option's claims start here, and those before `enforced` have hidden their rivals.
    claims: usize,
    enforced: usize,
    scarce: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Fork {
    item: Link,
    /// The node of the current branch's option, or else the item's header.
    node: Link,
    /// Whether the item can take just one option, and so is covered once for all branches.
    covered: bool,
    /// The lengths of the lists before the fork was opened.
    scarce: usize,
    tried: usize,
    handled: usize,
    commit: Commit,
}

impl<const PLAIN: bool> LinkTree<PLAIN> {
    pub fn new(problem: &Problem, rule: Rule) -> Self {
        let is_watched = |item| rule == Rule::Fewest && problem.bounds(item) == Some(1..=1);
        Self {
            matrix: Matrix::new(problem, is_watched),
            active: ActiveItems::new(problem),
            rule,
            claims: Vec::new(),
            tried: Vec::new(),
            handled: 0,
            wiped_out: false,
            selections: Vec::new(),
            updates: 0,
        }
    }

    #[inline(always)]
    fn choose_item(&mut self, depth: usize) -> Option<Link> {
        match self.rule {
            Rule::Fewest => {
                self.next_scarce().or_else(|| self.active.fewest_branches(&self.matrix))
            }
            Rule::First => self.active.items().next(),
            Rule::Random { seed } => {
                // Drawn from the node itself, so that every thread makes the same choice there.
                let latest = self.claims.last().map_or(0, |&(node, _)| node);
                let place = (depth as u64) << 32 | u64::from(latest);
                let draw = xxh3_64_with_seed(&place.to_le_bytes(), seed);
                let nth = draw.checked_rem(self.active.items().count() as u64)?;
                self.active.items().nth(nth as usize)
            }
        }
    }

    #[inline(always)]
    fn next_scarce(&mut self) -> Option<Link> {
        while let Some(&item) = self.matrix.scarce.get(self.handled) {
            self.handled += 1;
            if self.matrix.is_down_to(item, 1) {
                return Some(item);
            }
        }
        None
    }

    #[inline(always)]
    fn colour_of(&self, node: Link) -> Option<Colour> {
        if PLAIN { None } else { self.matrix.colour_of(node) }
    }

    #[inline(always)]
    fn is_covered(fork: &Fork) -> bool {
        PLAIN || fork.covered
    }

    /// Counts the node's cover of its item, and closes the item if that fills it.
    #[inline(always)]
    fn claim(&mut self, node: Link) {
        let Some(item) = self.matrix.item_of(node) else { return };
        self.claims.push((node, item));
        if PLAIN || self.active.count_cover(item) {
            self.close_item(item);
        }
    }

    /// Claims the other items of the node's option.
    #[inline(always)]
    fn claim_siblings(&mut self, node: Link) {
        let mut sibling = self.matrix.beside(node);
        while sibling != node {
            self.claim(sibling);
            sibling = self.matrix.beside(sibling);
        }
    }

    /// Hides the options that conflict with a claim.
    #[inline(always)]
    fn enforce(&mut self, (node, item): (Link, Link)) {
        self.updates += match self.colour_of(node) {
            Some(colour) => self.matrix.purify(item, colour),
            None if PLAIN || self.active.is_full(item) => self.matrix.cover(item),
            None => 0,
        };
    }

    #[inline(always)]
    fn begin_commit(&self) -> Commit {
        let claims = self.claims.len();
        Commit { claims, enforced: claims, scarce: self.matrix.scarce.len() }
    }

    #[inline(always)]
    fn uncommit(&mut self, commit: Commit) {
        for &(node, item) in self.claims[commit.claims..commit.enforced].iter().rev() {
            match self.colour_of(node) {
                Some(_) => self.matrix.unpurify(item),
                None if PLAIN || self.active.is_full(item) => self.matrix.uncover(item),
                None => {}
            }
        }
        for at in (commit.claims..self.claims.len()).rev() {
            let (_, item) = self.claims[at];
            if PLAIN || self.active.uncount_cover(item) {
                self.reopen_item(item);
            }
        }
        self.claims.truncate(commit.claims);
        self.matrix.scarce.truncate(commit.scarce);
    }

    #[inline(always)]
    fn close_item(&mut self, item: Link) {
        self.active.close(item);
        self.matrix.unwatch(item);
    }

    #[inline(always)]
    fn reopen_item(&mut self, item: Link) {
        self.matrix.rewatch(item);
        self.active.reopen(item);
    }

    /// Whether an item that was reported from `*seen` on has no option left.
    #[inline(always)]
    fn has_wipeout(&self, seen: &mut usize) -> bool {
        let reported = &self.matrix.scarce[std::mem::replace(seen, self.matrix.scarce.len())..];
        reported.iter().any(|&item| self.matrix.is_down_to(item, 0))
    }
}

impl<const PLAIN: bool> Tree for LinkTree<PLAIN> {
    type Fork = Fork;

    fn select(&mut self, option: OptionId) {
        let (commit, node) = (self.begin_commit(), self.matrix.first_node(option));
        self.claim(node);
        self.claim_siblings(node);
        self.matrix.remove(node);
        for at in commit.claims..self.claims.len() {
            self.enforce(self.claims[at]);
        }
        self.selections.push(Commit { enforced: self.claims.len(), ..commit });
    }

    fn release(&mut self, option: OptionId) {
        let commit = self.selections.pop().expect("the option was selected");
        self.uncommit(commit);
        self.matrix.restore(self.matrix.first_node(option));
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, _: S, depth: usize) -> Node<Fork> {
        if self.wiped_out {
            return Node::DeadEnd;
        }
        let (handled, scarce, tried) = (self.handled, self.matrix.scarce.len(), self.tried.len());
        let chosen = self.choose_item(depth);
        let branches = chosen.map_or(0, |item| self.active.branches(item, &self.matrix));
        let Some(item) = chosen.filter(|_| branches > 0) else {
            self.handled = handled;
            return if chosen.is_some() { Node::DeadEnd } else { Node::Solution };
        };
        let covered = PLAIN || self.active.has_room_for_one(item);
        if covered {
            self.close_item(item);
            self.updates += self.matrix.cover(item);
        }
        let commit = Commit::default();
        Node::Fork(branches, Fork { item, node: item, covered, scarce, tried, handled, commit })
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, _: S, fork: &mut Fork) -> Option<OptionId> {
        fork.node = self.matrix.below(fork.node);
        if fork.node == fork.item {
            return None;
        }
        if !Self::is_covered(fork) {
            self.updates += self.matrix.remove(fork.node);
            self.tried.push(fork.node);
        }
        Some(self.matrix.option_of(fork.node))
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, _: S, fork: &mut Fork) {
        let mut commit = self.begin_commit();
        match (Self::is_covered(fork), fork.node == fork.item) {
            (true, _) => {}
            (false, true) => self.close_item(fork.item),
            (false, false) => self.claim(fork.node),
        }
        self.claim_siblings(fork.node);
        let mut seen = fork.scarce;
        loop {
            self.wiped_out = self.has_wipeout(&mut seen);
            if self.wiped_out || commit.enforced == self.claims.len() {
                break;
            }
            self.enforce(self.claims[commit.enforced]);
            commit.enforced += 1;
        }
        fork.commit = commit;
    }

    #[inline(always)]
    fn ascend(&mut self, fork: &Fork) {
        self.wiped_out = false;
        self.uncommit(fork.commit);
        if !Self::is_covered(fork) && fork.node == fork.item {
            self.reopen_item(fork.item);
        }
    }

    #[inline(always)]
    fn close(&mut self, fork: &Fork, _: usize, _: bool) {
        if Self::is_covered(fork) {
            self.matrix.uncover(fork.item);
            self.reopen_item(fork.item);
        } else {
            self.tried.drain(fork.tried..).rev().for_each(|node| self.matrix.restore(node));
        }
        self.matrix.scarce.truncate(fork.scarce);
        self.handled = fork.handled;
    }

    fn node_work(&self) -> Work {
        if PLAIN { 64 } else { 96 }
    }

    fn take_updates(&mut self) -> u64 {
        std::mem::take(&mut self.updates)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walk::{Halt, Tally, Walk, Walker};

    /// Pairs of eight items, some of which may be held twice, with a colour on each pair.
    fn pairs(most: u32) -> Problem {
        let mut problem = Problem::new();
        let items = [1, 1, 1, 1, 1, 1, most, most].map(|most| problem.add_primary_within(1..=most));
        let (items, shared) =
            (items.map(Result::unwrap), [(); 3].map(|()| problem.add_secondary()));
        for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let colour = (shared[a % 3], (b > 0).then_some(Colour::new(b as u32 % 2)));
            problem.add_coloured_option([colour, (items[a], None), (items[b], None)]).unwrap();
        }
        problem
    }

    #[test]
    fn every_link_is_restored_wherever_a_search_is_dropped() {
        let links = |walk: &Walk<LinkTree<false>>| {
            let LinkTree { matrix, active, handled, claims, tried, .. } = walk.tree().clone();
            (matrix, active, handled, claims, tried)
        };
        for problem in [pairs(1), pairs(3)] {
            let mut walk = Walk::new(LinkTree::<false>::new(&problem, Rule::Fewest));
            let (untouched, option) = (links(&walk), OptionId::new(4));
            let mut halt = Halt::Paused;
            for nodes in 0.. {
                if halt == Halt::Finished {
                    assert!(nodes > 5);
                    break;
                }
                walk.select(option);
                let selected = links(&walk);
                halt = walk.run(nodes, &mut Tally::new(None, None));
                walk.restart();
                assert_eq!(links(&walk), selected);
                walk.release(option);
                assert_eq!(links(&walk), untouched);
            }
        }
    }
}
