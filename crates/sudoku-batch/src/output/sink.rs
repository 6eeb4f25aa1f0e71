//! Where written records go.

use std::io::{self, IoSlice, Write};

use crate::{Error, Summary};

pub(crate) trait Sink {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error>;

    fn write_many(&mut self, pieces: &[Vec<u8>]) -> Result<(), Error> {
        pieces.iter().try_for_each(|piece| self.write(piece))
    }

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

    fn write_many(&mut self, pieces: &[Vec<u8>]) -> Result<(), Error> {
        let slices: Vec<IoSlice<'_>> = pieces.iter().map(|piece| IoSlice::new(piece)).collect();
        let mut written = match self.0.write_vectored(&slices) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => 0,
            outcome => {
                outcome.map_err(|cause| Error::Write { output: self.1.to_owned(), cause })?
            }
        };
        pieces.iter().try_for_each(|piece| {
            let done = written.min(piece.len());
            written -= done;
            self.write(&piece[done..])
        })
    }
}

/// Holds large pieces, which come in quick succession, for one write of them all: a file system takes
/// that at less cost. A small piece is a sign of slow work, and goes out at once with all before it.
pub(crate) struct Gathering<'a> {
    sink: &'a mut (dyn Sink + Send),
    held: Vec<Vec<u8>>,
    most_held: usize,
}

impl<'a> Gathering<'a> {
    const LARGE_PIECE: usize = 32 << 10;

    /// Nothing is held if the input `may_wait`, as a pipe may do for the answers so far.
    pub fn new(sink: &'a mut (dyn Sink + Send), may_wait: bool) -> Self {
        Self { sink, held: Vec::new(), most_held: if may_wait { 0 } else { 7 } }
    }

    pub fn add(&mut self, piece: Vec<u8>) -> Result<(), Error> {
        let is_due = piece.len() < Self::LARGE_PIECE || self.held.len() == self.most_held;
        self.held.push(piece);
        if is_due { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.sink.write_many(&std::mem::take(&mut self.held))
    }
}

impl Sink for Gathering<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.flush().and_then(|()| self.sink.write(bytes))
    }

    fn reached(&mut self, summary: &Summary) -> Result<(), Error> {
        if self.held.is_empty() { self.sink.reached(summary) } else { Ok(()) }
    }
}
