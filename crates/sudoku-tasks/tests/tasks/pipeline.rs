//! Work in input order, in bounded memory.

use std::ops::Range;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use sudoku_tasks::Step;

use crate::workers;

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
        let (source, mut seen) = (items.chain([Err("damaged"), Ok(0..1)]), Vec::new());
        let outcome = workers(threads).in_order(source, halve, |n| {
            seen.push(n);
            Ok(())
        });
        assert_eq!(outcome, Err("damaged"));
        assert_eq!(seen, Vec::from_iter(0..2100));
    }
}

#[test]
fn others_work_on_past_a_slow_item_but_only_so_far() {
    /// Each of the two threads may be 16 items ahead.
    const LAST_AHEAD: usize = 32;
    let (meeting, read, read_by_then) = (Barrier::new(2), AtomicUsize::new(0), AtomicUsize::new(0));
    let source = (0..1000).inspect(|_| _ = read.fetch_add(1, SeqCst)).map(Ok);
    // The first item cannot finish until another thread has reached the end of the queue.
    let work = |n: usize| {
        if n == 0 || n == LAST_AHEAD {
            meeting.wait();
        }
        if n == 0 {
            read_by_then.store(read.load(SeqCst), SeqCst);
        }
        Step::<usize, _>::Done(n)
    };
    workers(2).in_order(source, work, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!(read_by_then.into_inner(), LAST_AHEAD + 1);
}

#[test]
fn a_failing_sink_ends_an_endless_source() {
    let source = (0..).map(|n| Ok(n..n + 1));
    assert_eq!(workers(3).in_order(source, halve, |_| Err("full")), Err("full"));
}
