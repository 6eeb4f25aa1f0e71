//! A batch on the pipeline: its inputs are the source, and its records and tallies are the results.

use std::sync::Arc;

use itertools::Itertools;

use crate::input::{Blocks, Origin};
use crate::output::{Csv, Gathering, Grids, Jsonl, Lines, Sink, Verdicts, Writer};
use crate::pipeline::{self, Signals};
use crate::shop::{Goods, Item, Product, Shop};
use crate::summary::Tally;
use crate::{Batch, Error, Format, Input, Progress, Summary, Task, certificates};

/// Runs a batch, past the records that `summary` has already.
pub(crate) fn run(
    batch: &Batch,
    mut summary: Summary,
    sink: &mut (dyn Sink + Send),
    progress: &mut (dyn FnMut(Progress<'_>) + Send),
) -> Result<Summary, Error> {
    let sizes: Vec<Option<u64>> = batch.inputs.iter().map(Input::size).try_collect()?;
    let total: Option<u64> = sizes.into_iter().sum();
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
    let shop = Shop::new(batch, &*writer, &signals);
    let (resumed, mut done) = (summary.total(), 0);
    let sink = &mut Gathering::new(sink, total.is_none());
    let deliver = |product: Product| {
        let Product { origin, goods, bytes } = product;
        origin.warnings.iter().for_each(|warning| warn_about(&origin, warning, &mut summary.0));
        if summary.total() == 0 && !matches!(goods, Goods::Nothing | Goods::EndOfInput) {
            sink.write(&writer.header())?;
        }
        let tally = match goods {
            Goods::Written(text, tally) => sink.write(&text).map(|()| tally)?,
            Goods::ToList(piece) => shop.list(&origin, &piece, sink)?,
            Goods::EndOfInput => closing_tally(batch, &origin, summary.0.records_of(origin.index)),
            Goods::Nothing => Tally::default(),
            Goods::Failed(error) => return Err(error),
        };
        summary.0.absorb(origin.index, tally);
        done += bytes;
        let fraction = total.map(|total| (done as f64 / total.max(1) as f64).min(1.0));
        progress(Progress { summary: &summary, resumed, fraction });
        sink.reached(&summary)
    };

    let items = blocks.map_ok(Item::Parcel);
    let outcome = pipeline::run(&signals, items, |i| shop.work(i), deliver);
    outcome.and(sink.flush())?;
    if summary.total() == 0 {
        return Err(Error::NoPuzzle(batch.input_names()));
    }
    Ok(summary)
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
