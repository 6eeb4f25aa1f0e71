//! Where puzzles come from.

mod blocks;
mod unpack;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use sudoku_model::text::ReadError;

pub(crate) use self::blocks::{Blocks, Origin, Parcel};
use crate::Error;
use crate::error::printable;

/// A source of puzzles in any layout. It may be compressed with gzip or zstd, and be in UTF-8,
/// UTF-16 or Windows-1252.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    name: String,
    pub(crate) place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    File(PathBuf),
    Stdin,
    Memory(Vec<u8>),
}

impl Input {
    /// A file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: printable(&path.to_string_lossy()), place: Place::File(path) }
    }

    /// Standard input.
    pub fn stdin() -> Self {
        Self { name: "<stdin>".to_owned(), place: Place::Stdin }
    }

    /// Text in memory, and what to call it in messages.
    pub fn text(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self { name: printable(name), place: Place::Memory(text.into()) }
    }

    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size in bytes; `None` for a stream, which can be read only once.
    pub(crate) fn size(&self) -> Result<Option<u64>, Error> {
        Ok(match &self.place {
            Place::File(path) => {
                let metadata = path.metadata().map_err(|cause| self.error(cause))?;
                if metadata.is_dir() {
                    return Err(
                        self.error(io::Error::other("it is a directory; name the files in it"))
                    );
                }
                metadata.is_file().then_some(metadata.len())
            }
            Place::Stdin => None,
            Place::Memory(bytes) => Some(bytes.len() as u64),
        })
    }

    /// The bytes as they are stored.
    pub(crate) fn open(&self) -> Result<Box<dyn Read + Send + '_>, Error> {
        Ok(match &self.place {
            Place::File(path) => Box::new(File::open(path).map_err(|cause| self.error(cause))?),
            Place::Stdin => Box::new(io::stdin()),
            Place::Memory(bytes) => Box::new(Cursor::new(bytes)),
        })
    }

    /// The text, unpacked.
    pub(crate) fn open_text(&self) -> Result<Box<dyn Read + Send + '_>, Error> {
        self.size()?;
        unpack::unpack(self.open()?).map_err(|cause| self.error(cause))
    }

    pub(crate) fn error(&self, cause: impl Into<ReadError>) -> Error {
        Error::Read { input: self.name.clone(), cause: cause.into() }
    }
}
