//! A job on the batch pipeline.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use sudoku_model::text::{Column, ColumnError, Columns};

use super::Listener;
use super::desk::{Desk, Page};
use super::printer::Printer;
use crate::input::{Blocks, Origin, Parcel};
use crate::output::{Gathering, Sink};
use crate::piece::{Item, Piece};
use crate::pipeline::Signals;
use crate::run::{Run, stored_bytes};
use crate::shop::Shop;
use crate::{Batch, Error, Summary, Task};

/// The part of a task that is done on all threads.
pub(super) trait Job: Sync {
    /// What it hands on from each piece, in input order.
    type Notes: Send;

    /// The fields that it adds to a record.
    const FIELDS: &[&str];

    /// What [`Desk::judge`] is to do.
    const TASK: Task = Task::Validate;

    /// Whether the `line` format is the input's rows.
    fn writes_rows(&self) -> bool {
        false
    }

    /// How to cut up a block, if each record makes much text or takes long: from the largest side in
    /// it, the most records in a piece. They are then numbered.
    fn grain(&self) -> Option<impl Fn(usize) -> usize> {
        None::<fn(usize) -> usize>
    }

    fn choose(&self, _columns: &mut Columns) -> Result<Chosen, ColumnError> {
        Ok(Chosen::default())
    }

    fn work(&self, desk: &mut Desk<'_>) -> Self::Notes;
}

/// An input's columns beside the puzzle's.
#[derive(Default)]
pub(super) struct Chosen {
    pub label: Option<Column>,
    pub prediction: Option<Column>,
    pub group: Option<Column>,
}

/// Does a job on a batch's inputs. `take` gets each piece's notes in order, and may thin its page.
pub(super) fn drive<J: Job>(
    job: &J,
    batch: &Batch,
    summary: Summary,
    sink: &mut (dyn Sink + Send),
    progress: &mut Listener<'_>,
    mut take: impl FnMut(&Origin, J::Notes, &mut Page) + Send,
) -> Result<Summary, Error> {
    let batch = &Batch { task: J::TASK, ..batch.clone() };
    let total = stored_bytes(batch)?;
    let mut blocks = Blocks::new(&batch.inputs, batch.read_options()?, &[]);
    let printer = Printer::new(batch, J::FIELDS, job.writes_rows(), &mut blocks)?;
    let signals = Arc::new(Signals::new(batch.threads));
    let (shop, chosen) =
        (Shop::new(batch, &signals), batch.inputs.iter().map(|_| OnceLock::new()).collect_vec());

    let mut before = 0;
    let items = blocks.map(|parcel| prepare(job, parcel?, &chosen, &mut before)).flatten_ok();
    let work = |item| {
        shop.work_with(item, |origin, piece| {
            let none = Chosen::default();
            let chosen = chosen[origin.index].get().unwrap_or(&none);
            let mut desk = Desk::new(batch, &shop, &printer, origin, &piece, chosen);
            Ok((job.work(&mut desk), desk.finish()))
        })
    };
    let mut header = None;
    let write = |origin: &Origin, (notes, mut page): (J::Notes, Page), sink: &mut Gathering<'_>| {
        printer.write_header(origin, &mut header, sink)?;
        take(origin, notes, &mut page);
        sink.add(page.text).map(|()| page.tally)
    };
    Run { batch, signals: &signals, total, summary, sink, progress }.go(items, work, write)
}

/// Leaves a block to the workers, unless the input's columns are still to be chosen, or its pieces
/// must each count against the pipeline's bound on memory.
fn prepare(
    job: &impl Job,
    parcel: Parcel,
    chosen: &[OnceLock<Chosen>],
    before: &mut u64,
) -> Result<Vec<Item>, Error> {
    let chosen = &chosen[parcel.origin.index];
    if let (Some(block), None) = (&parcel.block, chosen.get()) {
        let records = block.records();
        let rows = block.rows(&records, 0..records.len());
        // A line that was too long to hold comes alone, and says nothing of the columns.
        if records
            .iter()
            .zip(&rows)
            .any(|(record, row)| record.puzzle.is_ok() || row.write(&mut Vec::new()))
        {
            let found = job.choose(&mut Columns::survey(&records, &rows));
            let input = parcel.origin.name.clone();
            let _ = chosen.set(found.map_err(|cause| Error::Column { input, cause })?);
        }
    }
    Ok(match (job.grain(), parcel) {
        (Some(grain), Parcel { origin, block: Some(block), bytes, .. }) => {
            let piece = Piece::new(block, 0, *before);
            *before += piece.records().len() as u64;
            let sides = piece
                .records()
                .iter()
                .flat_map(|record| &record.puzzle)
                .map(|puzzle| puzzle.board.side());
            piece.split(&origin, grain(sides.max().unwrap_or(0)), bytes)
        }
        (_, parcel) => vec![Item::Parcel(parcel)],
    })
}
