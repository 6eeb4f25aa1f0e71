//! Where written records go: a stream, or a file that a run can be resumed into.

use std::fs::File;
use std::io::{self, IoSlice, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use sudoku_model::OptionNames;

use super::Convert;
use super::Writer;
use super::checkpoint::{Checkpoint, RunKey};
use super::file::{PartialFile, refusal};
use super::paths::Paths;
use crate::summary::Tally;
use crate::{Error, Input};

pub(crate) enum Destination<'a> {
    Stream(Box<dyn Write + Send + 'a>),
    File(&'a Path),
}

/// What the output must know of a run.
#[derive(Default)]
pub(crate) struct Plan<'a> {
    /// The files that must not be overwritten.
    pub protected: Vec<Input>,
    pub key: Option<Key<'a>>,
    pub resume: bool,
    /// Whether the run writes files of its own too, and so must go on if the records' reader leaves.
    pub writes_files: bool,
    /// Whether an input is a pipe, whose writer may be waiting for the records so far.
    pub may_wait: bool,
    pub names: OptionNames,
}

/// Finds what tells a run from others; `None` if it can never be resumed.
type Key<'a> = &'a dyn Fn() -> Result<Option<RunKey>, Error>;

impl Destination<'_> {
    /// Does some work with the output open. A file appears or changes only if the work succeeds.
    pub fn open<T>(
        self,
        plan: &Plan<'_>,
        work: impl FnOnce(&mut Output<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let paths;
        let mut output = match self {
            Self::Stream(out) => Stream::open(out, "the output", plan),
            Self::File(path) => {
                paths = Paths::new(path)?;
                paths.check_apart_from(&plan.protected)?;
                match paths.is_stream() {
                    true => Stream::open(paths.open_stream()?, &paths.name, plan),
                    false => Output::File(PartialFile::open(&paths, plan)?.into()),
                }
            }
        };
        let outcome = work(&mut output);
        match output {
            Output::Stream(mut stream) => {
                let flushed = stream.flush();
                outcome.and_then(|value| flushed.and_then(|()| stream.convert()).map(|()| value))
            }
            Output::File(file) => file.finish(outcome),
        }
    }
}

/// Writes a file that appears or changes only when it is complete, unless it is `protected`.
pub(crate) fn write_whole(path: &Path, protected: Vec<Input>, bytes: Vec<u8>) -> Result<(), Error> {
    Destination::File(path)
        .open(&Plan { protected, ..Plan::default() }, |output| output.write(bytes))
}

pub(crate) fn write_to(mut out: impl Write, bytes: &[u8]) -> Result<(), Error> {
    let written = out.write_all(bytes).and_then(|()| out.flush());
    written.map_err(|cause| Error::Write { output: "the output".to_owned(), cause })
}

/// An open destination.
pub(crate) enum Output<'a> {
    Stream(Stream<'a>),
    File(Box<PartialFile<'a>>),
}

impl<'a> Output<'a> {
    pub fn write(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(file) => file.write(&bytes),
        }
    }

    /// Sends on what a stream has held back.
    pub fn flush(&mut self) -> Result<(), Error> {
        if let Self::Stream(stream) = self { stream.flush() } else { Ok(()) }
    }

    /// Readies the output for a writer's records.
    pub fn start(&mut self, writer: &dyn Writer) -> Result<(), Error> {
        match (self, writer.converter()) {
            (_, None) => {}
            (Self::File(file), convert) => file.convert = convert,
            (Self::Stream(stream), Some(convert)) => {
                let records = tempfile::tempfile().map_err(|cause| stream.error(cause))?;
                stream.whole = Some((records, convert));
            }
        }
        Ok(())
    }

    /// Says that what has been written is whole records, and exactly those of `tally`. The `notes`
    /// are what a resumed run must be told of the last few.
    pub fn commit(&mut self, tally: &Tally, notes: &[u8]) -> Result<(), Error> {
        self.file()
            .map_or(Ok(()), |file| file.commit(tally, notes).map_err(|e| file.paths.error(e)))
    }

    /// Keeps the state of a search for a later run, if that is due or is wanted `at_once`.
    pub fn save_state(
        &mut self,
        at_once: bool,
        state: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        self.file()
            .map_or(Ok(()), |file| file.save_state(at_once, state).map_err(|e| file.paths.error(e)))
    }

    /// Says that the search has ended, so that no later run needs its state.
    pub fn drop_state(&mut self) {
        if let Some(checkpoint) = self.file().and_then(|file| file.checkpoint.as_mut()) {
            checkpoint.state = None;
        }
    }

    /// The error of a run that cannot carry on from the earlier one.
    pub fn refusal(&self, reason: &dyn ToString) -> Error {
        let name = match self {
            Self::Stream(stream) => stream.name,
            Self::File(file) => &file.paths.name,
        };
        refusal(name, &reason.to_string())
    }

    /// `None` if no later run could carry on from this one.
    pub fn checkpoint(&mut self) -> Option<&Checkpoint> {
        self.file()?.checkpoint.as_ref()
    }

    /// The tally of the run that this one carries on from. `replay` is handed that run's notes.
    pub fn earlier<N: DeserializeOwned>(&mut self, replay: impl FnMut(N)) -> Result<Tally, Error> {
        self.file().map_or(Ok(Tally::default()), |file| file.earlier(replay))
    }

    fn file(&mut self) -> Option<&mut PartialFile<'a>> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

pub(crate) struct Stream<'a> {
    out: Box<dyn Write + Send + 'a>,
    name: &'a str,
    held: Vec<Vec<u8>>,
    holds_back: bool,
    outlives_reader: bool,
    /// For an output that is written whole: the records so far, and what makes it from those.
    whole: Option<(File, Convert)>,
}

impl<'a> Stream<'a> {
    fn open(out: Box<dyn Write + Send + 'a>, name: &'a str, plan: &Plan<'_>) -> Output<'a> {
        let (holds_back, outlives_reader) = (!plan.may_wait, plan.writes_files);
        Output::Stream(Self {
            out,
            name,
            held: Vec::new(),
            holds_back,
            outlives_reader,
            whole: None,
        })
    }

    /// Large pieces come in quick succession, and are held for one write of them all, which costs a
    /// file system less. A small piece is a sign of slow work, and goes out at once.
    fn write(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        let is_due = !self.holds_back || bytes.len() < 32 << 10 || self.held.len() == 7;
        self.held.push(bytes);
        if is_due { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        let held = std::mem::take(&mut self.held);
        let written = match &mut self.whole {
            Some((records, _)) => write_all(records, &held),
            None => write_all(&mut self.out, &held),
        };
        self.check(written)
    }

    fn convert(&mut self) -> Result<(), Error> {
        let Some((records, convert)) = self.whole.take() else { return Ok(()) };
        let written = convert(&records, &mut io::BufWriter::new(&mut self.out));
        self.check(written)
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Write { output: self.name.to_owned(), cause }
    }

    fn check(&mut self, written: io::Result<()>) -> Result<(), Error> {
        match written {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                self.out = Box::new(io::sink());
                Ok(())
            }
            written => written.map_err(|cause| self.error(cause)),
        }
    }
}

fn write_all(out: &mut impl Write, pieces: &[Vec<u8>]) -> io::Result<()> {
    let pieces = pieces.iter().filter(|piece| !piece.is_empty());
    let mut slices: Vec<IoSlice<'_>> = pieces.map(|piece| IoSlice::new(piece)).collect();
    let mut rest = &mut slices[..];
    while !rest.is_empty() {
        match out.write_vectored(rest) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(written) => IoSlice::advance_slices(&mut rest, written),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
    out.flush()
}
