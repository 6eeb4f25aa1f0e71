//! Output to a file that appears only when it is complete, from a run that can be resumed.
//!
//! There is no handler for signals. The partial file and the resume file are kept so that the
//! process may die at any moment: the resume file is replaced whole, and only after the records
//! that it counts have been written.

mod checkpoint;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use self::checkpoint::{Checkpoint, Hasher};
use crate::error::printable;
use crate::input::Place;
use crate::output::{Sink, Stream};
use crate::{Batch, Error, Input, Progress, Summary};

/// The most work that an interruption can waste, apart from the puzzles in hand.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) fn run(
    batch: &Batch,
    path: &Path,
    resume: bool,
    progress: &mut (dyn FnMut(Progress<'_>) + Send),
) -> Result<Summary, Error> {
    let work =
        |sink: &mut (dyn Sink + Send), earlier| crate::run::run(batch, earlier, sink, progress);
    write(path, &batch.inputs, || Checkpoint::start(batch), resume, work)
}

/// Output with nothing to resume.
pub(crate) fn write_whole<T>(
    path: &Path,
    inputs: &[Input],
    work: impl FnOnce(&mut (dyn Sink + Send)) -> Result<T, Error>,
) -> Result<T, Error> {
    write(path, inputs, || Ok(None), false, |sink, _| work(sink))
}

/// Refuses now what would be refused once the work for these files is done.
pub(crate) fn check_targets<'a>(
    paths: impl IntoIterator<Item = &'a Path>,
    inputs: &[Input],
) -> Result<(), Error> {
    let mut seen = Vec::new();
    for path in paths.into_iter().filter(|path| path.is_dir() || !is_device(path)) {
        let paths = Paths::new(path);
        paths.check_apart_from(inputs)?;
        let target = std::path::absolute(&paths.target).map_err(|cause| paths.error(cause))?;
        let folder = target
            .parent()
            .unwrap_or(&target)
            .canonicalize()
            .map_err(|cause| paths.error(cause))?;
        let target = folder.join(target.file_name().unwrap_or_default());
        if path.is_dir() || seen.contains(&target) {
            let cause =
                if path.is_dir() { "it is a folder" } else { "it is named for two outputs" };
            return Err(paths.error(io::Error::other(cause)));
        }
        seen.push(target);
    }
    Ok(())
}

/// A device or a pipe has no contents to protect, and must not be replaced by a file.
fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn write<T>(
    path: &Path,
    inputs: &[Input],
    start: impl FnOnce() -> Result<Option<Checkpoint>, Error>,
    resume: bool,
    work: impl FnOnce(&mut (dyn Sink + Send), Summary) -> Result<T, Error>,
) -> Result<T, Error> {
    let paths = Paths::new(path);
    if is_device(path) {
        let device = File::options().write(true).open(path).map_err(|cause| paths.error(cause))?;
        return work(&mut Stream(device, &paths.name), Summary::default());
    }
    paths.check_apart_from(inputs)?;
    let mut partial = Partial::open(&paths, start()?, resume)?;
    let earlier = partial.checkpoint.as_ref().map(|checkpoint| checkpoint.tally.clone());
    match work(&mut partial, Summary(earlier.unwrap_or_default())) {
        Ok(summary) => partial.finish().map(|()| summary).map_err(|cause| paths.error(cause)),
        Err(error) => {
            // After a full disk or a failing drive there is something to resume; after bad input not.
            let may_pass = matches!(&error, Error::Write { .. }) || error.is_system_read_failure();
            if !(may_pass && partial.has_records()) {
                paths.remove_work_files();
            }
            Err(error)
        }
    }
}

struct Paths {
    name: String,
    /// The output itself, past any symbolic link.
    target: PathBuf,
    partial: PathBuf,
    resume: PathBuf,
    /// The next resume file, while it is being written.
    next_resume: PathBuf,
}

impl Paths {
    fn new(path: &Path) -> Self {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let beside = |suffix: &str| {
            let mut name = target.clone().into_os_string();
            name.push(suffix);
            PathBuf::from(name)
        };
        Self {
            name: printable(&path.to_string_lossy()),
            partial: beside(".xdoku-partial"),
            resume: beside(".xdoku-resume"),
            next_resume: beside(".xdoku-resume-next"),
            target,
        }
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Write { output: self.name.clone(), cause }
    }

    fn refusal(&self, reason: &str) -> Error {
        let reason = format!("{}; to start again, leave out --resume", printable(reason));
        Error::Resume { output: self.name.clone(), reason }
    }

