//! The blocks of all inputs, one input after another.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sudoku_model::text::{Block, Layout, ReadError, ReadOptions, Reader, Record};

use super::table::{TableFile, TableReader};
use super::unpack::{Bytes, Unpacked, unpack};
use crate::{Error, Input};

/// How many records of a table or a stream are searched for rules before a header is written.
const SURVEYED_RECORDS: usize = 300;

/// How much text the first block has, if columns are to be chosen by its rows.
const FIRST_BLOCK_BYTES: u64 = 96 << 10;

/// What is known of the input that a block comes from.
#[derive(Clone, Default)]
pub(crate) struct InputInfo {
    /// Its place among the inputs.
    pub index: usize,
    pub name: String,
    pub layout: Option<Layout>,
    pub columns: Vec<String>,
    /// A table's header as it was written.
    pub header: Vec<u8>,
    pub puzzle_column: Option<usize>,
    pub announced_count: Option<u64>,
    pub warnings: Vec<String>,
    /// Whether a [survey](Blocks::survey) found a puzzle with rules of its own.
    pub has_rules: bool,
    /// Set if its columns have types.
    pub table: Option<Arc<TableFile>>,
    /// Whether it is in NumPy's format.
    pub is_array: bool,
}

/// A block on its way to a worker.
pub(crate) struct InputBlock {
    pub input: Arc<InputInfo>,
    /// `None` marks the end of the input.
    pub block: Option<Block>,
    /// How many of its first records an earlier run has dealt with.
    pub skip: usize,
    /// Its share of the stored bytes, for showing progress.
    pub bytes: u64,
}

struct Open<'a> {
    info: Arc<InputInfo>,
    reader: AnyReader<'a>,
    /// Blocks that a survey has read.
    ahead: VecDeque<Result<Option<Block>, ReadError>>,
    /// Stored bytes read and not yet put down to a block.
    unclaimed: Arc<AtomicU64>,
}

enum AnyReader<'a> {
    Text(Box<Reader<Bytes<'a>>>),
    Table(Box<TableReader>),
}

impl AnyReader<'_> {
    fn next_block(&mut self) -> Result<Option<Block>, ReadError> {
        match self {
            Self::Text(reader) => reader.next_block(),
            Self::Table(reader) => reader.next_block(),
        }
    }
}

pub(crate) struct Blocks<'a> {
    inputs: &'a [Input],
    options: ReadOptions,
    /// Whether each input's first block must have the same rows however its reads are cut.
    pub fills_first: bool,
    /// For each input, its reader while it is open.
    open: Vec<Option<Open<'a>>>,
    current: usize,
    /// For each input, how many records an earlier run has dealt with.
    done: Vec<u64>,
    /// Blocks that were read to see whether there is just one record.
    ahead: VecDeque<Result<InputBlock, Error>>,
}

impl<'a> Blocks<'a> {
    pub fn new(inputs: &'a [Input], options: ReadOptions, done: &[u64]) -> Self {
        let open = inputs.iter().map(|_| None).collect();
        let (done, ahead) = (done.to_vec(), VecDeque::new());
        Self { inputs, options, fills_first: false, open, current: 0, done, ahead }
    }

    /// Finds every input's columns, and whether it has rules. Only streams stay open, since there may
    /// be many files.
    pub fn survey(&mut self) -> Result<Vec<Arc<InputInfo>>, Error> {
        let survey = |(index, input): (usize, &'a Input)| {
            let open = self.open[index].take();
            let mut open =
                open.map_or_else(|| Open::new(input, index, &self.options, self.fills_first), Ok)?;
            let is_stream = input.size()?.is_none();
            let has_rules = match open.info.layout {
                Some(Layout::Lines) if self.options.regions_column.is_none() => {
                    // The writer of a pipe may be waiting for the answer to its first line.
                    open.starts_with_rules(if is_stream { 1 } else { SURVEYED_RECORDS })
                }
                Some(Layout::Grids) | None => false,
                // A table's own columns carry whatever rules come later.
                Some(layout) if is_stream || layout == Layout::Table => {
                    open.starts_with_rules(SURVEYED_RECORDS)
                }
                Some(_) => std::iter::from_fn(|| open.reader.next_block().ok()?)
                    .any(|block| block.records().iter().any(has_rules)),
            };
            let info = Arc::new(InputInfo { has_rules, ..InputInfo::clone(&open.info) });
            self.open[index] = is_stream.then_some(open);
            Ok(info)
        };
        self.inputs.iter().enumerate().map(survey).collect()
    }

    /// Whether the first input's columns have types.
    pub fn starts_with_table(&mut self) -> Result<bool, Error> {
        let Some(input) = self.inputs.first() else { return Ok(false) };
        Ok(self.open[0]
            .insert(Open::new(input, 0, &self.options, self.fills_first)?)
            .info
            .table
            .is_some())
    }

