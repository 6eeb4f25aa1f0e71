//! Cycles and forcing chains, in which each claim follows from the one before it alone.
//!
//! A forcing chain leads from a claim to its opposite. A cycle leads back to the claim itself, so
//! either all its claims hold or none does; a symbol is then in one of two sets of its cells.

use itertools::Itertools;

use super::describe::{Cause, Link, conclude, describe, state, support};
use super::graph::{Claim, Graph, Lists};
use super::rating;
use crate::Technique;
use crate::deduction::{Conclusion, Deduction, Kind, View};
use crate::position::Candidate;
use crate::wording::list;

/// Which links a search follows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    /// Those within one symbol.
    X,
    /// Those that go through cells with two candidates.
    Y,
    Mixed,
}

impl Links {
    /// The candidates that are false if this one is true.
    fn rivals(self, graph: &Graph, own: u32) -> &[u32] {
        &graph.rivals[own][if self == Self::X { graph.cellmates(own) } else { 0 }..]
    }

    /// The candidates that are true if this one is false.
    fn partners(self, graph: &Graph, own: u32) -> &[u32] {
        let (all, in_cell) = (&graph.partners[own], usize::from(graph.cellmates(own) == 1));
        match self {
            Self::X => &all[in_cell..],
            Self::Y => &all[..in_cell],
            Self::Mixed => all,
        }
    }

    fn cycle(self) -> Kind {
        match self {
            Self::X => (Technique::XCycle, 65),
            Self::Y => (Technique::YCycle, 65),
            Self::Mixed => (Technique::MixedCycle, 70),
        }
    }

    fn chain(self) -> Option<Kind> {
        match self {
            Self::X => Some((Technique::ForcingXChain, 66)),
            Self::Y => None,
            Self::Mixed => Some((Technique::ForcingChain, 70)),
        }
    }
}

struct Chain {
    technique: Technique,
    tenths: u8,
    /// Each once, from the assumption on.
    claims: Vec<Claim>,
    /// For a cycle, what it removes.
    removals: Option<Vec<Candidate>>,
}

pub(crate) fn find(view: &View<'_>, links: Links) -> Option<Deduction> {
    let (position, since) = (view.position, view.since);
    let is_new_pair =
        |cell| position.changes.cells[cell] > since && position.symbols(cell).is_pair();
    if links == Links::Y && !position.geometry.cells().any(is_new_pair) {
        return None;
    }
    let is_start = |candidate: &Candidate| match links {
        Links::X => position.changes.symbols[candidate.symbol] > since,
        Links::Y => position.symbols(candidate.cell).is_pair(),
        Links::Mixed => true,
    };
    let starts = view.graph().candidates.iter().map(is_start).collect_vec();
    let mut search = Search::new(view, links, &starts);
    for (count, own) in starts.iter().positions(|&is_start| is_start).enumerate() {
        if count % 64 == 63 && view.budget.is_stopped() {
            return None;
        }
        search.explore(own as u32);
    }
    search.best?.deduce(view)
}

/// A candidate that has been found true, since `via` is false, since the hop at `from` is true.
#[derive(Clone, Copy)]
struct Hop {
    from: Option<u32>,
    via: u32,
    to: u32,
}

/// For one candidate, the last round of the search in which each of these held.
#[derive(Clone, Copy, Default)]
struct Marks {
    reached: u32,
    /// If it is true, the start is false.
    refutes: u32,
    /// If it is true, so is the start.
    restores: u32,
}

struct Search<'a> {
    view: &'a View<'a>,
    graph: &'a Graph,
    links: Links,
    /// For each candidate, the rivals that have partners, and those partners, in pairs.
    onward: Lists,
    marks: Vec<Marks>,
    round: u32,
    queue: Vec<Hop>,
    best: Option<Chain>,
}

