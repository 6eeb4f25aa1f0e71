//! Checking each row's puzzle and label, and looking for rows that repeat others.

mod duplicates;
mod examples;
mod page;
mod tallies;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};
use sudoku_model::text::{Columns, Puzzle, Role};
use sudoku_tasks::{Label, Outcome, Workers};

use self::duplicates::{Fingerprint, Fingerprints};
use self::examples::{EXAMPLES, Example, Kind};
pub use self::tallies::{Audit, Duplicates};
use super::place::Place;
use crate::Error;
use crate::dataset::Dataset;
use crate::output::{Destination, check_targets, write_whole};
use crate::runner::{Chosen, Chunk, Command, given};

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

impl Dataset<'_> {
    /// Writes each row's verdict and the state of its label.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run); also if the column of labels is in doubt, or the report
    /// cannot be saved.
    pub fn audit(self, options: &AuditOptions) -> Result<Audit, Error> {
        let (batch, mut task) = (self.batch, sudoku_tasks::Audit::default());
        let output = if let Destination::File(path) = self.destination { Some(path) } else { None };
        check_targets(output.into_iter().chain(options.report.as_deref()), &batch.protected())?;
        task.isomorphs = !options.no_isomorphs;
        let label_column = options.label_column.as_deref();
        let choose = |columns: &mut Columns| {
            Ok(Chosen { label: columns.take(Role::Label, label_column)?, ..Chosen::default() })
        };
        let command = Command {
            options: vec![
                ("label column", options.label_column.clone()),
                ("no isomorphs", given(options.no_isomorphs)),
                ("keep", given(options.keep)),
            ],
            choose: Some(&choose),
            writes_files: options.report.is_some(),
            writes_rows: options.keep,
            ..Command::new("audit", task)
        };
        let mut audit = Audit { inputs: batch.input_names(), ..Audit::default() };
        let mut fingerprints = Fingerprints::new();
        // Later chunks need not draw the kinds of fault that have all their examples.
        let complete = Mutex::new(BTreeSet::new());
        let complete = || complete.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |chunk: &mut Chunk<'_, '_, _>| {
            let complete = complete().clone();
            take_notes(chunk, options.keep, &complete)
        };
        audit.summary = self.run_with(&command, work, |notes: Notes, _| {
            fingerprints.extend(&notes.fingerprints);
            notes.labels.iter().for_each(|(&k, n)| *audit.labels.entry(k).or_default() += n);
            notes.clues.iter().for_each(|(&k, n)| *audit.clues.entry(k).or_default() += n);
            for (kind, example) in notes.examples {
                match audit.examples.entry(kind).or_default() {
                    examples if examples.len() < EXAMPLES => examples.push(example),
                    _ => _ = complete().insert(kind),
                }
            }
        })?;
        let [exact, isomorphic, same_solution] =
            fingerprints.find_duplicates(&batch.inputs, &Workers::new(batch.settings())?);
        audit.exact_duplicates = exact;
        audit.isomorphic_duplicates = task.isomorphs.then_some(isomorphic);
        audit.same_solution = task.isomorphs.then_some(same_solution);
        if let Some(path) = &options.report {
            write_whole(path, batch.protected(), audit.html().into_bytes())?;
        }
        Ok(audit)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    fingerprints: Vec<Fingerprint>,
    labels: BTreeMap<Label, u64>,
    /// For each number of clues, the puzzles that have it.
    clues: BTreeMap<usize, u64>,
    examples: Vec<(Kind, Example)>,
}

/// Writes a chunk's records, or just its sound rows if those are to be kept.
fn take_notes(
    chunk: &mut Chunk<'_, '_, sudoku_tasks::Audit>,
    keep: bool,
    complete: &BTreeSet<Kind>,
) -> Result<Notes, Error> {
    let (answers, mut notes, mut clues) = (chunk.answers(), Notes::default(), Vec::new());
    let labels = answers.iter().map(|a| a.output.as_ref().map_or(Label::Absent, |row| row.label));
    for (rows, label) in labels.clone().dedup_with_count() {
        *notes.labels.entry(label).or_default() += rows as u64;
    }
    notes.fingerprints.reserve(answers.len());
    for (index, answer, label, record) in izip!(0.., &answers, labels, chunk.records) {
        let found = answer.output.as_ref().filter(|_| answer.outcome != Outcome::Malformed);
        if let (Ok(Puzzle { board, .. }), Some(found)) = (&record.puzzle, found) {
            let place = Place::new(chunk.input.index, record.line);
            notes.fingerprints.push(Fingerprint::new(board, found, place));
            let count = board.values().iter().map(|&v| u16::from(v != 0)).sum::<u16>() as usize;
            clues.resize(clues.len().max(count + 1), 0);
            clues[count] += 1;
        }
        let faults = [
            answer.outcome.is_finding().then_some(Kind::Verdict(answer.outcome)),
            label.is_finding().then_some(Kind::Label(label)),
        ];
        for kind in faults.into_iter().flatten().filter(|kind| !complete.contains(kind)) {
            // One more than is kept shows that the kind is complete.
            if notes.examples.iter().filter(|(other, _)| *other == kind).count() <= EXAMPLES {
                notes.examples.push((kind, Example::new(kind, chunk, index, answer)));
            }
        }
        if !keep || faults == [None, None] {
            chunk.write(chunk.source(index), answer)?;
        }
    }
    notes.clues = clues.into_iter().enumerate().filter(|&(_, rows)| rows > 0).collect();
    Ok(notes)
}
