//! Following one assumption as far as it goes.

use smallvec::SmallVec;

use super::describe::{Cause, Link};
use super::graph::{Claim, Graph, Lists};
use super::patterns;
use crate::position::Position;

/// What a chain may infer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    /// Dynamic, within the assumption's symbol.
    Nishio,
    /// A candidate is forced only by a choice that had two options from the start.
    Static,
    /// A candidate is forced by any choice whose other options the chain has ruled out.
    Dynamic,
    /// Dynamic, and with [`patterns`].
    Patterns,
}

impl Strength {
    /// Before anything is added for length.
    pub(crate) const fn rating(self) -> u8 {
        match self {
            Self::Nishio => 75,
            Self::Static => 80,
            Self::Dynamic => 85,
            Self::Patterns => 90,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub claim: Claim,
    cause: Cause,
    /// The most nodes on a way from the assumption to this one, which needs at least so many.
    pub depth: u32,
}

/// All that follows from an assumption, in the order that it was found.
#[derive(Clone)]
pub(super) struct Trail {
    pub nodes: Vec<Node>,
    /// For each node, the earlier ones that it rests on.
    parents: Lists,
    /// A node whose opposite is an earlier node, and that one.
    pub contradiction: Option<[u32; 2]>,
}

impl Trail {
    /// For each node up to the last of `ends`, whether one of those rests on it or is it.
    fn needed_by(&self, ends: &[u32]) -> Vec<bool> {
        let last = ends.iter().copied().max().unwrap_or(0);
        let mut needed = vec![false; last as usize + 1];
        ends.iter().for_each(|&end| needed[end as usize] = true);
        for node in (1..=last).rev() {
            if needed[node as usize] {
                self.parents[node].iter().for_each(|&parent| needed[parent as usize] = true);
            }
        }
        needed
    }

    pub fn find(&self, claim: Claim) -> Option<u32> {
        self.nodes.iter().position(|node| node.claim == claim).map(|node| node as u32)
    }

    /// The number of nodes that it takes to reach one.
    pub fn size(&self, end: u32) -> usize {
        self.needed_by(&[end]).into_iter().filter(|&is_needed| is_needed).count()
    }

    /// The links that it takes to reach these nodes.
    pub fn links(&self, ends: &[u32]) -> Vec<Link> {
        let nodes = self.nodes.iter().zip(self.needed_by(ends));
        let link = |node: &Node| Link { claim: node.claim, cause: node.cause };
        nodes.filter(|&(_, is_needed)| is_needed).map(|(node, _)| link(node)).collect()
    }
}

const ABSENT: u32 = u32::MAX;

pub(super) struct Inference<'a> {
    position: &'a Position<'a>,
    graph: &'a Graph,
    strength: Strength,
    trail: Trail,
    /// For each claim, its node.
    nodes: Vec<u32>,
    /// For each choice, its options at the start, and those that have not been followed as false.
    sizes: Vec<u8>,
    left: Vec<u8>,
    /// How much has been done, in about the time that one node takes.
    pub work: u64,
}

impl<'a> Inference<'a> {
    pub fn new(position: &'a Position<'a>, graph: &'a Graph, strength: Strength) -> Self {
        let choices = 0..graph.choices.len() as u32;
        let sizes: Vec<u8> = choices.map(|choice| graph.options[choice].len() as u8).collect();
        let trail =
            Trail { nodes: Vec::new(), parents: Lists::with_capacity(0, 0), contradiction: None };
        let nodes = vec![ABSENT; 2 * graph.len()];
        Self { position, graph, strength, trail, nodes, left: sizes.clone(), sizes, work: 0 }
    }

    /// Follows an assumption up to its first contradiction, or to chains of `most` nodes.
    pub fn follow(&mut self, assumption: Claim, most: u32) -> &Trail {
        self.trail.nodes.drain(..).for_each(|node| self.nodes[node.claim.index()] = ABSENT);
        self.trail.parents.clear();
        self.trail.contradiction = None;
        self.left.copy_from_slice(&self.sizes);
        self.add(assumption, Cause::Assumed, []);
        // Placements are followed first, since they rule out their rivals at once.
        let (mut ons, mut offs, mut narrowed) = (0, 0, None);
        while self.trail.contradiction.is_none() {
            if let Some(node) = self.next(&mut ons, true, most) {
                self.rule_out_rivals(node);
            } else if let Some(node) = self.next(&mut offs, false, most) {
                self.force_last_options(node);
            } else if self.strength != Strength::Patterns || !self.use_patterns(&mut narrowed) {
                break;
            }
        }
        self.work += self.trail.nodes.len() as u64;
        &self.trail
    }

