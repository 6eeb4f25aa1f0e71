//! Checking saved certificates.

use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use sudoku_solve::{Certificate, Verified};

use crate::certificates::{CLAIM, FORMULA, PROOF, claims_in};
use crate::error::printable;
use crate::output::{Sink, Stream, defused};
use crate::pipeline::{self, Signals, Step};
use crate::{Error, Format, Input, file};

/// Certificates to check. Change the fields after [`Verify::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verify {
    /// Their folders, or their `.json` files.
    pub paths: Vec<PathBuf>,
    /// A line is `verified FILE: VERDICT PUZZLE` or `rejected FILE: REASON`. CSV and JSON Lines have
    /// the fields `certificate`, `outcome`, `verdict`, `puzzle` and `error`.
    pub format: Format,
    /// How many threads check them; by default one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// How many certificates held up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Those that prove what they claim.
    pub verified: u64,
    /// Those that do not, or are damaged.
    pub rejected: u64,
}

const FIELDS: [&str; 5] = ["certificate", "outcome", "verdict", "puzzle", "error"];

impl Verify {
    /// A check with every setting at its default.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { paths, format: Format::default(), threads: None }
    }

    /// Writes a record for each certificate.
    ///
    /// # Errors
    /// A path cannot be read, none has a certificate, or writing fails.
    pub fn run(&self, out: impl Write + Send) -> Result<Verification, Error> {
        self.check_all(&self.claims()?, &mut Stream(out, "the output"))
    }

    /// Like [`Self::run`], into a file that appears or changes only when it is complete.
    ///
    /// # Errors
    /// As for [`Self::run`]; also if the file is a part of a certificate.
    pub fn run_to_file(&self, path: &Path) -> Result<Verification, Error> {
        let claims = self.claims()?;
        let parts = claims
            .iter()
            .flat_map(|claim| [CLAIM, FORMULA, PROOF].map(|part| claim.with_extension(part)));
        file::write_whole(path, &parts.map(Input::file).collect_vec(), |sink| {
            self.check_all(&claims, sink)
        })
    }

    fn claims(&self) -> Result<Vec<PathBuf>, Error> {
        let mut claims = Vec::new();
        for path in &self.paths {
            let found = path.metadata().and_then(|metadata| match metadata.is_dir() {
                true => claims_in(path),
                false => Ok([path.with_extension(CLAIM)].into()),
            });
            claims.extend(
                found.map_err(|cause| Error::Read { input: shown(path), cause: cause.into() })?,
            );
        }
        match claims.is_empty() {
            true => Err(Error::NoCertificate(self.paths.iter().map(|path| shown(path)).join(", "))),
            false => Ok(claims),
        }
    }

    fn check_all(
        &self,
        claims: &[PathBuf],
        sink: &mut (dyn Sink + Send),
    ) -> Result<Verification, Error> {
        let mut tally = Verification::default();
        if self.format == Format::Csv {
            sink.write(format!("{}\n", FIELDS.join(",")).as_bytes())?;
        }
        let work = |claim: &PathBuf| Step::Done((shown(claim), check(claim)));
        pipeline::run(
            &Signals::new(self.threads),
            claims.iter().map(Ok),
            work,
            |(name, outcome)| {
                *if outcome.is_ok() { &mut tally.verified } else { &mut tally.rejected } += 1;
                sink.write(&self.record(&name, outcome))
            },
        )?;
        Ok(tally)
    }

    fn record(&self, name: &str, checked: Result<Verified, String>) -> Vec<u8> {
        const SOUND: &str = "strings always serialise into memory";
        let (outcome, verdict, puzzle, error) = match checked {
            Ok(verified) => {
                ("verified", verified.verdict.name(), verified.puzzle.to_string(), String::new())
            }
            Err(reason) => ("rejected", "", String::new(), reason),
        };
        let (values, mut out) = ([name, outcome, verdict, &puzzle, &error], Vec::new());
        match self.format {
            Format::Csv => csv::Writer::from_writer(&mut out)
                .write_record(values.map(|value| defused(value).into_owned()))
                .expect(SOUND),
            Format::Jsonl => {
                let fields = FIELDS.into_iter().zip(values).filter(|(_, value)| !value.is_empty());
                serde::Serializer::collect_map(&mut serde_json::Serializer::new(&mut out), fields)
                    .expect(SOUND);
                out.push(b'\n');
            }
            _ => {
                let details = values[2..].iter().filter(|value| !value.is_empty()).format(" ");
                out.extend(format!("{outcome} {name}: {details}\n").bytes());
            }
        }
        out
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// What a certificate proves, or why it does not.
fn check(claim: &Path) -> Result<Verified, String> {
    let read = |extension: &str| match claim.with_extension(extension) {
        // Reading a device or a pipe might never end.
        path if !path.is_file() => Ok(None),
        path => fs::read(path)
            .map(Some)
            .map_err(|cause| format!("its .{extension} file cannot be read: {cause}")),
    };
    let claim = read(CLAIM)?.ok_or("the file is missing, so nothing says what its proof is of")?;
    let certificate = Certificate::from_parts(claim, read(FORMULA)?, read(PROOF)?);
    certificate.verify().map_err(|rejection| rejection.to_string())
}
