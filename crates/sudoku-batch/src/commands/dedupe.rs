//! Keeping the first puzzle of each class of isomorphs.

use std::io;
use std::iter::zip;

use sudoku_tasks::{Answer, Classify};

use super::place::Place;
use super::seen::Seen;
use crate::dataset::Dataset;
use crate::runner::{Chunk, Command, Written, given};
use crate::summary::Tally;
use crate::{Batch, Error, Format, Input, Outcome, Summary};

/// What came of [`Dataset::dedupe`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduplication {
    /// The tallies of the inputs, and the warnings of those and of what they were compared against.
    pub summary: Summary,
    /// The puzzles that were new.
    pub kept: u64,
    /// Those that were isomorphs of an earlier one.
    pub duplicates: u64,
    /// Those that were isomorphs of one that they were compared against.
    pub leaks: u64,
    /// How many of the records that they were compared against are malformed.
    pub malformed_against: u64,
    /// How many of those timed out, so that their isomorphs went unnoticed.
    pub unknown_against: u64,
}

impl Dataset<'_> {
    /// Writes the rows whose puzzles are new up to symmetry, and are no isomorphs of any in `against`.
    /// For each that is, `leak` hears its place and the place in `against`, as `FILE:LINE`. Rows that
    /// are malformed or time out are written too, since they are not known to repeat anything.
    ///
    /// # Errors
    /// As for [`Batch::run`]; also if the inputs' headers differ.
    pub fn dedupe(
        self,
        against: &[Input],
        leak: impl FnMut(&str, &str) + Send,
    ) -> Result<Deduplication, Error> {
        self.dedupe_by(Classify { by_solution: false }, against, leak)
    }

    /// Like [`Self::dedupe`], but puzzles are also the same if their only solutions are isomorphs.
    ///
    /// # Errors
    /// As for [`Self::dedupe`].
    pub fn dedupe_by_solution(
        self,
        against: &[Input],
        leak: impl FnMut(&str, &str) + Send,
    ) -> Result<Deduplication, Error> {
        self.dedupe_by(Classify { by_solution: true }, against, leak)
    }

    fn dedupe_by(
        self,
        task: Classify,
        against: &[Input],
        mut leak: impl FnMut(&str, &str) + Send,
    ) -> Result<Deduplication, Error> {
        let (batch, mut seen, mut result) = (self.batch, Seen::new(), Deduplication::default());
        let inputs = [against, &batch.inputs].concat();
        let times = (!against.is_empty()).then(|| format!("given {} times", against.len()));
        let command = Command {
            options: vec![("against", times), ("same solution", given(task.by_solution))],
            other_inputs: against,
            writes_rows: true,
            ..Command::new("dedupe", task)
        };
        result.summary = self.open(&command, |runner| {
            let mut warnings = Tally::default();
            if !against.is_empty() {
                let batch =
                    Batch { inputs: against.to_vec(), format: Format::Line, ..batch.clone() };
                let dataset = Dataset::new(&batch, io::sink()).with_progress(&mut *runner.progress);
                let classes =
                    |chunk: &mut Chunk<'_, '_, _>| Ok(classify(chunk.answers(), chunk, 0));
                let remember = |classes: Classes, _: &mut Written| {
                    classes.iter().flatten().for_each(|(key, place)| _ = seen.insert(key, *place));
                };
                let earlier = dataset.run_with(&Command::new("dedupe", task), classes, remember)?;
                result.malformed_against = earlier.count(Outcome::Malformed);
                result.unknown_against = earlier.count(Outcome::Unknown);
                earlier.warnings().for_each(|text| warnings.warn(text, || text.to_owned()));
            }
            let mut is_new = |(key, place): (String, Place)| {
                let earlier = seen.insert(&key, place);
                match earlier {
                    None => result.kept += 1,
                    Some(earlier) if earlier.input() < against.len() => {
                        result.leaks += 1;
                        leak(&place.name(&inputs), &earlier.name(&inputs));
                    }
                    Some(_) => result.duplicates += 1,
                }
                earlier.is_none()
            };
            runner.run(
                warnings,
                |chunk| Ok(classify(chunk.write_answers()?, chunk, against.len())),
                |classes, written| {
                    let kept = classes.into_iter().map(|class| class.is_none_or(&mut is_new));
                    written.retain(kept.collect());
                },
            )
        })?;
        Ok(result)
    }
}

/// For each row, the [key](sudoku_tasks::Class::key) of its class and its place, if it has a class.
type Classes = Vec<Option<(String, Place)>>;

/// The classes of a chunk whose input comes after `earlier` others.
fn classify(
    answers: Vec<Answer<sudoku_tasks::Classes>>,
    chunk: &Chunk<'_, '_, Classify>,
    earlier: usize,
) -> Classes {
    let places = chunk.records.iter().map(|row| Place::new(earlier + chunk.input.index, row.line));
    zip(answers, places).map(|(answer, place)| Some((answer.output?.class.key(), place))).collect()
}