    fn check_apart_from(&self, inputs: &[Input]) -> Result<(), Error> {
        let paths = [&self.target, &self.partial, &self.resume, &self.next_resume];
        let outputs: Vec<Handle> =
            paths.iter().filter_map(|path| Handle::from_path(path).ok()).collect();
        for input in inputs {
            let handle = match &input.place {
                Place::File(path) if path.is_file() => Handle::from_path(path).ok(),
                Place::Stdin => Handle::stdin().ok(),
                _ => None,
            };
            if handle.is_some_and(|handle| outputs.contains(&handle)) {
                let cause =
                    format!("that would overwrite the input {}; choose another file", input.name());
                return Err(self.error(io::Error::other(cause)));
            }
        }
        Ok(())
    }

    /// These are of no more use, and failing to remove them does no harm.
    fn remove_work_files(&self) {
        for path in [&self.resume, &self.next_resume, &self.partial] {
            let _ = fs::remove_file(path);
        }
    }
}

/// The output so far.
struct Partial<'a> {
    paths: &'a Paths,
    file: File,
    written: Hasher,
    /// `None` if the run could not be resumed anyway.
    checkpoint: Option<Checkpoint>,
    saved_at: Option<Instant>,
}

impl<'a> Partial<'a> {
    fn open(paths: &'a Paths, start: Option<Checkpoint>, resume: bool) -> Result<Self, Error> {
        let earlier = match (&start, resume.then(|| fs::read(&paths.resume))) {
            (None, Some(_)) => {
                return Err(paths
                    .refusal("a pipe cannot be checked against the earlier input, so use a file"));
            }
            (Some(start), Some(Ok(saved))) => {
                Some(start.continued(&saved).map_err(|why| paths.refusal(&why))?)
            }
            (_, Some(Err(cause))) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(paths.error(cause));
            }
            _ => None,
        };
        let mut file = lock(&paths.partial).map_err(|cause| paths.error(cause))?;
        let kept = earlier.as_ref().map_or(0, |earlier| earlier.output.bytes);
        let written = Hasher::of((&mut file).take(kept)).map_err(|cause| paths.error(cause))?;
        if earlier.as_ref().is_some_and(|earlier| earlier.output != written.digest()) {
            return Err(paths.refusal("its partial file is missing or has changed"));
        }
        let mut partial =
            Self { paths, file, written, checkpoint: earlier.or(start), saved_at: None };
        partial.rewind_to(kept).map_err(|cause| paths.error(cause))?;
        Ok(partial)
    }

    fn rewind_to(&mut self, length: u64) -> io::Result<()> {
        self.save()?;
        if let Ok(earlier) = self.paths.target.metadata() {
            if earlier.permissions().readonly() {
                self.paths.remove_work_files();
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            self.file.set_permissions(earlier.permissions())?;
        }
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length)).map(drop)
    }

    fn has_records(&self) -> bool {
        self.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.output.bytes > 0)
    }

    fn save(&self) -> io::Result<()> {
        let Some(checkpoint) = &self.checkpoint else {
            let _ = fs::remove_file(&self.paths.resume);
            return Ok(());
        };
        fs::write(&self.paths.next_resume, serde_json::to_vec_pretty(checkpoint)?)?;
        fs::rename(&self.paths.next_resume, &self.paths.resume)
    }

    fn finish(self) -> io::Result<()> {
        self.file.sync_all()?;
        // In this order, dying in between leaves a run to start again and not one to refuse.
        let _ = fs::remove_file(&self.paths.resume);
        fs::rename(&self.paths.partial, &self.paths.target)?;
        self.paths.remove_work_files();
        Ok(())
    }
}

/// Opens a file for this process alone, and leaves its contents as they are.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is writing it")),
        // Some file systems have no locks, which is no reason not to write.
        _ => Ok(file),
    }
}

impl Sink for Partial<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.written.update(bytes);
        self.file.write_all(bytes).map_err(|cause| self.paths.error(cause))
    }

    fn reached(&mut self, summary: &Summary) -> Result<(), Error> {
        let is_due = self.saved_at.is_none_or(|then| then.elapsed() >= CHECKPOINT_INTERVAL);
        if let Some(checkpoint) = self.checkpoint.as_mut().filter(|_| is_due) {
            (checkpoint.output, checkpoint.tally) = (self.written.digest(), summary.0.clone());
            self.saved_at = Some(Instant::now());
            self.save().map_err(|cause| self.paths.error(cause))?;
        }
        Ok(())
    }
}
