//! Generating puzzles on every core, in the order of their numbers.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sudoku_generate::{Options, Pattern};
use sudoku_model::OptionNames;
use sudoku_model::text::Alphabet;
use sudoku_tasks::{Answer, Drawn, Generate, NewPuzzle, Outcome, Settings, Text, Workers};

use crate::output::{
    Described, Destination, Kind, Output, Plan, Record, RunKey, Schema, Source, saved_option,
};
use crate::runner::given;
use crate::{Error, Format, Input, RuleOptions};

/// An order for puzzles. Change the fields after [`Generation::new`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Generation {
    /// How many to make.
    pub count: u64,
    /// The same seed and settings give the same puzzles.
    pub seed: u64,
    /// The board's side; by default the one that the rules are for, or else 9.
    pub size: Option<usize>,
    /// The rules.
    pub rules: RuleOptions,
    /// The grade, the symmetry, the number of clues and the variants.
    pub options: Options,
    /// Whether to pass over each puzzle that is an isomorph of an earlier one.
    pub distinct: bool,
    /// Whether each puzzle is written with its solution.
    pub solutions: bool,
    /// How to spell the symbols; by default `1-9A-Z`.
    pub alphabet: Option<Alphabet>,
    /// How to write the puzzles.
    pub format: Format,
    /// The time that each puzzle may take before the run ends short.
    pub timeout: Option<Duration>,
    /// How many threads make puzzles; by default one for each core. The output is the same.
    pub threads: Option<NonZeroUsize>,
    /// Whether to carry on from a run that was cut short while it wrote the same file.
    pub resume: bool,
    /// Files that must not be overwritten, such as those that the rules came from.
    pub protected: Vec<PathBuf>,
    /// What messages call these options.
    pub names: OptionNames,
}

/// What a [`Generation`] has made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The number of puzzles.
    pub made: u64,
    /// How many of them were [proved minimal](sudoku_generate::Puzzle::is_minimal).
    pub minimal: u64,
    /// How many of them come from an earlier run that this one resumed.
    pub resumed: u64,
}

impl Generation {
    /// An order for minimal 9x9 puzzles, one on each line.
    pub fn new(count: u64, seed: u64) -> Self {
        Self { count, seed, ..Self::default() }
    }

    /// The seed of a run that was cut short while it wrote this file, if there was one.
    pub fn interrupted_seed(path: &Path) -> Option<u64> {
        saved_option(path, "seed")?.parse().ok()
    }

    /// Writes the puzzles to `out`, and calls `progress` after each few.
    ///
    /// # Errors
    /// The order is known to be impossible, or writing fails. After an [`Error::Shortfall`], the
    /// puzzles before the one that failed have been written.
    pub fn run(
        &self,
        out: impl Write + Send,
        progress: impl FnMut(Generated) + Send,
    ) -> Result<Generated, Error> {
        self.run_into(Destination::Stream(Box::new(out)), progress)
    }

