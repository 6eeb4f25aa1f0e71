//! One step of an explanation.

use std::fmt;

use itertools::Itertools;
use serde::ser::{Serialize, SerializeStruct, Serializer};
use sudoku_model::text::Alphabet;
use sudoku_model::{Cell, Symbol};

use crate::deduction::{Conclusion, Deduction, Support};
use crate::position::Candidate;
use crate::wording::{Words, symbol_at};
use crate::{Rating, Technique};

/// What a step changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The cell holds the symbol, which also leaves the candidates of the cell's units.
    Place(Cell, Symbol),
    /// The cell does not hold the symbol.
    Remove(Cell, Symbol),
}

impl Effect {
    /// The effect as `r2c8=3` or `r1c6<>4`.
    pub fn describe(self, alphabet: Alphabet) -> String {
        match self {
            Self::Place(cell, symbol) => format!("{cell}={}", alphabet.spell(symbol)),
            Self::Remove(cell, symbol) => format!("{cell}<>{}", alphabet.spell(symbol)),
        }
    }
}

/// One deduction. It displays on one line, as
/// `hidden single (1.2): In box 1, only r1c2 can hold 2. => r1c2=2`, and serialises as an object
/// with the fields below but `denied`, cells and symbols spelled as in that line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The kind of reasoning.
    pub technique: Technique,
    /// How hard this step is.
    pub rating: Rating,
    /// Why the effects hold, in plain words. The wording may change between releases.
    pub reason: String,
    /// The cells that the reasoning rests on, in reading order.
    pub cells: Vec<Cell>,
    /// The candidates that it rests on, in reading order.
    pub candidates: Vec<(Cell, Symbol)>,
    /// The candidates that are false within the reasoning: in a chain's links, or on the way to a direct
    /// technique's placement. Only the effects remove any.
    pub denied: Vec<(Cell, Symbol)>,
    /// One placement, or at least one removal.
    pub effects: Vec<Effect>,
    alphabet: Alphabet,
}

impl Step {
    pub(crate) fn new(deduction: Deduction, rating: Rating, words: Words<'_>) -> Self {
        let Support { reason, pattern, denied, witnesses } = deduction.support;
        let public = |c: Candidate| (words.cell(c.cell), symbol_at(c.symbol));
        let removal = |c: Candidate| Effect::Remove(words.cell(c.cell), symbol_at(c.symbol));
        let cells = pattern.iter().map(|candidate| candidate.cell).chain(witnesses);
        Self {
            technique: deduction.technique,
            rating,
            reason,
            cells: cells.sorted().dedup().map(|cell| words.cell(cell)).collect(),
            candidates: pattern.into_iter().sorted().dedup().map(public).collect(),
            denied: denied.into_iter().sorted().dedup().map(public).collect(),
            effects: match deduction.conclusion {
                Conclusion::Place(c) => {
                    vec![Effect::Place(words.cell(c.cell), symbol_at(c.symbol))]
                }
                Conclusion::Remove(all) => all.into_iter().sorted().dedup().map(removal).collect(),
            },
            alphabet: words.alphabet,
        }
    }

    /// Each effect as `r2c8=3` or `r1c6<>4`, in the alphabet of the reason.
    pub fn describe_effects(&self) -> impl Iterator<Item = String> {
        self.effects.iter().map(|effect| effect.describe(self.alphabet))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { technique, rating, reason, .. } = self;
        write!(f, "{technique} ({rating}): {reason} => {}", self.describe_effects().format(" "))
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let candidate =
            |&(cell, symbol): &(Cell, _)| format!("{cell}#{}", self.alphabet.spell(symbol));
        let mut step = serializer.serialize_struct("Step", 7)?;
        step.serialize_field("technique", self.technique.name())?;
        step.serialize_field("rating", &self.rating.value())?;
        step.serialize_field("lower_bound", &self.rating.is_lower_bound())?;
        step.serialize_field("reason", &self.reason)?;
        step.serialize_field("cells", &self.cells.iter().map(Cell::to_string).collect_vec())?;
        step.serialize_field("candidates", &self.candidates.iter().map(candidate).collect_vec())?;
        step.serialize_field("effects", &self.describe_effects().collect_vec())?;
        step.end()
    }
}
