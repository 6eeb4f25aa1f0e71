//! The proofs of one position, and the step that one of them makes.

use itertools::Itertools;

use super::lemmas::LemmaFinder;
use super::set::GraphSets;
use super::trail::Trail;
use super::{Level, Proof};
use crate::chains::describe::{Link, describe, in_every_case, state, support};
use crate::chains::graph::Claim;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::wording::Words;

pub(super) struct Search<'a, const W: usize> {
    view: &'a View<'a>,
    sets: &'a GraphSets<'a, W>,
    finder: LemmaFinder<'a, W>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(view: &'a View<'a>, sets: &'a GraphSets<'a, W>) -> Self {
        Self { view, sets, finder: LemmaFinder::new(sets) }
    }

    /// Proofs of the lowest level that has any: its shortest, unless some are rated at most `enough`. There are
    /// none if the search is cut short.
    pub fn lowest_level(&mut self, enough: u8) -> Option<Vec<Proof>> {
        let graph = self.sets.graph;
        let candidates = 0..graph.len() as u32;
        // A true candidate's trail is the longest, and only cases need it.
        let (trues, falses): (Vec<u32>, Vec<u32>) =
            candidates.clone().partition(|&it| self.view.is_true(graph.candidates[it as usize]));
        let mut trails = Vec::new();
        for level in Level::ALL {
            // A level goes on from the trails of the last, but dynamic chains take the place of the simpler ones.
            if matches!(level, Level::Singles | Level::DynamicChains) {
                trails = candidates.clone().map(|it| self.start(it)).collect();
            }
            let mut proofs = Vec::new();
            for &own in &falses {
                self.extend(&mut trails[own as usize], level)?;
                let nodes = self
                    .refutation(&trails[own as usize])
                    .map(|ends| trails[own as usize].nodes(self.sets, &ends));
                proofs.extend(nodes.map(|nodes| Proof {
                    level,
                    nodes,
                    target: graph.candidates[own as usize],
                    cases: None,
                }));
            }
            if proofs.iter().all(|proof| level.rating(proof.nodes) > enough) {
                trues.iter().try_for_each(|&own| self.extend(&mut trails[own as usize], level))?;
                self.add_cases(&trails, level, &mut proofs);
            }
            if !proofs.is_empty() {
                return Some(proofs);
            }
        }
        None
    }

    /// Adds what all the options of a choice rule out.
    fn add_cases(&self, trails: &[Trail<W>], level: Level, proofs: &mut Vec<Proof>) {
        let (sets, graph) = (self.sets, self.sets.graph);
        let mut shortest = proofs.iter().map(|proof| proof.nodes).min().unwrap_or(usize::MAX);
        for (number, &choice) in (0..).zip(&graph.choices) {
            let cases = graph.options[number].iter().map(|&option| &trails[option as usize]);
            for target in cases.clone().fold(sets.all, |common, trail| common & trail.off).iter() {
                // One that is much longer than the best is of no use, and is not counted to its end.
                let add = |sum, trail: &Trail<W>| {
                    Some(sum + trail.nodes(sets, &[Claim::off(target)]))
                        .filter(|sum| sum / 2 <= shortest)
                };
                if let Some(nodes) = cases.clone().try_fold(0, add) {
                    shortest = shortest.min(nodes);
                    proofs.push(Proof {
                        level,
                        nodes,
                        target: graph.candidates[target as usize],
                        cases: Some(choice),
                    });
                }
            }
        }
    }

    fn start(&self, assumption: u32) -> Trail<W> {
        let mut trail = Trail::new(self.sets);
        trail.assume(self.sets, assumption);
        trail
    }

    /// Follows a trail as far as a level allows, always by the simplest kind of lemma and the shortest first.
    /// `None` if the search is cut short.
    fn extend(&mut self, trail: &mut Trail<W>, level: Level) -> Option<()> {
        let finder = &mut self.finder;
        while level > Level::Singles && trail.contradiction.is_none() {
            finder.look_at(trail);
            finder.find_patterns(trail);
            match level {
                _ if !finder.found.is_empty() => {}
                Level::Singles | Level::Patterns => {}
                Level::Chains | Level::MultipleChains => {
                    finder.find_chains(trail, level == Level::MultipleChains)
                }
                Level::DynamicChains => finder.find_dynamic_chains(trail),
            }
            if finder.found.is_empty() {
                break;
            }
            finder.found.sort_by_key(|lemma| lemma.nodes);
            trail.add_lemmas(self.sets, finder.found.drain(..));
        }
        self.view
            .work_left
            .update(|left| left.saturating_sub(std::mem::take(&mut finder.work) as u64));
        (self.view.work_left.get() > 0 && !self.view.budget.is_stopped()).then_some(())
    }

    fn refutation(&self, trail: &Trail<W>) -> Option<Vec<Claim>> {
        trail.contradiction.map(|both| vec![Claim::off(both), Claim::on(both)])
    }

    /// The step of a proof, if that still holds and removes something.
    pub fn deduce(&mut self, Proof { level, target, cases, .. }: Proof) -> Option<Deduction> {
        let (view, sets, graph) = (self.view, self.sets, self.sets.graph);
        let number = view.position.has(target).then(|| graph.number(target))?;
        let assumptions = cases.map_or(vec![number], |it| {
            view.position.options(it).map(|it| graph.number(it)).collect()
        });
        self.finder.keeps_links = view.alphabet.is_some();
        let follow = |assumption| {
            let mut trail = self.start(assumption);
            self.extend(&mut trail, level)?;
            let ends = match cases {
                Some(_) => trail.off.has(number).then(|| vec![Claim::off(number)]),
                None => self.refutation(&trail),
            };
            Some((trail, ends?))
        };
        let trails: Option<Vec<_>> = assumptions.into_iter().map(follow).collect();
        self.finder.keeps_links = false;
        // A choice that has been made has no options, and so proves nothing.
        let trails = trails.filter(|trails| !trails.is_empty())?;
        let nodes = trails.iter().map(|(trail, ends)| trail.nodes(sets, ends)).sum();
        view.deduce(
            (level.technique(), level.rating(nodes)),
            Conclusion::Remove(vec![target]),
            |words| {
                let argument = cases
                    .map_or("That is a contradiction, so".into(), |it| in_every_case(it, words));
                self.support(
                    &trails,
                    &format!("{argument} {}", state(graph, words, Claim::off(number))),
                    words,
                )
            },
        )
    }

    /// The outer chains and the conclusion, and then each nested chain. Only the outer ones are marked.
    fn support(
        &self,
        trails: &[(Trail<W>, Vec<Claim>)],
        conclusion: &str,
        words: Words<'_>,
    ) -> Support {
        let (graph, mut nested) = (self.sets.graph, Vec::new());
        let chains = trails
            .iter()
            .map(|(trail, ends)| trail.links(self.sets, ends, &mut nested))
            .collect_vec();
        let in_words = |links: &Vec<Link>| {
            let ends = links.last().map_or(Vec::new(), |last| vec![last.claim, !last.claim]);
            describe(graph, words, links, &ends)
        };
        let lemmas = (1..).zip(&nested).map(|(number, links)| {
            format!(" Chain {number}: {}, which is a contradiction.", in_words(links))
        });
        let reason = format!(
            "{}. {conclusion}.{}",
            chains.iter().map(in_words).format(". "),
            lemmas.format("")
        );
        support(graph, reason, &chains.iter().flatten().map(|link| link.claim).collect_vec())
    }
}
