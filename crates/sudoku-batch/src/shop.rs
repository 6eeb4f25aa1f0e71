//! The workers' part of a run: parse a block, judge its records, write them, and tally them.

use std::sync::{Arc, Mutex, PoisonError};

use itertools::{Itertools, izip};
use sudoku_model::text::Record;

use crate::finding::{Answer, Finding};
use crate::input::{Origin, Parcel};
use crate::judge::Judge;
use crate::output::{Entry, Sink, Writer};
use crate::piece::{Item, Piece};
use crate::pipeline::{Signals, Step};
use crate::summary::Tally;
use crate::{Batch, Error, Outcome, Task, certificates};

pub(crate) struct Product<G> {
    pub origin: Arc<Origin>,
    pub load: Load<G>,
    /// The stored bytes that it accounts for.
    pub bytes: u64,
}

pub(crate) enum Load<G> {
    Goods(Result<G, Error>),
    EndOfInput,
    Nothing,
}

pub(crate) enum Goods {
    Written(Vec<u8>, Tally),
    /// Solutions are listed straight into the sink, since there is no bound on their number.
    ToList(Piece),
}

/// What the workers share.
pub(crate) struct Shop<'a> {
    batch: &'a Batch,
    signals: &'a Arc<Signals>,
    /// The judges that no thread is using.
    judges: Mutex<Vec<Judge<'a>>>,
}

impl<'a> Shop<'a> {
    pub fn new(batch: &'a Batch, signals: &'a Arc<Signals>) -> Self {
        Self { batch, signals, judges: Mutex::default() }
    }

    pub fn work(&self, item: Item, writer: &dyn Writer) -> Step<Item, Product<Goods>> {
        self.work_with(item, |origin, piece| match self.batch.task {
            Task::List(_) => Ok(Goods::ToList(piece)),
            _ => self.write(origin, &piece, writer),
        })
    }

    /// Parses an item and, unless its records are worth sharing out, makes goods of them.
    pub fn work_with<G>(
        &self,
        item: Item,
        make: impl FnOnce(&Origin, Piece) -> Result<G, Error>,
    ) -> Step<Item, Product<G>> {
        let (origin, piece, bytes) = match item {
            Item::Piece(origin, piece, bytes) => (origin, piece, bytes),
            Item::Parcel(Parcel { origin, block: None, bytes, .. }) => {
                return Step::Done(Product { origin, load: Load::EndOfInput, bytes });
            }
            Item::Parcel(Parcel { origin, block: Some(block), skip, before, bytes }) => {
                let piece = Piece::new(block, skip, before);
                match self.grain(piece.records()) {
                    grain if grain < piece.records().len() => {
                        return Step::Split(piece.split(&origin, grain, bytes));
                    }
                    _ => (origin, piece, bytes),
                }
            }
        };
        let load = if piece.records().is_empty() {
            Load::Nothing
        } else {
            Load::Goods(make(&origin, piece))
        };
        Step::Done(Product { origin, load, bytes })
    }

    /// How many of these records make a piece, going by the slowest kind among them.
    fn grain(&self, records: &[Record]) -> usize {
        let sides =
            records.iter().filter_map(|record| Some(record.puzzle.as_ref().ok()?.board.side()));
        self.with_judge(|judge| {
            sides.dedup().map(|side| judge.grain(side, records.len())).min().unwrap_or(usize::MAX)
        })
    }

    fn write(&self, origin: &Origin, piece: &Piece, writer: &dyn Writer) -> Result<Goods, Error> {
        let findings = self.with_judge(|judge| judge.judge(piece.records()));
        let mut text = Vec::with_capacity(findings.len() * 82);
        let mut rows = writer.keeps_columns().then(|| piece.fields());
        for (record, finding, number) in izip!(piece.records(), &findings, piece.numbers()) {
            if let (Some(certificate), Task::Prove(folder)) =
                (&finding.certificate, &self.batch.task)
            {
                certificates::save(folder, number, certificate)?;
            }
            let fields = rows.as_mut().and_then(Iterator::next).unwrap_or_default();
            let entry = Entry { origin, record, fields: &fields, number };
            writer.begin(entry, &mut text);
            writer.end(entry, finding, &mut text);
        }
        Ok(Goods::Written(text, self.tally(origin, piece.records(), &findings)))
    }

    pub fn list(
        &self,
        origin: &Origin,
        piece: &Piece,
        writer: &dyn Writer,
        sink: &mut dyn Sink,
    ) -> Result<Tally, Error> {
        const SPILL_BYTES: usize = 64 << 10;
        let limit = if let Task::List(limit) = self.batch.task { limit } else { None };
        let (mut text, mut findings) = (Vec::new(), Vec::new());
        for (record, fields, number) in izip!(piece.records(), piece.fields(), piece.numbers()) {
            let entry = Entry { origin, record, fields: &fields, number };
            writer.begin(entry, &mut text);
            let write = |before, solution: &_| {
                writer.listed(entry, before, solution, &mut text);
                if text.len() >= SPILL_BYTES {
                    sink.write(&std::mem::take(&mut text))
                } else {
                    Ok(())
                }
            };
            let finding = match &record.puzzle {
                Ok(puzzle) => self.with_judge(|judge| judge.list(puzzle, limit, write))?,
                Err(_) => Answer::Malformed.into(),
            };
            writer.end(entry, &finding, &mut text);
            findings.push(finding);
        }
        sink.write(&text)?;
        Ok(self.tally(origin, piece.records(), &findings))
    }

    pub fn tally(&self, origin: &Origin, records: &[Record], findings: &[Finding]) -> Tally {
        let mut tally = Tally::default();
        for (count, outcome) in findings.iter().map(Finding::outcome).dedup_with_count() {
            *tally.outcomes.entry(outcome).or_default() += count as u64;
        }
        if self.batch.rules.assumes_shape() {
            let puzzles = records.iter().filter_map(|record| record.puzzle.as_ref().ok());
            tally
                .assumed_sides
                .extend(puzzles.filter(|p| p.regions.is_none()).map(|p| p.board.side()).dedup());
        }
        for (record, finding) in records.iter().zip(findings) {
            let place =
                |what: &dyn std::fmt::Display| format!("{}:{}: {what}", origin.name, record.line);
            match &record.puzzle {
                Err(malformed) => {
                    tally.warn("malformed", || place(malformed) + " (the first malformed record)")
                }
                Ok(puzzle) => puzzle
                    .doubt
                    .iter()
                    .for_each(|doubt| tally.warn(&doubt.to_string(), || place(doubt))),
            }
            if matches!(self.batch.task, Task::Prove(_))
                && finding.certificate.is_none()
                && !matches!(finding.outcome(), Outcome::Malformed | Outcome::Unknown)
            {
                tally.warn("no certificate", || {
                    place(&"no certificate, since its formula would be too large")
                });
            }
            finding.advice().iter().for_each(|advice| tally.warn(advice, || place(advice)));
        }
        tally
    }

    pub fn with_judge<T>(&self, act: impl FnOnce(&mut Judge<'a>) -> T) -> T {
        let idle = || self.judges.lock().unwrap_or_else(PoisonError::into_inner);
        let free = idle().pop();
        let mut judge = free.unwrap_or_else(|| Judge::new(self.batch, self.signals));
        let result = act(&mut judge);
        idle().push(judge);
        result
    }
}