    /// The next node of a kind that is worth following.
    fn next(&self, cursor: &mut usize, is_on: bool, most: u32) -> Option<u32> {
        while let Some(node) = self.trail.nodes.get(*cursor) {
            *cursor += 1;
            if node.claim.is_on() == is_on && node.depth < most {
                return Some(*cursor as u32 - 1);
            }
        }
        None
    }

    fn candidate(&self, node: u32) -> u32 {
        self.trail.nodes[node as usize].claim.candidate()
    }

    fn rule_out_rivals(&mut self, node: u32) {
        let (graph, own) = (self.graph, self.candidate(node));
        // Its choices are made, and can force nothing more.
        graph.memberships[own].iter().for_each(|&choice| self.left[choice as usize] = 0);
        let skipped = if self.strength == Strength::Nishio { graph.cellmates(own) } else { 0 };
        for &rival in &graph.rivals[own][skipped..] {
            self.add(Claim::off(rival), Cause::Rival, [node]);
        }
    }

    fn force_last_options(&mut self, node: u32) {
        let (graph, own) = (self.graph, self.candidate(node));
        for &choice in &graph.memberships[own][usize::from(self.strength == Strength::Nishio)..] {
            let left = &mut self.left[choice as usize];
            let is_forced = *left == 2;
            *left = left.saturating_sub(u8::from(self.strength != Strength::Static));
            if is_forced {
                let options = &graph.options[choice];
                // False claims are followed in order, so the last option's is absent or the latest.
                let off = |option: u32| self.nodes[Claim::off(option).index()];
                let others = options.iter().copied().filter(|&option| option != own);
                let is_new = |&last: &u32| self.nodes[Claim::on(last).index()] == ABSENT;
                if let Some(last) = others.max_by_key(|&option| off(option)).filter(is_new) {
                    let gone = options.iter().copied().filter(|&option| option != last);
                    let parents: SmallVec<[u32; 8]> = gone.map(off).collect();
                    self.add(Claim::on(last), Cause::Last(choice), parents);
                }
            }
        }
    }

    /// Adds what patterns rule out, and says whether there is anything. `narrowed` is the position
    /// without the candidates that are false, if one has been made for this assumption.
    fn use_patterns(&mut self, narrowed: &mut Option<Position<'a>>) -> bool {
        let (graph, narrowed) = (self.graph, narrowed.get_or_insert_with(|| self.position.clone()));
        let offs = self.trail.nodes.iter().map(|node| node.claim).filter(|claim| !claim.is_on());
        offs.for_each(|claim| narrowed.remove(graph.candidate(claim)));
        let before = self.trail.nodes.len();
        for pattern in patterns::first_kind(narrowed, self.position.changes.now) {
            let base = pattern.base.iter().flat_map(|&choice| self.position.options(choice));
            let gone = base.filter(|&candidate| !narrowed.has(candidate));
            let off = |candidate| Claim::off(graph.number(candidate));
            let parents: Vec<u32> = gone.map(|gone| self.nodes[off(gone).index()]).collect();
            let cause = Cause::Pattern(pattern.technique, graph.choice_number(pattern.base[0]));
            for removal in pattern.removals {
                self.add(off(removal), cause, parents.iter().copied());
            }
        }
        self.work += graph.choices.len() as u64 * 4;
        self.trail.nodes.len() > before
    }

    fn add(&mut self, claim: Claim, cause: Cause, parents: impl IntoIterator<Item = u32>) {
        if self.nodes[claim.index()] != ABSENT || self.trail.contradiction.is_some() {
            return;
        }
        let (node, trail) = (self.trail.nodes.len() as u32, &mut self.trail);
        trail.parents.push(parents);
        let deepest =
            trail.parents[node].iter().map(|&parent| trail.nodes[parent as usize].depth).max();
        trail.nodes.push(Node { claim, cause, depth: deepest.unwrap_or(0) + 1 });
        self.nodes[claim.index()] = node;
        let opposite = self.nodes[(!claim).index()];
        trail.contradiction = (opposite != ABSENT).then_some([node, opposite]);
    }
}
