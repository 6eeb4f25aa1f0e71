//! What can be done to each row, and how it fills a sheet's columns.

use pyo3::prelude::*;
use sudoku_solve::Goal;

use crate::setting::bad_value;

#[derive(Clone, Copy)]
pub enum Task {
    /// The columns are the solution and another.
    Solve(Goal),
    /// The columns are the solution and the label's state.
    Audit,
    Validate,
    /// The number is the count, and the flag whether it is exact.
    Count(u64),
    /// The first column is the form, in the row's own alphabet or else in the standard one.
    Canon {
        is_standard: bool,
    },
    /// The columns are the technique and the grade, and the flag is whether the rating is a lower bound.
    Rate,
}

impl Task {
    pub fn named(name: &str, limit: Option<u64>) -> PyResult<Self> {
        Ok(match name {
            "solve" => Self::Solve(Goal::Prove),
            "first" => Self::Solve(Goal::First),
            "audit" => Self::Audit,
            "validate" => Self::Validate,
            "count" => Self::Count(limit.unwrap_or(u64::MAX)),
            "canon" | "class" => Self::Canon { is_standard: name == "class" },
            "rate" => Self::Rate,
            _ => return Err(bad_value(format!("there is no task {name:?}"))),
        })
    }
}
