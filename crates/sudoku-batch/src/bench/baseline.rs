//! Reading a saved report, and comparing a new one with it.

use std::io::Read;
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;

use super::report::VERSION;
use super::{Race, Report, Standing};
use crate::error::printable;
use crate::{Error, Input};

/// Far more than any report, and little enough to refuse a corpus that is named by mistake.
const MAX_BYTES: u64 = 64 << 20;

impl Report {
    /// Reads a report that any release saved as [JSON](super::ReportFormat::Json).
    ///
    /// # Errors
    /// It cannot be read, is no report, or comes from a later release.
    pub fn load(input: &Input) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let refusal = |cause: String| {
            let (name, cause) = (input.name(), printable(&cause));
            Error::Bench(format!("{name} is not a benchmark that this xdoku can read: {cause}"))
        };
        let (mut text, mut bytes) = (input.open_text()?.take(MAX_BYTES), Vec::new());
        text.read_to_end(&mut bytes).map_err(|cause| input.error(cause))?;
        let not_json = |cause: serde_json::Error| refusal(cause.to_string());
        match serde_json::from_slice(&bytes).map_err(not_json)? {
            Versioned { version: VERSION } => serde_json::from_slice(&bytes).map_err(not_json),
            Versioned { version } => {
                Err(refusal(format!("its format is version {version}, not {VERSION}")))
            }
        }
    }

    /// Sets each result's [`change`](Standing::change) from the result with the same corpus, goal,
    /// strategy and threads in an earlier report, and warns of whatever else differs.
    pub fn compare_with(&mut self, baseline: &Self) {
        let mut warn = |warning| self.warnings.push(warning);
        if self.machine != baseline.machine {
            let (cpu, set) = (&baseline.machine.cpu, &baseline.machine.instruction_set);
            warn(printable(&format!("the baseline is from another machine: {cpu}, {set}")));
        }
        for race in &mut self.races {
            let (corpus, goal) = (&race.corpus, race.goal.name());
            let Some(earlier) = counterpart(race, baseline) else {
                warn(format!("the baseline has no race on {corpus} with the goal {goal}"));
                continue;
            };
            if earlier.fingerprint != race.fingerprint {
                warn(format!(
                    "the baseline raced on other puzzles of {corpus}, or with other rules or another seed"
                ));
            }
            for result in &mut race.results {
                let is_same = |other: &&Standing| {
                    (&other.strategy, other.threads) == (&result.strategy, result.threads)
                };
                let before =
                    earlier.results.iter().find(is_same).and_then(|other| other.puzzles_per_second);
                let speeds = result.puzzles_per_second.zip(before.filter(|&speed| speed > 0.0));
                result.change = speeds.map(|(now, before)| now / before - 1.0);
            }
        }
    }
}

/// The race on the same puzzles, or failing that on a corpus of the same name, wherever it was then.
fn counterpart<'a>(race: &Race, baseline: &'a Report) -> Option<&'a Race> {
    let file_name = |race: &Race| Path::new(&race.corpus).file_name().map(ToOwned::to_owned);
    let races = || baseline.races.iter().filter(|other| other.goal == race.goal);
    (races().find(|other| other.fingerprint == race.fingerprint))
        .or_else(|| races().find(|other| other.corpus == race.corpus))
        .or_else(|| races().filter(|other| file_name(other) == file_name(race)).exactly_one().ok())
}
