//! The flags of the commands that work through a [`Dataset`].

use std::io;

use clap::Args;
use sudoku_batch::dataset::Dataset;
use sudoku_batch::{Error, Format, Task};

use crate::options::{FormatName, Output, Puzzles, Work};
use crate::report::Report;

#[derive(Debug, Args)]
pub struct Source {
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    pub output: Output,
}

impl Source {
    pub fn run<T>(
        &self,
        format: Format,
        report: &mut Report,
        task: impl FnOnce(Dataset<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut batch = self.work.apply(self.puzzles.batch(Task::Validate));
        batch.format = format;
        report.start(&batch.inputs);
        let dataset = match self.output.path() {
            Some(path) => Dataset::to_file(&batch, path),
            None => Dataset::new(&batch, report.beside(io::stdout())),
        };
        task(dataset.with_progress(|progress| report.update(progress)))
    }
}

#[derive(Debug, Args)]
pub struct Shared {
    #[command(flatten)]
    source: Source,
    /// How to write the results
    #[arg(long, default_value = "line", help_heading = "Output")]
    format: FormatName,
}

impl Shared {
    pub fn run<T>(
        &self,
        report: &mut Report,
        task: impl FnOnce(Dataset<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.source.run(self.format.into(), report, task)
    }
}
