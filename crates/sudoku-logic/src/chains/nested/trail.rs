//! What follows from one assumption, and which of that each claim rests on.

use super::set::{GraphSets, Set};
use crate::Technique;
use crate::chains::describe::{Cause, Link};
use crate::chains::graph::Claim;

/// The cause of the assumption, in place of a choice.
const ASSUMED: u16 = u16::MAX;

/// Added to a lemma's number, in place of the true rival that makes a candidate false.
const LEMMA: u16 = 1 << 15;

/// A candidate that is false, by more than a single, once some others are.
pub(super) struct Lemma<const W: usize> {
    pub target: u32,
    pub premises: Set<W>,
    /// Those of its chain. A pattern has none.
    pub nodes: usize,
    pub kind: LemmaKind,
}

pub(super) enum LemmaKind {
    /// With one of its choices.
    Pattern(Technique, u32),
    /// From the target to a contradiction. The links are kept only if they will be read.
    Chain(Vec<Link>),
}

/// The claims that one rests on, and itself.
#[derive(Clone, Copy)]
pub(super) struct Ancestors<const W: usize> {
    on: Set<W>,
    pub off: Set<W>,
}

impl<const W: usize> Ancestors<W> {
    /// Without the false candidates that were `known` before.
    pub fn nodes(&self, known: Set<W>) -> usize {
        self.on.len() + (self.off - known).len()
    }
}

pub(super) struct Trail<const W: usize> {
    pub on: Set<W>,
    pub off: Set<W>,
    /// For each choice, its options that have not been followed as false.
    pub left: Vec<u8>,
    /// A candidate that has been found both true and false.
    pub contradiction: Option<u32>,
    pub lemmas: Vec<Lemma<W>>,
    assumption: u32,
    /// The false candidates that the trail started with, which need no cause.
    known: Set<W>,
    followed: Set<W>,
    /// The false candidates that are still to be followed are those from `next`.
    queue: Vec<u16>,
    next: usize,
    /// By claim: the choice that forces a true one, and the rival or the lemma for a false one.
    causes: Vec<u16>,
}

impl<const W: usize> Trail<W> {
    pub fn new(sets: &GraphSets<'_, W>) -> Self {
        let ([on, off, known, followed], count) = ([Set::EMPTY; 4], sets.rivals.len());
        let (left, queue, causes) =
            (sets.sizes.clone(), Vec::with_capacity(count), vec![0; 2 * count]);
        Self {
            on,
            off,
            left,
            contradiction: None,
            lemmas: Vec::new(),
            assumption: 0,
            known,
            followed,
            queue,
            next: 0,
            causes,
        }
    }

    /// Starts again where another trail has come to rest.
    pub fn branch_from(&mut self, outer: &Self) {
        (self.on, self.off, self.known, self.followed) =
            (outer.on, outer.off, outer.off, outer.off);
        (self.contradiction, self.next) = (None, 0);
        self.left.copy_from_slice(&outer.left);
        self.queue.clear();
    }

    /// Supposes a candidate true, and follows the singles.
    pub fn assume(&mut self, sets: &GraphSets<'_, W>, candidate: u32) {
        self.assumption = candidate;
        self.place(sets, candidate, ASSUMED);
        self.follow(sets);
    }

    /// Takes in lemmas about open candidates, the first for each, and follows the singles.
    pub fn add_lemmas(&mut self, sets: &GraphSets<'_, W>, lemmas: impl Iterator<Item = Lemma<W>>) {
        for lemma in lemmas {
            if !self.off.has(lemma.target) {
                self.rule_out(lemma.target, LEMMA + self.lemmas.len() as u16);
                self.lemmas.push(lemma);
            }
        }
        self.follow(sets);
    }

    /// How many candidates have been followed as false.
    pub fn work(&self) -> usize {
        self.next
    }

    #[inline]
    fn rule_out(&mut self, candidate: u32, cause: u16) {
        self.off.insert(candidate);
        self.causes[Claim::off(candidate).index()] = cause;
        self.queue.push(candidate as u16);
    }

    /// A true candidate rules its rivals out at once, so it has none that is true unless it is false itself.
    #[inline]
    fn place(&mut self, sets: &GraphSets<'_, W>, candidate: u32, cause: u16) {
        self.on.insert(candidate);
        self.causes[Claim::on(candidate).index()] = cause;
        if self.off.has(candidate) {
            self.contradiction = Some(candidate);
        } else {
            (sets.rivals[candidate as usize] - self.off)
                .iter()
                .for_each(|it| self.rule_out(it, candidate as u16));
        }
    }

