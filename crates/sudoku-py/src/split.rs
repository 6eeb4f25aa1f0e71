//! Dealing rows to sets.

use itertools::izip;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use sudoku_tasks::{Shares, Splitter};

use crate::setting::bad_value;

/// The number of each row's set. A link of -1 is none.
#[pyfunction]
pub fn split<'py>(
    py: Python<'py>,
    links: [PyReadonlyArray1<'py, i64>; 2],
    strata: PyReadonlyArray1<'py, u16>,
    validation: f64,
    test: f64,
    seed: u64,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let (shares, mut splitter) =
        (Shares::new(validation, test).map_err(bad_value)?, Splitter::default());
    for (&first, &second, &stratum) in
        izip!(links[0].as_slice()?, links[1].as_slice()?, strata.as_slice()?)
    {
        if !splitter.add([first, second].map(|link| link.try_into().ok()), stratum) {
            return Err(bad_value(format!("there are more than {} rows", Splitter::MAX_ROWS)));
        }
    }
    Ok(py.detach(|| splitter.deal(shares, seed)).sets.into_pyarray(py))
}
