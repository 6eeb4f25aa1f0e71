//! Where puzzles come from.

mod blocks;
#[cfg_attr(not(feature = "tables"), path = "no_tables.rs")]
mod table;
mod unpack;

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use same_file::Handle;
use sudoku_model::text::ReadError;
use tempfile::NamedTempFile;

pub(crate) use self::blocks::{Blocks, InputBlock, InputInfo};
use self::unpack::{Bytes, Table, Unpacked, unpack};
#[cfg(feature = "tables")]
pub(crate) use self::{table::Batches, unpack::TableFormat};
use crate::Error;
use crate::error::{printable, shown};

/// A source of puzzles: text in any layout, in UTF-8, UTF-16 or Windows-1252; or with the feature
/// `tables` a Parquet, Arrow or NumPy file. It may be compressed with gzip, zstd, bzip2 or xz.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    name: String,
    place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    /// With the version that the file must still be at, if it has been [pinned](Input::pinned).
    File(PathBuf, Option<Version>),
    Stdin,
    Memory(Arc<Vec<u8>>),
}

/// A file's length, and when it was last written.
type Version = (u64, Option<SystemTime>);

fn version_of(metadata: io::Result<Metadata>) -> Option<Version> {
    metadata.ok().filter(Metadata::is_file).map(|file| (file.len(), file.modified().ok()))
}

impl Input {
    /// A file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: shown(&path), place: Place::File(path, None) }
    }

    /// Standard input.
    pub fn stdin() -> Self {
        Self { name: "<stdin>".to_owned(), place: Place::Stdin }
    }

    /// Text in memory, and what to call it in messages.
    pub fn text(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self { name: printable(name), place: Place::Memory(Arc::new(text.into())) }
    }

    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The input's text, unpacked and decoded.
    ///
    /// # Errors
    /// It cannot be read, or is not UTF-8 or UTF-16 text.
    pub fn read_to_string(&self) -> Result<String, Error> {
        io::read_to_string(self.open_text()?).map_err(|cause| self.error(cause))
    }

    /// This input as it is now, unless it is pinned already. Reading it fails once its file has changed.
    pub(crate) fn pinned(&self) -> Self {
        let mut input = self.clone();
        if let Place::File(path, version) = &mut input.place {
            *version = version.or_else(|| version_of(path.metadata()));
        }
        input
    }

    /// This input [pinned](Self::pinned), or a copy of it in a temporary file if it is a stream.
    pub(crate) fn rereadable(&self) -> Result<(Self, Option<NamedTempFile>), Error> {
        if self.size()?.is_some() {
            return Ok((self.pinned(), None));
        }
        let mut copy = NamedTempFile::new().map_err(|cause| self.error(cause))?;
        io::copy(&mut self.open()?, &mut copy).map_err(|cause| self.error(cause))?;
        Ok((
            Self { name: self.name.clone(), place: Place::File(copy.path().into(), None) },
            Some(copy),
        ))
    }

    /// The extension of its name, past any that tells of compression.
    pub(crate) fn extension(&self) -> Option<String> {
        let is_packing = |part: &&str| {
            ["gz", "gzip", "zst", "zstd", "bz2", "xz"].contains(&&*part.to_lowercase())
        };
        let name = Path::new(&self.name).file_name()?.to_str()?.trim_start_matches('.');
        let last = name.split_once('.')?.1.rsplit('.').find(|part| !is_packing(part))?;
        (!last.is_empty() && last.chars().all(char::is_alphanumeric)).then(|| last.to_owned())
    }

    /// Writes the rows of a NumPy array that are `kept`, as such an array.
    pub(crate) fn write_array_rows(
        &self,
        kept: impl Iterator<Item = bool> + Clone,
        out: &File,
    ) -> io::Result<()> {
        match unpack(self.open().map_err(io::Error::other)?)? {
            Unpacked::Table(table) => table::write_array_rows(self, table, kept, out),
            Unpacked::Text(_) => Err(io::Error::other("an input has changed")),
        }
    }

    /// What tells its file from others, if it is one.
    pub(crate) fn handle(&self) -> Option<Handle> {
        match &self.place {
            Place::File(path, _) if path.is_file() => Handle::from_path(path).ok(),
            Place::Stdin => Handle::stdin().ok(),
            _ => None,
        }
    }

    /// The size in bytes; `None` for a stream, which can be read only once.
    pub(crate) fn size(&self) -> Result<Option<u64>, Error> {
        Ok(match &self.place {
            Place::File(path, _) => {
                let metadata = path.metadata().map_err(|cause| self.error(cause))?;
                if metadata.is_dir() {
                    Err(self.error(io::Error::other("it is a directory; name the files in it")))?;
                }
                metadata.is_file().then_some(metadata.len())
            }
            Place::Stdin => None,
            Place::Memory(bytes) => Some(bytes.len() as u64),
        })
    }

    /// The bytes as they are stored.
    pub(crate) fn open(&self) -> Result<Bytes<'_>, Error> {
        let (file, pinned, source): (_, _, Bytes<'_>) = match &self.place {
            Place::File(path, version) => {
                let file = File::open(path).map_err(|cause| self.error(cause))?;
                (file.try_clone().ok(), *version, Box::new(file))
            }
            // Standard input may be a file too.
            Place::Stdin => {
                let file = Handle::stdin().and_then(|handle| handle.as_file().try_clone());
                (file.ok(), None, Box::new(io::stdin()))
            }
            Place::Memory(bytes) => return Ok(Box::new(&bytes[..])),
        };
        let version = pinned.or_else(|| version_of(file.as_ref()?.metadata()));
        Ok(Box::new(Unchanged { file: file.zip(version), source }))
    }

    /// The text, unpacked.
    pub(crate) fn open_text(&self) -> Result<Bytes<'_>, Error> {
        self.open_as_text(|table| Err(table.0.is_not_text()))
    }

    /// The text of an exact-cover problem, which a NumPy matrix is turned into.
    pub(crate) fn open_problem(&self) -> Result<Bytes<'_>, Error> {
        self.open_as_text(|table| table::matrix_text(self, table))
    }

    fn open_as_text<'a>(
        &'a self,
        convert: impl FnOnce(Table<'a>) -> io::Result<Bytes<'a>>,
    ) -> Result<Bytes<'a>, Error> {
        self.size()?;
        let text = unpack(self.open()?).and_then(|unpacked| match unpacked {
            Unpacked::Text(text) => Ok(text),
            Unpacked::Table(table) => convert(table),
        });
        text.map_err(|cause| self.error(cause))
    }

    /// Its file, if it is one that can be read in any order.
    #[cfg(feature = "tables")]
    fn regular_file(&self) -> io::Result<Option<File>> {
        match &self.place {
            Place::File(path, version) if path.is_file() => {
                let file = File::open(path)?;
                check_unchanged(&file, *version).map(|()| Some(file))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn error(&self, cause: impl Into<ReadError>) -> Error {
        Error::Read { input: self.name.clone(), cause: cause.into() }
    }
}

/// A source that fails if its file is written to, since the new bytes would be spliced onto the old.
struct Unchanged<'a> {
    /// `None` if the source is no regular file.
    file: Option<(File, Version)>,
    source: Bytes<'a>,
}

impl Read for Unchanged<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.file.iter().try_for_each(|(file, version)| check_unchanged(file, Some(*version)))?;
        Ok(read)
    }
}

fn check_unchanged(file: &File, version: Option<Version>) -> io::Result<()> {
    match version.is_none_or(|version| version_of(file.metadata()) == Some(version)) {
        true => Ok(()),
        false => Err(io::Error::other("it changed while it was being read")),
    }
}
