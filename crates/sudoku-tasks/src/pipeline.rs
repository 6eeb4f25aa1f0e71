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

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::ScopeFifo;

use crate::Workers;

/// How far reading may be ahead of writing, in items for each thread.
const AHEAD: usize = 16;

/// What came of working on an item of [`Workers::in_order`].
#[derive(Debug)]
pub enum Step<Item, Output> {
    /// Its result.
    Done(Output),
    /// The item would take long. These parts of it can go to different threads.
    Split(Vec<Item>),
}

/// Where a result will arrive.
struct Slot<Output>(Mutex<Option<Arrival<Output>>>);

type Arrival<Output> = Step<Arc<Slot<Output>>, Output>;

/// An item's number, and then that of each part on the way to this one. These sort in input order.
type Position = Vec<usize>;

/// An item, and where its result goes.
type Part<Item, Output, Error> = (Item, Arc<Slot<Result<Output, Error>>>);

/// What long work needs to know of the pipeline that it is on.
#[derive(Default)]
pub(crate) struct Signals {
    cancelled: AtomicBool,
    /// Jobs that no thread has started on.
    waiting: AtomicUsize,
}

impl Signals {
    /// Whether the run has failed, so that no more results are wanted.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Whether work may spread over the pool. While items wait it must not: a thread that waits for
    /// its helpers takes one of them on, and its own puzzle's time would run out meanwhile.
    pub fn has_none_waiting(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) == 0
    }
}

impl Workers<'_> {
    /// Does `work` on the items of `source` on all threads, and hands `sink` the results in order.
    /// Only a few items for each thread are taken ahead of the sink.
    ///
    /// # Errors
    /// The first error of the source or the sink. It also ends these workers' searches for good.
    pub fn in_order<Item: Send, Output: Send, E: Send>(
        &self,
        mut source: impl Iterator<Item = Result<Item, E>> + Send,
        work: impl Fn(Item) -> Step<Item, Output> + Sync,
        mut sink: impl FnMut(Output) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (Some(pool), signals) = (&self.pool, &*self.signals) else {
            return source.try_for_each(|item| run_here(item?, &work, &mut sink));
        };
        let queue = Queue { slots: VecDeque::new(), read: 0, is_paused: false, is_writing: false };
        let (source, sink) = (Mutex::new(&mut source as _), Mutex::new((&mut sink as _, Ok(()))));
        let (queue, parts) = (Mutex::new(queue), Mutex::default());
        let pipeline = Pipeline { signals, source, work: &work, sink, queue, parts };
        pool.scope_fifo(|scope| pipeline.read(scope));
        pipeline.sink.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}

fn run_here<Item, Output, Error>(
    item: Item,
    work: &impl Fn(Item) -> Step<Item, Output>,
    sink: &mut impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    // A part may be split again any number of times, so this keeps a stack and does not recurse.
    let mut waiting = vec![item];
    while let Some(item) = waiting.pop() {
        match work(item) {
            Step::Done(output) => sink(output)?,
            Step::Split(parts) => waiting.extend(parts.into_iter().rev()),
        }
    }
    Ok(())
}

type Source<'a, Item, Error> = &'a mut (dyn Iterator<Item = Result<Item, Error>> + Send);
type Sink<'a, Output, Error> = &'a mut (dyn FnMut(Output) -> Result<(), Error> + Send);

/// What the workers share. One job at a time reads and one writes, so neither waits for its lock.
struct Pipeline<'a, Item, Output, Error> {
    signals: &'a Signals,
    source: Mutex<Source<'a, Item, Error>>,
    work: &'a (dyn Fn(Item) -> Step<Item, Output> + Sync),
    /// The sink, and the error that has ended the run.
    sink: Mutex<(Sink<'a, Output, Error>, Result<(), Error>)>,
    queue: Mutex<Queue<Result<Output, Error>>>,
    /// The parts that no thread has started on. The earliest goes first, since the output waits for it.
    parts: Mutex<BTreeMap<Position, Part<Item, Output, Error>>>,
}

struct Queue<Output> {
    /// In input order.
    slots: VecDeque<Arc<Slot<Output>>>,
    /// How many items have been read.
    read: usize,
    /// Whether reading waits for room.
    is_paused: bool,
    is_writing: bool,
}

impl<Item: Send, Output: Send, Error: Send> Pipeline<'_, Item, Output, Error> {
    /// Reads an item, leaves the next to whoever is free, and works on this one.
    fn read<'s>(&'s self, scope: &ScopeFifo<'s>) {
        let Some(item) = lock(&self.source).next() else { return };
        let (slot, mut queue) = (Arc::new(Slot(Mutex::default())), lock(&self.queue));
        queue.slots.push_back(Arc::clone(&slot));
        let position = vec![queue.read];
        (queue.read, queue.is_paused) = (queue.read + 1, item.is_ok());
        self.resume_reading(scope, &mut queue);
        drop(queue);
        match item {
            Ok(item) => self.work(scope, position, (item, slot)),
            Err(error) => self.deliver(scope, &slot, Step::Done(Err(error))),
        }
    }

    fn resume_reading<'s>(
        &'s self,
        scope: &ScopeFifo<'s>,
        queue: &mut Queue<Result<Output, Error>>,
    ) {
        if queue.is_paused && queue.slots.len() <= AHEAD * rayon::current_num_threads() {
            queue.is_paused = false;
            self.spawn(scope, |scope| self.read(scope));
        }
    }

    fn work<'s>(
        &'s self,
        scope: &ScopeFifo<'s>,
        position: Position,
        (item, slot): Part<Item, Output, Error>,
    ) {
        let start = |(index, part)| {
            let (slot, position) = (Arc::new(Slot(Mutex::default())), [&position[..], &[index]]);
            lock(&self.parts).insert(position.concat(), (part, Arc::clone(&slot)));
            self.spawn(scope, |scope| {
                let (position, part) = lock(&self.parts).pop_first().expect("each part has a job");
                self.work(scope, position, part);
            });
            slot
        };
        let arrival = match (self.work)(item) {
            Step::Done(output) => Step::Done(Ok(output)),
            Step::Split(parts) => Step::Split(parts.into_iter().enumerate().map(start).collect()),
        };
        self.deliver(scope, &slot, arrival);
    }

    /// Fills a slot, and writes all that is then ready, unless another worker is doing so.
    fn deliver<'s>(
        &'s self,
        scope: &ScopeFifo<'s>,
        slot: &Slot<Result<Output, Error>>,
        arrival: Arrival<Result<Output, Error>>,
    ) {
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

    fn spawn<'s>(&'s self, scope: &ScopeFifo<'s>, job: impl FnOnce(&ScopeFifo<'s>) + Send + 's) {
        self.signals.waiting.fetch_add(1, Ordering::Relaxed);
        scope.spawn_fifo(|scope| {
            self.signals.waiting.fetch_sub(1, Ordering::Relaxed);
            if !self.signals.is_cancelled() {
                job(scope);
            }
        });
    }
}

impl<Output> Queue<Output> {
    /// The next result in input order, if it has arrived.
    fn pop_ready(&mut self) -> Option<Output> {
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

/// A worker's panic is passed on when the pool's scope ends, so it need not be repeated here.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
