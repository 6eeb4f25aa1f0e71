//! What an audit has found, and its summary in words.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use sudoku_tasks::Label;

use super::examples::{Example, Kind};
use crate::Summary;

/// How many examples the summary in words names.
const NAMED: usize = 3;

/// What came of [`Dataset::audit`](crate::dataset::Dataset::audit). It displays as a few lines that
/// follow on from the tally of verdicts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Audit {
    /// The tallies of verdicts, and the warnings.
    pub summary: Summary,
    /// For each state of a label that occurred, its number of rows.
    pub labels: BTreeMap<Label, u64>,
    /// For each number of clues that occurred, its number of puzzles.
    pub clues: BTreeMap<usize, u64>,
    /// Puzzles that equal an earlier one.
    pub exact_duplicates: Duplicates,
    /// The other puzzles that are isomorphs of an earlier one, if they were looked for.
    pub isomorphic_duplicates: Option<Duplicates>,
    /// The other puzzles whose only solution is an isomorph of an earlier one's, if those were looked for.
    pub same_solution: Option<Duplicates>,
    pub(super) inputs: String,
    pub(super) examples: BTreeMap<Kind, Vec<Example>>,
}

/// Puzzles that repeat earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duplicates {
    /// How many there are.
    pub count: u64,
    /// For the first few, their place and the earlier puzzle's, as `FILE:LINE`.
    pub examples: Vec<(String, String)>,
}

impl Audit {
    /// Whether a puzzle is not unique or a label is bad. Duplicates are no fault.
    pub fn has_findings(&self) -> bool {
        self.summary.has_findings() || self.labels.keys().any(|label| label.is_finding())
    }

    /// Each kind of duplicate that was looked for, by name.
    pub(super) fn duplicates(&self) -> impl Iterator<Item = (&'static str, &Duplicates)> {
        let isomorphic = self.isomorphic_duplicates.iter().map(|found| ("isomorphic", found));
        [("exact", &self.exact_duplicates)].into_iter().chain(isomorphic)
    }

    /// Like [`Self::duplicates`], with the puzzles that only share a solution.
    pub(super) fn repeats(&self) -> impl Iterator<Item = (&'static str, &Duplicates)> {
        self.duplicates().chain(self.same_solution.iter().map(|found| ("same-solution", found)))
    }

    /// How many puzzles are left without the duplicates, in words.
    pub(super) fn distinct(&self) -> String {
        let repeats: u64 = self.duplicates().map(|(_, found)| found.count).sum();
        let sense = if self.isomorphic_duplicates.is_some() { " up to symmetry" } else { "" };
        format!("{} distinct{sense}", self.clues.values().sum::<u64>() - repeats)
    }

    /// A kind of fault in words, and its number of rows.
    pub(super) fn describe(&self, kind: Kind) -> (String, u64) {
        match kind {
            Kind::Verdict(outcome) => (outcome.name().to_owned(), self.summary.count(outcome)),
            Kind::Label(label) => {
                (format!("label {}", label.name()), self.labels.get(&label).copied().unwrap_or(0))
            }
        }
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = self.labels.iter().map(|(label, count)| format!("{count} {}", label.name()));
        writeln!(f, "labels: {}", labels.format(", "))?;
        let clues = self.clues.iter().map(|(clues, count)| format!("{count} with {clues}"));
        writeln!(f, "clues: {}", clues.format(", "))?;
        let duplicates = self.duplicates().map(|(kind, found)| format!("{} {kind}", found.count));
        write!(f, "duplicates: {}; {}", duplicates.format(", "), self.distinct())?;
        if let Some(found) = &self.same_solution {
            write!(
                f,
                "\nsame solution as an earlier puzzle, up to symmetry: {} more",
                found.count
            )?;
        }

        let more = |count: u64| if count > NAMED as u64 { ", ..." } else { "" };
        for (&kind, examples) in &self.examples {
            let ((name, count), places) =
                (self.describe(kind), examples.iter().map(|example| &example.place));
            write!(f, "\n  {name}: {}{}", places.take(NAMED).format(", "), more(count))?;
        }
        for (kind, found) in self.repeats().filter(|(_, found)| found.count > 0) {
            let pairs = found.examples.iter().map(|(row, first)| format!("{row} repeats {first}"));
            let pairs = pairs.take(NAMED).format(", ");
            write!(f, "\n  {kind} duplicate: {pairs}{}", more(found.count))?;
        }
        Ok(())
    }
}
