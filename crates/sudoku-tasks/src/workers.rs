//! Running tasks on rows, and sharing work among threads.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use itertools::{Either, Itertools};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sudoku_model::text::Puzzle;
use sudoku_model::{OptionNames, RegionsError, RuleOptions, Shape};
use sudoku_solve::{Goal, Stop, Strategy, Verdict};

use crate::context::{Cutoff, RulesCache, same_side};
use crate::pipeline::{Signals, lock};
use crate::{Answer, Deadline, InputRow, Outcome, Row, Task};

/// How long rows that are answered together may keep the finished ones waiting.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// The settings that all tasks share.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The rules of every puzzle. A puzzle's own are [added](RuleOptions::with).
    pub rules: RuleOptions,
    /// How to search.
    pub strategy: Strategy,
    /// The time that each puzzle may take before its outcome is [`Outcome::Unknown`].
    pub timeout: Option<Duration>,
    /// How many threads work; by default one for each core. The answers are the same.
    pub threads: Option<NonZeroUsize>,
    /// What messages call the options that they suggest.
    pub names: OptionNames,
    /// Where a long count of one board shows how far it has come.
    pub progress: Option<Arc<dlx::Progress>>,
}

/// The system would not start the threads.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot start the threads: {0}")]
pub struct ThreadsError(pub String);

/// The threads of one run, and the solvers that they keep from row to row.
pub struct Workers<'a> {
    pub(crate) settings: Settings,
    /// `None` if all work is done on the calling thread.
    pub(crate) pool: Option<ThreadPool>,
    pub(crate) signals: Arc<Signals>,
    pub(crate) stop: Option<&'a dyn Stop>,
    /// The caches that no thread is using.
    idle: Mutex<Vec<RulesCache>>,
    /// The nanoseconds that each of the last rows took; 0 before the first.
    pace: AtomicU64,
}

impl<'a> Workers<'a> {
    /// Starts the threads, unless the settings ask for just one.
    ///
    /// # Errors
    /// The system would not start them.
    pub fn new(settings: Settings) -> Result<Self, ThreadsError> {
        let threads = settings.threads.or_else(|| std::thread::available_parallelism().ok());
        let pool = threads.filter(|threads| threads.get() > 1).map(|threads| {
            let pool = ThreadPoolBuilder::new().num_threads(threads.get()).build();
            pool.map_err(|cause| ThreadsError(cause.to_string()))
        });
        let (signals, idle, pace) = Default::default();
        Ok(Self { settings, pool: pool.transpose()?, signals, stop: None, idle, pace })
    }

    /// Ends all searches soon after `stop` is raised, as a timeout would.
    #[must_use]
    pub fn with_stop(self, stop: &'a dyn Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Starts the timeout.
    pub fn deadline(&self) -> Deadline<'_> {
        let end = self.settings.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Deadline { workers: self, end, cutoff: None }
    }

    pub(crate) fn rules_with(&self, own: Option<&Arc<RuleOptions>>) -> RuleOptions {
        own.map_or_else(|| self.settings.rules.clone(), |own| self.settings.rules.with(own))
    }

    /// Does some work where rayon's parallel calls use these threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// How many of `rows` boards of a side to give one thread: enough for the task to work in bulk,
    /// and few enough that slow ones are shared out. It goes by how long the last ones took.
    pub fn chunk_size(&self, task: &impl Task, side: usize, rows: usize) -> usize {
        /// Long enough that handing a chunk from thread to thread costs next to nothing.
        const CHUNK_NANOSECONDS: u64 = 4_000_000;
        let rows_in = |time: u64| time.checked_div(self.pace.load(Ordering::Relaxed));
        let size = match task.batch_size(side, self.settings.strategy) {
            1 => return 1,
            size if side <= 9 => size,
            // A few large boards can take long, and are worth sharing even so.
            size => size.min((rows / (2 * self.threads() - 1)).max(4)),
        };
        let least = rows_in(CHUNK_NANOSECONDS).unwrap_or(0).max(1);
        let most = rows_in(LONGEST_WAIT.as_nanos() as u64 / 4).unwrap_or(u64::MAX);
        (size as u64).min(most).max(least) as usize
    }