    fn follow(&mut self, sets: &GraphSets<'_, W>) {
        while let Some(&candidate) = self.queue.get(self.next) {
            self.next += 1;
            self.followed.insert(candidate.into());
            for &choice in &sets.graph.memberships[candidate.into()] {
                self.left[choice as usize] -= 1;
                if self.left[choice as usize] == 1
                    && let Some(last) =
                        (sets.options[choice as usize] - self.followed - self.on).first()
                {
                    self.place(sets, last, choice as u16);
                    if self.contradiction.is_some() {
                        return;
                    }
                }
            }
        }
    }

    pub fn ancestors(&self, sets: &GraphSets<'_, W>, end: Claim) -> Ancestors<W> {
        let (mut found, mut visited) = (Ancestors { on: Set::EMPTY, off: Set::EMPTY }, self.known);
        let add_true = |found: &mut Ancestors<W>, candidate: u32| {
            found.on.insert(candidate);
            found.off |= self.ruled_out_for(sets, candidate);
        };
        if end.is_on() {
            add_true(&mut found, end.candidate())
        } else {
            found.off.insert(end.candidate())
        }
        while let Some(candidate) = (found.off - visited).first() {
            visited.insert(candidate);
            match self.lemma_for(candidate) {
                Some(lemma) => found.off |= lemma.premises,
                None => add_true(&mut found, self.causes[Claim::off(candidate).index()].into()),
            }
        }
        found
    }

    /// The nodes of the chains to these ends, each counted in full, and once each those of their lemmas.
    pub fn nodes(&self, sets: &GraphSets<'_, W>, ends: &[Claim]) -> usize {
        let (mut nodes, mut off) = (0, Set::EMPTY);
        for ancestors in ends.iter().map(|&end| self.ancestors(sets, end)) {
            nodes += ancestors.nodes(self.known);
            off |= ancestors.off;
        }
        nodes + self.lemmas.iter().filter(|it| off.has(it.target)).map(|it| it.nodes).sum::<usize>()
    }

    /// The links to these ends, each after those that it rests on. The chains of its lemmas go to `nested`.
    pub fn links(
        &self,
        sets: &GraphSets<'_, W>,
        ends: &[Claim],
        nested: &mut Vec<Vec<Link>>,
    ) -> Vec<Link> {
        // A lemma may rest on nothing, and must still come after the assumption.
        let mut links = vec![Link { claim: Claim::on(self.assumption), cause: Cause::Assumed }];
        ends.iter().for_each(|&end| self.add_links(sets, end, &mut links, nested));
        links
    }

    fn add_links(
        &self,
        sets: &GraphSets<'_, W>,
        claim: Claim,
        links: &mut Vec<Link>,
        nested: &mut Vec<Vec<Link>>,
    ) {
        let (candidate, own) = (claim.candidate(), self.causes[claim.index()]);
        if links.iter().any(|link| link.claim == claim)
            || !claim.is_on() && self.known.has(candidate)
        {
            return;
        }
        let lemma = self.lemma_for(candidate).filter(|_| !claim.is_on());
        let parents: Vec<Claim> = match lemma {
            Some(lemma) => lemma.premises.iter().map(Claim::off).collect(),
            None if claim.is_on() => {
                self.ruled_out_for(sets, candidate).iter().map(Claim::off).collect()
            }
            None => vec![Claim::on(own.into())],
        };
        parents.into_iter().for_each(|parent| self.add_links(sets, parent, links, nested));
        let cause = match lemma.map(|it| &it.kind) {
            Some(&LemmaKind::Pattern(technique, choice)) => Cause::Pattern(technique, choice),
            Some(LemmaKind::Chain(chain)) => {
                nested.push(chain.clone());
                Cause::Nested(nested.len())
            }
            None if !claim.is_on() => Cause::Rival,
            None => Cause::Last(own.into()),
        };
        links.push(Link { claim, cause });
    }

    /// The other options of the choice that forced a true candidate.
    fn ruled_out_for(&self, sets: &GraphSets<'_, W>, candidate: u32) -> Set<W> {
        let choice = sets.options.get(usize::from(self.causes[Claim::on(candidate).index()]));
        choice.map_or(Set::EMPTY, |&options| options - Set::of([candidate]))
    }

    fn lemma_for(&self, candidate: u32) -> Option<&Lemma<W>> {
        self.lemmas.get(usize::from(self.causes[Claim::off(candidate).index()].checked_sub(LEMMA)?))
    }
}
