//! `prove`: saving certificates, each as three files with one name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use sudoku_solve::Certificate;
use sudoku_tasks::{Proof, Prove};

use crate::dataset::Dataset;
use crate::error::shown;
use crate::runner::{Chunk, Command};
use crate::{Error, Summary};

pub(super) const CLAIM: &str = "json";
pub(super) const FORMULA: &str = "cnf";
pub(super) const PROOF: &str = "drat";

impl Dataset<'_> {
    /// The certificates are a run's own record of how far it came, so resuming needs no other.
    pub(crate) fn prove(self, folder: &Path) -> Result<Summary, Error> {
        let claims = fs::create_dir_all(folder).and_then(|()| claims_in(folder));
        // Certificates of another run must not be mixed with these.
        let has_earlier = !claims.map_err(|cause| write_error(folder, cause))?.is_empty();
        if has_earlier && !self.batch.resume {
            let cause = "it holds certificates already; remove them, or choose another folder";
            return Err(write_error(folder, io::Error::other(cause)));
        }
        let earlier_claim = &|name: &str| has_earlier.then(|| fs::read(folder.join(name)).ok())?;
        let command = Command::brief("prove", Prove { earlier_claim });
        let command = Command { is_numbered: true, writes_files: true, ..command };
        let work = |chunk: &mut Chunk<'_, '_, _>| {
            chunk.write_answers()?.iter().flat_map(|a| &a.output).try_for_each(|p| save(folder, p))
        };
        self.run_with(&command, work, |(), _| {})
    }
}

/// Writes the claim last, so that one which exists has its formula and proof.
fn save(folder: &Path, Proof { name, certificate, .. }: &Proof) -> Result<(), Error> {
    let Some(Certificate { claim, formula, proof, .. }) = certificate else { return Ok(()) };
    if folder.join(name).metadata().is_ok_and(|earlier| earlier.len() > 0) {
        let reason = format!("{name} is not a certificate of this run's puzzle and rules");
        return Err(Error::Resume { output: shown(folder), reason });
    }
    let parts = [(FORMULA, formula.as_ref()), (PROOF, proof.as_ref()), (CLAIM, Some(claim))];
    for (extension, bytes) in parts.into_iter().filter_map(|(part, bytes)| Some((part, bytes?))) {
        let path = folder.join(name).with_extension(extension);
        fs::write(&path, bytes).map_err(|cause| write_error(&path, cause))?;
    }
    Ok(())
}

fn write_error(path: &Path, cause: io::Error) -> Error {
    Error::Write { output: shown(path), cause }
}

/// The claims that a folder has, or should have for the formulas and proofs in it.
pub(super) fn claims_in(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let is_part = |path: &PathBuf| {
        path.extension().is_some_and(|e| [CLAIM, FORMULA, PROOF].iter().any(|part| e == *part))
    };
    let paths = fs::read_dir(folder)?.map_ok(|entry| entry.path());
    paths.filter_ok(is_part).map_ok(|path| path.with_extension(CLAIM)).collect()
}
