//! Saving certificates, each as three files with one name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use sudoku_solve::Certificate;

use crate::Error;
use crate::error::printable;

pub(crate) const CLAIM: &str = "json";
pub(crate) const FORMULA: &str = "cnf";
pub(crate) const PROOF: &str = "drat";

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
pub(crate) fn claims_in(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let is_part = |path: &PathBuf| {
        path.extension().is_some_and(|e| [CLAIM, FORMULA, PROOF].iter().any(|part| e == *part))
    };
    let paths = fs::read_dir(folder)?.map_ok(|entry| entry.path());
    paths.filter_ok(is_part).map_ok(|path| path.with_extension(CLAIM)).collect()
}
