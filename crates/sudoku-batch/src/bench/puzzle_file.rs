//! The temporary file from which an outside solver reads its puzzles.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use tempfile::TempPath;

/// Where the system allows it the file is in no folder, so it is gone however this process ends.
pub(super) struct PuzzleFile {
    pub file: File,
    /// What another process can open it by.
    pub path: PathBuf,
    _removed_on_drop: Option<TempPath>,
}

impl PuzzleFile {
    /// Without `needs_path`, the path may lead nowhere.
    pub fn new(text: &[u8], needs_path: bool) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        let (mut path, mut name) = (path_of_open(&file).unwrap_or_default(), None);
        if needs_path && File::open(&path).is_err() {
            let named =
                tempfile::Builder::new().prefix("xdoku-bench-").suffix(".txt").tempfile()?;
            path = named.path().to_owned();
            let (named, removal) = named.into_parts();
            (file, name) = (named, Some(removal));
        }
        file.write_all(text)?;
        file.rewind()?;
        Ok(Self { file, path, _removed_on_drop: name })
    }
}

/// The path names this process and not `self`, so that it also serves a solver behind a script that
/// passes no descriptors on.
#[cfg(target_os = "linux")]
fn path_of_open(file: &File) -> Option<PathBuf> {
    let descriptor = std::os::fd::AsRawFd::as_raw_fd(file);
    Some(std::fs::canonicalize("/proc/self").ok()?.join(format!("fd/{descriptor}")))
}

#[cfg(not(target_os = "linux"))]
fn path_of_open(_: &File) -> Option<PathBuf> {
    None
}
