//! The commands for datasets.

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{Args, Subcommand};
use sudoku_batch::dataset::{
    AuditOptions, AugmentOptions, Dataset, Deduplication, ScoreOptions, Split, SplitOptions,
};
use sudoku_batch::{Error, Input, Task};

use crate::inputs;
use crate::options::{Options, Puzzles, Work};
use crate::report::Report;

#[derive(Debug, Subcommand)]
pub enum DatasetCommand {
    /// Check each row's puzzle and label, and tally clues and duplicates
    Audit {
        /// Write only the rows that are unique and have no bad label, as they were written
        #[arg(long)]
        keep: bool,
        /// Also write a page with histograms and the offending boards
        #[arg(long, value_name = "FILE.html")]
        report: Option<PathBuf>,
        /// Look only for exact duplicates, which is several times faster
        #[arg(long)]
        no_isomorphs: bool,
        #[command(flatten)]
        labelled: Labelled,
    },
    /// Judge each row's prediction by the rules
    Score {
        /// The column that holds the prediction, by name or number [default: detected]
        #[arg(long, value_name = "NAME")]
        prediction_column: Option<String>,
        /// Also give the accuracy for each value of this column
        #[arg(long, visible_alias = "by", value_name = "NAME")]
        group_by: Option<String>,
        #[command(flatten)]
        labelled: Labelled,
    },
    /// Print each puzzle's minlex form, which its isomorphs share
    Canon {
        /// Also print the number of symmetries that map the board to itself
        #[arg(long)]
        automorphisms: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Keep the rows that are new up to symmetry, as they were written
    Dedupe {
        /// Also drop what this file holds, and name the matching rows; may be repeated
        #[arg(long, value_name = "TRAIN")]
        against: Vec<OsString>,
        /// Puzzles are also the same if their solutions are isomorphs
        #[arg(long)]
        same_solution: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Deal the rows to train, validation and test files that share no puzzle or solution
    Split(SplitArgs),
    /// Write random isomorphs of each row, with the label moved like the puzzle
    Augment {
        /// How many to make of each row
        #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..).try_map(NonZeroU16::try_from))]
        copies: NonZeroU16,
        /// The seed of the symmetries
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        labelled: Labelled,
    },
}

#[derive(Debug, Args)]
pub struct Labelled {
    /// The column that holds the solution, by name or number [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    label_column: Option<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Args)]
pub struct SplitArgs {
    /// The share of the rows for the test file
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, allow_negative_numbers = true)]
    test: f64,
    /// The share of the rows for a validation file
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, allow_negative_numbers = true)]
    validation: f64,
    /// The seed of the deal
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Divide the rows of each value of this column by those shares too
    #[arg(long, visible_alias = "by", value_name = "NAME")]
    group_by: Option<String>,
    /// The folder for the files, which appear only when all are complete
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The column that holds the solution, by name or number [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    label_column: Option<String>,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    work: Work,
}

impl SplitArgs {
    fn run(&self, screen: &mut Report) -> Result<Split, Error> {
        let (batch, mut options) =
            (self.work.apply(self.puzzles.batch(Task::Validate)), SplitOptions::default());
        (options.test, options.validation, options.seed) = (self.test, self.validation, self.seed);
        (options.group_by, options.label_column) =
            (self.group_by.clone(), self.label_column.clone());
        screen.start(&batch.inputs);
        let split = batch.split(&options, &self.output, |progress| screen.update(progress))?;
        screen.warn_of_the_rest(&split.summary);
        Ok(split)
    }
}

impl DatasetCommand {
    /// Runs the command, and says whether it had findings.
    pub fn run(&self, mut screen: Report) -> Result<bool, Error> {
        let (summary, details, has_findings) = match self {
            Self::Audit { keep, report, no_isomorphs, labelled } => {
                let mut options = AuditOptions::default();
                (options.keep, options.no_isomorphs) = (*keep, *no_isomorphs);
                (options.report, options.label_column) =
                    (report.clone(), labelled.label_column.clone());
                let audit = labelled.options.run(&mut screen, |dataset| dataset.audit(&options))?;
                (audit.summary.clone(), Some(audit.to_string()), audit.has_findings())
            }
            Self::Score { prediction_column, group_by, labelled } => {
                let mut options = ScoreOptions::default();
                options.prediction_column.clone_from(prediction_column);
                (options.group_by, options.label_column) =
                    (group_by.clone(), labelled.label_column.clone());
                let score = labelled.options.run(&mut screen, |dataset| dataset.score(&options))?;
                (score.summary.clone(), Some(score.to_string()), score.has_findings())
            }
            Self::Canon { automorphisms, options } => {
                let canon = |data: Dataset<'_>| {
                    if *automorphisms { data.automorphisms() } else { data.canon() }
                };
                (options.run(&mut screen, canon)?, None, false)
            }
            Self::Split(args) => {
                let split = args.run(&mut screen)?;
                (split.summary.clone(), Some(split.to_string()), false)
            }
            Self::Dedupe { against, same_solution, options } => {
                let against: Vec<Input> = against.iter().map(|name| inputs::file(name)).collect();
                let notices = screen.clone();
                let leak =
                    |row: &str, old: &str| notices.say(&format!("leak: {row} matches {old}"));
                let result = options.run(&mut screen, |dataset| match same_solution {
                    true => dataset.dedupe_by_solution(&against, leak),
                    false => dataset.dedupe(&against, leak),
                })?;
                let details = describe(&result, !against.is_empty());
                let unread = result.malformed_against + result.unknown_against;
                (result.summary, Some(details), unread > 0)
            }
            Self::Augment { copies, seed, labelled } => {
                let mut options = AugmentOptions::default();
                (options.copies, options.seed, options.label_column) =
                    (*copies, *seed, labelled.label_column.clone());
                let summary = labelled.options.run(&mut screen, |data| data.augment(&options))?;
                (summary, None, false)
            }
        };
        screen.finish(&summary);
        details.iter().for_each(|details| screen.say(details));
        Ok(has_findings || summary.has_findings())
    }
}

fn describe(result: &Deduplication, has_against: bool) -> String {
    let Deduplication { kept, duplicates, leaks, unknown_against: late, .. } = *result;
    let mut text = format!("kept {kept}; dropped {duplicates} as duplicates");
    text.extend(has_against.then(|| format!(" and {leaks} as leaks")));
    for (outcome, passed) in result.summary.outcomes().filter(|(outcome, _)| outcome.is_finding()) {
        text += &format!("; passed on {passed} as {}", outcome.name());
    }
    text.extend((late > 0).then(|| format!("; {late} to compare against timed out")));
    text
}
