//! What can be ruled out once a trail's singles have run out: by patterns, or by a chain of its own.

use itertools::Itertools;

use super::set::{GraphSets, Set};
use super::trail::{Lemma, LemmaKind, Trail};
use crate::Technique;
use crate::chains::describe::{Cause, Link};
use crate::chains::graph::Claim;
use crate::position::Choice;

pub(super) struct LemmaFinder<'a, const W: usize> {
    sets: &'a GraphSets<'a, W>,
    pub found: Vec<Lemma<W>>,
    /// Whether a chain's links will be read.
    pub keeps_links: bool,
    /// How much has been done, in about the time that one node takes.
    pub work: usize,
    /// The candidates that are neither true nor false.
    open: Set<W>,
    /// The choices that have two options left, with those.
    pairs: Vec<(u32, [u32; 2])>,
    /// The candidates in any of those, and for each the ones that are true if it is false.
    paired: Set<W>,
    partners: Vec<Set<W>>,
    /// For each candidate, those that a forcing chain makes false if it is false, and if it is true.
    after_off: Vec<Set<W>>,
    after_on: Vec<Set<W>>,
    /// By claim, the one before it on a shortest chain, and that chain's nodes.
    steps: Vec<(Claim, usize)>,
    inner: Trail<W>,
}

impl<'a, const W: usize> LemmaFinder<'a, W> {
    pub fn new(sets: &'a GraphSets<'a, W>) -> Self {
        let [partners, after_off, after_on] = [(); 3].map(|()| vec![Set::EMPTY; sets.rivals.len()]);
        let (steps, inner) = (vec![(Claim::on(0), 0); 2 * sets.rivals.len()], Trail::new(sets));
        let (found, keeps_links, work, pairs) = Default::default();
        let [open, paired] = [Set::EMPTY; 2];
        Self {
            sets,
            found,
            keeps_links,
            work,
            open,
            pairs,
            paired,
            partners,
            after_off,
            after_on,
            steps,
            inner,
        }
    }

    /// Takes in the position that a trail has come to. It must come before each of the searches.
    pub fn look_at(&mut self, trail: &Trail<W>) {
        self.paired.iter().for_each(|it| self.partners[it as usize] = Set::EMPTY);
        (self.open, self.paired) = (self.sets.all - trail.on - trail.off, Set::EMPTY);
        self.pairs.clear();
        for choice in trail.left.iter().positions(|&left| left == 2) {
            if let Some([a, b]) = (self.sets.options[choice] & self.open).iter().next_array() {
                self.pairs.push((choice as u32, [a, b]));
                for (own, other) in [(a, b), (b, a)] {
                    self.partners[own as usize].insert(other);
                    self.paired.insert(own);
                }
            }
        }
        self.work += trail.left.len();
    }

    /// Pointing and claiming, or else pairs and X-wings.
    pub fn find_patterns(&mut self, trail: &Trail<W>) {
        let GraphSets { graph, rivals, options, sizes, .. } = self.sets;
        let places = graph.choices.partition_point(|choice| matches!(choice, Choice::Cell(_)));
        for choice in
            (places..sizes.len()).filter(|&it| (2..sizes[it].min(5)).contains(&trail.left[it]))
        {
            let targets = (options[choice] & self.open)
                .iter()
                .fold(self.open, |all, it| all & rivals[it as usize]);
            self.found.extend(targets.iter().map(|target| Lemma {
                target,
                premises: options[choice] - self.open - rivals[target as usize],
                nodes: 0,
                kind: LemmaKind::Pattern(Technique::Pointing, choice as u32),
            }));
        }
        if self.found.is_empty() {
            self.find_pairs(trail);
        }
    }

    /// Two choices of two options, each a rival of one of the other choice's.
    fn find_pairs(&mut self, trail: &Trail<W>) {
        let GraphSets { graph, rivals, options, .. } = self.sets;
        let of = |candidate: u32| rivals[candidate as usize];
        for &(choice, [a, b]) in &self.pairs {
            for c in (of(a) & self.paired).iter().filter(|&c| c != b) {
                for d in (self.partners[c as usize] & of(b)).iter().filter(|&d| d != a) {
                    let targets = ((of(a) & of(c)) | (of(b) & of(d))) & self.open;
                    for target in (targets - Set::of([a, b, c, d])).iter() {
                        let cell = |it: u32| graph.candidates[it as usize].cell;
                        let technique = match (cell(a) == cell(b), cell(a) == cell(c)) {
                            (true, _) => Technique::NakedPair,
                            (_, true) => Technique::HiddenPair,
                            _ => Technique::XWing,
                        };
                        let both =
                            options[choice as usize] | options[self.joining(trail, c, d) as usize];
                        let kind = LemmaKind::Pattern(technique, choice);
                        self.found.push(Lemma {
                            target,
                            premises: both - self.open,
                            nodes: 0,
                            kind,
                        });
                    }
                }
            }
        }
    }

    /// Forcing chains, or else if they are `multiple`, those from each option of a choice. A chain also holds
    /// backwards, so both kinds are read from the target.
    pub fn find_chains(&mut self, trail: &Trail<W>, multiple: bool) {
        self.close_chains();
        for target in self.open.iter() {
            if self.after_on[target as usize].has(target) {
                self.shortest_chains(target);
                self.add_chains(trail, target, Set::of([target]), None);
            }
        }
        if !multiple || !self.found.is_empty() {
            return;
        }
        let (sets, open, mut hits) = (self.sets, self.open, Vec::new());
        for choice in trail.left.iter().positions(|&left| left > 2) {
            let targets = (sets.options[choice] & open)
                .iter()
                .fold(open, |all, it| all & self.after_on[it as usize]);
            hits.extend(targets.iter().map(|target| (target, choice)));
        }
        hits.sort_unstable();
        for own in hits.chunk_by(|a, b| a.0 == b.0) {
            self.shortest_chains(own[0].0);
            let (target, choice) = *own
                .iter()
                .min_by_key(|it| self.nodes_to(sets.options[it.1] & open))
                .unwrap_or(&own[0]);
            self.add_chains(trail, target, sets.options[choice] & open, Some(choice as u32));
        }
    }

