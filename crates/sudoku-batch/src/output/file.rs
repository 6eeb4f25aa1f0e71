//! Output to a file that appears only when it is complete, from a run that can be resumed.
//!
//! There is no handler for signals. The work files are kept so that the process may die at any
//! moment: the resume file is replaced whole, and only after the records and notes that it counts
//! have been written.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::checkpoint::{Checkpoint, Digest, Hasher};
use super::paths::Paths;
use super::{Convert, Plan};
use crate::Error;
use crate::error::printable;
use crate::summary::Tally;

/// The most work that an interruption can waste, apart from the puzzles in hand.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(100);

/// The output so far.
pub(crate) struct PartialFile<'a> {
    pub(super) paths: &'a Paths,
    records: WorkFile,
    /// `None` until there are notes.
    notes: Option<WorkFile>,
    /// `None` if the run could not be resumed anyway.
    pub(super) checkpoint: Option<Checkpoint>,
    saved_at: Option<Instant>,
    /// Set if the output is not the records themselves.
    pub(super) convert: Option<Convert>,
}

impl<'a> PartialFile<'a> {
    pub(super) fn open(paths: &'a Paths, plan: &Plan<'_>) -> Result<Self, Error> {
        let error = |cause| paths.error(cause);
        let refusal = |reason: &str| refusal(&paths.name, reason);
        let key = plan.key.map_or(Ok(None), |key| key())?;
        let checkpoint = match (key, plan.resume.then(|| fs::read(&paths.resume))) {
            (None, Some(_)) => {
                Err(refusal("a pipe cannot be checked against the earlier input, so use a file"))?
            }
            (Some(key), Some(Ok(saved))) => {
                Some(Checkpoint::continued(&saved, &key, plan.names).map_err(|why| refusal(&why))?)
            }
            (_, Some(Err(cause))) if cause.kind() != io::ErrorKind::NotFound => Err(error(cause))?,
            (key, _) => key.map(Checkpoint::new),
        };
        let reopen = |path, kept: Option<&Digest>, kind| {
            let file = WorkFile::open(path, kept.map_or(0, |kept| kept.bytes)).map_err(error)?;
            match kept.is_none_or(|kept| kept.bytes == 0 || *kept == file.written.digest()) {
                true => Ok(file),
                false => Err(refusal(&format!("its {kind} file is missing or has changed"))),
            }
        };
        let records =
            reopen(&paths.partial, checkpoint.as_ref().map(|saved| &saved.output), "partial")?;
        let notes = checkpoint.as_ref().map(|saved| &saved.notes).filter(|notes| notes.bytes > 0);
        let notes = notes.map(|notes| reopen(&paths.notes, Some(notes), "notes")).transpose()?;
        let mut partial = Self { paths, records, notes, checkpoint, saved_at: None, convert: None };
        partial.start().map_err(error)?;
        Ok(partial)
    }