impl<'a> Search<'a> {
    /// No chain from the `starts` finds any other candidate true.
    fn new(view: &'a View<'a>, links: Links, starts: &[bool]) -> Self {
        let graph = view.graph();
        let mut onward = Lists::with_capacity(graph.len(), 12 * graph.len());
        for (own, &is_start) in (0..).zip(starts) {
            for &via in if is_start { links.rivals(graph, own) } else { &[] } {
                let others = links.partners(graph, via).iter().filter(|&&to| to != own);
                others.for_each(|&to| onward.extend_last(&[via, to]));
            }
            onward.end_list();
        }
        let marks = vec![Marks::default(); graph.len()];
        Self { view, graph, links, onward, marks, round: 0, queue: Vec::new(), best: None }
    }

    /// Assumes the opposite of a candidate's true value, and searches breadth first for as long as
    /// that could beat the best chain. A cycle alternates between true and false candidates, so it
    /// is enough to look for those from the false ones.
    fn explore(&mut self, own: u32) {
        let (graph, links) = (self.graph, self.links);
        let is_true = self.view.is_true(graph.candidates[own as usize]);
        let (start, closers) =
            (if is_true { Claim::off(own) } else { Claim::on(own) }, links.partners(graph, own));
        let kind = match (is_true, closers) {
            (true, []) => None,
            (true, _) | (false, []) => links.chain(),
            (false, _) => Some(links.cycle()),
        };
        let Some((_, base)) = kind else { return };
        self.round += 1;
        self.queue.clear();
        let round = self.round;
        for &rival in closers.iter().flat_map(|&closer| links.rivals(graph, closer)) {
            self.marks[rival as usize].restores = round;
        }
        self.marks[own as usize].reached = round;
        if is_true {
            for &to in closers {
                self.marks[to as usize].reached = round;
                self.queue.push(Hop { from: None, via: own, to });
            }
        } else {
            for &rival in links.rivals(graph, own) {
                self.marks[rival as usize].refutes = round;
            }
            self.hop_from(own, None);
        }
        let (mut level, mut nodes) = (0..self.queue.len(), 4);
        while !level.is_empty() {
            level.clone().for_each(|at| self.close(start, at, nodes));
            nodes += 2;
            if !self.is_better(base, nodes) {
                break;
            }
            level.clone().for_each(|at| self.hop_from(self.queue[at].to, Some(at as u32)));
            level = level.end..self.queue.len();
        }
    }

    fn hop_from(&mut self, candidate: u32, from: Option<u32>) {
        for &[via, to] in self.onward[candidate].as_chunks().0 {
            // Whether a hop is new cannot be predicted, so it is pushed and taken back without a branch.
            let is_known =
                std::mem::replace(&mut self.marks[to as usize].reached, self.round) == self.round;
            self.queue.push(Hop { from, via, to });
            self.queue.truncate(self.queue.len() - usize::from(is_known));
        }
    }

    /// Offers the chains of this many nodes that lead from a hop back to the start's candidate.
    fn close(&mut self, start: Claim, at: usize, nodes: usize) {
        let (graph, links, last) = (self.graph, self.links, self.queue[at].to);
        let Marks { refutes, restores, .. } = self.marks[last as usize];
        if restores == self.round {
            let closers = links.partners(graph, start.candidate()).iter();
            for &closer in closers.filter(|closer| links.rivals(graph, last).contains(closer)) {
                if start.is_on() {
                    self.offer_cycle(start, at, closer, nodes);
                } else if let Some(kind) = links.chain() {
                    self.offer(kind, self.path(start, at, &[Claim::off(closer), !start]), None);
                }
            }
        }
        if let Some(kind) = links.chain().filter(|_| refutes == self.round) {
            self.offer(kind, self.path(start, at, &[!start]), None);
        }
    }

    /// The hops that lead to one, from the last to the first.
    fn hops_to(&self, at: usize) -> impl Iterator<Item = Hop> {
        std::iter::successors(Some(self.queue[at]), |hop| Some(self.queue[hop.from? as usize]))
    }

