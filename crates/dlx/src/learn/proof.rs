//! The log of clauses learned and forgotten, which is a DRAT proof.

use super::literal::Literal;
use crate::OptionId;

/// A line of a DRAT proof: a clause to add as a lemma, or one to delete.
#[derive(Clone, Copy, Debug)]
pub struct ProofStep<'a> {
    is_deletion: bool,
    literals: &'a [Literal],
}

impl ProofStep<'_> {
    /// Whether the clause is deleted, rather than added.
    pub fn is_deletion(&self) -> bool {
        self.is_deletion
    }

    /// The clause says that at least one of these options is chosen (`true`) or not (`false`).
    pub fn literals(&self) -> impl ExactSizeIterator<Item = (OptionId, bool)> {
        self.literals
            .iter()
            .map(|literal| (OptionId::new(literal.var() as usize), literal.is_chosen()))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Proof {
    pub is_kept: bool,
    literals: Vec<Literal>,
    /// For each step, whether it is a deletion, and its length.
    steps: Vec<(bool, u32)>,
}

impl Proof {
    pub fn new(is_kept: bool) -> Self {
        Self { is_kept, literals: Vec::new(), steps: Vec::new() }
    }

    pub fn add(&mut self, clause: &[Literal]) {
        self.log(false, clause);
    }

    pub fn delete(&mut self, clause: &[Literal]) {
        self.log(true, clause);
    }

    fn log(&mut self, is_deletion: bool, clause: &[Literal]) {
        if self.is_kept {
            self.literals.extend_from_slice(clause);
            self.steps.push((is_deletion, clause.len() as u32));
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = ProofStep<'_>> {
        let mut rest = &self.literals[..];
        self.steps.iter().map(move |&(is_deletion, length)| {
            let literals;
            (literals, rest) = rest.split_at(length as usize);
            ProofStep { is_deletion, literals }
        })
    }
}
