//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::Args;
use sudoku_batch::{Format, Generated, Generation};
use sudoku_generate::{Options, Pattern, Variant};
use sudoku_logic::{Grade, Rating};
use sudoku_model::text::Alphabet;

use crate::options::{FLAGS, FormatName, Output, Resume, RuleFlags, Work, one_of};
use crate::report::{Report, puzzles};

#[derive(Debug, Args)]
#[command(mut_arg("timeout", |arg| arg.help("End the run if a puzzle takes this long")))]
#[command(mut_arg("strategy", |arg| arg.hide(true)))]
pub struct GenerateArgs {
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same puzzles [default: chosen, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The board's side, such as 16 or 16x16 [default: 9, or that of the rules]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<usize>,
    /// The grade that each must have [default: any]
    #[arg(long, value_name = "GRADE", value_parser = one_of(&Grade::ALL, Grade::name))]
    difficulty: Option<Grade>,
    /// The ratings that each may have, such as 2.0..2.4: R, MIN..MAX, MIN.. or ..MAX
    #[arg(long, value_name = "MIN..MAX", value_parser = rating)]
    rating: Option<RangeInclusive<u8>>,
    /// Draw these marks for each puzzle; several go with commas
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = one_of(Variant::ALL, Variant::name))]
    variant: Vec<Variant>,
    /// Draw random regions for each puzzle, in place of the boxes
    #[arg(long)]
    jigsaw: bool,
    /// How the clues are laid out
    #[arg(long, value_name = "NAME", value_parser = one_of(Pattern::ALL, Pattern::name), default_value_t)]
    symmetry: Pattern,
    /// How many clues each may have: N, MIN..MAX, MIN.. or ..MAX
    #[arg(long, value_name = "MIN..MAX", value_parser = clues)]
    clues: Option<RangeInclusive<usize>>,
    /// Pass over each puzzle that is an isomorph of an earlier one
    #[arg(long)]
    distinct: bool,
    /// Write each puzzle's solution after it
    #[arg(long)]
    solutions: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    resume: Resume,
    /// How to write the puzzles [default: line, or grid for one puzzle on a terminal]
    #[arg(long, help_heading = "Output")]
    format: Option<FormatName>,
    /// The symbols in order, such as 0-9A-F, A-P or 1-16 [default: 1-9A-Z]
    #[arg(long, value_name = "SYMBOLS", help_heading = "Output")]
    alphabet: Option<Alphabet>,
}

impl GenerateArgs {
    pub fn run(&self, report: &Report) -> anyhow::Result<()> {
        let resumed_file = self.output.path().filter(|_| self.resume.resume);
        let seed = self.seed.or_else(|| Generation::interrupted_seed(resumed_file?));
        // Short enough to copy by hand.
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000_000);
        if self.seed.is_none() {
            // Even a quiet run says this, or it could never be repeated.
            let _ = writeln!(io::stderr(), "seed {seed}");
        }
        let mut generation = Generation::new(self.count, seed);
        (generation.size, generation.rules) = (self.size, self.rules.options());
        generation.options = self.options();
        (generation.solutions, generation.alphabet) = (self.solutions, self.alphabet);
        generation.distinct = self.distinct;
        generation.format = self.format.map_or(self.output.format_for_boards(), Format::from);
        (generation.threads, generation.timeout) = (self.work.threads.count(), self.work.timeout);
        (generation.resume, generation.protected, generation.names) =
            (self.resume.resume, self.rules.files(), FLAGS);

        report.start(&[]);
        let progress = |so_far: Generated| {
            report.step(&puzzles(so_far.made), so_far.made as f64 / self.count as f64)
        };
        let outcome = match self.output.path() {
            Some(path) => generation.run_to_file(path, progress),
            None => generation.run(report.beside(io::stdout()), progress),
        };
        report.finish_with(&[]);
        let Generated { made, minimal, resumed, .. } = outcome?;
        if minimal < made
            && self.difficulty.is_none()
            && self.rating.is_none()
            && self.clues.is_none()
        {
            let warning = "some proofs took too long, so not every puzzle is known to be minimal";
            report.say(&format!("warning: {warning}"));
        }
        let under = if self.symmetry == Pattern::None { "" } else { " under the symmetry" };
        let (count, timing) = (puzzles(made), report.timing(made - resumed));
        report.say(&format!("{count}: {made} unique, {minimal} proved minimal{under} {timing}"));
        report.say_resumed(resumed);
        Ok(())
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.difficulty, options.rating) = (self.difficulty, self.rating.clone());
        (options.symmetry, options.clues) = (self.symmetry, self.clues.clone());
        (options.variants, options.jigsaw) = (self.variant.clone(), self.jigsaw);
        options
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = rows.parse().ok().filter(|_| rows == columns);
    side.ok_or("expected a side such as 9, or a square such as 9x9; --box sets a box's shape")
}

fn clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let range = range(text, 0..=usize::MAX, |bound| bound.parse().ok());
    range.ok_or("expected a number or a range, such as 30 or 24..28")
}

fn rating(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let range = range(text, 0..=u8::MAX, |bound| Rating::tenths_of(bound.parse().ok()?));
    range.ok_or("expected a rating or a range with at most one decimal, such as 4.2 or 2.0..2.4")
}

/// A bound that is left out is that of the `widest` range.
fn range<T: Copy>(
    text: &str,
    widest: RangeInclusive<T>,
    parse: fn(&str) -> Option<T>,
) -> Option<RangeInclusive<T>> {
    let bounds =
        text.split_once("..=").or_else(|| text.split_once("..")).or_else(|| text.split_once('-'));
    let (low, high) = bounds.unwrap_or((text, text));
    let bound = |text: &str, open: &T| if text.is_empty() { Some(*open) } else { parse(text) };
    let is_plain = !text.is_empty() && !text.starts_with('-');
    is_plain.then_some(bound(low, widest.start())?..=bound(high, widest.end())?)
}
