//! Some rows of a block, and what a command does with them on one thread.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use itertools::Itertools;
use sudoku_model::text::{Block, Column, Puzzle, Record, Row};
use sudoku_tasks::{Answer, Count, Grid, InputRow, Task, Text};

use super::{Chosen, Shared};
use crate::error::printable;
use crate::input::InputInfo;
use crate::output::{self, Described, Output, Source};
use crate::summary::Tally;
use crate::{Error, Format};

/// How much a chunk that has the output to itself gathers for one write.
const WRITE_BYTES: usize = 64 << 10;

/// Some of a block's records.
#[derive(Clone)]
pub(super) struct Rows {
    pub input: Arc<InputInfo>,
    parsed: Arc<(Block, Vec<Record>)>,
    range: Range<usize>,
    /// How many records of the run come before the block, if the rows are numbered.
    before: u64,
    /// The stored bytes that they account for.
    pub bytes: u64,
}

impl Rows {
    /// All but the first `skip` records of a block.
    pub fn new(input: Arc<InputInfo>, block: Block, skip: usize, bytes: u64, before: u64) -> Self {
        let records = block.records();
        Self { input, range: skip..records.len(), parsed: (block, records).into(), before, bytes }
    }

    pub fn records(&self) -> &[Record] {
        &self.parsed.1[self.range.clone()]
    }

    /// How many records their block has.
    pub fn in_block(&self) -> usize {
        self.parsed.1.len()
    }

    /// The least of the sizes for the sides among these boards.
    pub fn chunk_size(&self, size_for: impl Fn(usize) -> usize) -> usize {
        let sides = self.records().iter().flat_map(|record| &record.puzzle).map(|p| p.board.side());
        sides.dedup().map(size_for).min().unwrap_or(usize::MAX)
    }

    /// About how long one record for each of these rows would be.
    pub fn record_bytes(&self) -> u64 {
        let length = |record: &Record| {
            let cells = record.puzzle.as_ref().map_or(0, |puzzle| puzzle.board.values().len());
            self.parsed.0.row(record).text().map_or(0, <[u8]>::len).max(cells) as u64
        };
        self.records().iter().map(length).sum()
    }

    /// The first `count` records, and the rest, which account for all the bytes.
    pub fn split_at(&self, count: usize) -> [Self; 2] {
        let Range { start, end } = self.range;
        let first = Self { range: start..start + count, bytes: 0, ..self.clone() };
        [first, Self { range: start + count..end, ..self.clone() }]
    }

    /// Equal parts of at most `size` records.
    pub fn split(&self, size: usize) -> impl Iterator<Item = Self> {
        let Range { start, end } = self.range;
        let parts = (end - start).div_ceil(size).max(1);
        let bounds = (0..=parts).map(move |part| start + (end - start) * part / parts);
        let bytes = self.bytes / parts as u64;
        bounds.tuple_windows().map(move |(from, to)| Self {
            range: from..to,
            bytes,
            ..self.clone()
        })
    }
}

/// The records that have been written for a chunk.
#[derive(Default)]
pub(crate) struct Written {
    pub(super) text: Vec<u8>,
    /// Where each ends.
    ends: Vec<usize>,
}

impl Written {
    /// Drops the records that are not `kept`.
    pub fn retain(&mut self, kept: Vec<bool>) {
        let (spans, mut length) = ([0].into_iter().chain(self.ends.drain(..)).tuple_windows(), 0);
        for ((start, end), _) in spans.zip(kept).filter(|&(_, is_kept)| is_kept) {
            self.text.copy_within(start..end, length);
            length += end - start;
        }
        self.text.truncate(length);
    }
}

/// A command's view of some rows. Its methods take a row by its index.
pub(crate) struct Chunk<'a, 'o, T: Task> {
    pub input: &'a InputInfo,
    pub records: &'a [Record],
    pub chosen: &'a Chosen,
    /// Each row's label, if the input has a column of them.
    pub labels: Vec<Option<Grid>>,
    /// The columns of labels that the input's first rows do not have, by row.
    late_labels: BTreeMap<usize, Column>,
    predictions: Vec<Option<Grid>>,
    shared: &'a Shared<'a, T>,
    rows: &'a Rows,
    /// The output, if it is this chunk's turn at it.
    output: Option<&'a mut Output<'o>>,
    written: Written,
    tally: Tally,
}

