//! The one runner: blocks of input in, a task on all threads, records out in input order.

mod chunk;
mod collector;
mod command;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sudoku_model::text::Columns;
use sudoku_tasks::{Field, Step, Task, Workers};

use self::chunk::Rows;
pub(crate) use self::chunk::{Chunk, Written};
use self::collector::Collector;
use self::command::Choose;
pub(crate) use self::command::{Chosen, Command, given};
use crate::dataset::{Dataset, Listener};
use crate::input::{Blocks, InputBlock, InputInfo};
use crate::output::{Kind, Output, Plan, Schema, Writer};
use crate::summary::Tally;
use crate::{Batch, Error, Format, Input, Summary};

/// The most output that a chunk may hold. One that would make more is written as it is made.
const MOST_HELD_BYTES: u64 = 8 << 20;

impl Dataset<'_> {
    /// Writes the task's answer for each row.
    pub(crate) fn run<T: Task>(self, command: &Command<'_, T>) -> Result<Summary, Error> {
        self.run_with(command, |chunk| chunk.write_answers().map(drop), |(), _| {})
    }

    /// Like [`Runner::run`], for a command that does nothing before or after.
    pub(crate) fn run_with<T: Task, N: Notes>(
        self,
        command: &Command<'_, T>,
        work: impl Fn(&mut Chunk<'_, '_, T>) -> Result<N, Error> + Sync,
        collect: impl FnMut(N, &mut Written) + Send,
    ) -> Result<Summary, Error> {
        self.open(command, |runner| runner.run(Tally::default(), work, collect))
    }

    /// Opens the destination, and lends `work` the runner.
    pub(crate) fn open<T: Task, R>(
        mut self,
        command: &Command<'_, T>,
        work: impl FnOnce(&mut Runner<'_, '_, T>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let (batch, progress) = (self.batch, &mut *self.progress);
        let inputs: &[Input] = &batch.inputs.iter().map(Input::pinned).collect_vec();
        let stored_bytes: Option<u64> = inputs.iter().map(Input::size).sum::<Result<_, _>>()?;
        let plan = Plan {
            protected: [&batch.protected(), command.other_inputs].concat(),
            key: Some(&|| command.key(batch, inputs)),
            resume: batch.resume,
            writes_files: command.writes_files,
            may_wait: stored_bytes.is_none(),
            names: batch.read.names,
        };
        self.destination.open(&plan, |output| {
            work(&mut Runner { batch, command, inputs, stored_bytes, output, progress })
        })
    }
}

/// What a command hands on from each chunk, in input order. A resumed run is handed the earlier
/// run's again from a file, so their fields are part of a stored format.
pub(crate) trait Notes: Serialize + DeserializeOwned + Send {}

impl<N: Serialize + DeserializeOwned + Send> Notes for N {}

pub(crate) struct Runner<'a, 'o, T> {
    batch: &'a Batch,
    command: &'a Command<'a, T>,
    inputs: &'a [Input],
    /// The size of all the inputs; `None` if one is a stream.
    stored_bytes: Option<u64>,
    pub output: &'a mut Output<'o>,
    pub progress: &'a mut Listener<'a>,
}

/// What all threads share.
struct Shared<'a, T: Task> {
    batch: &'a Batch,
    command: &'a Command<'a, T>,
    workers: Workers<'a>,
    fields: Vec<Field<T::Output>>,
    writer: Box<dyn Writer>,
    /// For each input, once its first rows have been seen.
    chosen: Vec<OnceLock<(Chosen, Columns)>>,
    keeps_notes: bool,
}

enum Item<N> {
    Block(InputBlock),
    Rows(Rows),
    /// The first rows of a chunk that was cut short.
    Done(Box<Done<N>>),
}

/// What became of an item, with its input and the stored bytes that it accounts for.
type Done<N> = (Arc<InputInfo>, u64, Outcome<N>);

enum Outcome<N> {
    Written(Result<ChunkOutput<N>, Error>),
    /// These rows make too much to hold, and wait for their turn at the output.
    Deferred(Rows),
    EndOfInput,
    /// No rows, or none that an earlier run has not dealt with.
    Empty,
}

struct ChunkOutput<N> {
    /// How many rows it is for.
    rows: usize,
    written: Written,
    tally: Tally,
    notes: N,
    /// The notes as a line of JSON, if a later run could need them.
    stored_notes: Vec<u8>,
}

