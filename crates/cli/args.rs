//! The commands.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand};

use crate::bench::BenchArgs;
use crate::cover::CoverArgs;
use crate::dataset::DatasetCommand;
use crate::export::ExportArgs;
use crate::generate::GenerateArgs;
use crate::manual::ManualCommand;
use crate::options::{
    FormatName, Options, Output, Puzzles, Resume, Threads, Work, boards_format, seconds,
};
use crate::puzzles::PuzzleCommand;
use crate::serve::ServeArgs;

const EXIT_CODES: &str = "\
Exit codes:
  0  all is well
  1  the run finished with findings: a puzzle is not unique, not valid, malformed or unknown
  2  it could not run, or the input held no puzzle";

/// Solve, prove unique, explain and make Sudoku puzzles, one or millions
#[derive(Debug, Parser)]
#[command(name = "xdoku", version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Show no progress, warnings or summary
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Solve each puzzle and prove its solution unique
    #[command(mut_arg("format", boards_format))]
    Solve {
        /// Print any one solution, and skip the proof
        #[arg(long)]
        first: bool,
        /// Add each puzzle's clues, and the guesses and nodes that Algorithm X takes on it
        #[arg(long)]
        stats: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Check that no filled cell breaks a rule, whether or not the board can be solved
    #[command(mut_arg("format", boards_format))]
    Validate(Options),
    /// Count each puzzle's solutions
    #[command(mut_arg("format", boards_format))]
    Count {
        /// Stop at this many and print >=N; 0 for no limit
        #[arg(long, value_name = "N", default_value_t = 1_000_000)]
        limit: u64,
        /// Print the solutions, before their count
        #[arg(long)]
        list: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Decide each puzzle, and write a certificate that anyone can check
    Prove {
        /// The folder for the certificates
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Keep the certificates that an interrupted run left in DIR
        #[arg(long)]
        resume: bool,
        /// How to write the verdicts
        #[arg(long, default_value = "line")]
        format: FormatName,
        #[command(flatten)]
        puzzles: Puzzles,
        #[command(flatten)]
        work: Work,
    },
    /// Check certificates, trusting only the puzzles and rules in them
    Verify {
        /// Folders of certificates, or their .json files
        #[arg(value_name = "DIR", required = true)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        threads: Threads,
        /// Give a certificate the outcome "unknown" after this long
        #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Work")]
        timeout: Option<Duration>,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        resume: Resume,
        /// How to write the results
        #[arg(long, default_value = "line", help_heading = "Output")]
        format: FormatName,
    },
    /// List, count or sample the solutions of an exact-cover problem, or find the cheapest
    Cover(CoverArgs),
    /// Compare strategies and other solvers on your own corpora, checking every answer
    Bench(BenchArgs),
    /// Write puzzles for other programs: as exact cover, ISS text or f-puzzles JSON
    Export(ExportArgs),
    #[command(flatten)]
    Dataset(DatasetCommand),
    /// Make puzzles that have exactly one solution
    Generate(GenerateArgs),
    #[command(flatten)]
    Puzzle(PuzzleCommand),
    /// Create, play and explain puzzles on a page in your browser
    Serve(ServeArgs),
    #[command(flatten)]
    Manual(ManualCommand),
}