impl<'a, 'o, T: Task> Chunk<'a, 'o, T> {
    pub(super) fn new(
        shared: &'a Shared<'a, T>,
        rows: &'a Rows,
        output: Option<&'a mut Output<'o>>,
    ) -> Self {
        static NONE: Chosen = Chosen { label: None, prediction: None, group: None };
        let surveyed = shared.chosen[rows.input.index].get();
        let (chosen, block) = (surveyed.map_or(&NONE, |(chosen, _)| chosen), &rows.parsed.0);
        let (input, records, tally) = (&*rows.input, rows.records(), Tally::default());
        let grid = |record, column: &Column| {
            Some(block.row(record).board(column)?.map_err(|e| e.to_string()))
        };
        let answer = |record: &Record, column: &Column| {
            let side = record.puzzle.as_ref().ok()?.board.side();
            Some(block.row(record).answer(column, side)?.map_err(|e| e.to_string()))
        };
        let mut labels = chosen
            .label
            .iter()
            .flat_map(|it| records.iter().map(move |row| grid(row, it)))
            .collect_vec();
        let predictions = chosen
            .prediction
            .iter()
            .flat_map(|it| records.iter().map(move |row| answer(row, it)))
            .collect();
        let mut late_labels = BTreeMap::new();
        if let Some((_, columns)) = surveyed {
            labels.resize(records.len(), None);
            for (index, label) in labels.iter_mut().enumerate().filter(|(_, label)| label.is_none())
            {
                *label = match columns.late_label(block, &records[index]) {
                    Ok(None) => None,
                    Ok(Some(column)) => {
                        grid(&records[index], late_labels.entry(index).or_insert(column))
                    }
                    Err(doubt) => Some(Err(doubt.to_string())),
                };
            }
        }
        let ends = Vec::with_capacity(records.len());
        let written = Written { text: Vec::with_capacity(82 * records.len()), ends };
        Self {
            input,
            records,
            chosen,
            labels,
            late_labels,
            predictions,
            shared,
            rows,
            output,
            written,
            tally,
        }
    }

