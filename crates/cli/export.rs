//! The command that writes puzzles for other programs.

use std::io;

use anyhow::ensure;
use clap::{Args, ValueEnum};
use sudoku_batch::{Format, Task};
use sudoku_model::text::Notation;

use crate::options::Options;
use crate::report::Report;

#[derive(Debug, Args)]
pub struct ExportArgs {
    /// What to write
    #[arg(long, value_name = "FORM", default_value = "dlx", ignore_case = true)]
    to: Target,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    /// One puzzle as an exact-cover problem in Knuth's format
    Dlx,
    /// A line of the Interactive Sudoku Solver's text for each puzzle
    Iss,
    /// A line of f-puzzles JSON for each puzzle
    Fpuzzles,
}

impl ExportArgs {
    /// Runs the command, and says whether it had findings.
    pub fn run(&self, mut report: Report) -> anyhow::Result<bool> {
        let notation = match self.to {
            Target::Dlx => return self.write_problem().map(|()| false),
            Target::Iss => Notation::Iss,
            Target::Fpuzzles => Notation::FPuzzles,
        };
        let summary = self.options.run(&mut report, |dataset| dataset.export(notation))?;
        report.finish(&summary);
        Ok(summary.has_findings())
    }

    fn write_problem(&self) -> anyhow::Result<()> {
        let batch = self.options.batch(Task::Validate, false);
        ensure!(
            batch.format == Format::Line && !batch.resume,
            "--to dlx writes one problem and no records, so it takes no --format or --resume"
        );
        Ok(match self.options.files.output.path() {
            Some(path) => batch.export_to_file(path),
            None => batch.export(io::stdout().lock()),
        }?)
    }
}
