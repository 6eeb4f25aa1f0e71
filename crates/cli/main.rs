//! The `xdoku` command: arguments in, one library call, results out.

mod args;
mod bench;
mod cover;
mod dataset;
mod export;
mod generate;
mod inputs;
mod manual;
mod options;
mod puzzles;
mod report;
mod serve;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use sudoku_batch::{Batch, Error, Task, Verification, Verify};
use sudoku_generate::Impossible;
use sudoku_model::ShapeError;
use sudoku_solve::Goal;

use crate::args::{Cli, Command};
use crate::options::FLAGS;
use crate::report::Report;

const FINDINGS: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

fn main() -> ExitCode {
    keep_freed_memory();
    let cli = Cli::parse_from(std::env::args_os().map(inputs::shield_dashes));
    match run(&cli) {
        Ok(has_findings) => ExitCode::from(if has_findings { FINDINGS } else { 0 }),
        Err(error) if error.downcast_ref().is_some_and(Error::is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            let advice = error.downcast_ref().map_or("", advice);
            // If standard error is closed too, the exit code is all that is left to say it with.
            let _ = writeln!(io::stderr(), "error: {error:#}{advice}");
            ExitCode::from(COULD_NOT_RUN)
        }
    }
}

/// The way out of an error, where that is a flag.
fn advice(error: &Error) -> &'static str {
    match error {
        Error::Headers(_) => "; --format csv joins columns by name",
        Error::Resume { .. } => "; to start again, leave out --resume",
        Error::Impossible(Impossible::Shape(ShapeError::NoBoxes(_))) => {
            "; give --regions, or --box 1xN for a Latin square"
        }
        _ => "",
    }
}

/// glibc hands freed memory back to the system until it has once seen a large allocation freed.
/// Without this, each block's buffers are paged in afresh, which costs easy corpora a fifth of
/// their time. The allocation is never touched, and other allocators ignore it.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}

/// Runs the command, and says whether it had findings.
fn run(cli: &Cli) -> anyhow::Result<bool> {
    let report = Report::new(cli.quiet);
    let (task, options) = match &cli.command {
        Command::Solve { first: false, options, .. } => (Task::Solve(Goal::Prove), options),
        Command::Solve { first: true, options, .. } => (Task::Solve(Goal::First), options),
        Command::Validate(options) => (Task::Validate, options),
        Command::Count { limit, list, options } => {
            (if *list { Task::List } else { Task::Count }(NonZeroU64::new(*limit)), options)
        }
        Command::Prove { output, resume, format, puzzles, work } => {
            let mut batch = work.apply(puzzles.batch(Task::Prove(output.clone())));
            (batch.format, batch.resume) = ((*format).into(), *resume);
            return run_batch(&batch, None, report);
        }
        Command::Verify { paths, threads, timeout, output, resume, format } => {
            let mut verify = Verify::new(paths.clone());
            (verify.threads, verify.timeout, verify.names) = (threads.count(), *timeout, FLAGS);
            (verify.format, verify.resume) = ((*format).into(), resume.resume);
            return run_verify(&verify, output.path(), &report);
        }
        Command::Cover(args) => return Ok(args.run(&report)?),
        Command::Bench(args) => return args.run(&report),
        Command::Dataset(command) => return Ok(command.run(report)?),
        Command::Generate(args) => return args.run(&report).map(|()| false),
        Command::Puzzle(command) => return command.run(report),
        Command::Serve(args) => return args.run(&report).map(|()| false),
        Command::Manual(command) => return command.run().map(|()| false),
        Command::Export(args) => return args.run(report),
    };
    let are_boards = matches!(task, Task::Solve(_) | Task::List(_));
    let mut batch = options.batch(task, are_boards);
    batch.stats = matches!(cli.command, Command::Solve { stats: true, .. });
    batch.count_progress = matches!(batch.task, Task::Count(_)).then(Default::default);
    run_batch(&batch, options.files.output.path(), report)
}

fn run_batch(batch: &Batch, path: Option<&Path>, mut report: Report) -> anyhow::Result<bool> {
    report.start(&batch.inputs);
    batch.count_progress.iter().for_each(|progress| report.follow(progress.clone()));
    let summary = match path {
        Some(path) => batch.run_to_file(path, batch.resume, |progress| report.update(progress))?,
        None => batch.run(report.beside(io::stdout()), |progress| report.update(progress))?,
    };
    report.finish(&summary);
    Ok(summary.has_findings())
}

fn run_verify(verify: &Verify, path: Option<&Path>, report: &Report) -> anyhow::Result<bool> {
    let Verification { verified, rejected, unknown, .. } = path
        .map_or_else(|| verify.run(report.beside(io::stdout())), |path| verify.run_to_file(path))?;
    let late = if unknown > 0 { format!(", {unknown} unknown") } else { String::new() };
    report.say(&format!("certificates: {verified} verified, {rejected} rejected{late}"));
    Ok(rejected + unknown > 0)
}
