//! The keyword arguments that most functions share.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use sudoku_model::text::{self, Puzzle, ReadOptions, TypedReader};
use sudoku_model::{OptionNames, Rules};
use sudoku_solve::Stop;
use sudoku_tasks::{Settings, Workers};

/// How the libraries' messages are to spell an option.
pub const KEYWORDS: OptionNames = OptionNames::new("", "_", "=");

#[pyclass(frozen, module = "xdoku._native")]
pub struct Setting {
    settings: Settings,
    pub read: ReadOptions,
}

/// The keywords that say how to read a puzzle, and are no rules.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    alphabet: Option<String>,
    blank: Option<String>,
    regions_column: Option<String>,
    ignore_field: Option<Vec<String>>,
}

#[pymethods]
impl Setting {
    /// The rules are JSON, as in a record.
    #[new]
    fn new(
        rules: &str,
        reading: Reading,
        strategy: Option<&str>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let (mut settings, mut read) = (Settings::default(), ReadOptions::default());
        // Through a value, an error names no place in a text that the user never saw.
        let rules = serde_json::from_str(rules).and_then(serde_json::from_value);
        (settings.rules, settings.names, read.names) =
            (rules.map_err(bad_value)?, KEYWORDS, KEYWORDS);
        settings.strategy = parse("strategy", strategy)?.unwrap_or_default();
        if let Some(wrong) = timeout.filter(|seconds| seconds.is_nan() || *seconds <= 0.0) {
            Err(bad_value(format!("timeout: expected a number of seconds above 0, not {wrong}")))?;
        }
        settings.timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        read.alphabet = parse("alphabet", reading.alphabet.as_deref())?;
        read.blanks = reading.blank.unwrap_or_default();
        read.regions_column = reading.regions_column;
        read.ignored_fields = reading.ignore_field.unwrap_or_default();
        Ok(Self { read: settings.rules.constrain(&read).map_err(bad_value)?, settings })
    }

    /// Whether a column with this name may hold rules.
    fn holds_rules(&self, column: &str) -> bool {
        TypedReader::holds_rules(column, &self.read)
    }
}

impl Setting {
    /// The one puzzle in a text, and its rules. Python is warned if it could have meant another.
    pub fn puzzle(&self, py: Python<'_>, text: &str) -> PyResult<(Puzzle, Rules)> {
        let puzzle = text::read_one(text, &self.read).map_err(bad_value)?;
        puzzle.doubt.iter().try_for_each(|doubt| warn(py, &doubt.describe(KEYWORDS)))?;
        let rules = puzzle.rules.iter().fold(self.settings.rules.clone(), |all, own| all.with(own));
        let rules = rules.rules(puzzle.board.side()).map_err(bad_value)?;
        Ok((puzzle, rules))
    }

    /// All of a puzzle's rules as JSON, if its text states some.
    pub fn rules_of(&self, puzzle: &Puzzle) -> Option<String> {
        puzzle.rules.as_ref().map(|own| self.settings.rules.with(own).to_string())
    }

    /// Each call has threads of its own, since lasting ones would not survive a fork.
    pub fn workers<'a>(
        &self,
        threads: Option<NonZeroUsize>,
        stop: &'a dyn Stop,
    ) -> PyResult<Workers<'a>> {
        let mut settings = self.settings.clone();
        settings.threads = threads;
        let workers =
            Workers::new(settings).map_err(|cause| PyRuntimeError::new_err(cause.to_string()));
        Ok(workers?.with_stop(stop))
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: Option<&str>) -> PyResult<Option<T>> {
    text.map(str::parse).transpose().map_err(|cause| bad_value(format!("{name}: {cause}")))
}

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    let category = py.get_type::<PyUserWarning>();
    py.import("warnings")?.call_method1("warn", (message, category, 3)).map(drop)
}
