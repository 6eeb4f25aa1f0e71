//! The one pipeline: take work from a source, do it on a rayon pool, hand on the results in order.
//!
//! ```text
//!   thread 0:  read 1 | work on 1        | write 1, 2 | read 4 | work on 4 ...
//!   thread 1:           read 2 | work on 2 | read 3 | work on 3   | write 3 ...
//! ```
//!
//! The workers take turns to read and to write. So an item stays in one core's cache, and no thread
//! has to be woken for it. A result that comes early waits in a queue, and is written by whoever
//! finishes the one before it.
//!
//! The queue bounds the memory: reading pauses when it is full. While one worker is on a slow puzzle
//! the others run ahead as far as the queue is long.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::{ScopeFifo, ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// How far reading may be ahead of writing, in items for each thread.
const AHEAD: usize = 16;

/// What came of working on an item.
pub(crate) enum Step<Item, Output> {
    Done(Output),
    /// The item would take long. These parts of it can go to different threads.
    Split(Vec<Item>),
}

/// Where a result will arrive.
struct Slot<Output>(Arc<Mutex<Option<Arrival<Output>>>>);

type Arrival<Output> = Step<Slot<Output>, Result<Output, Error>>;

/// What long work needs to know of the pipeline that it is on.
pub(crate) struct Signals {
    pub threads: usize,
    cancelled: AtomicBool,
    /// Tasks that no worker has started on.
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
    mut sink: impl FnMut(Output) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let threads = signals.threads;
    if threads == 1 {
        return source.try_for_each(|item| run_here(item?, &work, &mut sink));
    }
    let queue = Queue { slots: VecDeque::new(), is_paused: false, is_writing: false };
    let (source, sink) = (Mutex::new(&mut source as _), Mutex::new((&mut sink as _, Ok(()))));
    let relay = Relay { signals, source, work: &work, sink, queue: Mutex::new(queue) };
    pool(NonZeroUsize::new(threads))?.scope_fifo(|scope| relay.read(scope));
    relay.sink.into_inner().unwrap_or_else(PoisonError::into_inner).1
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

type Source<'a, Item> = &'a mut (dyn Iterator<Item = Result<Item, Error>> + Send);
type Sink<'a, Output> = &'a mut (dyn FnMut(Output) -> Result<(), Error> + Send);

/// What the workers share. One task at a time reads and one writes, so neither waits for its lock.
struct Relay<'a, Item, Output> {
    signals: &'a Signals,
    source: Mutex<Source<'a, Item>>,
    work: &'a (dyn Fn(Item) -> Step<Item, Output> + Sync),
    /// The sink, and the error that has ended the run.
    sink: Mutex<(Sink<'a, Output>, Result<(), Error>)>,
    queue: Mutex<Queue<Output>>,
}

struct Queue<Output> {
    /// In input order.
    slots: VecDeque<Slot<Output>>,
    /// Whether reading waits for room.
    is_paused: bool,
    is_writing: bool,
}

impl<Item: Send, Output: Send> Relay<'_, Item, Output> {
    /// Reads an item, leaves the next to whoever is free, and works on this one.
    fn read<'s>(&'s self, scope: &ScopeFifo<'s>) {
        let Some(item) = lock(&self.source).next() else { return };
        let (slot, mut queue) = (Slot(Arc::default()), lock(&self.queue));
        queue.slots.push_back(slot.twin());
        queue.is_paused = item.is_ok();
        self.resume_reading(scope, &mut queue);
        drop(queue);
        match item {
            Ok(item) => self.work(scope, item, &slot),
            Err(error) => self.deliver(scope, &slot, Step::Done(Err(error))),
        }
    }

    fn resume_reading<'s>(&'s self, scope: &ScopeFifo<'s>, queue: &mut Queue<Output>) {
        if queue.is_paused && queue.slots.len() <= AHEAD * self.signals.threads {
            queue.is_paused = false;
            self.spawn(scope, |scope| self.read(scope));
        }
    }

    fn work<'s>(&'s self, scope: &ScopeFifo<'s>, item: Item, slot: &Slot<Output>) {
        let start = |part| {
            let slot = Slot(Arc::default());
            let twin = slot.twin();
            self.spawn(scope, move |scope| self.work(scope, part, &twin));
            slot
        };
        let arrival = match (self.work)(item) {
            Step::Done(output) => Step::Done(Ok(output)),
            Step::Split(parts) => Step::Split(parts.into_iter().map(start).collect()),
        };
        self.deliver(scope, slot, arrival);
    }

    /// Fills a slot, and writes all that is then ready, unless another worker is doing so.
    fn deliver<'s>(&'s self, scope: &ScopeFifo<'s>, slot: &Slot<Output>, arrival: Arrival<Output>) {
        *lock(&slot.0) = Some(arrival);
        let mut queue = lock(&self.queue);
        if std::mem::replace(&mut queue.is_writing, true) {
            return;
        }
        while let Some(output) = queue.pop_ready() {
            self.resume_reading(scope, &mut queue);
            drop(queue);
            let (sink, outcome) = &mut *lock(&self.sink);
            *outcome = output.and_then(sink);
            if outcome.is_err() {
                // The queue stays marked, so nothing more is written.
                return self.signals.cancelled.store(true, Ordering::Relaxed);
            }
            queue = lock(&self.queue);
        }
        queue.is_writing = false;
    }

    fn spawn<'s>(&'s self, scope: &ScopeFifo<'s>, task: impl FnOnce(&ScopeFifo<'s>) + Send + 's) {
        self.signals.waiting.fetch_add(1, Ordering::Relaxed);
        scope.spawn_fifo(|scope| {
            self.signals.waiting.fetch_sub(1, Ordering::Relaxed);
            if !self.signals.is_cancelled() {
                task(scope);
            }
        });
    }
}

impl<Output> Queue<Output> {
    /// The next result in input order, if it has arrived.
    fn pop_ready(&mut self) -> Option<Result<Output, Error>> {
        loop {
            let arrival = lock(&self.slots.front()?.0).take()?;
            self.slots.pop_front();
            match arrival {
                Step::Done(output) => return Some(output),
                Step::Split(parts) => {
                    parts.into_iter().rev().for_each(|p| self.slots.push_front(p))
                }
            }
        }
    }
}

impl<Output> Slot<Output> {
    fn twin(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

/// A worker's panic is passed on when the pool's scope ends, so it need not be repeated here.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
        assert_eq!(read_by_then.into_inner().unwrap(), last_ahead + 1);
    }

    #[test]
    fn a_failing_sink_ends_an_endless_source() {
        let source = (0..).map(|n| Ok(n..n + 1));
        let full = |_| Err(Error::Threads("full".into()));
        assert!(run(&Signals::new(NonZeroUsize::new(3)), source, halve, full).is_err());
    }
}
