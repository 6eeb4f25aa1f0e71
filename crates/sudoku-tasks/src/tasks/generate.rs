//! `generate`.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use itertools::chain;
use serde::{Deserialize, Serialize};
use sudoku_generate::{Failure, Generator, Impossible, Options};
use sudoku_logic::Grade;
use sudoku_model::text::{Alphabet, Puzzle};
use sudoku_model::{Board, RuleOptions, Rules, Shape, Symmetries};
use xxhash_rust::xxh3::xxh3_64;

use crate::context::same_side;
use crate::field::json;
use crate::pipeline::lock;
use crate::{Answer, Field, Outcome, Step, Text, Workers};

/// Makes numbered puzzles under the workers' rules. The same seed gives the same puzzles.
pub struct Generate<'a> {
    workers: &'a Workers<'a>,
    rules: Rules,
    options: &'a Options,
    alphabet: Alphabet,
    batch_size: u64,
    /// The generators that no thread is using.
    idle: Mutex<Vec<Generator>>,
}

/// The output of [`Generate`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewPuzzle {
    /// The clues, with any rules that were drawn for them.
    pub puzzle: Puzzle,
    /// Whether it was [proved minimal](sudoku_generate::Puzzle::is_minimal).
    pub is_minimal: bool,
    grade: Option<Grade>,
}

/// Some puzzles that a run of [distinct](Generate::run_distinct) ones has drawn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Drawn {
    /// How many, with those that were passed over.
    pub count: u64,
    /// A hash of the form of each that was kept. Two forms with one hash would only cost a puzzle.
    pub forms: Vec<u64>,
}

/// A run of distinct puzzles gives up after this many repeats in a row, and so many more for each puzzle
/// that it has, since among more kinds the rarest is rarer.
const MOST_REPEATS: u64 = 10_000;
const MOST_REPEATS_PER_PUZZLE: u64 = 100;

impl<'a> Generate<'a> {
    /// The side and the alphabet have [defaults](sudoku_generate::resolve).
    ///
    /// # Errors
    /// It is known that there are no such puzzles.
    pub fn new(
        workers: &'a Workers<'a>,
        side: Option<usize>,
        alphabet: Option<Alphabet>,
        options: &'a Options,
    ) -> Result<Self, Impossible> {
        let mut stated = workers.settings.rules.clone();
        if let Some(side) = side
            .filter(|&it| options.jigsaw && stated.assumes_shape() && Shape::for_side(it).is_err())
        {
            // A side that has no boxes can still have regions, which then start as the rows.
            stated.shape = Shape::new(1, side).ok();
        }
        let (rules, alphabet) = sudoku_generate::resolve(&stated, side, alphabet)?;
        let first = Generator::new(&rules, options)?;
        // With a timeout, puzzles that shared their work could not each be timed.
        let batch_size =
            if workers.settings.timeout.is_some() { 1 } else { first.batch_size() as u64 };
        Ok(Self { workers, rules, options, alphabet, batch_size, idle: Mutex::new(vec![first]) })
    }

    /// The rules that the puzzles share, unless they are the usual ones.
    pub fn unusual_rules(&self) -> Option<RuleOptions> {
        self.workers.settings.rules.unusual(self.rules.side())
    }

