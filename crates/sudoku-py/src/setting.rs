//! The keyword arguments that most functions share.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use sudoku_model::text::{self, Puzzle, ReadOptions};
use sudoku_model::{Diagonal, RuleOptions, Rules};
use sudoku_solve::Strategy;

#[pyclass(frozen, module = "xdoku._native")]
pub struct Setting {
    pub rules: RuleOptions,
    pub read: ReadOptions,
    pub strategy: Strategy,
    pub timeout: Option<Duration>,
}

#[pymethods]
impl Setting {
    #[new]
    #[pyo3(signature = (
        *, r#box=None, diagonals=false, diagonal=None, regions=None, windoku=false, extra_regions=Vec::new(),
        alphabet=None, strategy=None, timeout=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        r#box: Option<&str>,
        diagonals: bool,
        diagonal: Option<&str>,
        regions: Option<&str>,
        windoku: bool,
        extra_regions: Vec<String>,
        alphabet: Option<&str>,
        strategy: Option<&str>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let (mut rules, mut read) = (RuleOptions::default(), ReadOptions::default());
        (rules.shape, rules.regions, rules.windoku) =
            (parse("box", r#box)?, parse("regions", regions)?, windoku);
        if rules.shape.is_some() && rules.regions.is_some() {
            return Err(bad_value(
                "regions take the place of boxes, so give only one of box and regions",
            ));
        }
        for layout in &extra_regions {
            rules.extra_regions.extend(parse("extra_regions", Some(layout))?);
        }
        rules.diagonals = match (diagonals, diagonal) {
            (_, Some(other)) if other != "main" && other != "anti" => {
                return Err(bad_value(format!(
                    "diagonal: expected \"main\" or \"anti\", not {other:?}"
                )));
            }
            (true, _) => vec![Diagonal::Main, Diagonal::Anti],
            (false, name) => name
                .map(|name| if name == "main" { Diagonal::Main } else { Diagonal::Anti })
                .into_iter()
                .collect(),
        };
        read.alphabet = parse("alphabet", alphabet)?;
        let read = rules.constrain(&read).map_err(bad_value)?;
        Ok(Self {
            rules,
            read,
            strategy: parse("strategy", strategy)?.unwrap_or_default(),
            timeout: duration(timeout)?,
        })
    }
}

impl Setting {
    /// The one puzzle in a text, and its rules. Python is warned if it could have meant another.
    pub fn puzzle(&self, py: Python<'_>, text: &str) -> PyResult<(Puzzle, Rules)> {
        let puzzle = text::read_one(text, &self.read).map_err(bad_value)?;
        puzzle.doubt.iter().try_for_each(|doubt| warn(py, doubt))?;
        if puzzle.regions.is_some() {
            return Err(bad_value("the text has regions of its own; pass those as regions="));
        }
        let rules = self.rules.rules(puzzle.board.side()).map_err(bad_value)?;
        Ok((puzzle, rules))
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: Option<&str>) -> PyResult<Option<T>> {
    text.map(str::parse).transpose().map_err(|cause| bad_value(format!("{name}: {cause}")))
}

pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        Some(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).ok()),
        Some(other) => {
            Err(bad_value(format!("timeout: expected a number of seconds above 0, not {other}")))
        }
        None => Ok(None),
    }
}

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(in_python_terms(&cause))
}

pub fn warn(py: Python<'_>, cause: &impl Display) -> PyResult<()> {
    let category = py.get_type::<PyUserWarning>();
    py.import("warnings")?.call_method1("warn", (in_python_terms(cause), category, 3)).map(drop)
}

/// The library's advice names flags, which here are keywords.
pub fn in_python_terms(cause: &impl Display) -> String {
    cause
        .to_string()
        .replace("--alphabet", "alphabet=")
        .replace("--box ", "box=")
        .replace("--regions", "regions=")
}
