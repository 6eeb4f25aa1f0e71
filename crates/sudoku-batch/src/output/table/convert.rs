//! From a finished run's records to a Parquet or Arrow file, in bounded memory.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, StringArray, UInt32Array, new_null_array};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::{DataType, Field, FieldRef, Schema, SchemaRef};
use arrow_select::take::take;
use itertools::Itertools;
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;
use serde_json::Value;

use super::{HEADER, Layout, arrays};
use crate::input::{Batches, TableFormat};

/// How many records, or bytes of them, are converted at once.
const BATCH_ROWS: usize = 4096;
const BATCH_BYTES: usize = 4 << 20;

/// A Parquet file's row group is held until it is complete.
const GROUP_ROWS: usize = 128 << 10;
const GROUP_BYTES: usize = 32 << 20;

pub(super) type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(serde::Deserialize)]
struct Record {
    input: usize,
    line: u64,
    /// The text of its own fields by their places. A typed row has just those that have changed.
    texts: Vec<(usize, String)>,
    added: Vec<Value>,
}

/// Some rows of a typed input, and the line of the first.
struct Cursor {
    input: usize,
    batches: Batches,
    rows: Option<RecordBatch>,
    first_line: u64,
}

impl Cursor {
    fn end(&self) -> u64 {
        self.first_line + self.rows.as_ref().map_or(0, |rows| rows.num_rows() as u64)
    }
}

pub(super) fn convert(
    layout: &Layout,
    records: &File,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    write_all(layout, records, out).map_err(|error| {
        // A closed pipe or a full disk must stay that.
        let mut causes =
            std::iter::successors(Some(&*error as &dyn Error), |&error| error.source());
        let kind = causes.find_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind);
        io::Error::new(kind.unwrap_or(io::ErrorKind::Other), error)
    })
}

fn write_all(layout: &Layout, records: &File, out: &mut (dyn Write + Send)) -> Outcome<()> {
    let inputs = &layout.columns.schema.inputs;
    let schema = schema_of(layout, records)?;
    let format = inputs.first().and_then(|input| input.table.as_ref()).filter(|_| layout.is_rows);
    let mut encoder = Encoder::new(format.map(|table| table.format), &schema, out)?;
    let (mut held, mut bytes, mut cursor) = (Vec::<Record>::new(), 0, None::<Cursor>);
    for record in read(records)? {
        let (record, length) = record?;
        let is_past = cursor.as_ref().is_some_and(|cursor| record.line >= cursor.end());
        let is_other = held.first().is_some_and(|first| first.input != record.input);
        if !held.is_empty()
            && (is_past || is_other || held.len() == BATCH_ROWS || bytes > BATCH_BYTES)
        {
            encoder.write(&batch_of(layout, &schema, &held, cursor.as_ref())?)?;
            (held, bytes) = (Vec::new(), 0);
        }
        cursor.take_if(|cursor| cursor.input != record.input);
        if let Some(table) = inputs.get(record.input).and_then(|input| input.table.as_ref()) {
            let cursor = match &mut cursor {
                Some(cursor) => cursor,
                None => cursor.insert(Cursor {
                    input: record.input,
                    batches: table.batches()?,
                    rows: None,
                    first_line: 1,
                }),
            };
            while record.line >= cursor.end() {
                cursor.first_line = cursor.end();
                cursor.rows = Some(cursor.batches.next()?.ok_or("an input has changed")?);
            }
        }
        held.push(record);
        bytes += length;
    }
    if !held.is_empty() {
        encoder.write(&batch_of(layout, &schema, &held, cursor.as_ref())?)?;
    }
    encoder.finish()
}

/// Each record, with its length.
fn read(mut file: &File) -> Outcome<impl Iterator<Item = Outcome<(Record, usize)>>> {
    file.rewind()?;
    let mut lines = BufReader::with_capacity(128 << 10, file).lines();
    if lines.next().transpose()?.is_some_and(|header| header != HEADER) {
        return Err("its partial file has a format that this release does not know".into());
    }
    Ok(lines.map(|line| {
        line.map_err(Into::into).and_then(|it| Ok((serde_json::from_str(&it)?, it.len())))
    }))
}