    /// The claims from the start to a hop, and then the `ending`.
    fn path(&self, start: Claim, at: usize, ending: &[Claim]) -> Vec<Claim> {
        let back = self.hops_to(at).flat_map(|hop| [Claim::on(hop.to), Claim::off(hop.via)]);
        let mut claims =
            ending.iter().rev().copied().chain(back).chain([start]).dedup().collect_vec();
        claims.reverse();
        claims
    }

    fn offer_cycle(&mut self, start: Claim, at: usize, closer: u32, nodes: usize) {
        let kind = self.links.cycle();
        if self.is_better(kind.1, nodes) && self.hops_to(at).all(|hop| hop.via != closer) {
            let claims = self.path(start, at, &[Claim::off(closer)]);
            let removals = self.cycle_removals(&claims);
            if !removals.is_empty() {
                self.offer(kind, claims, Some(removals));
            }
        }
    }

    fn offer(&mut self, kind: Kind, claims: Vec<Claim>, removals: Option<Vec<Candidate>>) {
        let (technique, base) = kind;
        if self.is_better(base, claims.len()) {
            self.best =
                Some(Chain { technique, tenths: rating(base, claims.len()), claims, removals });
        }
    }

    /// Whether a chain would be easier than the best so far, or as easy and shorter.
    fn is_better(&self, base: u8, nodes: usize) -> bool {
        let best = self.best.as_ref();
        best.is_none_or(|best| (rating(base, nodes), nodes) < (best.tenths, best.claims.len()))
    }

    /// The candidates outside a cycle's cells that are rivals of both its halves.
    fn cycle_removals(&self, claims: &[Claim]) -> Vec<Candidate> {
        let (graph, geometry) = (self.graph, self.view.position.geometry);
        let half = |is_on| claims.iter().filter(move |claim| claim.is_on() == is_on);
        let rivals = half(true).flat_map(|on| &graph.rivals[on.candidate()]);
        let is_ruled_out = |rival: &Candidate| {
            let sees =
                |off: Candidate| off.symbol == rival.symbol && geometry.sees(off.cell, rival.cell);
            half(false).any(|&off| sees(graph.candidate(off)))
                && claims.iter().all(|&claim| graph.candidate(claim).cell != rival.cell)
        };
        rivals.map(|&rival| graph.candidates[rival as usize]).filter(is_ruled_out).collect()
    }
}

impl Chain {
    fn deduce(self, view: &View<'_>) -> Option<Deduction> {
        let (graph, start) = (view.graph(), self.claims[0]);
        let is_cycle = self.removals.is_some();
        let conclusion = self.removals.map_or_else(|| conclude(graph, !start), Conclusion::Remove);
        view.deduce((self.technique, self.tenths), conclusion, |words| {
            let claims = self.claims.iter().copied().chain(is_cycle.then_some(start));
            let later = claims.tuple_windows().map(|(before, claim)| link(graph, before, claim));
            let links = [Link { claim: start, cause: Cause::Assumed }].into_iter().chain(later).collect_vec();
            let chain = describe(graph, words, &links, &[!start]);
            let half = |is_on: bool| {
                let half = self.claims.iter().filter(|claim| claim.is_on() == is_on);
                list(half.map(|claim| state(graph, words, Claim::on(claim.candidate()))), "and")
            };
            let reason = match is_cycle {
                true => format!(
                    "{chain}, which closes a cycle. So either {}, or else {}. A candidate that both cases rule out is false.",
                    half(true),
                    half(false)
                ),
                false => format!("{chain}. That is a contradiction, so {}.", state(graph, words, !start)),
            };
            support(graph, reason, &self.claims)
        })
    }
}

fn link(graph: &Graph, before: Claim, claim: Claim) -> Link {
    let joins = |&&choice: &&u32| {
        graph.options[choice].len() == 2 && graph.options[choice].contains(&before.candidate())
    };
    let choice = graph.memberships[claim.candidate()].iter().find(joins).filter(|_| claim.is_on());
    Link { claim, cause: choice.map_or(Cause::Rival, |&choice| Cause::Last(choice)) }
}
