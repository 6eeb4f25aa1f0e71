//! A batch on the pipeline: its inputs are the source, and its records and tallies are the results.

use std::sync::Arc;

use itertools::Itertools;

use crate::input::{Blocks, Origin};
use crate::output::{Csv, Gathering, Grids, Jsonl, Lines, Sink, Verdicts, Writer};
use crate::piece::Item;
use crate::pipeline::{self, Signals, Step};
use crate::shop::{Goods, Load, Product, Shop};
use crate::summary::Tally;
use crate::{Batch, Error, Format, Input, Progress, Summary, Task, certificates};

/// Runs a batch, past the records that `summary` has already.
pub(crate) fn run(
    batch: &Batch,
    summary: Summary,
    sink: &mut (dyn Sink + Send),
    progress: &mut (dyn FnMut(Progress<'_>) + Send),
) -> Result<Summary, Error> {
    let total = stored_bytes(batch)?;
    let mut blocks = Blocks::new(&batch.inputs, batch.read_options()?, &summary.0.records);
    if let Task::Prove(folder) = &batch.task {
        certificates::prepare(folder)?;
        blocks = blocks.numbered();
    }
    let writer: Box<dyn Writer> = match batch.format {
        Format::Line if matches!(batch.task, Task::Prove(_)) => Box::new(Verdicts),
        Format::GridIfAlone if blocks.has_one_record() => Box::new(Grids(batch)),
        Format::GridIfAlone | Format::Line => Box::new(Lines),
        Format::Grid => Box::new(Grids(batch)),
        Format::Csv => Box::new(Csv::new(batch, &blocks.survey()?)),
        Format::Jsonl => Box::new(Jsonl::new(batch)),
    };
    let signals = Arc::new(Signals::new(batch.threads));
    let shop = Shop::new(batch, &signals);
    let mut header = Some(writer.header()).filter(|_| summary.total() == 0);
    let take = |origin: &Origin, goods, sink: &mut Gathering<'_>| {
        header.take().map_or(Ok(()), |header| sink.write(&header))?;
        match goods {
            Goods::Written(text, tally) => sink.add(text).map(|()| tally),
            Goods::ToList(piece) => shop.list(origin, &piece, &*writer, sink),
        }
    };
    let run = Run { batch, signals: &signals, total, summary, sink, progress };
    run.go(blocks.map_ok(Item::Parcel), |item| shop.work(item, &*writer), take)
}

/// The size of all the inputs; `None` if one is a stream.
pub(crate) fn stored_bytes(batch: &Batch) -> Result<Option<u64>, Error> {
    batch.inputs.iter().map(Input::size).sum()
}

/// What every kind of run over puzzles has.
pub(crate) struct Run<'a> {
    pub batch: &'a Batch,
    pub signals: &'a Signals,
    pub total: Option<u64>,
    pub summary: Summary,
    pub sink: &'a mut (dyn Sink + Send),
    pub progress: &'a mut (dyn FnMut(Progress<'_>) + Send),
}

impl Run<'_> {
    /// Makes goods of the items, and hands them to `take` in order, which writes and tallies them.
    pub fn go<G: Send>(
        self,
        items: impl Iterator<Item = Result<Item, Error>> + Send,
        work: impl Fn(Item) -> Step<Item, Product<G>> + Sync,
        mut take: impl FnMut(&Origin, G, &mut Gathering<'_>) -> Result<Tally, Error> + Send,
    ) -> Result<Summary, Error> {
        let Self { batch, signals, total, mut summary, sink, progress } = self;
        let (resumed, mut done) = (summary.total(), 0);
        let sink = &mut Gathering::new(sink, total.is_none());
        let deliver = |Product { origin, load, bytes }| {
            origin.warnings.iter().for_each(|warning| warn_about(&origin, warning, &mut summary.0));
            let tally = match load {
                Load::Goods(goods) => take(&origin, goods?, sink)?,
                Load::EndOfInput => {
                    closing_tally(batch, &origin, summary.0.records_of(origin.index))
                }
                Load::Nothing => Tally::default(),
            };
            summary.0.absorb(origin.index, tally);
            done += bytes;
            let fraction = total.map(|total| (done as f64 / total.max(1) as f64).min(1.0));
            progress(Progress { summary: &summary, resumed, fraction });
            sink.reached(&summary)
        };
        pipeline::run(signals, items, work, deliver).and(sink.flush())?;
        if summary.total() == 0 {
            return Err(Error::NoPuzzle(batch.input_names()));
        }
        Ok(summary)
    }
}

/// The warnings that only an input's end can show.
fn closing_tally(batch: &Batch, origin: &Origin, records: u64) -> Tally {
    let mut tally = Tally::default();
    match origin.announced_count {
        Some(announced) if announced != records => {
            let warning =
                format!("its count line says {announced} puzzles, but it holds {records}");
            warn_about(origin, &warning, &mut tally);
        }
        _ if records == 0 && batch.inputs.len() > 1 => {
            warn_about(origin, "it holds no puzzle", &mut tally)
        }
        _ => {}
    }
    tally
}

fn warn_about(origin: &Origin, warning: &str, tally: &mut Tally) {
    let text = format!("{}: {warning}", origin.name);
    tally.warn(&text, || text.clone());
}
