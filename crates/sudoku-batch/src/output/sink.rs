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

/// Joins large pieces, which come in quick succession, into writes that a file system takes at two
/// thirds of the cost. A small piece is a sign of slow work, and goes out at once with all before it.
pub(crate) struct Gathering<'a> {
    sink: &'a mut (dyn Sink + Send),
    held: Vec<u8>,
    most_held: usize,
}

impl<'a> Gathering<'a> {
    const LARGE_PIECE: usize = 32 << 10;

    /// Nothing is held if the input `may_wait`, as a pipe may do for the answers so far.
    pub fn new(sink: &'a mut (dyn Sink + Send), may_wait: bool) -> Self {
        Self { sink, held: Vec::new(), most_held: if may_wait { 0 } else { 320 << 10 } }
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        let written = if self.held.is_empty() { Ok(()) } else { self.sink.write(&self.held) };
        self.held.clear();
        written
    }
}

impl Sink for Gathering<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let is_due =
            bytes.len() < Self::LARGE_PIECE || self.held.len() + bytes.len() > self.most_held;
        if is_due && self.held.is_empty() {
            return self.sink.write(bytes);
        }
        self.held.extend_from_slice(bytes);
        if is_due { self.flush() } else { Ok(()) }
    }

    fn reached(&mut self, summary: &Summary) -> Result<(), Error> {
        if self.held.is_empty() { self.sink.reached(summary) } else { Ok(()) }
    }
}
