//! Keeping the first puzzle of each class of isomorphs.

use std::io;

use super::Dataset;
use super::desk::Desk;
use super::drive::{Job, drive};
use super::place::Place;
use super::seen::{Key, Seen};
use crate::output::Stream;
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
}

impl Dataset<'_> {
    /// Writes the rows whose puzzles are new up to symmetry, and are no isomorphs of any in `against`.
    /// For each that is, `leak` hears its place and the place in `against`, as `FILE:LINE`. Malformed
    /// rows are written too, since they are not known to repeat anything.
    ///
    /// # Errors
    /// As for [`Batch::run`]; also if the inputs' headers differ.
    pub fn dedupe(
        self,
        against: &[Input],
        mut leak: impl FnMut(&str, &str) + Send,
    ) -> Result<Deduplication, Error> {
        self.open(against, |batch, sink, progress| {
            let (mut seen, mut result) = (Seen::new(), Deduplication::default());
            let mut start = Summary::default();
            if !against.is_empty() {
                let batch =
                    Batch { inputs: against.to_vec(), format: Format::Line, ..batch.clone() };
                let (job, sink) = (Classify { prints: false }, &mut Stream(io::sink(), "nothing"));
                let earlier =
                    drive(&job, &batch, Summary::default(), sink, progress, |origin, keys, _| {
                        keys.into_iter().flatten().for_each(|(key, line)| {
                            _ = seen.insert(key, Place::new(origin.index, line))
                        });
                    })?;
                result.malformed_against = earlier.count(Outcome::Malformed);
                earlier.warnings().for_each(|text| start.0.warn(text, || text.to_owned()));
            }
            let inputs = [against, &batch.inputs].concat();
            let summary = drive(
                &Classify { prints: true },
                batch,
                start,
                sink,
                progress,
                |origin, keys, page| {
                    page.retain(keys.into_iter().map(|key| {
                        let Some((key, line)) = key else { return true };
                        let place = Place::new(against.len() + origin.index, line);
                        let earlier = seen.insert(key, place);
                        match earlier {
                            None => result.kept += 1,
                            Some(earlier) if earlier.input() < against.len() => {
                                result.leaks += 1;
                                leak(&place.name(&inputs), &earlier.name(&inputs));
                            }
                            Some(_) => result.duplicates += 1,
                        }
                        earlier.is_none()
                    }));
                },
            )?;
            Ok(Deduplication { summary, ..result })
        })
    }
}

struct Classify {
    prints: bool,
}

impl Job for Classify {
    /// Each puzzle's class and line.
    type Notes = Vec<Option<(Key, u64)>>;
    const FIELDS: &[&str] = &[];

    fn writes_rows(&self) -> bool {
        self.prints
    }

    fn work(&self, desk: &mut Desk<'_>) -> Self::Notes {
        let (findings, mut keys) = (desk.read(), Vec::new());
        desk.tally(&findings);
        for ((index, finding), record) in findings.iter().enumerate().zip(desk.piece.records()) {
            let class = desk.canonical(index).zip(record.puzzle.as_ref().ok());
            keys.push(class.map(|(form, puzzle)| (Key::new(&form, puzzle), record.line)));
            if self.prints {
                desk.print(index, &[], desk.error(index, finding));
            }
        }
        keys
    }
}
