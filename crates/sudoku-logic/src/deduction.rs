//! What a technique is given, and what it gives back.

use std::cell::{Cell, OnceCell};

use sudoku_model::text::Alphabet;
use sudoku_solve::Budget;

use crate::Technique;
use crate::chains::Graph;
use crate::changes::Moment;
use crate::position::{Candidate, Position};
use crate::wording::Words;

/// A position, as the techniques see it while they look for one step.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub position: &'a Position<'a>,
    /// The only solution's values. Techniques from 4.5 up are not tried without it. The chains use
    /// it to skip assumptions that are true, since those lead to no contradiction.
    pub solution: &'a [u8],
    /// `None` if nobody will read the step, so its reason need not be written.
    pub alphabet: Option<Alphabet>,
    pub budget: Budget<'a>,
    /// The work that forcing chains may still do on this puzzle.
    pub work_left: &'a Cell<u64>,
    pub graph: &'a OnceCell<Graph>,
    /// When the technique that is looking last found nothing.
    pub since: Moment,
}

/// A technique, and its rating in tenths.
pub(crate) type Kind = (Technique, u8);

pub(crate) struct Deduction {
    pub technique: Technique,
    /// The rating.
    pub tenths: u8,
    pub conclusion: Conclusion,
    pub support: Support,
}

pub(crate) enum Conclusion {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

/// Why a conclusion holds.
#[derive(Default)]
pub(crate) struct Support {
    pub reason: String,
    /// The candidates that the reasoning rests on.
    pub pattern: Vec<Candidate>,
    /// Those that it finds or supposes to be false on the way, and does not remove.
    pub denied: Vec<Candidate>,
    /// Filled cells that it rests on.
    pub witnesses: Vec<usize>,
}

impl Support {
    pub fn new(reason: String, pattern: impl IntoIterator<Item = Candidate>) -> Self {
        Self { reason, pattern: pattern.into_iter().collect(), ..Self::default() }
    }
}

impl View<'_> {
    /// A deduction, unless the conclusion changes nothing.
    pub fn deduce(
        &self,
        (technique, tenths): Kind,
        conclusion: Conclusion,
        support: impl FnOnce(Words<'_>) -> Support,
    ) -> Option<Deduction> {
        if matches!(&conclusion, Conclusion::Remove(none) if none.is_empty()) {
            return None;
        }
        let geometry = self.position.geometry;
        let support = self.alphabet.map(|alphabet| support(Words { geometry, alphabet }));
        Some(Deduction { technique, tenths, conclusion, support: support.unwrap_or_default() })
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self.position))
    }

    pub fn is_true(&self, candidate: Candidate) -> bool {
        usize::from(self.solution[candidate.cell]) == candidate.symbol + 1
    }
}