    /// Whether all the inputs together hold exactly one record.
    pub fn has_one_record(&mut self) -> bool {
        let mut records = 0;
        while records < 2
            && let Some(next) = self.read()
        {
            let block = next.as_ref().ok().and_then(|next| next.block.as_ref());
            records += block.map_or(0, |block| block.records().len());
            self.ahead.push_back(next);
        }
        records == 1
    }

    /// The next block. An error is the last.
    fn read(&mut self) -> Option<Result<InputBlock, Error>> {
        let next = self.read_from(self.inputs.get(self.current)?);
        match &next {
            Ok(InputBlock { block: Some(_), .. }) => {}
            Ok(_) => (self.open[self.current], self.current) = (None, self.current + 1),
            Err(_) => self.current = self.inputs.len(),
        }
        Some(next)
    }

    fn read_from(&mut self, input: &'a Input) -> Result<InputBlock, Error> {
        let open = match &mut self.open[self.current] {
            Some(open) => open,
            closed => {
                closed.insert(Open::new(input, self.current, &self.options, self.fills_first)?)
            }
        };
        let block = open.ahead.pop_front().unwrap_or_else(|| open.reader.next_block());
        let (block, mut skip) = (block.map_err(|cause| input.error(cause))?, 0);
        if let (Some(block), Some(done @ 1..)) = (&block, self.done.get_mut(self.current)) {
            skip = block.records().len().min(usize::try_from(*done).unwrap_or(usize::MAX));
            *done -= skip as u64;
        }
        let bytes = match &mut open.reader {
            AnyReader::Text(_) => open.unclaimed.swap(0, Ordering::Relaxed),
            AnyReader::Table(reader) => reader.advance(),
        };
        Ok(InputBlock { input: Arc::clone(&open.info), block, skip, bytes })
    }
}

impl Iterator for Blocks<'_> {
    type Item = Result<InputBlock, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().or_else(|| self.read())
    }
}

impl<'a> Open<'a> {
    fn new(
        input: &'a Input,
        index: usize,
        options: &ReadOptions,
        fills_first: bool,
    ) -> Result<Self, Error> {
        let unclaimed = Arc::default();
        let stored = Counted { source: input.open()?, count: Arc::clone(&unclaimed) };
        let mut info = InputInfo { index, name: input.name().to_owned(), ..InputInfo::default() };
        let reader =
            unpack(Box::new(stored)).map_err(ReadError::from).and_then(|unpacked| match unpacked {
                Unpacked::Table(table) => Ok(AnyReader::Table(
                    TableReader::open(input, table, options, &mut info)?.into(),
                )),
                Unpacked::Text(text) => {
                    let text = if fills_first { with_start_read(text)? } else { text };
                    let reader = Reader::new(text, options)?;
                    (info.layout, info.puzzle_column) = (reader.layout(), reader.puzzle_column());
                    (info.columns, info.header) =
                        (reader.columns().to_vec(), reader.header().to_vec());
                    (info.announced_count, info.warnings) =
                        (reader.announced_count(), reader.warnings().to_vec());
                    Ok(AnyReader::Text(reader.into()))
                }
            });
        let reader = reader.map_err(|cause| input.error(cause))?;
        Ok(Self { info: Arc::new(info), reader, ahead: VecDeque::new(), unclaimed })
    }

    /// Whether one of the first `count` sound records has rules, however the reads happen to be cut.
    fn starts_with_rules(&mut self, count: usize) -> bool {
        let blocks = std::iter::from_fn(|| {
            self.ahead.push_back(self.reader.next_block());
            Some(self.ahead.back()?.as_ref().ok()?.as_ref()?.records())
        });
        blocks
            .flatten()
            .take(SURVEYED_RECORDS)
            .filter(|it| it.puzzle.is_ok())
            .take(count)
            .any(|record| has_rules(&record))
    }
}

/// The same text, whose first read gives a whole block.
fn with_start_read(mut text: Bytes<'_>) -> io::Result<Bytes<'_>> {
    let mut start = Vec::new();
    let length = text.by_ref().take(FIRST_BLOCK_BYTES).read_to_end(&mut start)? as u64;
    // A terminal that has signalled its end would wait for more if it were read again.
    let rest = text.take(if length < FIRST_BLOCK_BYTES { 0 } else { u64::MAX });
    Ok(Box::new(io::Cursor::new(start).chain(rest)))
}

fn has_rules(record: &Record) -> bool {
    record.puzzle.as_ref().is_ok_and(|puzzle| puzzle.rules.is_some())
}

struct Counted<R> {
    source: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.count.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}
