//! The `xdoku` command: arguments in, one library call, results out.

mod args;
mod inputs;
mod report;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::args::Cli;
use crate::report::Report;

const FINDINGS: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

fn main() -> ExitCode {
    keep_freed_memory();
    let cli = Cli::parse_from(std::env::args_os().map(inputs::shield_dashes));
    run(&cli).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(sudoku_batch::Error::is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        // If standard error is closed too, the exit code is all that is left to say it with.
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(COULD_NOT_RUN)
    })
}

/// glibc hands freed memory back to the system until it has once seen a large allocation freed.
/// Without this, each block's buffers are paged in afresh, which costs easy corpora a fifth of
/// their time. The allocation is never touched, and other allocators ignore it.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}

fn run(cli: &Cli) -> anyhow::Result<ExitCode> {
    let (task, options) = cli.command.task();
    let batch = options.batch(task);
    let report = Report::start(&batch, options.quiet);
    let progress = |progress: sudoku_batch::Progress<'_>| report.update(progress);
    let summary = match &options.output {
        Some(path) if path.as_os_str() != "-" => {
            batch.run_to_file(path, options.resume, progress)?
        }
        _ => batch.run(report.beside(io::stdout().lock()), progress)?,
    };
    report.finish(&summary);
    Ok(if summary.has_findings() { ExitCode::from(FINDINGS) } else { ExitCode::SUCCESS })
}
