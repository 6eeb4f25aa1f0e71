//! The units of work on the pipeline: blocks, and pieces of them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use sudoku_model::text::{Block, Record, Row};

use crate::input::{Origin, Parcel};

pub(crate) enum Item {
    Parcel(Parcel),
    /// With the stored bytes that it accounts for.
    Piece(Arc<Origin>, Piece, u64),
}

/// Some of a block's records.
pub(crate) struct Piece {
    parsed: Arc<(Block, Vec<Record>)>,
    range: Range<usize>,
    /// How many records of the run come before the block, if the task needs that.
    before: u64,
}

impl Piece {
    /// All but the first `skip` records of a block.
    pub fn new(block: Block, skip: usize, before: u64) -> Self {
        let records = block.records();
        Self { range: skip..records.len(), parsed: Arc::new((block, records)), before }
    }

    pub fn records(&self) -> &[Record] {
        &self.parsed.1[self.range.clone()]
    }

    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.before + self.range.start as u64 + 1..
    }

    pub fn fields(&self) -> impl Iterator<Item = Vec<Cow<'_, str>>> {
        self.parsed.0.fields(self.records())
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        self.parsed.0.rows(&self.parsed.1, self.range.clone())
    }

    /// Equal parts of at most `grain` records.
    pub fn split(&self, origin: &Arc<Origin>, grain: usize, bytes: u64) -> Vec<Item> {
        let Range { start, end } = self.range;
        let parts = (end - start).div_ceil(grain).max(1);
        let bounds = (0..=parts).map(|part| start + (end - start) * part / parts);
        let part = |(start, end)| {
            let piece =
                Self { parsed: Arc::clone(&self.parsed), range: start..end, before: self.before };
            Item::Piece(Arc::clone(origin), piece, bytes / parts as u64)
        };
        bounds.tuple_windows().map(part).collect()
    }
}