    /// Like [`Self::run`], into a file that appears or changes only at the end, if a puzzle was made.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_to_file(
        &self,
        path: &Path,
        progress: impl FnMut(Generated) + Send,
    ) -> Result<Generated, Error> {
        self.run_into(Destination::File(path), progress)
    }

    fn run_into(
        &self,
        destination: Destination<'_>,
        progress: impl FnMut(Generated) + Send,
    ) -> Result<Generated, Error> {
        let mut settings = Settings::default();
        (settings.rules, settings.threads, settings.timeout) =
            (self.rules.clone(), self.threads, self.timeout);
        let workers = Workers::new(settings)?;
        let task = Generate::new(&workers, self.size, self.alphabet, &self.options)?;
        let key = || Ok(Some(self.key()));
        let protected = self.protected.iter().map(Input::file).collect();
        let Self { resume, names, .. } = *self;
        let plan = Plan { protected, key: Some(&key), resume, names, ..Plan::default() };
        // The puzzles before one that failed are kept.
        destination.open(&plan, |output| match self.write(&task, output, progress) {
            short @ Err(Error::Shortfall { made: 1.., .. }) => Ok(short),
            outcome => outcome.map(Ok),
        })?
    }

    fn key(&self) -> RunKey {
        let Options { difficulty, symmetry, clues, rating, variants, jigsaw, .. } = &self.options;
        let options = [
            ("count", Some(self.count.to_string())),
            ("seed", Some(self.seed.to_string())),
            ("size", self.size.map(|size| size.to_string())),
            ("difficulty", difficulty.map(|grade| grade.to_string())),
            ("symmetry", (*symmetry != Pattern::None).then(|| symmetry.to_string())),
            ("clues", clues.as_ref().map(|clues| format!("{}..{}", clues.start(), clues.end()))),
            (
                "rating",
                rating.as_ref().map(|it| {
                    format!("{}..{}", f64::from(*it.start()) / 10.0, f64::from(*it.end()) / 10.0)
                }),
            ),
            ("variant", (!variants.is_empty()).then(|| variants.iter().join(","))),
            ("jigsaw", given(*jigsaw)),
            ("distinct", given(self.distinct)),
            ("solutions", given(self.solutions)),
            ("alphabet", self.alphabet.map(|alphabet| alphabet.to_string())),
            ("format", self.format.stored_name().map(str::to_owned)),
        ];
        RunKey::new("generate", options, &self.rules)
    }

    fn write(
        &self,
        task: &Generate<'_>,
        output: &mut Output<'_>,
        mut progress: impl FnMut(Generated) + Send,
    ) -> Result<Generated, Error> {
        let fields = task.fields(self.solutions);
        let schema = Schema {
            fields: fields.iter().map(Kind::of).collect(),
            has_sources: true,
            has_shared_rules: task.unusual_rules().is_some() || self.options.draws_rules(),
            ..Schema::default()
        };
        let writer = self.format.writer(schema, || self.count == 1);
        output.start(&*writer)?;
        let describe = |answer: &Answer<NewPuzzle>, text: &mut dyn Text| {
            Generate::describe(answer, self.solutions, text)
        };
        let convert = |first: u64, answers: Vec<Answer<NewPuzzle>>| {
            let has_header = first == 0 && !answers.is_empty();
            let (mut text, mut minimal) =
                (if has_header { writer.header(None) } else { vec![] }, 0);
            for (line, answer) in (first + 1..).zip(&answers) {
                let Some(NewPuzzle { puzzle, is_minimal, .. }) = &answer.output else { continue };
                let rules = answer.rules.as_deref();
                let source = Source { rules, ..Source::new(line, Ok(puzzle)) };
                let results = &Described(answer, &fields, describe);
                writer.begin(&source, &mut text);
                writer.end(Record { source: Some(&source), results }, &mut text)?;
                minimal += u64::from(*is_minimal);
            }
            Ok::<_, Error>((text, answers.len() as u64, minimal))
        };

        let (mut total, mut earlier) = (Generated::default(), Drawn::default());
        let mut tally = output.earlier(|notes| {
            let (Notes::Minimal(minimal) | Notes::Distinct(minimal, _)) = notes;
            total.minimal += minimal;
            if let Notes::Distinct(_, drawn) = notes {
                earlier.count += drawn.count;
                earlier.forms.extend(drawn.forms);
            }
        })?;
        let resumed = tally.records_of(0);
        (total.made, total.resumed) = (resumed, resumed);
        let mut write = |converted: Result<_, Error>, drawn: Option<Drawn>, failure: Option<_>| {
            let (text, made, minimal) = converted?;
            (total.made, total.minimal) = (total.made + made, total.minimal + minimal);
            tally.add(Outcome::Unique, made);
            output.write(text)?;
            let notes =
                drawn.map_or(Notes::Minimal(minimal), |drawn| Notes::Distinct(minimal, drawn));
            output.commit(&tally, format!("{}\n", serde_json::json!(notes)).as_bytes())?;
            progress(total);
            failure
                .map_or(Ok(total.made), |cause| Err(Error::Shortfall { made: total.made, cause }))
        };
        if self.distinct {
            let mut made = resumed;
            task.run_distinct(self.seed, self.count, earlier, |answers, drawn, failure| {
                write(convert(made, answers), Some(drawn), failure).map(|so_far| made = so_far)
            })?;
        } else {
            task.run(self.seed, resumed..self.count, convert, |converted, failure| {
                write(converted, None, failure).map(drop)
            })?;
        }
        Ok(total)
    }
}

/// What a resumed run must know of each few puzzles. Both have how many of them are minimal.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Notes {
    Minimal(u64),
    Distinct(u64, Drawn),
}
