//! The command line's grammar, and its translation into a [`Batch`].

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use sudoku_batch::{Batch, Format, Task};
use sudoku_model::Shape;
use sudoku_model::text::{Alphabet, Layout};
use sudoku_solve::{Goal, Strategy};

use crate::inputs;

const EXIT_CODES: &str = "\
Exit codes:
  0  all is well
  1  the run finished with findings: a puzzle is not unique, not valid, malformed or unknown
  2  it could not run, or the input held no puzzle";

/// Solve, prove unique and validate Sudoku puzzles, one or millions
#[derive(Debug, Parser)]
#[command(name = "xdoku", version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Solve each puzzle and prove its solution unique
    Solve {
        /// Print any one solution, and skip the proof
        #[arg(long)]
        first: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Check that no filled cell breaks a rule, whether or not the board can be solved
    Validate {
        #[command(flatten)]
        options: Options,
    },
    /// Count each puzzle's solutions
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
}

impl Command {
    pub fn task(&self) -> (Task, &Options) {
        match *self {
            Self::Solve { first: false, ref options } => (Task::Solve(Goal::Prove), options),
            Self::Solve { first: true, ref options } => (Task::Solve(Goal::First), options),
            Self::Validate { ref options } => (Task::Validate, options),
            Self::Count { limit, list: false, ref options } => {
                (Task::Count(NonZeroU64::new(limit)), options)
            }
            Self::Count { limit, list: true, ref options } => {
                (Task::List(NonZeroU64::new(limit)), options)
            }
        }
    }
}

/// What every command that reads puzzles takes.
#[derive(Debug, Args)]
pub struct Options {
    /// Files of puzzles, or a puzzle itself; - or nothing for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// The layout of the input [default: detected]
    #[arg(long, value_name = "LAYOUT", value_parser = layout(), help_heading = "Input")]
    input_format: Option<Layout>,
    /// The symbols in order, such as 1-9A-G, 0-9A-F, A-P or 0-15 [default: detected]
    #[arg(long, value_name = "SYMBOLS", help_heading = "Input")]
    alphabet: Option<Alphabet>,
    /// The column or field that holds the puzzle, by name or number [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,

    /// The rows and columns of a box [default: the most nearly square, such as 2x3]
    #[arg(long = "box", value_name = "RxC", help_heading = "Rules")]
    shape: Option<Shape>,
    /// Both long diagonals also hold each symbol once
    #[arg(long, help_heading = "Rules")]
    diagonals: bool,

    /// How many threads work on puzzles [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Work")]
    threads: Option<u16>,
    /// How to search
    #[arg(long, value_name = "NAME", value_parser = strategy(), default_value_t, help_heading = "Work")]
    strategy: Strategy,
    /// Give a puzzle the verdict "unknown" after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Work")]
    timeout: Option<Duration>,

    /// Write to this file, which appears only when it is complete
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Carry on with an interrupted run into the same FILE
    #[arg(long, requires = "output", help_heading = "Output")]
    pub resume: bool,
    /// How to write the results [default: line, or grid for one puzzle on a terminal]
    #[arg(long, help_heading = "Output")]
    format: Option<FormatName>,
    /// Show no progress, warnings or summary
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FormatName {
    Line,
    Grid,
    Csv,
    Jsonl,
}

impl Options {
    pub fn batch(&self, task: Task) -> Batch {
        let mut batch = Batch::new(task, Vec::new());
        batch.read.layout = self.input_format;
        batch.read.alphabet = self.alphabet;
        batch.read.column.clone_from(&self.column);
        batch.inputs = inputs::from_arguments(&self.inputs, &batch.read);
        batch.shape = self.shape;
        batch.diagonals = self.diagonals;
        batch.threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        batch.strategy = self.strategy;
        batch.timeout = self.timeout;
        let draws_on_terminal = matches!(task, Task::Solve(_) | Task::List(_))
            && self.output.is_none()
            && io::stdout().is_terminal();
        batch.format = match self.format {
            None if draws_on_terminal => Format::GridIfAlone,
            None | Some(FormatName::Line) => Format::Line,
            Some(FormatName::Grid) => Format::Grid,
            Some(FormatName::Csv) => Format::Csv,
            Some(FormatName::Jsonl) => Format::Jsonl,
        };
        batch
    }
}

fn strategy() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.iter().map(|strategy| strategy.name()))
        .try_map(|name| name.parse())
}

fn layout() -> impl TypedValueParser<Value = Layout> {
    let value = |layout: &Layout| {
        PossibleValue::new(layout.name()).aliases(match layout {
            Layout::Lines => &["lines"][..],
            Layout::Table => &["tsv", "table"],
            Layout::Grids => &["grids"],
            _ => &[],
        })
    };
    PossibleValuesParser::new(Layout::ALL.iter().map(value)).try_map(move |name| {
        Layout::ALL
            .iter()
            .copied()
            .find(|layout| value(layout).matches(&name, false))
            .ok_or("no such layout")
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