    /// Drops whatever was written after the checkpoint.
    fn start(&mut self) -> io::Result<()> {
        self.save()?;
        if let Ok(earlier) = self.paths.target.metadata() {
            if earlier.permissions().readonly() {
                self.remove_work_files();
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            self.records.file.set_permissions(earlier.permissions())?;
        }
        self.notes.iter_mut().chain([&mut self.records]).try_for_each(WorkFile::truncate)
    }

    pub(super) fn earlier<N: DeserializeOwned>(
        &self,
        mut replay: impl FnMut(N),
    ) -> Result<Tally, Error> {
        if self.notes.is_some() {
            let file = File::open(&self.paths.notes).map_err(|cause| self.paths.error(cause))?;
            for notes in serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter() {
                replay(notes.map_err(|cause| self.paths.error(cause.into()))?);
            }
        }
        Ok(self.checkpoint.as_ref().map(|saved| saved.tally.clone()).unwrap_or_default())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.records.append(bytes).map_err(|cause| self.paths.error(cause))
    }

    pub(super) fn commit(&mut self, tally: &Tally, notes: &[u8]) -> io::Result<()> {
        let Some(checkpoint) = &mut self.checkpoint else { return Ok(()) };
        if self.notes.is_none() && !notes.is_empty() {
            self.notes.insert(WorkFile::open(&self.paths.notes, 0)?).truncate()?;
        }
        self.notes.iter_mut().try_for_each(|file| file.append(notes))?;
        if !is_due(self.saved_at) {
            return Ok(());
        }
        (checkpoint.output, checkpoint.tally) = (self.records.written.digest(), tally.clone());
        checkpoint.notes =
            self.notes.as_ref().map(|file| file.written.digest()).unwrap_or_default();
        self.saved_at = Some(Instant::now());
        self.save()
    }

    pub(super) fn save_state(
        &mut self,
        at_once: bool,
        state: impl FnOnce() -> String,
    ) -> io::Result<()> {
        let Some(checkpoint) =
            self.checkpoint.as_mut().filter(|_| at_once || is_due(self.saved_at))
        else {
            return Ok(());
        };
        (checkpoint.state, self.saved_at) = (Some(state()), Some(Instant::now()));
        self.save()
    }

    /// Whether a search is unfinished. Its resume file then stays, whatever becomes of this run.
    fn has_state(&self) -> bool {
        self.checkpoint.as_ref().is_some_and(|saved| saved.state.is_some())
    }

    fn save(&self) -> io::Result<()> {
        let Some(checkpoint) = &self.checkpoint else {
            let _ = fs::remove_file(&self.paths.resume);
            return Ok(());
        };
        let _ = fs::remove_file(&self.paths.next_resume);
        File::create_new(&self.paths.next_resume)?
            .write_all(&serde_json::to_vec_pretty(checkpoint)?)?;
        fs::rename(&self.paths.next_resume, &self.paths.resume)
    }

    /// Puts the file in place if the run succeeded.
    pub(super) fn finish<T>(mut self, outcome: Result<T, Error>) -> Result<T, Error> {
        let outcome = outcome
            .and_then(|value| self.put_in_place().map(|()| value).map_err(|e| self.paths.error(e)));
        // After a full disk or a failing drive there is something to resume; after bad input not.
        let may_pass =
            |error: &Error| matches!(error, Error::Write { .. }) || error.is_system_read_failure();
        let has_records = self.checkpoint.as_ref().is_some_and(|saved| saved.output.bytes > 0);
        if !(has_records && outcome.as_ref().is_err_and(may_pass)) {
            self.remove_work_files();
        }
        outcome
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        let mut complete = &self.paths.partial;
        if let Some(convert) = self.convert.take() {
            let mut converted = WorkFile::open(&self.paths.converted, 0)?;
            converted.truncate()?;
            converted.file.set_permissions(self.records.file.metadata()?.permissions())?;
            convert(&self.records.file, &mut io::BufWriter::new(&converted.file))?;
            converted.file.sync_all()?;
            complete = &self.paths.converted;
        } else {
            self.records.file.sync_all()?;
        }
        // In this order, dying in between leaves a run to start again and not one to refuse.
        if !self.has_state() {
            let _ = fs::remove_file(&self.paths.resume);
        }
        fs::rename(complete, &self.paths.target)
    }

    /// These are of no more use, and failing to remove them does no harm.
    fn remove_work_files(&self) {
        let is_kept = |path| self.has_state() && path == &self.paths.resume;
        self.paths
            .work_files()
            .into_iter()
            .filter(|&it| !is_kept(it))
            .for_each(|path| _ = fs::remove_file(path));
    }
}

fn is_due(saved_at: Option<Instant>) -> bool {
    saved_at.is_none_or(|then| then.elapsed() >= CHECKPOINT_INTERVAL)
}

pub(super) fn refusal(output: &str, reason: &str) -> Error {
    Error::Resume { output: output.to_owned(), reason: printable(reason) }
}

/// The value that an option had in the run that was writing to `path`, if one was interrupted.
pub(crate) fn saved_option(path: &Path, name: &str) -> Option<String> {
    let saved = fs::read(Paths::new(path).ok()?.resume).ok()?;
    Checkpoint::parse(&saved).ok()?.key.options.remove(name)
}

/// A file that only this process writes, and the hash of what it holds.
struct WorkFile {
    file: File,
    written: Hasher,
}

impl WorkFile {
    /// Opens a file, leaves its contents as they are, and hashes the first `kept` bytes.
    fn open(path: &Path, kept: u64) -> io::Result<Self> {
        // No run makes a link here, and writing through one would damage some other file.
        let is_link = |metadata: fs::Metadata| {
            !metadata.is_file() || (kept == 0 && has_other_names(&metadata))
        };
        if path.symlink_metadata().is_ok_and(is_link) {
            fs::remove_file(path)?;
        }
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some file systems have no locks, which is no reason not to write.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run is writing it"));
        }
        let mut written = Hasher::default();
        io::copy(&mut (&file).take(kept), &mut written)?;
        Ok(Self { file, written })
    }

    fn truncate(&mut self) -> io::Result<()> {
        let length = self.written.digest().bytes;
        self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::Start(length))).map(drop)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written.write_all(bytes).and_then(|()| self.file.write_all(bytes))
    }
}

#[cfg(unix)]
fn has_other_names(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}
