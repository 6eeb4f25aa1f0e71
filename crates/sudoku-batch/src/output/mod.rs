//! Writing records: one writer for each format, and the places that their bytes go to.
//!
//! A writer knows no task. It gets a [`Schema`] once, and then each [`Record`].

mod checkpoint;
mod columns;
mod csv;
mod destination;
mod file;
mod jsonl;
mod paths;
mod rows;
#[cfg(feature = "tables")]
mod table;
mod text;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use sudoku_model::text::{Alphabet, Block, Puzzle, Record as InputRecord, Row};
use sudoku_model::{Board, RuleOptions};
use sudoku_tasks::{Answer, Field, Text, Value};

pub(crate) use self::checkpoint::{Hasher, RunKey};
pub(crate) use self::columns::Kind;
pub(crate) use self::destination::{Destination, Output, Plan, write_to, write_whole};
pub(crate) use self::file::saved_option;
pub(crate) use self::jsonl::escape_controls;
pub(crate) use self::paths::check_targets;
use crate::Error;
use crate::input::InputInfo;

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
    /// Like [`Self::Csv`], with the input's columns in their own types. It is written at the run's end.
    #[cfg(feature = "tables")]
    Parquet,
}

impl Format {
    /// What a resume file calls the format; `None` for the default.
    pub(crate) fn stored_name(self) -> Option<&'static str> {
        match self {
            Self::Line => None,
            Self::Grid => Some("grid"),
            Self::GridIfAlone => Some("grid if alone"),
            Self::Csv => Some("csv"),
            Self::Jsonl => Some("jsonl"),
            #[cfg(feature = "tables")]
            Self::Parquet => Some("parquet"),
        }
    }

    /// The most that an integer column holds; `None` if there is no limit.
    pub(crate) fn highest_integer(self) -> Option<std::num::NonZeroU64> {
        match self {
            #[cfg(feature = "tables")]
            Self::Parquet => std::num::NonZeroU64::new(i64::MAX as u64),
            _ => None,
        }
    }

    /// Whether the header must name every field, so that the inputs have to be looked at first.
    pub(crate) fn has_columns(self) -> bool {
        !matches!(self, Self::Line | Self::Grid | Self::GridIfAlone | Self::Jsonl)
    }

    /// The writer. `is_alone` says whether there is just one record.
    pub(crate) fn writer(self, schema: Schema, is_alone: impl FnOnce() -> bool) -> Box<dyn Writer> {
        let writes_rows = schema.writes_rows;
        match self {
            #[cfg(feature = "tables")]
            Self::Parquet => Box::new(table::Table::new(schema, false)),
            #[cfg(feature = "tables")]
            Self::Line if writes_rows && !schema.inputs.is_empty() => {
                Box::new(table::Table::new(schema, true))
            }
            Self::Csv => Box::new(csv::Csv::new(schema)),
            Self::Jsonl => Box::new(jsonl::Jsonl(schema)),
            Self::Grid => Box::new(text::Grids { writes_rows }),
            Self::Line | Self::GridIfAlone if writes_rows => Box::new(rows::Rows),
            Self::GridIfAlone if is_alone() => Box::new(text::Grids { writes_rows }),
            Self::Line | Self::GridIfAlone => Box::new(text::Lines),
        }
    }
}

/// What all the records of a run have.
#[derive(Default)]
pub(crate) struct Schema {
    /// The names and kinds of the [`Results`].
    pub fields: Vec<(&'static str, Kind)>,
    /// The name of a field before those, whose boards are [listed](Writer::list_item) one by one.
    pub list: Option<&'static str>,
    /// Whether records have a [`Source`].
    pub has_sources: bool,
    /// Whether they say which input they come from.
    pub names_file: bool,
    /// Whether they keep the other fields of their rows, whatever the input's layout.
    pub keeps_fields: bool,
    /// Whether the formats for people write the input's rows in place of the results.
    pub writes_rows: bool,
    /// Whether the rules are left out, because the records before these have none.
    pub omits_rules: bool,
    /// For a format that [has columns](Format::has_columns), or for rows that have types: the inputs,
    /// and whether the rules that all puzzles share are unusual.
    pub inputs: Vec<Arc<InputInfo>>,
    pub has_shared_rules: bool,
}

/// What is written for one row.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub source: Option<&'a Source<'a>>,
    pub results: &'a dyn Results,
}

