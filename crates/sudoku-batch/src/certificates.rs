//! Certificates as files: `N.json` for the claim, with `N.cnf` and `N.drat` beside it.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use sudoku_solve::Certificate;

use crate::Error;
use crate::error::printable;
use crate::output::{Sink, Stream};
use crate::pipeline::{self, Signals, Step};

const CLAIM: &str = "json";
const FORMULA: &str = "cnf";
const PROOF: &str = "drat";

/// Makes a folder for a run's certificates. Those of another run must not be mixed with them.
pub(crate) fn prepare(folder: &Path) -> Result<(), Error> {
    let claims = fs::create_dir_all(folder).and_then(|()| claims_in(folder));
    match claims.map_err(|cause| write_error(folder, cause))?.is_empty() {
        true => Ok(()),
        false => Err(write_error(
            folder,
            io::Error::other(
                "it holds certificates already; remove them, or choose another folder",
            ),
        )),
    }
}

/// The name of the claim for a run's `number`th record, from 1.
pub(crate) fn name(number: u64) -> String {
    format!("{number:06}.{CLAIM}")
}

/// Writes the claim last, so that one which exists has its formula and proof.
pub(crate) fn save(folder: &Path, number: u64, certificate: &Certificate) -> Result<(), Error> {
    let Certificate { claim, formula, proof, .. } = certificate;
    for (extension, bytes) in
        [(FORMULA, formula.as_ref()), (PROOF, proof.as_ref()), (CLAIM, Some(claim))]
    {
        let path = folder.join(name(number)).with_extension(extension);
        bytes
            .map_or(Ok(()), |bytes| fs::write(&path, bytes))
            .map_err(|cause| write_error(&path, cause))?;
    }
    Ok(())
}

fn write_error(path: &Path, cause: io::Error) -> Error {
    Error::Write { output: printable(&path.to_string_lossy()), cause }
}

/// The claims that a folder has, or should have for the formulas and proofs in it.
fn claims_in(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let is_part = |path: &PathBuf| {
        path.extension().is_some_and(|e| [CLAIM, FORMULA, PROOF].iter().any(|part| e == *part))
    };
    let paths = fs::read_dir(folder)?.map_ok(|entry| entry.path());
    paths.filter_ok(is_part).map_ok(|path| path.with_extension(CLAIM)).collect()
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

/// Checks certificates, given by their folders or their `.json` files, and writes a line for each:
/// `verified FILE: VERDICT PUZZLE` or `rejected FILE: REASON`.
///
/// # Errors
/// A path cannot be read, none has a certificate, or writing fails.
pub fn verify(
    paths: &[PathBuf],
    threads: Option<NonZeroUsize>,
    out: impl Write + Send,
) -> Result<Verification, Error> {
    let shown = |path: &Path| printable(&path.to_string_lossy());
    let mut claims = Vec::new();
    for path in paths {
        let found = path.metadata().and_then(|metadata| match metadata.is_dir() {
            true => claims_in(path),
            false => Ok([path.with_extension(CLAIM)].into()),
        });
        claims.extend(
            found.map_err(|cause| Error::Read { input: shown(path), cause: cause.into() })?,
        );
    }
    if claims.is_empty() {
        return Err(Error::NoCertificate(paths.iter().map(|path| shown(path)).join(", ")));
    }
    let (mut tally, mut out) = (Verification::default(), Stream(out, "the output"));
    let work = |claim: &PathBuf| Step::Done((shown(claim), check(claim)));
    pipeline::run(&Signals::new(threads), claims.iter().map(Ok), work, |(name, outcome)| {
        let (count, line) = match outcome {
            Ok(proved) => (&mut tally.verified, format!("verified {name}: {proved}\n")),
            Err(reason) => (&mut tally.rejected, format!("rejected {name}: {reason}\n")),
        };
        *count += 1;
        out.write(line.as_bytes())
    })?;
    Ok(tally)
}

/// What a certificate proves, or why it does not.
fn check(claim: &Path) -> Result<String, String> {
    let read = |extension: &str| match claim.with_extension(extension) {
        // Reading a device or a pipe might never end.
        path if !path.is_file() => Ok(None),
        path => fs::read(path)
            .map(Some)
            .map_err(|cause| format!("its .{extension} file cannot be read: {cause}")),
    };
    let claim = read(CLAIM)?.ok_or("the file is missing, so nothing says what its proof is of")?;
    let certificate = Certificate::from_parts(claim, read(FORMULA)?, read(PROOF)?);
    let verified = certificate.verify().map_err(|rejection| rejection.to_string())?;
    Ok(format!("{} {}", verified.verdict.name(), verified.puzzle))
}
