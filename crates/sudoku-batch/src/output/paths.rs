//! What an output's path leads to, and the work files beside it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::shown;
use crate::{Error, Input};

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) struct Paths {
    pub name: String,
    /// The output itself, past any symbolic links, whether or not it exists yet.
    pub target: PathBuf,
    /// Whether the target is a descriptor that the process has open, as `/dev/stdout` is.
    is_descriptor: bool,
    pub partial: PathBuf,
    /// An output that is made from all the records, while it is being written.
    pub converted: PathBuf,
    pub notes: PathBuf,
    pub resume: PathBuf,
    /// The next resume file, while it is being written.
    pub next_resume: PathBuf,
}

impl Paths {
    pub fn new(path: &Path) -> Result<Self, Error> {
        let name = shown(path);
        let (target, is_descriptor) =
            follow_links(path).map_err(|cause| Error::Write { output: name.clone(), cause })?;
        let [partial, converted, notes, resume, next_resume] =
            ["partial", "converted", "notes", "resume", "resume-next"].map(|kind| {
                let mut name = target.clone().into_os_string();
                name.push(format!(".xdoku-{kind}"));
                PathBuf::from(name)
            });
        Ok(Self { name, target, is_descriptor, partial, converted, notes, resume, next_resume })
    }

    pub fn error(&self, cause: io::Error) -> Error {
        Error::Write { output: self.name.clone(), cause }
    }

    pub fn work_files(&self) -> [&PathBuf; 5] {
        [&self.resume, &self.next_resume, &self.notes, &self.converted, &self.partial]
    }

    /// A device, a pipe or an open descriptor is written to as it is, and never replaced by a file.
    pub fn is_stream(&self) -> bool {
        self.is_descriptor || self.target.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    pub fn open_stream(&self) -> Result<Box<dyn Write + Send>, Error> {
        // The standard streams are used themselves, since the shell shares their place in a file.
        Ok(match self.target.file_name().filter(|_| self.is_descriptor) {
            Some(number) if number == "1" => Box::new(io::stdout()),
            Some(number) if number == "2" => Box::new(io::stderr()),
            _ => Box::new(
                File::options().append(true).open(&self.target).map_err(|e| self.error(e))?,
            ),
        })
    }

    pub fn check_apart_from(&self, inputs: &[Input]) -> Result<(), Error> {
        let paths =
            self.work_files().into_iter().chain([&self.target]).filter(|path| path.is_file());
        let outputs: Vec<Handle> = paths.filter_map(|path| Handle::from_path(path).ok()).collect();
        match inputs.iter().find(|input| input.handle().is_some_and(|h| outputs.contains(&h))) {
            None => Ok(()),
            Some(input) => Err(self.error(io::Error::other(format!(
                "that would overwrite the input {}; choose another file",
                input.name()
            )))),
        }
    }
}

/// The path that a write would go to, and whether that is one of the process's open descriptors.
fn follow_links(path: &Path) -> io::Result<(PathBuf, bool)> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Ok((path, false));
        };
        let folder = folder.canonicalize()?;
        let is_descriptor =
            folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
        path = folder.join(name);
        match path.read_link() {
            Ok(link) if !is_descriptor => path = folder.join(link),
            _ => return Ok((path, is_descriptor)),
        }
    }
    Err(io::Error::other("it is a loop of symbolic links"))
}

/// Refuses now what would be refused once the work for these files is done.
pub(crate) fn check_targets<'a>(
    paths: impl IntoIterator<Item = &'a Path>,
    protected: &[Input],
) -> Result<(), Error> {
    let mut seen = Vec::new();
    for path in paths {
        let paths = Paths::new(path)?;
        paths.check_apart_from(protected)?;
        if path.is_dir() || (seen.contains(&paths.target) && !paths.is_stream()) {
            let cause =
                if path.is_dir() { "it is a folder" } else { "it is named for two outputs" };
            return Err(paths.error(io::Error::other(cause)));
        }
        seen.push(paths.target);
    }
    Ok(())
}
