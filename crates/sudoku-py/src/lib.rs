//! `xdoku._native`: the Rust half of the Python package.
//!
//! It takes and gives only text, numbers and arrays. The classes that users see are in Python, and
//! `_native.pyi` declares what is here. This crate has no Rust API.

mod board;
mod bulk;
mod columns;
mod cover;
mod generate;
mod interrupt;
mod rows;
mod setting;
mod split;
mod task;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::pyfunction;

    #[pymodule_export]
    use crate::board::{alphabet, grid, line, spell, svg, values};
    #[pymodule_export]
    use crate::bulk::{many, one};
    #[pymodule_export]
    use crate::cover::{CoverIterator, CoverSearch};
    #[pymodule_export]
    use crate::generate::generate;
    #[pymodule_export]
    use crate::setting::Setting;
    #[pymodule_export]
    use crate::split::split;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The names that the codes of verdicts stand for.
    #[pyfunction]
    fn verdicts() -> Vec<&'static str> {
        sudoku_tasks::Outcome::ALL.iter().map(|outcome| outcome.name()).collect()
    }
}
