//! Inputs that are tables with types and not text: Parquet, Arrow and NumPy files.

mod arrow;
mod guard;
mod npy;
mod values;

use std::fs::File;
use std::io::{self, Seek};
use std::sync::Arc;

use arrow_schema::SchemaRef;
use sudoku_model::text::{Block, Layout, ReadError, ReadOptions, TypedReader, TypedRows};

pub(crate) use self::arrow::Batches;
use self::guard::guarded;
use super::blocks::InputInfo;
use super::unpack::{Bytes, Table, TableFormat};
use super::{Input, Version, check_unchanged, version_of};

/// How many rows make a block, unless they are long.
const BLOCK_ROWS: usize = 1024;

type Parts = Box<dyn FnMut() -> io::Result<Option<Box<dyn TypedRows>>> + Send>;

/// A Parquet or Arrow input, whose rows an output can take again in their own types.
pub(crate) struct TableFile {
    pub format: TableFormat,
    pub schema: SchemaRef,
    /// For each of the input's columns, its place in the schema and then in each struct around it.
    pub paths: Vec<Vec<usize>>,
    stored: Stored,
}

impl TableFile {
    /// The usual one for its format.
    pub fn extension(&self) -> &'static str {
        if self.format == TableFormat::Parquet { "parquet" } else { "arrow" }
    }

    pub fn batches(&self) -> io::Result<Batches> {
        Batches::open(self.format, self.stored.open()?)
    }
}

/// These formats are not read from start to end, so a pipe or an archive is copied to a file first.
struct Stored {
    input: Input,
    copy: Option<File>,
}

impl Stored {
    fn new(input: &Input, mut bytes: Bytes<'_>, is_packed: bool) -> io::Result<Self> {
        let mut copy = None;
        if is_packed || input.regular_file()?.is_none() {
            io::copy(&mut bytes, copy.insert(tempfile::tempfile()?))?;
        }
        Ok(Self { input: input.pinned(), copy })
    }

    fn open(&self) -> io::Result<File> {
        let mut file = match &self.copy {
            Some(copy) => copy.try_clone()?,
            None => self.input.regular_file()?.ok_or(io::ErrorKind::NotFound)?,
        };
        file.rewind().map(|()| file)
    }
}

/// A NumPy matrix as text, with a line for each row.
pub(super) fn matrix_text<'a>(
    input: &Input,
    (format, bytes, is_packed): Table<'a>,
) -> io::Result<Bytes<'a>> {
    if format != TableFormat::Npy {
        return Err(format.is_not_text());
    }
    let file = Stored::new(input, bytes, is_packed)?.open()?;
    Ok(Box::new(io::Cursor::new(guarded(format, || npy::matrix_text(file))?)))
}

pub(super) fn write_array_rows(
    input: &Input,
    (_, bytes, is_packed): Table<'_>,
    kept: impl Iterator<Item = bool> + Clone,
    out: &File,
) -> io::Result<()> {
    npy::write_rows(Stored::new(input, bytes, is_packed)?.open()?, kept, out)
}

/// The blocks of a table.
pub(super) struct TableReader {
    format: TableFormat,
    /// `None` if the table has no rows.
    reader: Option<TypedReader>,
    first: Option<Box<dyn TypedRows>>,
    rest: Parts,
    rows: u64,
    /// What the file must stay.
    version: Option<Version>,
    /// The file that `rest` reads, and how far it is known to have come.
    progress: (File, u64),
}

impl TableReader {
    /// Opens a table, and fills in what `info` has to say of it.
    pub fn open(
        input: &Input,
        (format, bytes, is_packed): Table<'_>,
        options: &ReadOptions,
        info: &mut InputInfo,
    ) -> Result<Self, ReadError> {
        let stored = Stored::new(input, bytes, is_packed)?;
        let file = stored.open()?;
        let (version, progress) = (version_of(file.metadata()), (file.try_clone()?, 0));
        let (names, mut rest) = if format == TableFormat::Npy {
            (info.layout, info.is_array) = (Some(Layout::Lines), true);
            guarded(format, || npy::open(file))?
        } else {
            let batches = Batches::open(format, file)?;
            let (schema, (names, paths)) =
                (batches.schema(), arrow::columns(&batches.schema(), options)?);
            (info.layout, info.columns) = (Some(Layout::Table), names.clone());
            info.table = Some(Arc::new(TableFile { format, schema, paths: paths.clone(), stored }));
            (names, arrow::parts(batches, paths))
        };
        let first = guarded(format, &mut rest)?;
        let reader =
            first.as_deref().map(|first| TypedReader::new(names, first, options)).transpose()?;
        if let Some(reader) = &reader {
            info.puzzle_column = reader.puzzle_column().filter(|_| !info.columns.is_empty());
            info.warnings = reader.warnings().to_vec();
        }
        Ok(Self { format, reader, first, rest, rows: 0, version, progress })
    }

    pub fn next_block(&mut self) -> Result<Option<Block>, ReadError> {
        let rows = self
            .first
            .take()
            .map_or_else(|| guarded(self.format, &mut self.rest), |it| Ok(Some(it)));
        check_unchanged(&self.progress.0, self.version)?;
        Ok(rows?.zip(self.reader.as_ref()).map(|(rows, reader)| {
            let first = self.rows + 1;
            self.rows += rows.count() as u64;
            reader.block(rows, first)
        }))
    }

    /// About how many more of the file's bytes have been read since the last call.
    pub fn advance(&mut self) -> u64 {
        let (file, before) = &mut self.progress;
        let more = file.stream_position().unwrap_or(0).saturating_sub(*before);
        *before += more;
        more
    }
}
