//! Numbered puzzles under a seed.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use sudoku_logic::Grade;
use sudoku_model::{Board, RuleOptions, Rules, SeededRng, Shape};
use sudoku_solve::Budget;
use xxhash_rust::xxh3::Xxh3Default;

use crate::attempt::Attempt;
use crate::dig::{Dig, Minimality};
use crate::grids::Grids;
use crate::retry::RetrySearch;
use crate::setter::Setter;
use crate::uniqueness::works_in_bulk;
use crate::{Failure, Impossible, Options};

/// A generated puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The clues.
    pub board: Board,
    /// Their one solution.
    pub solution: Board,
    /// Whether it was proved that no orbit of clues can go without letting in a second solution.
    /// Only a grade or a range of clues should make this false. But above 9x9 or under constraints, if several digs in a
    /// row each meet a proof that takes too long, the puzzle is the first of those.
    pub is_minimal: bool,
    /// The regions and the constraints that were [drawn](Options::draws_rules) for it, beside the generator's rules.
    pub rules: Option<RuleOptions>,
}

impl Puzzle {
    pub(crate) fn of(dig: Dig) -> Self {
        let is_minimal = dig.minimality == Minimality::Minimal;
        Self { board: dig.board, solution: dig.solution, is_minimal, rules: None }
    }
}

/// Makes puzzles for one set of rules and options. It does the work that they share, so keep it.
pub struct Generator {
    search: RetrySearch,
    /// It takes the place of the search if each puzzle has rules of its own.
    setter: Option<Setter>,
    batch_size: usize,
    /// Sets the random numbers of this request apart from those of any other with the same seed.
    request: u64,
}

impl Generator {
    /// A generator of such puzzles under these rules.
    ///
    /// # Errors
    /// It is known that there are no such puzzles, or the board is larger than 25x25.
    pub fn new(rules: &Rules, options: &Options) -> Result<Self, Impossible> {
        let search = RetrySearch::new(rules, options, Grids::new(rules))?;
        let setter = options.draws_rules().then(|| Setter::new(rules, options));
        let batch_size = match works_in_bulk(rules) && setter.is_none() {
            false => 1,
            true if rules.is_plain() => 256,
            // Tighter rules can make each puzzle a thousand times slower.
            true => 64,
        };
        // The plainest request keeps the seed as it is.
        let plainest = fingerprint(&Rules::new(Shape::CLASSIC), &Options::default())?;
        Ok(Self { search, setter, batch_size, request: fingerprint(rules, options)? ^ plainest })
    }

    /// How many puzzles are made together. Asking for fewer at a time costs more for each, and
    /// asking for more saves nothing, so this is the size of piece to share out among threads.
    pub fn batch_size(&self) -> usize {
        self.batch_size
    }

    /// The puzzles with these numbers, in order, made a batch at a time. A failure is the last item.
    ///
    /// A puzzle depends only on the rules, the options, the seed and its number: not on the range
    /// that it is asked for in, the budget, or the processor. The budget's nodes are for each of the
    /// many searches that a puzzle takes; its stop signal is for them all. Other rules or options give
    /// unrelated puzzles under the same seed.
    pub fn generate<'a>(
        &'a mut self,
        seed: u64,
        mut numbers: Range<u64>,
        budget: Budget<'a>,
    ) -> impl Iterator<Item = Result<Puzzle, Failure>> + use<'a> {
        let mut attempts = Vec::<(Attempt, SeededRng)>::new().into_iter();
        let mut next = move || {
            if let Some(setter) = &mut self.setter {
                let rng = numbers.next().map(|number| SeededRng::new(seed ^ self.request, number));
                return rng.map(|mut rng| setter.set(&mut rng, budget)).transpose();
            } else if attempts.len() == 0 && !numbers.is_empty() {
                let batch = numbers.by_ref().take(self.batch_size);
                let mut rngs: Vec<_> =
                    batch.map(|number| SeededRng::new(seed ^ self.request, number)).collect();
                let batch = self.search.maker.on_new_grids(&mut rngs, 0, budget)?;
                attempts = batch.into_iter().zip(rngs).collect::<Vec<_>>().into_iter();
            }
            let Some((attempt, mut rng)) = attempts.next() else { return Ok(None) };
            self.search.retry_until_met(attempt, &mut rng, budget).map(Puzzle::of).map(Some)
        };
        let mut has_failed = false;
        std::iter::from_fn(move || {
            let item = if has_failed { None } else { next().transpose() };
            item.inspect(|item| has_failed = item.is_err())
        })
    }
}

/// A hash of all that a request asks for. It must be the same on every platform.
fn fingerprint(rules: &Rules, options: &Options) -> Result<u64, Impossible> {
    let (clues, grade) = (options.check(rules)?, options.difficulty.map_or("any", Grade::name));
    let mut hash = Xxh3Default::new();
    hash.update(
        format!("{grade} {} {} {}", options.symmetry, clues.start(), clues.end()).as_bytes(),
    );
    for unit in rules.units() {
        unit.cells().iter().for_each(|cell| hash.update(&[cell.row, cell.column]));
    }
    for constraint in rules.constraints() {
        hash.update(format!("{constraint} {}", constraint.cells.iter().format(" ")).as_bytes());
    }
    options.variants.iter().sorted().dedup().for_each(|it| hash.update(it.name().as_bytes()));
    options.rating.iter().for_each(|tenths| hash.update(&[*tenths.start(), *tenths.end()]));
    hash.update(if options.jigsaw { b"jigsaw" } else { b"" });
    Ok(hash.digest())
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").finish_non_exhaustive()
    }
}
