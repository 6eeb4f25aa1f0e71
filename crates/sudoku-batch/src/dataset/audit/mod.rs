//! Checking each row's puzzle and label, and looking for rows that repeat others.

mod offence;
mod page;
mod repeats;
mod tallies;

use std::path::PathBuf;

use sudoku_model::Board;
use sudoku_model::text::{ColumnError, Columns, Puzzle, Role};
use sudoku_solve::Goal;

use self::offence::Offences;
use self::repeats::{Fingerprint, Repeats};
pub use self::tallies::{Audit, Duplicates};
use super::desk::Desk;
use super::drive::{Chosen, Job, drive};
use super::place::Place;
use super::printer::Value;
use super::{Dataset, Destination};
use crate::finding::Finding;
use crate::{Error, Outcome, Summary, Task, file, pipeline};
use sudoku_model::Flaw;

/// The settings of [`Dataset::audit`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AuditOptions {
    /// The column of labels, by name or number; by default it is detected. There need be none.
    pub label_column: Option<String>,
    /// Whether to leave out the search for isomorphic duplicates, which takes most of the time.
    pub no_isomorphs: bool,
    /// Whether to write just the sound rows: those that are unique, with a correct label or none.
    pub keep: bool,
    /// Where to save [`Audit::html`].
    pub report: Option<PathBuf>,
}

/// How a row's label fits its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Label {
    /// It is a solution, though perhaps not the only one.
    Correct,
    /// It changes a given.
    BreaksGivens,
    /// It keeps the givens, and breaks a rule.
    BreaksRules,
    /// It is no full grid of the puzzle's size, or the puzzle is malformed.
    Malformed,
    /// The row has none.
    Absent,
}

impl Label {
    /// The label's state in one word, as records spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::BreaksGivens => "breaks-givens",
            Self::BreaksRules => "breaks-rules",
            Self::Malformed => "malformed",
            Self::Absent => "absent",
        }
    }

    const fn is_finding(self) -> bool {
        !matches!(self, Self::Correct | Self::Absent)
    }
}

impl Dataset<'_> {
    /// Writes each row's verdict and the state of its label.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run); also if the column of labels is in doubt, or the report
    /// cannot be saved.
    pub fn audit(self, options: &AuditOptions) -> Result<Audit, Error> {
        let (inputs, threads) = (&self.batch.inputs, self.batch.threads);
        let output = if let Destination::File(path) = self.destination { Some(path) } else { None };
        file::check_targets(output.into_iter().chain(options.report.as_deref()), inputs)?;
        let (mut audit, mut repeats) = (Audit::new(self.batch), Repeats::new());
        audit.summary = self.open(&[], |batch, sink, progress| {
            drive(options, batch, Summary::default(), sink, progress, |_, notes, _| {
                repeats.extend(&notes.fingerprints);
                audit.add(&notes.labels, &notes.clues, notes.offences);
            })
        })?;
        let [exact, isomorphic] = repeats.finish(inputs, &pipeline::pool(threads)?);
        audit.exact_duplicates = exact;
        audit.isomorphic_duplicates = (!options.no_isomorphs).then_some(isomorphic);
        if let Some(path) = &options.report {
            file::write_whole(path, inputs, |sink| sink.write(audit.html().as_bytes()))?;
        }
        Ok(audit)
    }
}

#[derive(Default)]
pub(super) struct Notes {
    fingerprints: Vec<Fingerprint>,
    labels: Vec<Label>,
    /// For each number of clues, the puzzles that have it.
    clues: Vec<u64>,
    offences: Offences,
}

impl Job for AuditOptions {
    type Notes = Notes;
    const FIELDS: &[&str] = &["verdict", "label", "solution", "other_solution"];
    const TASK: Task = Task::Solve(Goal::Prove);

    fn writes_rows(&self) -> bool {
        self.keep
    }

    fn choose(&self, columns: &mut Columns) -> Result<Chosen, ColumnError> {
        Ok(Chosen {
            label: columns.take(Role::Label, self.label_column.as_deref())?,
            ..Chosen::default()
        })
    }

    fn work(&self, desk: &mut Desk<'_>) -> Notes {
        let (findings, mut notes) = (desk.judge(desk.piece.records()), Notes::default());
        desk.tally(&findings);
        notes.fingerprints.reserve(findings.len());
        for ((index, finding), record) in findings.iter().enumerate().zip(desk.piece.records()) {
            let outcome = finding.outcome();
            let (label, fault) = match &record.puzzle {
                Ok(puzzle) if outcome != Outcome::Malformed => {
                    let form = (!self.no_isomorphs).then(|| desk.canonical(index)).flatten();
                    let place = Place::new(desk.origin.index, record.line);
                    notes.fingerprints.push(Fingerprint::new(puzzle, form.as_ref(), place));
                    notes.count_clues(&puzzle.board);
                    check_label(desk, index, puzzle, finding)
                }
                _ => {
                    let text =
                        desk.chosen.label.as_ref().and_then(|column| desk.rows[index].get(column));
                    (if text.is_some() { Label::Malformed } else { Label::Absent }, None)
                }
            };
            notes.labels.push(label);
            let is_sound = outcome == Outcome::Unique && !label.is_finding();
            let error = if is_sound {
                None
            } else {
                notes.offences.note(desk, index, finding, label, fault)
            };
            if is_sound || !self.keep {
                let [first, second] = finding.solutions();
                let words = [outcome.name(), label.name()];
                let values = [
                    Value::Word(words[0]),
                    Value::Word(words[1]),
                    Value::Detail(first),
                    Value::Detail(second),
                ];
                desk.print(index, &values, error);
            }
        }
        notes
    }
}

impl Notes {
    fn count_clues(&mut self, board: &Board) {
        let clues =
            usize::from(board.values().iter().map(|&value| u16::from(value != 0)).sum::<u16>());
        self.clues.resize(self.clues.len().max(clues + 1), 0);
        self.clues[clues] += 1;
    }
}

/// The state of a row's label, and why it is malformed if it is.
fn check_label(
    desk: &mut Desk<'_>,
    index: usize,
    puzzle: &Puzzle,
    finding: &Finding,
) -> (Label, Option<String>) {
    let column = desk.chosen.label.as_ref();
    if column
        .zip(finding.solutions()[0])
        .is_some_and(|(column, grid)| desk.rows[index].holds(column, grid))
    {
        return (Label::Correct, None);
    }
    let label = match desk.board(index, column, "label", puzzle) {
        None => return (Label::Absent, None),
        Some(Err(fault)) => return (Label::Malformed, Some(fault)),
        Some(Ok(label)) => label,
    };
    match desk
        .puzzle(index)
        .map_or(Some(Flaw::Size), |(_, law)| Flaw::of(&label, &puzzle.board, &law.rules))
    {
        None => (Label::Correct, None),
        Some(Flaw::Givens) => (Label::BreaksGivens, None),
        Some(Flaw::Rules) => (Label::BreaksRules, None),
        Some(flaw) => {
            (Label::Malformed, Some(format!("{}: the label {}", desk.place(index), flaw.words())))
        }
    }
}
