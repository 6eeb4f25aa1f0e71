//! What stands in for the readers of Parquet, Arrow and NumPy files in a build without them.

use std::fs::File;
use std::io;

use sudoku_model::text::{Block, ReadError, ReadOptions};

use super::blocks::InputInfo;
use super::unpack::{Bytes, Table};
use crate::Input;

pub(crate) enum TableFile {}

impl TableFile {
    pub fn extension(&self) -> &'static str {
        match *self {}
    }
}

pub(super) fn matrix_text<'a>(_: &Input, (format, ..): Table<'a>) -> io::Result<Bytes<'a>> {
    Err(format.is_not_text())
}

pub(super) fn write_array_rows(
    _: &Input,
    (format, ..): Table<'_>,
    _: impl Sized,
    _: &File,
) -> io::Result<()> {
    Err(format.is_not_text())
}

pub(super) enum TableReader {}

impl TableReader {
    pub fn open(
        _: &Input,
        (format, ..): Table<'_>,
        _: &ReadOptions,
        _: &mut InputInfo,
    ) -> Result<Self, ReadError> {
        let cause = format!("{} files need sudoku-batch's feature \"tables\"", format.name());
        Err(io::Error::other(cause).into())
    }

    pub fn next_block(&mut self) -> Result<Option<Block>, ReadError> {
        match *self {}
    }

    pub fn advance(&mut self) -> u64 {
        match *self {}
    }
}
