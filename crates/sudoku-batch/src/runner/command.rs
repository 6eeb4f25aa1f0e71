//! What the runner must know of a command.

use sudoku_model::text::{Column, ColumnError, Columns};
use sudoku_solve::Strategy;

use crate::output::RunKey;
use crate::{Batch, Error, Input};

/// A task, and how a command uses it. Change the fields after [`Command::new`].
pub(crate) struct Command<'a, T> {
    pub name: &'static str,
    pub task: T,
    /// The command's own options that change its output, for telling whether a run can be resumed.
    pub options: Vec<(&'static str, Option<String>)>,
    /// More inputs that change its output.
    pub other_inputs: &'a [Input],
    /// Chooses the columns beside the puzzle's.
    pub choose: Option<&'a Choose<'a>>,
    /// Whether the task needs each row's number, or makes so much of a row that every chunk must count
    /// against the bound on memory. Blocks are then parsed and cut up as they are read.
    pub is_numbered: bool,
    /// The most records, or items of a list, that one row makes.
    pub records_per_row: u64,
    /// The task's fields that the records leave out.
    pub hidden_fields: &'static [&'static str],
    /// Whether it writes files beside its records.
    pub writes_files: bool,
    /// These are as in a [`Schema`](crate::output::Schema).
    pub list: Option<&'static str>,
    pub keeps_fields: bool,
    pub writes_rows: bool,
}

pub(super) type Choose<'a> = dyn Fn(&mut Columns) -> Result<Chosen, ColumnError> + Sync + 'a;

/// An input's columns beside the puzzle's.
#[derive(Default)]
pub(crate) struct Chosen {
    pub label: Option<Column>,
    pub prediction: Option<Column>,
    pub group: Option<Column>,
}

/// The value of an option that takes none, for [`Command::options`].
pub(crate) fn given(is_given: bool) -> Option<String> {
    is_given.then(|| "given".to_owned())
}

impl<T> Command<'_, T> {
    /// A command that writes one record for each row.
    pub fn new(name: &'static str, task: T) -> Self {
        Self {
            name,
            task,
            options: Vec::new(),
            other_inputs: &[],
            choose: None,
            is_numbered: false,
            records_per_row: 1,
            hidden_fields: &[],
            writes_files: false,
            list: None,
            keeps_fields: true,
            writes_rows: false,
        }
    }

    /// Like [`Self::new`], for records that hold no copy of their row's fields.
    pub fn brief(name: &'static str, task: T) -> Self {
        Self { keeps_fields: false, ..Self::new(name, task) }
    }

    /// `None` if an input is a stream, which a later run could not check.
    pub(super) fn key(&self, batch: &Batch, inputs: &[Input]) -> Result<Option<RunKey>, Error> {
        let shared = [
            ("input format", batch.read.layout.map(|layout| layout.name().to_owned())),
            ("alphabet", batch.read.alphabet.map(|alphabet| alphabet.to_string())),
            ("column", batch.read.column.clone()),
            ("regions column", batch.read.regions_column.clone()),
            (
                "ignore field",
                Some(batch.read.ignored_fields.join(", ")).filter(|it| !it.is_empty()),
            ),
            ("blank", Some(batch.read.blanks.clone()).filter(|blanks| !blanks.is_empty())),
            ("side", batch.read.side.map(|side| side.to_string())),
            ("strategy", (batch.strategy != Strategy::Auto).then(|| batch.strategy.to_string())),
            ("timeout", batch.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
            ("format", batch.format.stored_name().map(str::to_owned)),
        ];
        let key =
            RunKey::new(self.name, shared.into_iter().chain(self.options.clone()), &batch.rules);
        key.with_inputs(inputs.iter().chain(self.other_inputs))
    }
}