    /// The answer for one row, found on the calling thread.
    pub fn answer<T: Task>(&self, task: &T, row: InputRow<'_>) -> Answer<T::Output> {
        self.answer_all(task, &[row]).swap_remove(0)
    }

    /// The answer for each row, found on the calling thread.
    pub fn answer_all<T: Task>(&self, task: &T, rows: &[InputRow<'_>]) -> Vec<Answer<T::Output>> {
        self.answer_until(task, rows, None)
    }

    /// Like [`Self::answer_all`], but if several rows take more than half a second, only for those
    /// before the first that is unfinished by then. That may be none.
    pub fn answer_promptly<T: Task>(
        &self,
        task: &T,
        rows: &[InputRow<'_>],
    ) -> Vec<Answer<T::Output>> {
        let cutoff = Cutoff::new(Instant::now() + LONGEST_WAIT);
        self.answer_until(task, rows, (rows.len() > 1).then_some(&cutoff))
    }

    fn answer_until<T: Task>(
        &self,
        task: &T,
        rows: &[InputRow<'_>],
        cutoff: Option<&Cutoff>,
    ) -> Vec<Answer<T::Output>> {
        let (started, mut cache) = (Instant::now(), lock(&self.idle).pop().unwrap_or_default());
        let mut answer_alike = |rows: &[Row<'_>]| self.answer_alike(task, rows, cutoff, &mut cache);
        let mut sound = Vec::with_capacity(rows.len());
        sound.extend(rows.iter().filter_map(InputRow::if_sound));
        let mut answers = if sound.len() == rows.len() && sound.iter().map(rules_key).all_equal() {
            answer_alike(&sound).unwrap_or_else(|cause| {
                rows.iter().map(|row| self.malformed(task, row, &cause)).collect()
            })
        } else {
            let unread = |row: &InputRow<'_>| Some(self.malformed(task, row, row.puzzle.err()?));
            let mut answers = rows.iter().map(unread).collect_vec();
            let places = (0..rows.len()).filter(|&place| answers[place].is_none());
            let groups = places.zip(sound).into_group_map_by(|(_, row)| rules_key(row));
            // In order, since a cutoff discards all answers after the first that it prevents.
            for group in groups.into_values().sorted_by_key(|group| group[0].0) {
                let (places, alike): (Vec<_>, Vec<_>) = group.into_iter().unzip();
                let found = answer_alike(&alike).unwrap_or_else(|cause| {
                    places.iter().map(|&at| self.malformed(task, &rows[at], &cause)).collect()
                });
                places.iter().zip(found).for_each(|(&at, answer)| answers[at] = Some(answer));
            }
            answers.into_iter().collect::<Option<_>>().expect("a task answers each of its rows")
        };
        lock(&self.idle).push(cache);
        if cutoff.is_some_and(Cutoff::has_ended_a_search) {
            answers.truncate(answers.iter().take_while(|a| a.outcome != Outcome::Unknown).count());
        }
        let pace = started.elapsed().as_nanos() as u64 / answers.len().max(1) as u64;
        self.pace.store(pace.max(1), Ordering::Relaxed);
        answers
    }

    /// Rules that are at fault stay in the answer, so that its record never reads back as a plain puzzle.
    fn malformed<T: Task>(
        &self,
        task: &T,
        row: &InputRow<'_>,
        cause: &dyn Display,
    ) -> Answer<T::Output> {
        let answer = Answer::new(Outcome::Malformed, task.output_if_malformed(row));
        let rules = row.puzzle.ok().and_then(|puzzle| self.unusual_rules(puzzle)).map(Arc::new);
        Answer { rules, ..answer.with_error(row.locate(cause)) }
    }

    /// The rules that a puzzle has here, unless they are the usual ones for its size.
    pub fn unusual_rules(&self, puzzle: &Puzzle) -> Option<RuleOptions> {
        self.rules_with(puzzle.rules.as_ref()).unusual(puzzle.board.side())
    }

    /// Answers rows that all have the same rules.
    fn answer_alike<T: Task>(
        &self,
        task: &T,
        rows: &[Row<'_>],
        cutoff: Option<&Cutoff>,
        cache: &mut RulesCache,
    ) -> Result<Vec<Answer<T::Output>>, RegionsError> {
        let Some(&Row { puzzle: first, .. }) = rows.first() else { return Ok(Vec::new()) };
        let mut context = cache.context(self, first.board.side(), first.rules.as_ref())?;
        context.cutoff = cutoff;
        let mut answers = task.answer_all(rows, &mut context);
        if let Some(rules) = self.unusual_rules(first).map(Arc::new) {
            let needs_rules = first.rules.as_ref().is_some_and(|own| !own.constraints.is_empty());
            answers.iter_mut().for_each(|it| {
                (it.rules, it.needs_rules) = (Some(Arc::clone(&rules)), needs_rules)
            });
        }
        for (answer, row) in answers.iter_mut().zip(rows) {
            if matches!(answer.outcome, Outcome::Invalid | Outcome::Unsolvable)
                && let Some(shape) = self.better_shape(row.puzzle, T::SEARCHES, cache)
            {
                let option = self.settings.names.with_value("box", shape);
                let advice = format!("the board works with {shape} boxes: try {option}");
                answer.warn(&advice, row.locate(&advice));
                answer.add_error(advice);
            }
        }
        Ok(answers)
    }

    /// Another box shape under which a board works, if the one that it failed under was assumed. One
    /// that gives a unique solution comes first.
    fn better_shape(
        &self,
        puzzle: &Puzzle,
        searches: bool,
        cache: &mut RulesCache,
    ) -> Option<Shape> {
        /// A board that is not refuted within this many nodes has at least no plain fault.
        const NODES: u64 = 5000;
        let (board, own) = (&puzzle.board, puzzle.rules.as_deref());
        if !(self.settings.rules.assumes_shape() && own.is_none_or(RuleOptions::assumes_shape)) {
            return None;
        }
        let deadline = self.deadline();
        let rank = |shape: Shape| {
            let mut rules = own.cloned().unwrap_or_default();
            rules.shape = Some(shape);
            let mut context = cache.context(self, board.side(), Some(&Arc::new(rules))).ok()?;
            let (solver, budget) = (context.solver(), deadline.budget().with_nodes(NODES));
            same_side(solver.rules().clashes(board)).is_empty().then_some(())?;
            let rank = match same_side(solver.solve_all(&[board], Goal::Prove, budget))[0] {
                Verdict::Unique(_) => 0,
                Verdict::Unsolvable if searches => return None,
                Verdict::Unsolvable => 3,
                Verdict::Multiple(..) => 2,
                _ => 1,
            };
            Some((rank, shape))
        };
        let shapes = Shape::all_for_side(board.side()).skip(1).filter_map(rank);
        shapes.min_by_key(|&(rank, _)| rank).map(|(_, shape)| shape)
    }
}

/// What the puzzles that are answered together share. Those with constraints are searched one by one and
/// are slow to compare, so they go together only if they hold the very same list.
#[inline]
fn rules_key<'a>(row: &Row<'a>) -> (usize, Either<Option<&'a RuleOptions>, *const RuleOptions>) {
    let rules = match row.puzzle.rules.as_deref() {
        Some(own) if !own.constraints.is_empty() => Either::Right(std::ptr::from_ref(own)),
        plain => Either::Left(plain),
    };
    (row.puzzle.board.side(), rules)
}