fn schema_of(layout: &Layout, records: &File) -> Outcome<SchemaRef> {
    let (columns, own) = (&layout.columns, layout.own_fields());
    let is_categorical = |field: &FieldRef| matches!(field.data_type(), DataType::Dictionary(..));
    // New boards are none of a categorical column's categories, so it becomes a plain one.
    let mut changed = BTreeSet::new();
    if columns.schema.writes_rows && own.iter().flatten().flatten().any(is_categorical) {
        for record in read(records)? {
            let (Record { input, texts, .. }, _) = record?;
            let Some(table) = &columns.schema.inputs[input].table else { continue };
            changed
                .extend(texts.iter().map(|(at, _)| table.schema.field(table.paths[*at][0]).name()));
        }
    }
    let own = own.iter().map(|fields| {
        let first = Field::clone(fields.iter().flatten().next().expect("some input has it"));
        let is_nullable =
            fields.iter().any(|field| field.as_ref().is_none_or(|it| it.is_nullable()));
        match first.data_type().clone() {
            DataType::Dictionary(_, values) if changed.contains(first.name()) => {
                Field::new(first.name(), *values, true)
            }
            _ => first.with_nullable(is_nullable),
        }
    });
    let added = if layout.is_rows { Vec::new() } else { columns.added() };
    let added = added.into_iter().map(|(name, kind)| Field::new(name, arrays::type_of(kind), true));
    // Only pandas' notes on the columns still hold once others are added.
    let table = columns.schema.inputs.first().and_then(|input| input.table.as_ref());
    let notes = table.into_iter().flat_map(|table| table.schema.metadata().iter());
    let notes = notes.filter(|(key, _)| layout.is_rows || *key == "pandas");
    let notes: std::collections::HashMap<_, _> =
        notes.map(|(key, value)| (key.clone(), value.clone())).collect();
    Ok(Schema::new_with_metadata(own.chain(added).collect_vec(), notes).into())
}

/// The records of one input, whose rows are all at the cursor if it is typed.
fn batch_of(
    layout: &Layout,
    schema: &SchemaRef,
    records: &[Record],
    cursor: Option<&Cursor>,
) -> Outcome<RecordBatch> {
    let (input, own) = (records[0].input, layout.columns.own.len());
    let texts = |field: usize| {
        let text = |record: &'_ Record| {
            record
                .texts
                .get(field)
                .filter(|it| it.0 == field)
                .or(record.texts.iter().find(|it| it.0 == field))
                .map(|it| it.1.clone())
        };
        records.iter().map(text).collect_vec()
    };
    let table = layout.columns.schema.inputs.get(input).and_then(|input| input.table.as_ref());
    let column = |(at, field): (usize, &FieldRef)| -> Outcome<ArrayRef> {
        if at >= own {
            let values =
                records.iter().map(|record| record.added.get(at - own).unwrap_or(&Value::Null));
            return arrays::added(field.data_type(), values);
        }
        let Some(at) = layout.columns.positions[input][at] else {
            return Ok(new_null_array(field.data_type(), records.len()));
        };
        let Some((table, Cursor { rows: Some(rows), first_line, .. })) = table.zip(cursor) else {
            return Ok(Arc::new(StringArray::from(texts(at))));
        };
        let places = records.iter().map(|record| record.line.saturating_sub(*first_line) as u32);
        let mut array = take(rows.column(at), &UInt32Array::from_iter_values(places), None)?;
        if array.data_type() != field.data_type() {
            array = arrays::plain(&array)?;
        }
        for (inner, path) in table.paths.iter().enumerate().filter(|(_, path)| path[0] == at) {
            array = arrays::changed(&array, &path[1..], &texts(inner))?;
        }
        arrays::compact(array)
    };
    let columns = schema.fields().iter().enumerate().map(column).try_collect()?;
    Ok(RecordBatch::try_new(Arc::clone(schema), columns)?)
}

enum Encoder<W: Write + Send> {
    Parquet(Box<ArrowWriter<W>>),
    ArrowFile(FileWriter<W>),
    ArrowStream(StreamWriter<W>),
}

impl<W: Write + Send> Encoder<W> {
    fn new(format: Option<TableFormat>, schema: &SchemaRef, out: W) -> Outcome<Self> {
        Ok(match format {
            Some(TableFormat::ArrowFile) => Self::ArrowFile(FileWriter::try_new(out, schema)?),
            Some(TableFormat::ArrowStream) => {
                Self::ArrowStream(StreamWriter::try_new(out, schema)?)
            }
            _ => {
                // Readers that ignore Arrow's schema look for its notes among the file's own.
                let notes = schema.metadata().iter().sorted();
                let notes = notes.map(|(key, value)| {
                    parquet::file::metadata::KeyValue::new(key.clone(), value.clone())
                });
                let properties = WriterProperties::builder()
                    .set_compression(Compression::SNAPPY)
                    .set_max_row_group_row_count(Some(GROUP_ROWS))
                    .set_key_value_metadata(Some(notes.collect()));
                Self::Parquet(
                    ArrowWriter::try_new(out, Arc::clone(schema), Some(properties.build()))?.into(),
                )
            }
        })
    }

    fn write(&mut self, batch: &RecordBatch) -> Outcome<()> {
        match self {
            Self::Parquet(writer) => {
                writer.write(batch)?;
                if writer.memory_size() > GROUP_BYTES {
                    writer.flush()?;
                }
            }
            Self::ArrowFile(writer) => writer.write(batch)?,
            Self::ArrowStream(writer) => writer.write(batch)?,
        }
        Ok(())
    }

    fn finish(self) -> Outcome<()> {
        let mut out = match self {
            Self::Parquet(writer) => writer.into_inner()?,
            Self::ArrowFile(writer) => writer.into_inner()?,
            Self::ArrowStream(writer) => writer.into_inner()?,
        };
        Ok(out.flush()?)
    }
}
