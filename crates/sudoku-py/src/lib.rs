//! `xdoku._native`: the Rust half of the Python package.
//!
//! It takes and gives only text, numbers and arrays. The classes that users see are in Python, and
//! `_native.pyi` declares what is here. This crate has no Rust API.

mod board;
mod bulk;
mod cover;
mod craft;
mod job;
mod rows;
mod setting;
mod sheet;
mod task;
mod watch;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::{alphabet, grid, line, spell, svg, values};
    #[pymodule_export]
    use crate::bulk::{many, one};
    #[pymodule_export]
    use crate::cover::Cover;
    #[pymodule_export]
    use crate::craft::{explain, generate, minimize};
    #[pymodule_export]
    use crate::rows::Rows;
    #[pymodule_export]
    use crate::setting::Setting;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const VERDICTS: [&str; 9] = crate::sheet::Outcome::NAMES;
}