    /// Works out what chains make false, for all candidates at once.
    fn close_chains(&mut self) {
        let Self { sets, open, paired, partners, after_off, after_on, .. } = self;
        for own in paired.iter().map(|it| it as usize) {
            after_off[own] =
                partners[own].iter().fold(Set::EMPTY, |all, it| all | sets.rivals[it as usize])
                    & *open;
        }
        for own in paired.iter() {
            let (mut all, mut unvisited) = (after_off[own as usize], *paired);
            while let Some(next) = (all & unvisited).first() {
                all |= after_off[next as usize];
                // The set of an earlier candidate is complete, so nothing in it adds more.
                unvisited = unvisited
                    - Set::of([next])
                    - if next < own { after_off[next as usize] } else { Set::EMPTY };
            }
            after_off[own as usize] = all;
        }
        for own in open.iter().map(|it| it as usize) {
            let rivals = sets.rivals[own] & *open;
            after_on[own] =
                (rivals & *paired).iter().fold(rivals, |all, it| all | after_off[it as usize]);
        }
        self.work += 4 * self.open.len();
    }

    /// Searches breadth first from a true candidate, until it is found false.
    fn shortest_chains(&mut self, start: u32) {
        let (mut unseen, mut placed, mut nodes) = (self.open, Set::of([start]), 1);
        let mut level = placed;
        while !level.is_empty() && unseen.has(start) {
            let mut next = Set::EMPTY;
            for on in level.iter() {
                let ruled_out = self.sets.rivals[on as usize] & unseen;
                unseen = unseen - ruled_out;
                for off in ruled_out.iter() {
                    self.steps[Claim::off(off).index()] = (Claim::on(on), nodes + 1);
                    for forced in (self.partners[off as usize] - placed - next).iter() {
                        self.steps[Claim::on(forced).index()] = (Claim::off(off), nodes + 2);
                        next.insert(forced);
                    }
                }
            }
            (level, placed, nodes) = (next, placed | next, nodes + 2);
        }
        self.work += (self.open - unseen).len();
    }

    fn nodes_to(&self, ends: Set<W>) -> usize {
        ends.iter().map(|end| self.steps[Claim::off(end).index()].1).sum()
    }

    /// Adds the lemma of the shortest chains from a target to some false `ends`: itself, or all of a `choice`.
    fn add_chains(&mut self, trail: &Trail<W>, target: u32, ends: Set<W>, choice: Option<u32>) {
        let options = |choice: u32| self.sets.options[choice as usize];
        let mut used = choice.map_or(Set::EMPTY, options);
        let mut links = Vec::from_iter(
            self.keeps_links.then_some(Link { claim: Claim::on(target), cause: Cause::Assumed }),
        );
        for end in ends.iter() {
            let (mut claim, at) = (Claim::off(end), links.len());
            while claim != Claim::on(target) {
                let before = self.steps[claim.index()].0;
                let forcing = claim
                    .is_on()
                    .then(|| self.joining(trail, claim.candidate(), before.candidate()));
                used |= forcing.map_or(Set::EMPTY, options);
                if self.keeps_links && links.iter().all(|link| link.claim != claim) {
                    links.insert(
                        at,
                        Link { claim, cause: forcing.map_or(Cause::Rival, Cause::Last) },
                    );
                }
                claim = before;
            }
        }
        let last = choice.zip(ends.iter().last()).filter(|_| self.keeps_links);
        links.extend(
            last.map(|(choice, last)| Link { claim: Claim::on(last), cause: Cause::Last(choice) }),
        );
        let (premises, nodes) = (used - self.open, self.nodes_to(ends));
        self.found.push(Lemma { target, premises, nodes, kind: LemmaKind::Chain(links) });
    }

    /// The choice that has just these two options left.
    fn joining(&self, trail: &Trail<W>, own: u32, other: u32) -> u32 {
        let mut choices = self.sets.graph.memberships[own].iter().copied();
        let joins =
            |&it: &u32| trail.left[it as usize] == 2 && self.sets.options[it as usize].has(other);
        choices.find(joins).expect("they are partners")
    }

    /// The candidates whose singles lead to a contradiction.
    pub fn find_dynamic_chains(&mut self, trail: &Trail<W>) {
        let (sets, inner, mut harmless) = (self.sets, &mut self.inner, Set::EMPTY);
        for target in self.open.iter() {
            if harmless.has(target) {
                continue;
            }
            inner.branch_from(trail);
            inner.assume(sets, target);
            self.work += inner.work();
            let Some(both) = inner.contradiction else {
                // What it makes true can lead to no more than it does.
                harmless |= inner.on;
                continue;
            };
            let ends = [Claim::off(both), Claim::on(both)];
            let [off, on] = ends.map(|end| inner.ancestors(sets, end));
            let (premises, nodes) =
                ((off.off | on.off) & trail.off, off.nodes(trail.off) + on.nodes(trail.off));
            let links = if self.keeps_links {
                inner.links(sets, &ends, &mut Vec::new())
            } else {
                Vec::new()
            };
            self.found.push(Lemma { target, premises, nodes, kind: LemmaKind::Chain(links) });
        }
    }
}
