//! The blocks of all inputs, one input after another.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sudoku_model::text::{Block, Layout, ReadError, ReadOptions, Reader};

use super::unpack::{Bytes, unpack};
use crate::{Error, Input};

/// How many records of a table or a stream are searched for rules before a header is written.
const SURVEYED_RECORDS: usize = 300;

/// What is known of the input that a block comes from.
#[derive(Clone)]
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
    reader: Reader<Bytes<'a>>,
    /// Blocks that a survey has read.
    ahead: VecDeque<Result<Option<Block>, ReadError>>,
    /// Stored bytes read and not yet put down to a block.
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
    /// Blocks that were read to see whether there is just one record.
    ahead: VecDeque<Result<InputBlock, Error>>,
}

impl<'a> Blocks<'a> {
    pub fn new(inputs: &'a [Input], options: ReadOptions, done: &[u64]) -> Self {
        let open = inputs.iter().map(|_| None).collect();
        Self { inputs, options, open, current: 0, done: done.to_vec(), ahead: VecDeque::new() }
    }

    /// Finds every input's columns, and whether it has rules. Only streams stay open, since there may
    /// be many files.
    pub fn survey(&mut self) -> Result<Vec<Arc<InputInfo>>, Error> {
        let survey = |(index, input): (usize, &'a Input)| {
            let (mut open, is_stream) =
                (Open::new(input, index, &self.options)?, input.size()?.is_none());
            let has_rules = match open.info.layout {
                Some(Layout::Lines | Layout::Grids) | None => false,
                // A table's own columns carry whatever rules come later.
                Some(layout) if is_stream || layout == Layout::Table => open.starts_with_rules(),
                Some(_) => std::iter::from_fn(|| open.reader.next_block().ok()?)
                    .any(|block| block.has_rules()),
            };
            let info = Arc::new(InputInfo { has_rules, ..InputInfo::clone(&open.info) });
            self.open[index] = is_stream.then_some(open);
            Ok(info)
        };
        self.inputs.iter().enumerate().map(survey).collect()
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
            closed => closed.insert(Open::new(input, self.current, &self.options)?),
        };
        let block = open.ahead.pop_front().unwrap_or_else(|| open.reader.next_block());
        let (block, mut skip) = (block.map_err(|cause| input.error(cause))?, 0);
        if let (Some(block), Some(done @ 1..)) = (&block, self.done.get_mut(self.current)) {
            skip = block.records().len().min(usize::try_from(*done).unwrap_or(usize::MAX));
            *done -= skip as u64;
        }
        let bytes = open.unclaimed.swap(0, Ordering::Relaxed);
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
    fn new(input: &'a Input, index: usize, options: &ReadOptions) -> Result<Self, Error> {
        let unclaimed = Arc::default();
        let stored = Counted { source: input.open()?, count: Arc::clone(&unclaimed) };
        let text = unpack(Box::new(stored)).map_err(|cause| input.error(cause))?;
        let reader = Reader::new(text, options).map_err(|cause| input.error(cause))?;
        let info = InputInfo {
            index,
            name: input.name().to_owned(),
            layout: reader.layout(),
            columns: reader.columns().to_vec(),
            header: reader.header().to_vec(),
            puzzle_column: reader.puzzle_column(),
            announced_count: reader.announced_count(),
            warnings: reader.warnings().to_vec(),
            has_rules: false,
        };
        Ok(Self { info: Arc::new(info), reader, ahead: VecDeque::new(), unclaimed })
    }

    /// Whether one of the first records has rules, however the reads happen to be cut.
    fn starts_with_rules(&mut self) -> bool {
        let blocks = std::iter::from_fn(|| {
            self.ahead.push_back(self.reader.next_block());
            Some(self.ahead.back()?.as_ref().ok()?.as_ref()?.records())
        });
        let mut records = blocks.flatten().take(SURVEYED_RECORDS);
        records.any(|record| record.puzzle.is_ok_and(|puzzle| puzzle.rules.is_some()))
    }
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
