//! The blocks of all inputs, one input after another.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sudoku_model::text::{Block, ReadOptions, Reader};

use super::unpack::{Bytes, unpack};
use crate::{Error, Input};

/// What is known of the input that a block comes from.
pub(crate) struct Origin {
    /// Its place among the inputs.
    pub index: usize,
    pub name: String,
    pub columns: Vec<String>,
    /// A table's header as it was written.
    pub header: Vec<u8>,
    pub is_json: bool,
    pub puzzle_column: Option<usize>,
    pub announced_count: Option<u64>,
    pub warnings: Vec<String>,
}

/// A block on its way to a worker.
pub(crate) struct Parcel {
    pub origin: Arc<Origin>,
    /// `None` marks the end of the input.
    pub block: Option<Block>,
    /// How many of its first records an earlier run has dealt with.
    pub skip: usize,
    /// How many records come before it in the run, if the blocks are [numbered](Blocks::numbered).
    pub before: u64,
    /// Its share of the stored bytes, for showing progress.
    pub bytes: u64,
}

struct Open<'a> {
    origin: Arc<Origin>,
    reader: Reader<Bytes<'a>>,
    /// Stored bytes read and not yet put down to a parcel.
    unclaimed: Arc<AtomicU64>,
}

pub(crate) struct Blocks<'a> {
    inputs: &'a [Input],
    options: ReadOptions,
    /// For each input, its reader while it is open.
    open: Vec<Option<Open<'a>>>,
    current: usize,
    /// For each input, how many records an earlier run has dealt with.
    done: Vec<u64>,
    /// The records so far, if they are being counted.
    records: Option<u64>,
    /// Parcels that were read ahead.
    ahead: VecDeque<Result<Parcel, Error>>,
}

impl<'a> Blocks<'a> {
    pub fn new(inputs: &'a [Input], options: ReadOptions, done: &[u64]) -> Self {
        let open = inputs.iter().map(|_| None).collect();
        Self {
            inputs,
            options,
            open,
            current: 0,
            done: done.to_vec(),
            records: None,
            ahead: VecDeque::new(),
        }
    }

    /// Counts records as it goes, at the cost of parsing each block here too.
    pub fn numbered(self) -> Self {
        Self { records: Some(0), ..self }
    }

    /// Looks at the start of every input. Only streams stay open, since there may be many files.
    pub fn survey(&mut self) -> Result<Vec<Arc<Origin>>, Error> {
        let origin = |index: usize| {
            let open = Open::new(&self.inputs[index], index, &self.options)?;
            let origin = Arc::clone(&open.origin);
            if index == 0 || self.inputs[index].size()?.is_none() {
                self.open[index] = Some(open);
            }
            Ok(origin)
        };
        (0..self.inputs.len()).map(origin).collect()
    }

    /// Whether all the inputs together hold exactly one record.
    pub fn has_one_record(&mut self) -> bool {
        let mut records = 0;
        while records < 2
            && let Some(parcel) = self.read()
        {
            let block = parcel.as_ref().ok().and_then(|parcel| parcel.block.as_ref());
            records += block.map_or(0, |block| block.records().len());
            self.ahead.push_back(parcel);
        }
        records == 1
    }

    /// The next parcel. An error is the last.
    fn read(&mut self) -> Option<Result<Parcel, Error>> {
        let parcel = self.read_from(self.inputs.get(self.current)?);
        match &parcel {
            Ok(Parcel { block: Some(_), .. }) => {}
            Ok(_) => (self.open[self.current], self.current) = (None, self.current + 1),
            Err(_) => self.current = self.inputs.len(),
        }
        Some(parcel)
    }

    fn read_from(&mut self, input: &'a Input) -> Result<Parcel, Error> {
        let open = match &mut self.open[self.current] {
            Some(open) => open,
            closed => closed.insert(Open::new(input, self.current, &self.options)?),
        };
        let block = open.reader.next_block().map_err(|cause| input.error(cause))?;
        let mut skip = 0;
        if let (Some(block), Some(done @ 1..)) = (&block, self.done.get_mut(self.current)) {
            skip = block.records().len().min(usize::try_from(*done).unwrap_or(usize::MAX));
            *done -= skip as u64;
        }
        let before = self.records.unwrap_or(0);
        self.records = self
            .records
            .map(|_| before + block.as_ref().map_or(0, |block| block.records().len() as u64));
        let bytes = open.unclaimed.swap(0, Ordering::Relaxed);
        Ok(Parcel { origin: Arc::clone(&open.origin), block, skip, before, bytes })
    }
}

impl Iterator for Blocks<'_> {
    type Item = Result<Parcel, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().or_else(|| self.read())
    }
}

impl<'a> Open<'a> {
    fn new(input: &'a Input, index: usize, options: &ReadOptions) -> Result<Self, Error> {
        let unclaimed = Arc::default();
        let stored = Counted { source: input.open()?, count: Arc::clone(&unclaimed) };
        let text = unpack(Box::new(stored)).map_err(|cause| input.error(cause))?;
        let reader = Reader::new(text, options).map_err(|cause| input.error(cause))?;
        let origin = Origin {
            index,
            name: input.name().to_owned(),
            columns: reader.columns().to_vec(),
            header: reader.header().to_vec(),
            is_json: reader.is_json(),
            puzzle_column: reader.puzzle_column(),
            announced_count: reader.announced_count(),
            warnings: reader.warnings().to_vec(),
        };
        Ok(Self { origin: Arc::new(origin), reader, unclaimed })
    }
}

struct Counted<R> {
    source: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source
            .read(buffer)
            .inspect(|&read| _ = self.count.fetch_add(read as u64, Ordering::Relaxed))
    }
}
