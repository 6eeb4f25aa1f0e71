//! Parquet and Arrow files as rows.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::panic::AssertUnwindSafe;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use sudoku_model::text::{ReadOptions, TypedReader, TypedRows};

use super::guard::{guarded, refusal};
use super::{BLOCK_ROWS, Parts, values};
use crate::error::printable;
use crate::input::unpack::TableFormat;

/// About the most bytes of a Parquet file's rows that are decoded at once.
const BLOCK_BYTES: i64 = 1 << 20;

/// The rows of a file, a block's worth at a time.
pub(crate) struct Batches {
    format: TableFormat,
    reader: Box<dyn RecordBatchReader + Send>,
    /// What is left of the last batch. Those of an Arrow file are as large as it made them.
    rest: Option<RecordBatch>,
}

impl Batches {
    pub(super) fn open(format: TableFormat, file: File) -> io::Result<Self> {
        let reader = guarded(format, || -> io::Result<Box<dyn RecordBatchReader + Send>> {
            Ok(match format {
                TableFormat::Parquet => {
                    let builder =
                        ParquetRecordBatchReaderBuilder::try_new(file).map_err(io::Error::other)?;
                    let groups = builder.metadata().row_groups().iter();
                    let longest =
                        groups.map(|it| it.total_byte_size() / it.num_rows().max(1)).max();
                    let rows =
                        (BLOCK_BYTES / longest.unwrap_or(1).max(1)).clamp(40, BLOCK_ROWS as i64);
                    Box::new(
                        builder.with_batch_size(rows as usize).build().map_err(io::Error::other)?,
                    )
                }
                TableFormat::ArrowFile => Box::new(
                    FileReader::try_new(BufReader::new(file), None).map_err(io::Error::other)?,
                ),
                _ => Box::new(
                    StreamReader::try_new(BufReader::new(whole_stream(file)?), None)
                        .map_err(io::Error::other)?,
                ),
            })
        })?;
        Ok(Self { format, reader, rest: None })
    }

    pub fn schema(&self) -> SchemaRef {
        self.reader.schema()
    }

    /// The next rows, of which there are some; `None` at the end.
    pub fn next(&mut self) -> io::Result<Option<RecordBatch>> {
        loop {
            if let Some(rest) = self.rest.take().filter(|rest| rest.num_rows() > 0) {
                let rows = rest.num_rows().min(BLOCK_ROWS);
                self.rest = Some(rest.slice(rows, rest.num_rows() - rows));
                return Ok(Some(rest.slice(0, rows)));
            }
            self.rest =
                guarded(self.format, || self.reader.next().transpose().map_err(io::Error::other))?;
            if self.rest.is_none() {
                return Ok(None);
            }
        }
    }
}

/// An Arrow stream that is cut between two batches would otherwise pass for a shorter one.
fn whole_stream(mut file: File) -> io::Result<File> {
    let mut end = [0; 8];
    if file.metadata()?.len() >= 8 {
        file.seek(SeekFrom::End(-8))?;
        file.read_exact(&mut end)?;
    }
    match end {
        [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0] => file.rewind().map(|()| file),
        _ => Err(io::Error::other("it lacks the mark that ends a stream")),
    }
}

/// The names of a table's columns, and the path to each. A struct has a column for each of its fields.
pub(super) fn columns(
    schema: &Schema,
    options: &ReadOptions,
) -> io::Result<(Vec<String>, Vec<Vec<usize>>)> {
    let top = schema.fields().iter().enumerate().rev();
    let mut pending: Vec<_> =
        top.map(|(at, field)| (field.name().clone(), vec![at], field)).collect();
    let mut columns = Vec::new();
    while let Some((name, path, field)) = pending.pop() {
        match field.data_type() {
            DataType::Struct(fields) if !TypedReader::holds_rules(&name, options) => {
                for (at, inner) in fields.iter().enumerate().rev() {
                    pending.push((
                        format!("{name}.{}", inner.name()),
                        [&path[..], &[at]].concat(),
                        inner,
                    ));
                }
            }
            _ if is_permuted(field) => Err(refusal(format!(
                "the column \"{}\" is a tensor whose axes are stored in another order; save it without a permutation",
                printable(&name)
            )))?,
            _ => columns.push((name, path)),
        }
    }
    Ok(columns.into_iter().unzip())
}

fn is_permuted(field: &Field) -> bool {
    let metadata =
        field.extension_type_metadata().and_then(|it| it.parse::<serde_json::Value>().ok());
    let axes = metadata.as_ref().and_then(|metadata| metadata["permutation"].as_array());
    axes.is_some_and(|axes| !axes.iter().map(|axis| axis.as_u64()).is_sorted())
}

pub(super) fn parts(mut batches: Batches, paths: Vec<Vec<usize>>) -> Parts {
    Box::new(move || {
        let rows = |batch: RecordBatch| -> Box<dyn TypedRows> {
            let columns = paths.iter().map(|path| column_at(&batch, path)).collect();
            Box::new(Rows { count: batch.num_rows(), columns: AssertUnwindSafe(columns) })
        };
        Ok(batches.next()?.map(rows))
    })
}

/// A column inside structs. It is missing wherever one of those is.
fn column_at(batch: &RecordBatch, path: &[usize]) -> ArrayRef {
    let inner = |outer: ArrayRef, &at: &usize| outer.as_struct().flatten().1.swap_remove(at);
    path[1..].iter().fold(batch.column(path[0]).clone(), inner)
}

#[derive(Debug)]
struct Rows {
    count: usize,
    /// Arrays never change, so a panic cannot leave them broken.
    columns: AssertUnwindSafe<Vec<ArrayRef>>,
}

impl TypedRows for Rows {
    fn count(&self) -> usize {
        self.count
    }

    fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        values::text(&*self.columns[column], row)
    }

    fn cells(&self, row: usize, column: usize) -> Option<[u8; 81]> {
        let array: &dyn Array = &*self.columns[column];
        (array.data_type() != &DataType::Utf8).then(|| values::cells(array, row))?
    }
}