    /// Makes the puzzles with these numbers, a few at a time on all threads. `convert` gets each few
    /// with the number of their first, and `sink` gets its results in order, with why the next
    /// puzzle was not made if it was not.
    ///
    /// # Errors
    /// The sink's first error. It must fail on a failure, since the numbers after that have a gap.
    pub fn run<T: Send, E: Send>(
        &self,
        seed: u64,
        numbers: Range<u64>,
        convert: impl Fn(u64, Vec<Answer<NewPuzzle>>) -> T + Sync,
        mut sink: impl FnMut(T, Option<Failure>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (end, rules) = (numbers.end, self.unusual_rules().map(Arc::new));
        let share = end.saturating_sub(numbers.start).div_ceil(self.workers.threads() as u64);
        let size = share.clamp(1, self.batch_size);
        let work = |start: u64| {
            let (idle, deadline) = (lock(&self.idle).pop(), self.workers.deadline());
            let generator = idle.or_else(|| Generator::new(&self.rules, self.options).ok());
            let (mut generator, mut answers) = (generator.expect("the first was made"), Vec::new());
            let numbers = start..end.min(start.saturating_add(size));
            let ended = generator.generate(seed, numbers, deadline.budget()).try_for_each(|made| {
                let sudoku_generate::Puzzle { board, solution, is_minimal, rules: own, .. } = made?;
                let (mut puzzle, grade) =
                    (Puzzle::new(board, self.alphabet), self.options.difficulty);
                puzzle.rules = own.map(Arc::new);
                let rules = match puzzle.rules {
                    Some(_) => self.workers.unusual_rules(&puzzle).map(Arc::new),
                    None => rules.clone(),
                };
                let answer =
                    Answer::new(Outcome::Unique, Some(NewPuzzle { puzzle, is_minimal, grade }));
                answers.push(Answer {
                    solution: Some(solution),
                    rules,
                    needs_rules: self.options.draws_rules(),
                    ..answer
                });
                Ok(())
            });
            lock(&self.idle).push(generator);
            Step::Done((convert(start, answers), ended.err()))
        };
        let starts = numbers.step_by(size as usize).map(Ok);
        self.workers.in_order(starts, work, |(converted, failure)| sink(converted, failure))
    }

    /// Makes puzzles as [`Self::run`] does and passes over the isomorphs of earlier ones, until there are
    /// `count` with those that were drawn `earlier`. `sink` gets each few, and what was drawn for them.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_distinct<E: Send>(
        &self,
        seed: u64,
        count: u64,
        earlier: Drawn,
        mut sink: impl FnMut(Vec<Answer<NewPuzzle>>, Drawn, Option<Failure>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (symmetries, mut seen) =
            (Symmetries::of(&self.rules), HashSet::<u64>::from_iter(earlier.forms));
        let with_form = |answer: Answer<NewPuzzle>| {
            let Puzzle { board, rules: own, .. } = &answer.output.as_ref()?.puzzle;
            let form = match own {
                Some(own) => {
                    let form =
                        same_side(Symmetries::of(&rules_of(&answer, board)).canonical(board));
                    xxh3_64(&[form.values(), json(&own.sorted()).as_bytes()].concat())
                }
                None => xxh3_64(same_side(symmetries.canonical(board)).values()),
            };
            Some((form, answer))
        };
        let convert =
            |_, answers: Vec<_>| answers.into_iter().filter_map(with_form).collect::<Vec<_>>();
        let (mut next, mut repeats) = (earlier.count, 0);
        while (seen.len() as u64) < count {
            // No more are drawn than could be wanted, unless repeats are common.
            let numbers = next..next.saturating_add((count - seen.len() as u64).max(repeats));
            next = numbers.end;
            self.run(seed, numbers, convert, |answers, failure| {
                let (mut kept, mut drawn) = (Vec::new(), Drawn::default());
                for (form, answer) in answers {
                    let most = MOST_REPEATS + MOST_REPEATS_PER_PUZZLE * seen.len() as u64;
                    if seen.len() as u64 == count {
                        break;
                    } else if repeats == most {
                        return sink(kept, drawn, Some(Failure::NoMoreDistinct(repeats)));
                    }
                    (drawn.count, repeats) = (drawn.count + 1, repeats + 1);
                    if seen.insert(form) {
                        repeats = 0;
                        drawn.forms.push(form);
                        kept.push(answer);
                    }
                }
                sink(kept, drawn, failure.filter(|_| (seen.len() as u64) < count))
            })?;
        }
        Ok(())
    }

    /// The answers' fields, with or without their `solutions`.
    pub fn fields(&self, solutions: bool) -> Vec<Field<NewPuzzle>> {
        let clues = Field::<NewPuzzle>::Integer("clues", |a| {
            Some(a.output.as_ref()?.puzzle.board.filled().count() as u128)
        });
        let grade =
            Field::<NewPuzzle>::Text("grade", |a| Some(a.output.as_ref()?.grade?.name().into()));
        let grade = self.options.difficulty.map(|_| grade);
        let regions = Field::<NewPuzzle>::Text("regions", |a| {
            Some(a.rules.as_ref()?.regions.as_ref()?.to_string().into())
        });
        let regions = (self.rules.shape().is_none() || self.options.jigsaw).then_some(regions);
        let solution = solutions.then_some(Field::SOLUTION);
        chain!(regions, [Field::VERDICT], solution, [clues], grade).collect()
    }

    /// Writes the puzzle for people, with or without its solution. One with rules of its own is ISS text, since
    /// no flag could give those back.
    pub fn describe(answer: &Answer<NewPuzzle>, with_solution: bool, text: &mut dyn Text) {
        answer.output.iter().for_each(|new| answer.describe_puzzle(&new.puzzle.board, text));
        if let Some(solution) = answer.solution.as_ref().filter(|_| with_solution) {
            text.tab();
            text.board(solution);
        }
    }
}

fn rules_of(answer: &Answer<NewPuzzle>, board: &Board) -> Rules {
    answer
        .rules
        .clone()
        .unwrap_or_default()
        .rules(board.side())
        .expect("the puzzle was made under them")
}