impl<'a, T: Task> Runner<'a, '_, T> {
    /// Does `work` on each chunk, on all threads. `collect` gets its notes in input order, and may drop
    /// some of its records. The summary starts with the `warnings`.
    pub fn run<N: Notes>(
        &mut self,
        warnings: Tally,
        work: impl Fn(&mut Chunk<'_, '_, T>) -> Result<N, Error> + Sync,
        mut collect: impl FnMut(N, &mut Written) + Send,
    ) -> Result<Summary, Error> {
        let mut tally = self.output.earlier(|notes| collect(notes, &mut Written::default()))?;
        tally.absorb(0, warnings);
        let options = self.batch.rules.constrain(&self.batch.read)?;
        let mut blocks = Blocks::new(self.inputs, options, &tally.records);
        blocks.fills_first = self.command.choose.is_some();
        let shared = self.share(&mut blocks)?;
        self.output.start(&*shared.writer)?;
        let (output, progress) = (&mut *self.output, &mut *self.progress);
        let mut collector = Collector::new(tally, self.stored_bytes, output, progress);

        let (has_others, mut before) = (self.inputs.len() > 1, 0);
        let items = blocks.map(|block| shared.prepare(block?, &mut before)).flatten_ok();
        let deliver = |(input, bytes, outcome): Done<N>| {
            let has_records = !matches!(outcome, Outcome::EndOfInput | Outcome::Empty);
            collector.start(&input, &*shared.writer, has_records)?;
            let mut output = match outcome {
                Outcome::Written(output) => output?,
                Outcome::Deferred(rows) => {
                    shared.run_chunk(&rows, Some(collector.output), &work)?
                }
                Outcome::EndOfInput => return collector.end_input(&input, bytes, has_others),
                Outcome::Empty => {
                    collector.output.flush()?;
                    return collector.add(&input, bytes, Tally::default(), &[]);
                }
            };
            collect(output.notes, &mut output.written);
            collector.output.write(output.written.text)?;
            collector.add(&input, bytes, output.tally, &output.stored_notes)
        };
        shared.workers.in_order(items, |item| shared.work_on(item, &work), deliver)?;
        let summary = Some(collector.summary).filter(|summary| summary.total() > 0);
        summary.ok_or_else(|| Error::NoPuzzle(self.batch.input_names()))
    }

    fn share(&mut self, blocks: &mut Blocks<'_>) -> Result<Shared<'a, T>, Error> {
        let (batch, command, rules) = (self.batch, self.command, &self.batch.rules);
        let mut fields = command.task.fields();
        fields.retain(|field| !command.hidden_fields.contains(&field.name()));
        let keeps_types =
            command.writes_rows && batch.format == Format::Line && blocks.starts_with_table()?;
        let schema = Schema {
            fields: fields.iter().map(Kind::of).collect(),
            list: command.list,
            has_sources: true,
            names_file: self.inputs.len() > 1,
            keeps_fields: command.keeps_fields,
            writes_rows: command.writes_rows,
            omits_rules: self.output.checkpoint().is_some_and(|saved| saved.omits_rules),
            inputs: if batch.format.has_columns() || keeps_types {
                blocks.survey()?
            } else {
                Vec::new()
            },
            has_shared_rules: rules.unusual(rules.side().unwrap_or(9)).is_some(),
        };
        Ok(Shared {
            batch,
            command,
            writer: batch.format.writer(schema, || blocks.has_one_record()),
            workers: Workers::new(batch.settings())?,
            fields,
            chosen: self.inputs.iter().map(|_| OnceLock::new()).collect(),
            keeps_notes: self.output.checkpoint().is_some(),
        })
    }
}

