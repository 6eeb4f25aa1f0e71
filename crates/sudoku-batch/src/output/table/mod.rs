//! The `parquet` format, and the rows of a Parquet or Arrow input in that same format.
//!
//! Such a file can only be written whole. So a run first writes its records as lines of JSON, which can
//! be dropped, counted and resumed like any others, and those are converted at its end. A typed row is
//! only named there, and is then taken from its input again, so that its values keep their types.
//!
//! Users keep the lines of an interrupted run, so they are a stored format. In version 1 the first is
//! [`HEADER`], and each other is `[INPUT, LINE, [[COLUMN, TEXT], ...], [ADDED VALUE, ...]]`.

mod arrays;
mod convert;

use std::io;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef};
use itertools::Itertools;
use sudoku_model::Board;
use sudoku_tasks::Value;

use super::columns::Columns;
use super::jsonl::{write_json, write_value};
use super::{Convert, Record, Schema, Source, Writer, alphabet_of, csv};
use crate::Error;
use crate::input::InputInfo;

const HEADER: &str = r#"{"records":"to be converted","version":1}"#;

pub(super) struct Table(Arc<Layout>);

struct Layout {
    columns: Columns,
    /// Whether just the input's rows are written, in its own format.
    is_rows: bool,
}

impl Table {
    pub fn new(schema: Schema, is_rows: bool) -> Self {
        let names =
            |input: &InputInfo| own_fields(input).iter().map(|it| it.name().clone()).collect();
        Self(Arc::new(Layout { columns: Columns::new(schema, names), is_rows }))
    }
}

/// An input's own columns. Those of a text have no type but that.
fn own_fields(input: &InputInfo) -> Vec<FieldRef> {
    match &input.table {
        Some(table) => table.schema.fields().to_vec(),
        None => {
            input.columns.iter().map(|name| Field::new(name, DataType::Utf8, true).into()).collect()
        }
    }
}

impl Layout {
    /// For each of the inputs' own columns, its field in each input that has it.
    fn own_fields(&self) -> Vec<Vec<Option<FieldRef>>> {
        let Columns { schema, own, positions, .. } = &self.columns;
        let inputs = schema.inputs.iter().map(|input| own_fields(input)).collect_vec();
        let fields = |column: usize| {
            inputs
                .iter()
                .zip(positions)
                .map(|(fields, at)| Some(fields[at[column]?].clone()))
                .collect()
        };
        (0..own.len()).map(fields).collect()
    }
}

impl Writer for Table {
    fn header(&self, _: Option<&InputInfo>) -> Vec<u8> {
        format!("{HEADER}\n").into_bytes()
    }

    fn can_join(&self, first: &InputInfo, later: &InputInfo) -> bool {
        let suits = |fields: &Vec<Option<FieldRef>>| match (
            &fields[later.index],
            fields.iter().flatten().next(),
        ) {
            (Some(own), Some(first)) => own.data_type() == first.data_type(),
            _ => true,
        };
        let positions = &self.0.columns.positions;
        first.index == later.index
            || self.0.own_fields().iter().all(suits)
                && (!self.0.is_rows
                    || later.table.is_some() && positions[first.index] == positions[later.index])
    }

    fn begin(&self, source: &Source<'_>, out: &mut Vec<u8>) {
        let input = source.input();
        out.push(b'[');
        write_json(&(input.map_or(0, |input| input.index)), out);
        out.push(b',');
        write_json(&source.line, out);
        out.push(b',');
        match input.filter(|input| input.table.is_none() && !input.columns.is_empty()) {
            Some(_) => write_json(
                &source.fields().into_iter().map(|it| it.1).enumerate().collect_vec(),
                out,
            ),
            None => write_json(&source.changes, out),
        }
        out.extend_from_slice(b",[");
        if !self.0.is_rows {
            self.0.columns.place(source, |value| write_next(Some(value), source.into(), out));
            self.0.columns.schema.list.iter().for_each(|_| out.push(b'['));
        }
    }

    fn list_item(&self, source: &Source<'_>, before: u64, board: &Board, out: &mut Vec<u8>) {
        out.extend((before > 0).then_some(b','));
        write_value(&Value::Board(board), alphabet_of(Some(source)), out);
    }

    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let (Record { source, results }, columns) = (record, &self.0.columns);
        match source {
            Some(source) if !csv::unnamed_fields(source).is_empty() => {
                let place =
                    format!("{}:{}", source.input().map_or("", |input| &input.name), source.line);
                let cause = format!(
                    "the row at {place} has more fields than its header, and only CSV keeps those"
                );
                return Err(Error::Write {
                    output: "Parquet".to_owned(),
                    cause: io::Error::other(cause),
                });
            }
            Some(_) => {}
            None => out.extend_from_slice(b"[0,0,[],["),
        }
        if !self.0.is_rows {
            columns.schema.list.iter().for_each(|_| out.extend_from_slice(b"],"));
            let values = (0..columns.schema.fields.len()).map(|field| results.value(field));
            values.chain(columns.rules(source)?).for_each(|value| write_next(value, source, out));
            out.pop();
        }
        out.extend_from_slice(b"]]\n");
        Ok(())
    }

    fn converter(&self) -> Option<Convert> {
        let layout = Arc::clone(&self.0);
        Some(Box::new(move |records, out| convert::convert(&layout, records, out)))
    }
}

/// Writes a value and the comma after it.
fn write_next(value: Option<Value<'_>>, source: Option<&Source<'_>>, out: &mut Vec<u8>) {
    match value {
        Some(Value::Json(json)) => write_json(&json, out),
        Some(value) => write_value(&value, alphabet_of(source), out),
        None => out.extend_from_slice(b"null"),
    }
    out.push(b',');
}
