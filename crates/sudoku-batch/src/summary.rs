//! What a run has found so far.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sudoku_model::Shape;
use sudoku_tasks::{Outcome, Warning};

/// Tallies and warnings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary(pub(crate) Tally);

/// The contents of a [`Summary`]. Resume files store this, so its fields are part of their format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub outcomes: BTreeMap<Outcome, u64>,
    /// The number of records of each input so far.
    pub records: Vec<u64>,
    /// The sides of the boards whose box shape was not given.
    pub assumed_sides: BTreeSet<usize>,
    pub warnings: Vec<Warning>,
    #[serde(default)]
    pub notes: BTreeSet<String>,
}

impl Summary {
    /// The number of records.
    pub fn total(&self) -> u64 {
        self.0.outcomes.values().sum()
    }

    /// The number of records with this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.0.outcomes.get(&outcome).copied().unwrap_or(0)
    }

    /// Each outcome that occurred, with its number of records.
    pub fn outcomes(&self) -> impl Iterator<Item = (Outcome, u64)> {
        self.0.outcomes.iter().map(|(&outcome, &count)| (outcome, count))
    }

    /// Whether any record [is a finding](Outcome::is_finding).
    pub fn has_findings(&self) -> bool {
        self.outcomes().any(|(outcome, _)| outcome.is_finding())
    }

    /// The box shapes that were assumed although they are not square, and so could be wrong.
    pub fn assumed_shapes(&self) -> impl Iterator<Item = Shape> {
        let shapes = self.0.assumed_sides.iter().filter_map(|&side| Shape::for_side(side).ok());
        shapes.filter(|shape| shape.rows() != shape.columns())
    }

    /// What was chosen for the user, such as the column of labels.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.0.notes.iter().map(String::as_str)
    }

    /// What the user should know, each with its place. During a run the list only grows.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings.iter().map(|warning| warning.text.as_str())
    }
}

impl Tally {
    const MOST_WARNINGS: usize = 100;

    /// Only the first warning on a topic is kept.
    pub fn warn(&mut self, topic: &str, text: impl FnOnce() -> String) {
        if self.warnings.len() < Self::MOST_WARNINGS
            && self.warnings.iter().all(|w| w.topic != topic)
        {
            self.warnings.push(Warning { topic: topic.to_owned(), text: text() });
        }
    }

    pub fn warn_about(&mut self, input: &str, warning: &str) {
        let text = format!("{input}: {warning}");
        self.warn(&text, || text.clone());
    }

    /// Counts more records of a run that has no inputs.
    pub fn add(&mut self, outcome: Outcome, records: u64) {
        self.absorb(0, Self { outcomes: [(outcome, records)].into(), ..Self::default() });
    }

    pub fn records_of(&self, input: usize) -> u64 {
        self.records.get(input).copied().unwrap_or(0)
    }

    /// Whether the records by outcome add up to the records by input, as they always should.
    pub fn is_consistent(&self) -> bool {
        let sum =
            |counts: &mut dyn Iterator<Item = &u64>| counts.map(|&n| u128::from(n)).sum::<u128>();
        let total = sum(&mut self.outcomes.values());
        total == sum(&mut self.records.iter()) && total <= u128::from(u64::MAX / 2)
    }

    /// Adds the tally of some later records of one input.
    pub fn absorb(&mut self, input: usize, later: Self) {
        self.records.resize(self.records.len().max(input + 1), 0);
        for (outcome, count) in later.outcomes {
            *self.outcomes.entry(outcome).or_default() += count;
            self.records[input] += count;
        }
        self.assumed_sides.extend(later.assumed_sides);
        self.notes.extend(later.notes);
        later.warnings.into_iter().for_each(|warning| self.warn(&warning.topic, || warning.text));
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What has been found so far.
    pub summary: &'a Summary,
    /// How many of its records come from an earlier run that this one resumed.
    pub resumed: u64,
    /// The share of the input that is done, from 0 to 1; `None` if its size is not known.
    pub fraction: Option<f64>,
}
