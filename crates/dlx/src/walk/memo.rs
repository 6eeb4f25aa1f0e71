//! Remembering how many solutions lie below a node.
//!
//! In a plain problem, what is left to solve depends only on which items are covered, so that set
//! is the key. Keys are compared whole: a clash of hashes cannot change a count.
//!
//! Some problems meet the same set again and again, and others never do. So each depth has a
//! credit, in nodes: a look-up costs some, and a hit adds the size of the subtree that it saved. A
//! depth with no credit pauses its look-ups, for long enough that trying again is cheap. None
//! pauses while the whole memo pays off, since the hits near the root come last and save most.

use std::collections::HashMap;
use std::sync::Arc;

use num_bigint::BigUint;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use crate::{OptionId, Problem};

/// Beyond this many items, a key costs more than it is likely to save.
const MAX_ITEMS: usize = 1 << 13;

/// The memo is not used for this many nodes, so a short search pays nothing for it.
const WARM_UP: u64 = 1024;

/// The look-ups that a depth may make with no hit before it pauses.
const TRIAL_LOOKUPS: u64 = 64;

/// A problem that gains nothing spends about one part in this many of its time on trials.
const PAUSE_RATIO: u64 = 64;

/// An entry's bytes beside its key and the digits of its count: its slot in a table that may be half empty, the smaller table
/// that this grew from, and the allocator's header.
const ENTRY_OVERHEAD: usize = 216;

type Key = Box<[u64]>;
type Table = HashMap<Key, Subtree, Xxh3DefaultBuilder>;

#[derive(Clone)]
struct Subtree {
    solutions: BigUint,
    /// Its size if nothing were remembered, as far as 64 bits can tell.
    nodes: u64,
}

/// A node that is being searched, and the totals when that began.
struct OpenNode {
    depth: usize,
    key: Key,
    found: BigUint,
    nodes: u64,
    saved: u128,
}

#[derive(Clone, Copy)]
struct Account {
    credit: u64,
    paused_until: u64,
}

pub(crate) struct Memo {
    problem: Arc<Problem>,
    /// When `recent` is full it becomes `older`, so what has not been used for long is forgotten.
    recent: Table,
    older: Table,
    /// The bytes that `recent` takes, and the most that it may.
    bytes: usize,
    max_bytes: usize,
    open: Vec<OpenNode>,
    accounts: Vec<Account>,
    /// The cost of a look-up and of the entry that follows it, in nodes.
    price: u64,
    /// The nodes that all hits have saved.
    saved: u128,
    /// Whether that is well above the nodes that were visited.
    is_paying_off: bool,
}

impl Memo {
    /// A memo of at most `bytes`, if one can serve this problem.
    pub fn new(problem: &Arc<Problem>, bytes: usize) -> Option<Self> {
        let items = problem.item_count();
        let has_room = bytes / 2 >= items.div_ceil(64) * 8 + ENTRY_OVERHEAD;
        (problem.is_plain() && items <= MAX_ITEMS && has_room).then(|| Self {
            problem: Arc::clone(problem),
            recent: Table::default(),
            older: Table::default(),
            bytes: 0,
            max_bytes: bytes / 2,
            open: Vec::new(),
            accounts: Vec::new(),
            price: 12 + items as u64 / 32,
            saved: 0,
            is_paying_off: false,
        })
    }

    /// Forgets the nodes that are being searched, whose solutions will not all be tallied.
    pub fn abandon_open_nodes(&mut self) {
        self.open.clear();
    }

    #[inline(always)]
    pub fn is_worth_asking(&self, depth: usize, nodes: u64) -> bool {
        self.is_paying_off
            || nodes >= self.accounts.get(depth).map_or(WARM_UP, |account| account.paused_until)
    }

    /// Whether the memo saves more than a sweep would, or has yet to show that it does not.
    #[inline(always)]
    pub fn needs_every_fork(&self, nodes: u64) -> bool {
        nodes < 8 * WARM_UP || self.is_paying_off
    }

    /// The solutions below the node that `path` leads to. If they are not known, they will be once
    /// the walk [leaves](Self::leave) it.
    #[inline(never)]
    pub fn enter(
        &mut self,
        path: impl Iterator<Item = OptionId>,
        depth: usize,
        nodes: u64,
        found: BigUint,
    ) -> Option<BigUint> {
        let mut key: Key = vec![0; self.problem.item_count().div_ceil(64)].into();
        path.flat_map(|option| self.problem.items_of(option))
            .for_each(|item| key[item.index() / 64] |= 1 << (item.index() % 64));
        let mut known = self.recent.get(&key).cloned();
        if known.is_none() {
            known = self.older.get(&key).cloned();
            match &known {
                Some(subtree) => self.remember(key, subtree.clone()),
                None => self.open.push(OpenNode { depth, key, found, nodes, saved: self.saved }),
            }
        }
        self.charge(depth, nodes, known.as_ref().map_or(0, |subtree| subtree.nodes));
        known.map(|subtree| subtree.solutions)
    }

    /// Whether a node at `depth` is waiting for its count.
    #[inline(always)]
    pub fn is_open_at(&self, depth: usize) -> bool {
        self.open.last().is_some_and(|node| node.depth == depth)
    }

    /// Notes that the walk has finished the deepest node that is waiting for its count.
    pub fn leave(&mut self, nodes: u64, found: BigUint) {
        let node = self.open.pop().expect("a node is open");
        let size = u128::from(nodes - node.nodes) + (self.saved - node.saved);
        let nodes = size.try_into().unwrap_or(u64::MAX);
        self.remember(node.key, Subtree { solutions: found - node.found, nodes });
    }

    fn remember(&mut self, key: Key, subtree: Subtree) {
        let bytes = size_of_val(&*key) + subtree.solutions.bits() as usize / 8 + ENTRY_OVERHEAD;
        if self.bytes + bytes > self.max_bytes {
            std::mem::swap(&mut self.recent, &mut self.older);
            self.recent.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        self.recent.insert(key, subtree);
    }

    /// Charges a look-up that saved this many nodes.
    fn charge(&mut self, depth: usize, nodes: u64, saved: u64) {
        let grant = TRIAL_LOOKUPS * self.price;
        if self.accounts.len() <= depth {
            self.accounts.resize(depth + 1, Account { credit: grant, paused_until: WARM_UP });
        }
        let pause = grant * PAUSE_RATIO * self.accounts.len() as u64;
        let account = &mut self.accounts[depth];
        match account.credit.saturating_add(saved).checked_sub(self.price) {
            Some(credit) => account.credit = credit,
            None => *account = Account { credit: grant, paused_until: nodes + pause },
        }
        self.saved += u128::from(saved);
        self.is_paying_off = self.saved > 2 * u128::from(nodes);
    }
}
