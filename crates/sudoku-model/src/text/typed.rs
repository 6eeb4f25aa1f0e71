//! Tables that are not text, such as Parquet files and NumPy arrays. The caller decodes them.

use std::borrow::Cow;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use itertools::Itertools;

use super::block::Payload;
use super::error::Fault;
use super::header::{Header, SURVEYED_ROWS};
use super::names::Purpose;
use super::options::Dialect;
use super::{Alphabet, Block, Puzzle, ReadError, ReadOptions, Record};
use crate::Board;

/// Some rows of a table.
pub trait TypedRows: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// How many there are.
    fn count(&self) -> usize;

    /// A value as text: a list as JSON, and nothing for a missing value.
    fn text(&self, row: usize, column: usize) -> Cow<'_, str>;

    /// The numbers in a value, if it is a list of 81 small ones. This only saves reading its text.
    fn cells(&self, row: usize, column: usize) -> Option<[u8; 81]>;
}

/// Makes blocks of a table's rows, choosing among its columns as a [`Reader`](super::Reader) would.
#[derive(Debug)]
pub struct TypedReader {
    table: Arc<TypedTable>,
    dialect: Arc<Dialect>,
    warnings: Vec<String>,
}

#[derive(Debug)]
pub(super) struct TypedTable {
    pub header: Header,
    /// The column of puzzles.
    pub column: usize,
}

impl TypedReader {
    /// A reader for columns with these names, going by the table's `first` rows.
    ///
    /// # Errors
    /// The column of puzzles cannot be told, or holds them in a form that is not read.
    pub fn new(
        names: Vec<String>,
        first: &dyn TypedRows,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let (mut dialect, fail) =
            (Dialect::new(options), |fault: Fault| fault.at(1).named(options.names));
        let fields = |row| (0..names.len()).map(|column| first.text(row, column)).collect_vec();
        let rows = (0..first.count().min(SURVEYED_ROWS)).map(fields).collect_vec();
        let mut header = Header::new(names, &dialect);
        let survey = header.survey(&rows.iter().map(Vec::as_slice).collect_vec(), &dialect);
        let survey = survey.map_err(fail)?;
        // All values of a column have one type, so what is said of the first holds for the rest.
        let read = |row: &Vec<_>| {
            dialect.read_field(&header.columns[survey.column].text(|at| Cow::clone(&row[at])))
        };
        if let Some(Err(cause)) = rows.first().filter(|_| survey.puzzles.is_empty()).map(read)
            && matches!(cause.fault(), Fault::Unsupported(_) | Fault::TooLarge)
        {
            return Err(fail(cause.fault().clone()));
        }
        dialect.infer_from(&survey.puzzles);
        let (table, warnings) = (TypedTable { header, column: survey.column }, survey.warning);
        Ok(Self {
            table: table.into(),
            dialect: dialect.into(),
            warnings: Vec::from_iter(warnings),
        })
    }

    /// Whether a nested value with this name holds rules, and so is one column and not one for each of
    /// its fields.
    pub fn holds_rules(name: &str, options: &ReadOptions) -> bool {
        matches!(Purpose::of(name, options), Purpose::Rules(_))
    }

    /// The block of these rows. A record's `line` is its row's number, from `first_row`.
    pub fn block(&self, rows: Box<dyn TypedRows>, first_row: u64) -> Block {
        Block::new(
            Payload::Typed(rows, first_row, Arc::clone(&self.table)),
            Arc::clone(&self.dialect),
        )
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.table.header.names
    }

    /// Which of those holds the puzzles, unless each holds one cell.
    pub fn puzzle_column(&self) -> Option<usize> {
        Some(self.table.column).filter(|&column| column < self.columns().len())
    }

    /// What the user should know of how the table is read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl TypedTable {
    pub fn read(&self, rows: &dyn TypedRows, first_row: u64, dialect: &Dialect) -> Vec<Record> {
        let (header, mut records) = (&self.header, Vec::with_capacity(rows.count()));
        let is_plain = header.has_no_rules() && self.column < header.names.len();
        let dialect = if header.names_rules() { dialect.any_side() } else { dialect };
        for (line, row) in (first_row..).zip(0..rows.count()) {
            let record = |puzzle| Record::at(line, puzzle, row..row);
            match is_plain.then(|| classic_board(rows, row, self.column, dialect)).flatten() {
                Some(board) => records.push(record(Ok(Puzzle::new(board, Alphabet::STANDARD)))),
                None => {
                    let field = |column| rows.text(row, column);
                    let puzzle = dialect.read_field(&header.columns[self.column].text(field));
                    records.push(record(
                        puzzle.and_then(|it| header.with_rules(it, None, field, dialect)),
                    ));
                }
            }
        }
        records
    }
}

/// The value in a column, if it is a 9x9 board in one of the commonest forms.
#[inline(always)]
pub(super) fn classic_board(
    rows: &dyn TypedRows,
    row: usize,
    column: usize,
    dialect: &Dialect,
) -> Option<Board> {
    match rows.cells(row, column) {
        Some(cells) => Board::from_values(&cells).ok().filter(|_| dialect.allows_classic()),
        None => Some(dialect.decode_classic(rows.text(row, column).as_bytes())?.board),
    }
}