    /// The row as it was written.
    pub fn text_row(&self, index: usize) -> Row<'a> {
        self.rows.parsed.0.row(&self.records[index])
    }

    /// A row's value in the column to group by, if there is one.
    pub fn group(&self, index: usize) -> Option<String> {
        let column = self.chosen.group.as_ref()?;
        Some(self.text_row(index).get(column).unwrap_or_default().trim().to_owned())
    }

    /// The column of a row's label.
    pub fn label_column(&self, index: usize) -> Option<&Column> {
        self.late_labels.get(&index).or(self.chosen.label.as_ref())
    }

    /// The row as a task takes it.
    #[inline]
    pub fn row(&self, index: usize) -> InputRow<'_> {
        let record = &self.records[index];
        let mut row = InputRow::new(record.puzzle.as_ref().map_err(|cause| cause as _));
        row.place = Some((&self.input.name, record.line));
        row.number = self.rows.before + (self.rows.range.start + index) as u64 + 1;
        row.label = self.labels.get(index).and_then(Option::as_ref);
        row.prediction = self.predictions.get(index).and_then(Option::as_ref);
        row
    }

    /// Does the task on every row, and counts the answers. If that takes long, the chunk shrinks to the
    /// first rows, and the runner gives the others to new chunks.
    pub fn answers(&mut self) -> Vec<Answer<T::Output>> {
        let Shared { workers, command, .. } = self.shared;
        let rows = (0..self.records.len()).map(|index| self.row(index)).collect_vec();
        let answers = match self.output {
            Some(_) => workers.answer_all(&command.task, &rows),
            None => workers.answer_promptly(&command.task, &rows),
        };
        self.records = &self.records[..answers.len()];
        self.count(&answers);
        answers
    }

    /// Does the task on every row, and writes a record for each.
    pub fn write_answers(&mut self) -> Result<Vec<Answer<T::Output>>, Error> {
        let answers = self.answers();
        (0..).zip(&answers).try_for_each(|(i, answer)| self.write(self.source(i), answer))?;
        Ok(answers)
    }

    #[inline]
    pub fn write(&mut self, source: Source<'_>, answer: &Answer<T::Output>) -> Result<(), Error> {
        let source = Source { rules: answer.rules.as_deref(), ..source };
        self.shared.writer.begin(&source, &mut self.written.text);
        self.end(&source, answer)
    }

    #[inline]
    pub fn source(&self, index: usize) -> Source<'a> {
        let record = &self.records[index];
        let source = Source::new(record.line, record.puzzle.as_ref().map_err(|cause| cause.text()));
        Source { read: Some((self.input, &self.rows.parsed.0, record)), ..source }
    }

    #[inline]
    fn end(&mut self, source: &Source<'_>, answer: &Answer<T::Output>) -> Result<(), Error> {
        let Shared { command, fields, writer, .. } = self.shared;
        let describe = |answer: &_, text: &mut dyn Text| command.task.describe(answer, text);
        let (source, results) = (Some(source), &Described(answer, fields, describe));
        writer.end(output::Record { source, results }, &mut self.written.text)?;
        self.written.ends.push(self.written.text.len());
        spill(&mut self.written, &mut self.output)
    }

    /// Tallies the answers, and takes the warnings about the rows and then those of the task.
    fn count(&mut self, answers: &[Answer<T::Output>]) {
        let (batch, tally) = (self.shared.batch, &mut self.tally);
        for (count, outcome) in answers.iter().map(|answer| answer.outcome).dedup_with_count() {
            *tally.outcomes.entry(outcome).or_default() += count as u64;
        }
        let (assumes_shape, mut assumed_side) = (batch.rules.assumes_shape(), 0);
        for Record { line, puzzle, .. } in self.records {
            let placed = |what: &dyn Display| format!("{}:{line}: {what}", self.input.name);
            let Puzzle { board, doubt, rules, .. } = match puzzle {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    tally.warn("malformed", || placed(cause) + " (the first malformed record)");
                    continue;
                }
            };
            if let Some(doubt) = doubt.map(|doubt| doubt.describe(batch.read.names)) {
                tally.warn(&doubt, || placed(&doubt));
            }
            let is_assumed = || assumes_shape && rules.as_ref().is_none_or(|r| r.assumes_shape());
            if board.side() != assumed_side && is_assumed() {
                assumed_side = board.side();
                tally.assumed_sides.insert(assumed_side);
            }
        }
        for warning in answers.iter().flat_map(|answer| &answer.warnings) {
            tally.warn(&warning.topic, || warning.text.clone());
        }
    }

    /// Whether a row has rules, and no text of its own to keep them in.
    fn loses_rules(&self) -> bool {
        let has_rules = |record: &Record| record.puzzle.as_ref().is_ok_and(|it| it.rules.is_some());
        self.records
            .iter()
            .position(has_rules)
            .is_some_and(|index| !self.text_row(index).write(&[], &mut Vec::new()))
    }

    pub(super) fn finish(mut self) -> (Written, Tally) {
        let Shared { batch, command, .. } = self.shared;
        let [csv, jsonl] = [batch.format.stored_name().unwrap_or_default(), "jsonl"]
            .map(|it| move || batch.read.names.with_value("format", it));
        let (name, is_table) = (&self.input.name, !self.input.columns.is_empty());
        let has_fields = |index| self.text_row(index).fields().len() > 1;
        let needs_table = command.keeps_fields && batch.format.has_columns();
        if needs_table && !is_table && (0..self.records.len()).any(has_fields) {
            let lost = format!("{} keeps only a table's columns", csv());
            self.tally.warn_about(name, &format!("{lost}; {} keeps these fields", jsonl()));
        }
        if command.writes_rows && batch.format == Format::Line && !is_table && self.loses_rules() {
            let lost = "its puzzles are written one on each line, without their rules";
            self.tally.warn_about(name, &format!("{lost}; {} keeps them", jsonl()));
        }
        let Chosen { label, prediction, .. } = self.chosen;
        let labels =
            label.iter().chain(self.late_labels.values()).dedup().map(|column| ("labels", column));
        for (noun, column) in labels.chain(prediction.iter().map(|column| ("predictions", column)))
        {
            self.tally.notes.insert(format!("read {noun} from \"{}\"", printable(column.name())));
        }
        (self.written, self.tally)
    }
}

impl Chunk<'_, '_, Count> {
    /// Writes a record for each row, with its solutions as they are counted.
    pub fn write_solutions(&mut self) -> Result<(), Error> {
        let (Shared { command, workers, writer, .. }, mut answers) = (self.shared, Vec::new());
        for (index, record) in self.records.iter().enumerate() {
            let rules =
                record.puzzle.as_ref().ok().and_then(|puzzle| workers.unusual_rules(puzzle));
            let source = Source { rules: rules.as_ref(), ..self.source(index) };
            let (mut written, mut output) = (std::mem::take(&mut self.written), self.output.take());
            let (mut before, mut outcome) = (0, Ok(()));
            writer.begin(&source, &mut written.text);
            let answer = command.task.list(workers, self.row(index), |board| {
                writer.list_item(&source, before, board, &mut written.text);
                (before, outcome) = (before + 1, spill(&mut written, &mut output));
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            (self.written, self.output) = (written, output);
            outcome.and_then(|()| self.end(&source, &answer))?;
            answers.push(answer);
        }
        self.count(&answers);
        Ok(())
    }
}

/// Hands on what has been written, if there is much of it and the output is at hand.
#[inline]
fn spill(written: &mut Written, output: &mut Option<&mut Output<'_>>) -> Result<(), Error> {
    let output = output.as_mut().filter(|_| written.text.len() >= WRITE_BYTES);
    output.map_or(Ok(()), |output| output.write(std::mem::take(written).text))
}
