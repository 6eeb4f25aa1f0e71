//! Forcing chains with branches: an assumption that contradicts itself, or cases that all agree.

use itertools::Itertools;

use super::describe::{Link, conclude, describe, in_every_case, state, support};
use super::graph::{Claim, Graph};
use super::inference::{Inference, Strength, Trail};
use super::rating;
use crate::Technique;
use crate::deduction::{Deduction, View};
use crate::position::Choice;
use crate::wording::Words;

/// The [work](Inference::work) that these chains get for one puzzle. Large boards can need thousands
/// of steps, each slower than a whole 9x9.
pub(crate) const WORK_LIMIT: u64 = 500_000_000;

/// The nodes that the trails of one step may hold, which bounds their memory.
const MAX_NODES: u64 = 10_000_000;

#[derive(Clone, Copy)]
enum Argument {
    Contradiction,
    /// A candidate is true or false.
    Either,
    /// One of a choice's options is true.
    Options(Choice),
}

struct Proof {
    argument: Argument,
    nodes: usize,
    conclusion: Claim,
    /// The chain from each assumption.
    chains: Vec<Vec<Link>>,
}

pub(crate) fn find(view: &View<'_>, strength: Strength) -> Option<Deduction> {
    let graph = view.graph();
    let inference = Inference::new(view.position, graph, strength);
    let best = Best { proof: None, lookup: vec![None; 2 * graph.len()] };
    let mut search = Search { view, graph, strength, inference, best };
    let finished = search.run();
    view.work_left
        .update(|left| finished.map_or(0, |()| left.saturating_sub(search.inference.work)));
    finished.and(search.best.proof)?.deduce(view, strength)
}

struct Search<'a> {
    view: &'a View<'a>,
    graph: &'a Graph,
    strength: Strength,
    inference: Inference<'a>,
    best: Best,
}

impl Search<'_> {
    /// `None` if the search was cut short.
    fn run(&mut self) -> Option<()> {
        let (graph, mut held) = (self.graph, 0);
        // For each candidate so far, what follows if it is true.
        let mut trails = Vec::new();
        for number in 0..graph.len() as u32 {
            let is_spent = self.inference.work >= self.view.work_left.get() || held > MAX_NODES;
            if is_spent || self.view.budget.is_stopped() {
                return None;
            }
            if self.strength == Strength::Nishio {
                let is_true = self.view.is_true(graph.candidates[number as usize]);
                self.suppose(if is_true { Claim::off(number) } else { Claim::on(number) });
                continue;
            }
            let on = self.suppose(Claim::on(number)).clone();
            if self.strength != Strength::Static {
                let off = self.suppose(Claim::off(number)).clone();
                if graph.cellmates(number) > 1 {
                    self.best.compare(Argument::Either, &[&on, &off]);
                }
            }
            held += on.nodes.len() as u64;
            trails.push(on);
            // A choice is tried once its last option has a trail, and so can shorten the later ones.
            let is_complete = |&&choice: &&u32| graph.options[choice].last() == Some(&number);
            for &choice in graph.memberships[number].iter().filter(is_complete) {
                let options = graph.options[choice].iter();
                let cases = options.map(|&option| &trails[option as usize]).collect_vec();
                self.best.compare(Argument::Options(graph.choices[choice as usize]), &cases);
            }
        }
        Some(())
    }

    /// Follows an assumption, and keeps a contradiction if it is the best proof so far.
    fn suppose(&mut self, assumption: Claim) -> &Trail {
        let to_beat = self.best.nodes();
        let trail =
            self.inference.follow(assumption, u32::try_from(to_beat).unwrap_or(u32::MAX) - 1);
        if let Some(ends) = trail.contradiction.filter(|_| self.strength != Strength::Static) {
            let nodes = ends.into_iter().map(|end| trail.size(end)).sum();
            if nodes < to_beat {
                let (argument, chains) = (Argument::Contradiction, vec![trail.links(&ends)]);
                self.best.proof = Some(Proof { argument, nodes, conclusion: !assumption, chains });
            }
        }
        trail
    }
}

/// The shortest proof so far.
struct Best {
    proof: Option<Proof>,
    /// Scratch space for [`Self::compare`]: for each claim, its index in the shortest trail.
    lookup: Vec<Option<u32>>,
}

impl Best {
    fn nodes(&self) -> usize {
        self.proof.as_ref().map_or(usize::MAX, |proof| proof.nodes)
    }

    /// Keeps the shortest proof of a claim that all the cases lead to, if that is better.
    fn compare(&mut self, argument: Argument, cases: &[&Trail]) {
        let Some(shortest) = cases.iter().min_by_key(|trail| trail.nodes.len()) else { return };
        // For each claim of the shortest trail, how many cases reach it, and their depths in all.
        let (mut tallies, lookup) = (vec![(0, 0); shortest.nodes.len()], &mut self.lookup[..]);
        (0..).zip(&shortest.nodes).for_each(|(at, node)| lookup[node.claim.index()] = Some(at));
        for node in cases.iter().flat_map(|trail| &trail.nodes) {
            if let Some(at) = lookup[node.claim.index()] {
                let (reached, depths) = &mut tallies[at as usize];
                (*reached, *depths) = (*reached + 1, *depths + node.depth as usize);
            }
        }
        for (node, (reached, depths)) in shortest.nodes.iter().zip(tallies) {
            let conclusion = node.claim;
            self.lookup[conclusion.index()] = None;
            if reached == cases.len() && depths < self.nodes() {
                let ends = cases.iter().filter_map(|trail| Some((trail, trail.find(conclusion)?)));
                let nodes = ends.clone().map(|(trail, end)| trail.size(end)).sum();
                if nodes < self.nodes() {
                    let chains = ends.map(|(trail, end)| trail.links(&[end])).collect();
                    self.proof = Some(Proof { argument, nodes, conclusion, chains });
                }
            }
        }
    }
}

impl Proof {
    fn deduce(self, view: &View<'_>, strength: Strength) -> Option<Deduction> {
        let technique = match (strength, self.argument) {
            (Strength::Nishio, _) => Technique::Nishio,
            (Strength::Static, Argument::Options(Choice::Cell(_))) => Technique::CellForcingChains,
            (Strength::Static, _) => Technique::RegionForcingChains,
            (Strength::Dynamic, _) => Technique::DynamicChains,
            (Strength::Patterns, _) => Technique::DynamicChainsWithPatterns,
        };
        let (graph, tenths) = (view.graph(), rating(strength.rating(), self.nodes));
        view.deduce((technique, tenths), conclude(graph, self.conclusion), |words| {
            let claims = self.chains.iter().flatten().map(|link| link.claim).collect_vec();
            support(graph, self.reason(graph, words), &claims)
        })
    }

    fn reason(&self, graph: &Graph, words: Words<'_>) -> String {
        let last = self.chains[0].last().map_or(self.conclusion, |link| link.claim);
        let ends = [last, !last];
        let chains =
            self.chains.iter().map(|links| describe(graph, words, links, &ends)).join(". ");
        let argument = match self.argument {
            Argument::Contradiction => "That is a contradiction, so".to_owned(),
            Argument::Either => "Either way,".to_owned(),
            Argument::Options(choice) => in_every_case(choice, words),
        };
        format!("{chains}. {argument} {}.", state(graph, words, self.conclusion))
    }
}
