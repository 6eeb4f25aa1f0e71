//! The one pipeline: take work from a source, do it on a rayon pool, hand on the results in order.
//!
//! ```text
//!                    +--> worker --+
//!   reader thread ---+--> worker --+--> a slot for each result --> the caller's thread
//!         |                                      ^                        ^
//!         +--- a bounded queue of those slots, in input order ------------+
//! ```
//!
//! The queue bounds the memory: the reader waits when it is full. Workers never wait, so while one
//! is on a slow puzzle the others run ahead as far as the queue is long.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::{ScopeFifo, ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// How far the reader may be ahead of the writer, in items for each thread.
const AHEAD: usize = 16;

/// What came of working on an item.
pub(crate) enum Step<Item, Output> {
    Done(Output),
    /// The item would take long. These parts of it can go to different threads.
    Split(Vec<Item>),
}

/// Where a result will arrive.
struct Slot<Output>(Receiver<Step<Slot<Output>, Output>>);

/// What long work needs to know of the pipeline that it is on.
pub(crate) struct Signals {
    threads: usize,
    cancelled: AtomicBool,
    /// Items that no worker has started on.
    waiting: AtomicUsize,
}

impl Signals {
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        Self {
            threads: thread_count(threads),
            cancelled: AtomicBool::new(false),
            waiting: AtomicUsize::new(0),
        }
    }

    /// Whether the run has failed, so that no more results are wanted.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn has_other_threads(&self) -> bool {
        self.threads > 1
    }

    /// Whether work may spread over the pool. While items wait it must not: a worker that waits for
    /// its helpers takes one of them on, and its own puzzle's time would run out meanwhile.
    pub fn has_spare_threads(&self) -> bool {
        self.has_other_threads() && self.waiting.load(Ordering::Relaxed) == 0
    }
}

fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

pub(crate) fn pool(threads: Option<NonZeroUsize>) -> Result<ThreadPool, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(thread_count(threads)).build();
    pool.map_err(|error| Error::Threads(error.to_string()))
}

/// Feeds `sink` the result of `work` on each item of `source`, up to the first error.
pub(crate) fn run<Item: Send, Output: Send>(
    signals: &Signals,
    mut source: impl Iterator<Item = Result<Item, Error>> + Send,
    work: impl Fn(Item) -> Step<Item, Output> + Sync,
    mut sink: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let threads = signals.threads;
    if threads == 1 {
        return source.try_for_each(|item| run_here(item?, &work, &mut sink));
    }
    let pool = pool(NonZeroUsize::new(threads))?;
    let (enqueue, queue) = sync_channel(AHEAD * threads);
    let (pool, work) = (&pool, &work);
    let read = move || {
        pool.in_place_scope_fifo(|scope| {
            // A send fails when the writer has given up, and then there is no more to do.
            let _ = source
                .try_for_each(|item| enqueue.send(item.map(|i| spawn(scope, i, work, signals))));
        });
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .spawn_scoped(scope, read)
            .map_err(|error| Error::Threads(error.to_string()))?;
        let outcome = queue.into_iter().try_for_each(|slot| drain(slot?, &mut sink));
        signals.cancelled.store(true, Ordering::Relaxed);
        outcome
    })
}

fn run_here<Item, Output>(
    item: Item,
    work: &impl Fn(Item) -> Step<Item, Output>,
    sink: &mut impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    match work(item) {
        Step::Done(output) => sink(output),
        Step::Split(parts) => parts.into_iter().try_for_each(|part| run_here(part, work, sink)),
    }
}

fn spawn<'a, Item: Send + 'a, Output: Send + 'a>(
    scope: &ScopeFifo<'a>,
    item: Item,
    work: &'a (impl Fn(Item) -> Step<Item, Output> + Sync),
    signals: &'a Signals,
) -> Slot<Output> {
    let (deliver, slot) = sync_channel(1);
    signals.waiting.fetch_add(1, Ordering::Relaxed);
    scope.spawn_fifo(move |scope| {
        signals.waiting.fetch_sub(1, Ordering::Relaxed);
        if !signals.is_cancelled() {
            let _ = deliver.send(match work(item) {
                Step::Done(output) => Step::Done(output),
                Step::Split(parts) => {
                    Step::Split(parts.into_iter().map(|p| spawn(scope, p, work, signals)).collect())
                }
            });
        }
    });
    Slot(slot)
}

fn drain<Output>(
    slot: Slot<Output>,
    sink: &mut impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    match slot.0.recv().map_err(|_| Error::Threads("a worker ended early".into()))? {
        Step::Done(output) => sink(output),
        Step::Split(parts) => parts.into_iter().try_for_each(|part| drain(part, sink)),
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;
    use std::sync::{Barrier, Mutex};

    use super::*;

    fn halve(range: Range<usize>) -> Step<Range<usize>, usize> {
        match range.start.midpoint(range.end) {
            middle if middle == range.start => Step::Done(middle),
            middle => Step::Split(vec![range.start..middle, middle..range.end]),
        }
    }

    #[test]
    fn results_come_in_input_order_up_to_the_first_error() {
        for threads in [1, 2, 5] {
            let items = (0..300).map(|n| Ok(n * 7..n * 7 + 7));
            let source = items.chain([Err(Error::NoPuzzle(String::new())), Ok(0..1)]);
            let mut seen = Vec::new();
            let outcome = run(&Signals::new(NonZeroUsize::new(threads)), source, halve, |n| {
                seen.push(n);
                Ok(())
            });
            assert!(matches!(outcome, Err(Error::NoPuzzle(_))));
            assert_eq!(seen, Vec::from_iter(0..2100));
        }
    }

    #[test]
    fn others_work_on_past_a_slow_item_but_only_so_far() {
        let (last_ahead, read) = (2 * AHEAD, AtomicUsize::new(0));
        let (meeting, read_by_then) = (Barrier::new(2), Mutex::new(0));
        let source = (0..1000).inspect(|_| _ = read.fetch_add(1, Ordering::SeqCst)).map(Ok);
        // The first item cannot finish until another thread has reached the end of the queue.
        let work = |n: usize| {
            if n == 0 || n == last_ahead {
                meeting.wait();
            }
            if n == 0 {
                *read_by_then.lock().unwrap() = read.load(Ordering::SeqCst);
            }
            Step::<usize, _>::Done(n)
        };
        run(&Signals::new(NonZeroUsize::new(2)), source, work, |_| Ok(())).unwrap();
        assert!((last_ahead + 1..=last_ahead + 2).contains(&read_by_then.into_inner().unwrap()));
    }

    #[test]
    fn a_failing_sink_ends_an_endless_source() {
        let source = (0..).map(|n| Ok(n..n + 1));
        let full = |_| Err(Error::Threads("full".into()));
        assert!(run(&Signals::new(NonZeroUsize::new(3)), source, halve, full).is_err());
    }
}
