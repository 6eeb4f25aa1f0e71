//! Each puzzle's canonical form.

use super::Dataset;
use super::desk::Desk;
use super::drive::{Job, drive};
use super::printer::Value;
use crate::{Error, Summary};

impl Dataset<'_> {
    /// Writes each puzzle's [minlex form](sudoku_model::Symmetries::canonical). A warning says so if
    /// not all the symmetries of its rules were used.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run).
    pub fn canon(self) -> Result<Summary, Error> {
        self.open(&[], |batch, sink, progress| {
            drive(&Canon, batch, Summary::default(), sink, progress, |_, (), _| {})
        })
    }
}

struct Canon;

impl Job for Canon {
    type Notes = ();
    const FIELDS: &[&str] = &["canon"];

    fn work(&self, desk: &mut Desk<'_>) {
        let findings = desk.read();
        desk.tally(&findings);
        for (index, finding) in findings.iter().enumerate() {
            let form = desk.canonical(index);
            desk.print(index, &[Value::Board(form.as_ref())], desk.error(index, finding));
        }
    }
}
