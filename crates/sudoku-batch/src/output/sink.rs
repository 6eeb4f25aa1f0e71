//! Where written records go.

use std::io::Write;

use crate::{Error, Summary};

pub(crate) trait Sink {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error>;

    /// What has been written is whole records, and exactly those of `summary`.
    fn reached(&mut self, _summary: &Summary) -> Result<(), Error> {
        Ok(())
    }
}

/// A writer, and what to call it in messages.
pub(crate) struct Stream<'a, W>(pub W, pub &'a str);

impl<W: Write> Sink for Stream<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.0.write_all(bytes).and_then(|()| self.0.flush());
        written.map_err(|cause| Error::Write { output: self.1.to_owned(), cause })
    }
}
