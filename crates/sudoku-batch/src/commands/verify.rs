//! Checking saved certificates.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::{Itertools, iproduct};
use sudoku_model::{OptionNames, RuleOptions};
use sudoku_solve::{Budget, Certificate, Rejection};
use sudoku_tasks::{Outcome, Settings, Step, Value, Workers};

use super::prove::{CLAIM, FORMULA, PROOF, claims_in};
use crate::error::shown;
use crate::output::{Destination, Hasher, Kind, Plan, Record, RunKey, Schema};
use crate::{Error, Format, Input, Summary};

/// Certificates to check. Change the fields after [`Verify::new`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verify {
    /// Their folders, or their `.json` files.
    pub paths: Vec<PathBuf>,
    /// A line is `verified FILE: VERDICT PUZZLE`, `rejected FILE: REASON` or `unknown FILE: timed out`. CSV
    /// and JSON Lines have the fields `certificate`, `outcome`, `verdict`, `puzzle` and `error`.
    pub format: Format,
    /// How many threads check them; by default one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The time that each may take before its outcome is `unknown`.
    pub timeout: Option<Duration>,
    /// Whether to carry on from a run that was cut short while it wrote the same file.
    pub resume: bool,
    /// What messages call these options.
    pub names: OptionNames,
}

/// How many certificates held up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Those that prove what they claim.
    pub verified: u64,
    /// Those that do not, or are damaged.
    pub rejected: u64,
    /// Those whose check timed out.
    pub unknown: u64,
}

const FIELDS: [&str; 5] = ["certificate", "outcome", "verdict", "puzzle", "error"];

impl Verify {
    /// A check with every setting at its default.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { paths, ..Self::default() }
    }

    /// Writes a record for each certificate.
    ///
    /// # Errors
    /// A path cannot be read, none has a certificate, or writing fails.
    pub fn run(&self, out: impl Write + Send) -> Result<Verification, Error> {
        self.check_all(Destination::Stream(Box::new(out)))
    }

    /// Like [`Self::run`], into a file that appears or changes only when it is complete.
    ///
    /// # Errors
    /// As for [`Self::run`]; also if the file is a part of a certificate.
    pub fn run_to_file(&self, path: &Path) -> Result<Verification, Error> {
        self.check_all(Destination::File(path))
    }

    fn claims(&self) -> Result<Vec<PathBuf>, Error> {
        let mut claims = Vec::new();
        for path in &self.paths {
            let found = path.metadata().and_then(|metadata| match metadata.is_dir() {
                true => claims_in(path),
                false => Ok([path.with_extension(CLAIM)].into()),
            });
            let error = |cause: io::Error| Error::Read { input: shown(path), cause: cause.into() };
            claims.extend(found.map_err(error)?);
        }
        match claims.is_empty() {
            true => Err(Error::NoCertificate(self.paths.iter().map(|path| shown(path)).join(", "))),
            false => Ok(claims),
        }
    }

    fn check_all(&self, destination: Destination<'_>) -> Result<Verification, Error> {
        let claims = self.claims()?;
        let parts = iproduct!(&claims, [CLAIM, FORMULA, PROOF]).map(|(c, e)| c.with_extension(e));
        let parts = parts.filter(|part| part.is_file()).map(Input::file).collect_vec();
        let key = || Ok(Some(self.key(&parts)));
        let (protected, resume, names) = (parts.clone(), self.resume, self.names);
        let plan = Plan { protected, key: Some(&key), resume, names, ..Plan::default() };
        // A record has no board to draw.
        let format = if self.format == Format::Grid { Format::Line } else { self.format };
        let writer = format.writer(
            Schema { fields: FIELDS.map(|name| (name, Kind::Text)).into(), ..Schema::default() },
            || false,
        );
        let mut settings = Settings::default();
        (settings.threads, settings.timeout) = (self.threads, self.timeout);
        let workers = Workers::new(settings)?;
        let work = |claim: &PathBuf| {
            let name = shown(claim);
            let (outcome, texts) = check(claim, workers.deadline().budget());
            let words = texts[1..].iter().filter(|text| !text.is_empty()).format(" ");
            let (line, mut bytes) = (format!("{} {name}: {words}", texts[0]), Vec::new());
            let value = |text: String| (!text.is_empty()).then(|| Value::Text(text.into()));
            let values = [name].into_iter().chain(texts).map(value).collect_vec();
            let record = Record { source: None, results: &(&values[..], &*line) };
            Step::Done((outcome, writer.end(record, &mut bytes).map(|()| bytes)))
        };

        let summary = destination.open(&plan, |output| {
            output.start(&*writer)?;
            let mut tally = output.earlier(|()| {})?;
            let done = tally.records_of(0) as usize;
            output.write(if done == 0 { writer.header(None) } else { Vec::new() })?;
            workers.in_order(claims.iter().skip(done).map(Ok), work, |(outcome, bytes)| {
                tally.add(outcome, 1);
                output.write(bytes?).and_then(|()| output.commit(&tally, &[]))
            })?;
            Ok(Summary(tally))
        })?;
        let [verified, rejected, unknown] = [Outcome::Valid, Outcome::Invalid, Outcome::Unknown]
            .map(|outcome| summary.count(outcome));
        Ok(Verification { verified, rejected, unknown })
    }

    /// There may be very many files, so they get one hash between them.
    fn key(&self, parts: &[Input]) -> RunKey {
        let options = [
            ("format", self.format.stored_name().map(str::to_owned)),
            ("timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ];
        let (mut key, mut all) =
            (RunKey::new("verify", options, &RuleOptions::default()), Hasher::default());
        for part in parts {
            // A part that cannot be read gets its certificate rejected, and does not end the run.
            let _ = all.write_all(part.name().as_bytes()).map(|()| all.add(part).map(drop));
        }
        key.inputs.push((self.paths.iter().map(|path| shown(path)).join(", "), all.digest()));
        key
    }
}

/// How a certificate is tallied, and its `outcome`, `verdict`, `puzzle` and `error`.
fn check(claim: &Path, budget: Budget<'_>) -> (Outcome, [String; 4]) {
    let failure = |word: &str, error: String| [word.into(), String::new(), String::new(), error];
    match load(claim).map(|certificate| certificate.verify_within(budget)) {
        Ok(Ok(shown)) => {
            let (verdict, puzzle) = (shown.verdict.name().into(), shown.puzzle.to_string());
            (Outcome::Valid, ["verified".into(), verdict, puzzle, String::new()])
        }
        Ok(Err(Rejection::Interrupted(_))) => {
            (Outcome::Unknown, failure("unknown", "timed out".into()))
        }
        Ok(Err(rejection)) => (Outcome::Invalid, failure("rejected", rejection.to_string())),
        Err(cause) => (Outcome::Invalid, failure("rejected", cause)),
    }
}

fn load(claim: &Path) -> Result<Certificate, String> {
    let read = |extension: &str| match claim.with_extension(extension) {
        // Reading a device or a pipe might never end.
        path if !path.is_file() => Ok(None),
        path => fs::read(path)
            .map(Some)
            .map_err(|cause| format!("its .{extension} file cannot be read: {cause}")),
    };
    let claim = read(CLAIM)?.ok_or("the file is missing, so nothing says what its proof is of")?;
    Ok(Certificate::from_parts(claim, read(FORMULA)?, read(PROOF)?))
}