impl<T: Task> Shared<'_, T> {
    /// Does what must be done to a block in input order, after `before` rows. Usually that is nothing.
    fn prepare<N>(&self, next: InputBlock, before: &mut u64) -> Result<Vec<Item<N>>, Error> {
        let (chosen, task) = (&self.chosen[next.input.index], &self.command.task);
        if let (Some(choose), Some(block), None) = (self.command.choose, &next.block, chosen.get())
            && let Some(columns) = Columns::survey(block)
        {
            let _ = chosen.set(self.choose_columns(choose, columns, &next.input)?);
        }
        Ok(match next {
            InputBlock { input, block: Some(block), skip, bytes } if self.command.is_numbered => {
                let rows = Rows::new(input, block, skip, bytes, *before);
                *before += (skip + rows.records().len()) as u64;
                let size = rows.chunk_size(|side| task.batch_size(side, self.batch.strategy));
                rows.split(size).map(Item::Rows).collect()
            }
            next => vec![Item::Block(next)],
        })
    }

    /// Chooses among the first rows' columns. If one is missing there, a file's later rows may have it.
    fn choose_columns(
        &self,
        choose: &Choose<'_>,
        mut seen: Columns,
        info: &InputInfo,
    ) -> Result<(Chosen, Columns), Error> {
        let attempt = |mut columns: Columns| choose(&mut columns).map(|chosen| (chosen, columns));
        let (mut outcome, input) = (attempt(seen.clone()), &self.batch.inputs[info.index]);
        if outcome.is_err() && info.columns.is_empty() && input.size()?.is_some() {
            let options = self.batch.rules.constrain(&self.batch.read)?;
            let mut blocks = Blocks::new(std::slice::from_ref(input), options, &[]);
            while outcome.is_err()
                && let Some(Ok(InputBlock { block: Some(block), .. })) = blocks.next()
            {
                if seen.extend(&block) {
                    outcome = attempt(seen.clone());
                }
            }
        }
        outcome.map_err(|cause| Error::Column { input: info.name.clone(), cause })
    }

    /// Parses an item and, unless its rows are worth sharing out, does the work on them.
    fn work_on<N: Notes>(
        &self,
        item: Item<N>,
        work: &impl Fn(&mut Chunk<'_, '_, T>) -> Result<N, Error>,
    ) -> Step<Item<N>, Done<N>> {
        let rows = match item {
            Item::Done(done) => return Step::Done(*done),
            Item::Rows(rows) => rows,
            Item::Block(InputBlock { input, block: None, bytes, .. }) => {
                return Step::Done((input, bytes, Outcome::EndOfInput));
            }
            Item::Block(InputBlock { input, block: Some(block), skip, bytes }) => {
                Rows::new(input, block, skip, bytes, 0)
            }
        };
        let (count, task) = (rows.records().len(), &self.command.task);
        let size = rows.chunk_size(|side| self.workers.chunk_size(task, side, rows.in_block()));
        if size.saturating_add(size / 2) < count {
            return Step::Split(rows.split(size).map(Item::Rows).collect());
        }
        let (input, bytes, copies) =
            (Arc::clone(&rows.input), rows.bytes, self.command.records_per_row);
        let outcome = if count == 0 {
            Outcome::Empty
        } else if copies > 1 && copies.saturating_mul(rows.record_bytes()) > MOST_HELD_BYTES {
            Outcome::Deferred(rows)
        } else {
            match self.run_chunk(&rows, None, work) {
                Ok(output) if output.rows < count => {
                    return Step::Split(parts_after(output, &rows));
                }
                output => Outcome::Written(output),
            }
        };
        Step::Done((input, bytes, outcome))
    }

    fn run_chunk<N: Notes>(
        &self,
        rows: &Rows,
        output: Option<&mut Output<'_>>,
        work: &impl Fn(&mut Chunk<'_, '_, T>) -> Result<N, Error>,
    ) -> Result<ChunkOutput<N>, Error> {
        let mut chunk = Chunk::new(self, rows, output);
        let (notes, mut stored_notes) = (work(&mut chunk)?, Vec::new());
        if self.keeps_notes && size_of::<N>() > 0 {
            serde_json::to_writer(&mut stored_notes, &notes).expect("notes are plain data");
            stored_notes.push(b'\n');
        }
        let (rows, (written, tally)) = (chunk.records.len(), chunk.finish());
        Ok(ChunkOutput { rows, written, tally, notes, stored_notes })
    }
}

/// What is left of a chunk that was cut short: its output, a part with no rows so that nothing is held
/// back, the unfinished row alone so that it may take its time, and the rows after that.
fn parts_after<N>(output: ChunkOutput<N>, rows: &Rows) -> Vec<Item<N>> {
    let [finished, rest] = rows.split_at(output.rows);
    let ([none, _], [slow, rest]) = (rest.split_at(0), rest.split_at(1));
    let done = (output.rows > 0).then(|| (finished.input, 0, Outcome::Written(Ok(output))));
    let done = done.map(|done| Item::Done(done.into()));
    done.into_iter().chain([none, slow, rest].map(Item::Rows)).collect()
}
