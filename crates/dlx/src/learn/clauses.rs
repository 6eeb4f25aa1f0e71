//! The learned clauses, each watched at its first two literals.

use super::literal::Literal;

/// Where a clause starts in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseRef(u32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be fetched.
    pub blocker: Literal,
    pub clause: ClauseRef,
}

/// The time of last use of a clause that must never be forgotten.
pub(super) const FOREVER: u32 = u32::MAX;

/// The words before a clause's literals: its length, and the last conflict that it took part in.
const HEADER: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Clauses {
    arena: Vec<Literal>,
    /// By literal: the clauses to look at when it becomes false.
    pub watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(options: usize) -> Self {
        Self { arena: Vec::new(), watches: vec![Vec::new(); 2 * options] }
    }

    /// Whether so much is stored that a [`ClauseRef`] could soon not address it.
    pub fn is_full(&self) -> bool {
        self.arena.len() > u32::MAX as usize / 2
    }

    /// Adds a clause of at least two literals.
    pub fn add(&mut self, literals: &[Literal], used: u32) -> ClauseRef {
        let clause = ClauseRef(self.arena.len() as u32);
        self.arena.extend([literals.len() as u32, used].map(Literal));
        self.arena.extend_from_slice(literals);
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], clause });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], clause });
        clause
    }

    #[inline(always)]
    pub fn literals(&self, clause: ClauseRef) -> &[Literal] {
        let rest = &self.arena[clause.0 as usize..];
        &rest[HEADER..][..rest[0].0 as usize]
    }

    #[inline(always)]
    pub fn literals_mut(&mut self, clause: ClauseRef) -> &mut [Literal] {
        let (header, rest) = self.arena[clause.0 as usize..].split_at_mut(HEADER);
        &mut rest[..header[0].0 as usize]
    }

    pub fn used(&self, clause: ClauseRef) -> u32 {
        self.arena[clause.0 as usize + 1].0
    }

    pub fn touch(&mut self, clause: ClauseRef, now: u32) {
        self.arena[clause.0 as usize + 1].0 = self.used(clause).max(now);
    }

    pub fn all(&self) -> impl Iterator<Item = ClauseRef> {
        let next = |&clause: &ClauseRef| {
            let next = clause.0 as usize + HEADER + self.literals(clause).len();
            (next < self.arena.len()).then_some(ClauseRef(next as u32))
        };
        std::iter::successors((!self.arena.is_empty()).then_some(ClauseRef(0)), next)
    }

    /// Moves all clauses out, into a store that is only for reading them.
    pub fn take(&mut self) -> Self {
        self.watches.iter_mut().for_each(Vec::clear);
        let arena = Vec::with_capacity(self.arena.len());
        Self { arena: std::mem::replace(&mut self.arena, arena), watches: Vec::new() }
    }
}
