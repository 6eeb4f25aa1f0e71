//! Orders of the primary items that may keep the frontier small.
//!
//! An item is *open* once it or an item that shares an option with it has been placed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::State;
use crate::incidence::Incidence;

/// With this many primary items open and not yet placed, a state could hardly hold the frontier.
const MOST_WAITING: usize = 2 * State::BITS as usize;

/// Which item goes next, of those that share an option with an open one.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    /// The one that opens the fewest others, and of those the one that has waited longest.
    OpensFewest,
    /// The one that has been open longest, as in Cuthill and McKee's breadth-first order.
    Oldest,
}

/// The problem's own order, and some that do not depend on it but for ties.
pub(super) fn candidates(incidence: &Incidence) -> impl Iterator<Item = Vec<u32>> {
    let items = 0..incidence.primary.len() as u32;
    let given: Vec<u32> = items.clone().filter(|&item| incidence.primary[item as usize]).collect();
    let mut neighbours = Neighbours::new(incidence);
    let degrees: Vec<u32> = items.map(|item| neighbours.of(item).len() as u32).collect();
    let mut starts = given.clone();
    starts.sort_by_key(|&item| degrees[item as usize]);
    let first = grow(incidence, &degrees, &starts, Next::OpensFewest);
    // Where one order ends is an outer end of the problem, and so a good place to start another.
    if let Some(order) = &first {
        starts = order.iter().rev().copied().collect();
    }
    let others =
        [Next::OpensFewest, Next::Oldest].map(|next| grow(incidence, &degrees, &starts, next));
    [Some(given), first].into_iter().chain(others).flatten()
}

/// Places the items one by one. Each connected piece of the problem begins at its first of `starts`.
fn grow(incidence: &Incidence, degrees: &[u32], starts: &[u32], next: Next) -> Option<Vec<u32>> {
    let (mut near, mut further) = (Neighbours::new(incidence), Neighbours::new(incidence));
    let (mut is_open, mut is_placed) = (vec![false; degrees.len()], vec![false; degrees.len()]);
    // For each item, how many it would open.
    let mut unopened = degrees.to_vec();
    let (mut queue, mut clock, mut waiting) = (BinaryHeap::new(), 0_u32, 0);
    let (mut order, mut starts) = (Vec::with_capacity(starts.len()), starts.iter().copied());
    loop {
        // An item's latest entry in the queue is its best, so the others come up too late to matter.
        let queued = std::iter::from_fn(|| queue.pop()).map(|Reverse((_, _, item))| item);
        let Some(item) = queued.chain(&mut starts).find(|&item| !is_placed[item as usize]) else {
            return Some(order);
        };
        is_placed[item as usize] = true;
        order.push(item);
        for &opened in near.of(item) {
            if std::mem::replace(&mut is_open[opened as usize], true) {
                continue;
            }
            waiting += usize::from(incidence.primary[opened as usize]);
            if waiting > MOST_WAITING {
                return None;
            }
            for &other in further.of(opened) {
                unopened[other as usize] -= 1;
                if incidence.primary[other as usize] && !is_placed[other as usize] {
                    let rank = match next {
                        Next::OpensFewest => unopened[other as usize],
                        Next::Oldest => u32::from(!is_open[other as usize]),
                    };
                    clock += 1;
                    queue.push(Reverse((rank, clock, other)));
                }
            }
        }
        waiting -= 1;
    }
}

/// Lists an item with those that share an option with it, each once.
struct Neighbours<'a> {
    incidence: &'a Incidence,
    listed: Vec<u32>,
    is_listed: Vec<bool>,
}

impl<'a> Neighbours<'a> {
    fn new(incidence: &'a Incidence) -> Self {
        Self { incidence, listed: Vec::new(), is_listed: vec![false; incidence.primary.len()] }
    }

    fn of(&mut self, item: u32) -> &[u32] {
        let Self { incidence, listed, is_listed } = self;
        listed.drain(..).for_each(|item| is_listed[item as usize] = false);
        let others = incidence.options_of(item).iter().flat_map(|&it| incidence.items_of(it));
        let all = std::iter::once(item).chain(others.copied());
        listed.extend(all.filter(|&item| !std::mem::replace(&mut is_listed[item as usize], true)));
        listed
    }
}
