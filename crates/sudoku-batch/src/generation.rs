//! Generating puzzles on every core, in the order of their numbers.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use sudoku_generate::{Failure, Generator, Options};
use sudoku_model::text::Alphabet;

use sudoku_solve::Budget;

use crate::output::{Listing, Sink, Stream};
use crate::pipeline::{self, Signals, Step};
use crate::{Error, Format, RuleOptions, file};

/// An order for puzzles. Change the fields after [`Generation::new`].
#[derive(Clone, Debug)]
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
    /// The grade, the symmetry and the number of clues.
    pub options: Options,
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
}

/// What a [`Generation`] has made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The number of puzzles.
    pub made: u64,
    /// How many of them were [proved minimal](sudoku_generate::Puzzle::is_minimal).
    pub minimal: u64,
}

/// The records of some puzzles, and why there are no more if that is too few.
struct Lot {
    text: Vec<u8>,
    generated: Generated,
    failure: Option<Failure>,
}

impl Generation {
    /// An order for minimal 9x9 puzzles, one on each line.
    pub fn new(count: u64, seed: u64) -> Self {
        let (rules, options, format) = Default::default();
        Self {
            count,
            seed,
            size: None,
            rules,
            options,
            solutions: false,
            alphabet: None,
            format,
            timeout: None,
            threads: None,
        }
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
        self.write(&mut Stream(out, "the output"), progress)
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
        file::write_whole(path, &[], |sink| match self.write(sink, progress) {
            short @ Err(Error::Shortfall { made: 1.., .. }) => Ok(short),
            outcome => outcome.map(Ok),
        })?
    }

    fn write(
        &self,
        sink: &mut (dyn Sink + Send),
        mut progress: impl FnMut(Generated) + Send,
    ) -> Result<Generated, Error> {
        let (rules, alphabet) = sudoku_generate::resolve(&self.rules, self.size, self.alphabet)?;
        let first = Generator::new(&rules, &self.options)?;
        let (listing, signals) = (Listing::new(self, &rules, alphabet), Signals::new(self.threads));
        // With a timeout, puzzles that shared their work could not each be timed.
        let share = self.count.div_ceil(signals.threads as u64).max(1);
        let size = if self.timeout.is_some() { 1 } else { share.min(first.batch_size() as u64) };
        let lots = (0..self.count)
            .step_by(size as usize)
            .map(|start| Ok(start..start.saturating_add(size).min(self.count)));

        let idle = Mutex::new(vec![first]);
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |numbers| {
            let free = idle().pop();
            let mut generator = free
                .or_else(|| Generator::new(&rules, &self.options).ok())
                .expect("the first was made");
            let lot = self.make(&mut generator, numbers, &listing, &signals);
            idle().push(generator);
            Step::Done(lot)
        };
        let mut total = Generated::default();
        pipeline::run(&signals, lots, work, |lot: Lot| {
            sink.write(&lot.text)?;
            total = Generated {
                made: total.made + lot.generated.made,
                minimal: total.minimal + lot.generated.minimal,
            };
            progress(total);
            lot.failure.map_or(Ok(()), |cause| Err(Error::Shortfall { made: total.made, cause }))
        })?;
        Ok(total)
    }

    fn make(
        &self,
        generator: &mut Generator,
        numbers: Range<u64>,
        listing: &Listing,
        signals: &Signals,
    ) -> Lot {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let stop = || signals.is_cancelled() || deadline.is_some_and(|end| Instant::now() >= end);
        let mut lot = Lot { text: Vec::new(), generated: Generated::default(), failure: None };
        for (number, puzzle) in numbers.clone().zip(generator.generate(
            self.seed,
            numbers,
            Budget::UNLIMITED.with_stop(&stop),
        )) {
            match puzzle {
                Ok(puzzle) => {
                    listing.write(number + 1, &puzzle, &mut lot.text);
                    lot.generated.made += 1;
                    lot.generated.minimal += u64::from(puzzle.is_minimal);
                }
                Err(failure) => lot.failure = Some(failure),
            }
        }
        lot
    }
}