/// The puzzle that a record is about, and where it came from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub line: u64,
    /// The puzzle, or the text that stood in its place.
    pub puzzle: Result<&'a Puzzle, &'a str>,
    /// Its rules, unless they are the usual ones.
    pub rules: Option<&'a RuleOptions>,
    /// `None` for a puzzle that was generated.
    pub read: Option<(&'a InputInfo, &'a Block, &'a InputRecord)>,
    /// New text for some of the row's fields, by their places.
    pub changes: &'a [(usize, String)],
}

impl<'a> Source<'a> {
    /// A puzzle that comes from no input.
    pub fn new(line: u64, puzzle: Result<&'a Puzzle, &'a str>) -> Self {
        Self { line, puzzle, rules: None, read: None, changes: &[] }
    }

    fn input(&self) -> Option<&'a InputInfo> {
        self.read.map(|(input, ..)| input)
    }

    fn row(&self) -> Option<Row<'a>> {
        self.read.map(|(_, block, record)| block.row(record))
    }

    /// The row's fields with the changes made.
    fn fields(&self) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
        self.row().map(|row| row.changed(self.changes)).unwrap_or_default()
    }

    /// The value of the field `puzzle`.
    fn value(&self) -> Value<'a> {
        self.puzzle.map_or_else(|text| Value::Text(text.into()), |p| Value::Board(&p.board))
    }
}

/// The alphabet that a record's boards are spelled in.
#[inline]
fn alphabet_of<'a>(source: Option<&Source<'a>>) -> &'a Alphabet {
    let puzzle = source.and_then(|source| source.puzzle.ok());
    puzzle.map_or(&Alphabet::STANDARD, |puzzle| &puzzle.alphabet)
}

/// What was found out, for programs and for people.
pub(crate) trait Results {
    /// The value of the schema's field with this index, if it applies.
    fn value(&self, field: usize) -> Option<Value<'_>>;

    fn describe(&self, text: &mut dyn Text);

    /// Why the puzzle is malformed, if it is.
    fn error(&self) -> &str {
        ""
    }
}

/// An answer, with its task's fields and its task's way to describe it.
pub(crate) struct Described<'a, T, F>(pub &'a Answer<T>, pub &'a [Field<T>], pub F);

impl<T, F: Fn(&Answer<T>, &mut dyn Text)> Results for Described<'_, T, F> {
    fn value(&self, field: usize) -> Option<Value<'_>> {
        self.1[field].value(self.0)
    }

    fn describe(&self, text: &mut dyn Text) {
        self.2(self.0, text);
    }

    fn error(&self) -> &str {
        self.0.error.as_deref().unwrap_or_default()
    }
}

/// Values that no task gave, and their line for people.
impl Results for (&[Option<Value<'_>>], &str) {
    fn value(&self, field: usize) -> Option<Value<'_>> {
        self.0[field].clone()
    }

    fn describe(&self, text: &mut dyn Text) {
        text.words(self.1);
    }
}

/// A format. A record is written in steps, since the boards of a list may be too many to hold.
pub(crate) trait Writer: Sync {
    /// What comes before the first record, which is from this input.
    fn header(&self, _input: Option<&InputInfo>) -> Vec<u8> {
        Vec::new()
    }

    /// Whether records of a `later` input can stand under the header of the `first`.
    fn can_join(&self, _first: &InputInfo, _later: &InputInfo) -> bool {
        true
    }

    /// Writes all that comes before the list's items, or before the results if there is no list.
    fn begin(&self, _source: &Source<'_>, _out: &mut Vec<u8>) {}

    /// Writes a board of the list, which has `before` others before it.
    fn list_item(&self, source: &Source<'_>, _before: u64, board: &Board, out: &mut Vec<u8>) {
        alphabet_of(Some(source)).write_line(board, out);
        out.push(b'\n');
    }

    /// Writes the rest of a record, or all of one that has no source.
    fn end(&self, record: Record<'_>, out: &mut Vec<u8>) -> Result<(), Error>;

    /// What makes the output from all the records, if it can only be written whole.
    fn converter(&self) -> Option<Convert> {
        None
    }
}

pub(crate) type Convert = Box<dyn FnOnce(&File, &mut (dyn Write + Send)) -> io::Result<()> + Send>;
