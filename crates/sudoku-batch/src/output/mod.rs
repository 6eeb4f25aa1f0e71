//! Writing records.

mod csv;
mod jsonl;
mod listing;
mod plain;
mod sink;

use std::borrow::Cow;

use sudoku_model::Board;
use sudoku_model::text::{Alphabet, Record};

pub(crate) use self::csv::{Csv, defused};
pub(crate) use self::jsonl::Jsonl;
pub(crate) use self::listing::Listing;
pub(crate) use self::plain::{Grids, Lines, Verdicts};
pub(crate) use self::sink::{Gathering, Sink, Stream};
use crate::finding::Finding;
use crate::input::Origin;

/// How records are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line for each puzzle.
    #[default]
    Line,
    /// Like [`Self::Line`], with solutions as framed grids and an empty line after each record.
    Grid,
    /// [`Self::Grid`] if there is just one puzzle, and [`Self::Line`] otherwise.
    GridIfAlone,
    /// The input's own columns, if it is a table, and then the fields of [`Self::Jsonl`].
    Csv,
    /// A JSON object on a line for each puzzle.
    Jsonl,
}

/// A record of the input, in its context.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub origin: &'a Origin,
    pub record: &'a Record,
    /// The fields of its row, if the writer [needs them](Writer::keeps_columns).
    pub fields: &'a [Cow<'a, str>],
    /// Its place in the run, from 1, if the task needs that.
    pub number: u64,
}

impl Entry<'_> {
    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        self.record.puzzle.as_ref().map_or(&Alphabet::STANDARD, |puzzle| &puzzle.alphabet)
    }

    /// The puzzle on one line, or what stood in its place.
    pub fn puzzle(&self) -> Cow<'_, str> {
        match &self.record.puzzle {
            Ok(puzzle) => puzzle.alphabet.line(&puzzle.board).into(),
            Err(malformed) => malformed.text().into(),
        }
    }

    /// The name of the record's certificate, if it has one.
    fn certificate(&self, finding: &Finding) -> Option<String> {
        finding.certificate.as_ref().map(|_| crate::certificates::name(self.number))
    }

    fn error(&self, finding: &Finding) -> Option<String> {
        finding.error(&self.origin.name, self.record)
    }
}

/// A format. A record is written in three steps, since the solutions that are listed in its middle
/// may be too many to hold.
pub(crate) trait Writer: Sync {
    /// What comes before the first record.
    fn header(&self) -> Vec<u8> {
        Vec::new()
    }

    fn keeps_columns(&self) -> bool {
        false
    }

    fn begin(&self, _entry: Entry<'_>, _out: &mut Vec<u8>) {}

    /// A listed solution, which has `before` others before it.
    fn listed(&self, entry: Entry<'_>, _before: u64, solution: &Board, out: &mut Vec<u8>) {
        entry.alphabet().write_line(solution, out);
        out.push(b'\n');
    }

    fn end(&self, entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>);
}
