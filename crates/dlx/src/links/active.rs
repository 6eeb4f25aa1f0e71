//! The primary items that can still be covered, and the choice among them.

use super::matrix::{Link, Matrix};
use crate::Problem;

/// A scan looks at no more items than this, so a node of a huge problem has a bounded cost.
const SCAN_LIMIT: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Neighbours {
    left: Link,
    right: Link,
}

/// How many more options must hold an item, and how many may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Quota {
    room: u32,
    /// The upper bound less the lower.
    slack: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ActiveItems {
    /// The problem's items, then the root. The open primary items form a ring through the root,
    /// and a secondary item is a ring of one.
    ring: Vec<Neighbours>,
    /// Empty unless the problem has multiplicities.
    quotas: Vec<Quota>,
}

impl ActiveItems {
    pub fn new(problem: &Problem) -> Self {
        let root = problem.item_count() as Link;
        let ring = (0..=root).map(|item| Neighbours { left: item, right: item }).collect();
        let mut active = Self { ring, quotas: Vec::new() };
        for item in problem.primary_items() {
            active.ring[item.index()] =
                Neighbours { left: active.ring[root as usize].left, right: root };
            active.reopen(item.index() as Link);
        }
        if problem.has_multiplicities() {
            active.quotas.extend(problem.item_ids().map(|item| {
                let (fewest, most) = problem.bounds(item).unwrap_or(1..=1).into_inner();
                Quota { room: most, slack: most - fewest }
            }));
        }
        active
    }

    fn need(&self, item: Link) -> u32 {
        self.quotas.get(item as usize).map_or(1, |quota| quota.room.saturating_sub(quota.slack))
    }

    /// Whether one more cover is all that the item can take.
    pub fn has_room_for_one(&self, item: Link) -> bool {
        self.quotas.get(item as usize).is_none_or(|quota| quota.room == 1)
    }

    /// Whether an item can take no more covers, once one has been [counted](Self::count_cover).
    pub fn is_full(&self, item: Link) -> bool {
        self.quotas.get(item as usize).is_none_or(|quota| quota.room == 0)
    }

    /// Counts a cover of the item, and says whether it is now full.
    pub fn count_cover(&mut self, item: Link) -> bool {
        self.quotas.get_mut(item as usize).is_none_or(|quota| {
            quota.room -= 1;
            quota.room == 0
        })
    }

    /// Undoes [`Self::count_cover`], and says whether the item was full.
    pub fn uncount_cover(&mut self, item: Link) -> bool {
        self.quotas.get_mut(item as usize).is_none_or(|quota| {
            quota.room += 1;
            quota.room == 1
        })
    }

    pub fn close(&mut self, item: Link) {
        let Neighbours { left, right } = self.ring[item as usize];
        self.ring[left as usize].right = right;
        self.ring[right as usize].left = left;
    }

    /// Undoes [`Self::close`].
    pub fn reopen(&mut self, item: Link) {
        let Neighbours { left, right } = self.ring[item as usize];
        self.ring[left as usize].right = item;
        self.ring[right as usize].left = item;
    }

    /// The open primary items, in the order they were added.
    pub fn items(&self) -> impl Iterator<Item = Link> {
        let root = self.ring.len() as Link - 1;
        let mut item = root;
        std::iter::from_fn(move || {
            item = self.ring[item as usize].right;
            (item != root).then_some(item)
        })
    }

    /// The ways to go on from an item. Each of its options can be the first to hold it, if enough
    /// are left after that one; an item that needs none can also be left as it is.
    pub fn branches(&self, item: Link, matrix: &Matrix) -> u32 {
        (matrix.len(item) + 1).saturating_sub(self.need(item))
    }

    /// The first item with the fewest branches. No watched item may have fewer than two options.
    #[inline(always)]
    pub fn fewest_branches(&self, matrix: &Matrix) -> Option<Link> {
        if self.quotas.is_empty() {
            return self.first_least(2, |item| matrix.len(item)).map(|(item, _)| item);
        }
        // To branch on an item that has enough covers rules out little, so those come last.
        const SATISFIED: u32 = u32::MAX - 2;
        const EXHAUSTED: u32 = u32::MAX - 1;
        let (item, rank) = self.first_least(0, |item| match self.need(item) {
            0 if matrix.len(item) == 0 => EXHAUSTED,
            0 => SATISFIED,
            _ => self.branches(item, matrix),
        })?;
        (rank != EXHAUSTED || self.items().nth(SCAN_LIMIT).is_some()).then_some(item)
    }

    /// The first item of the lowest rank, given that no rank is below `floor`.
    #[inline(always)]
    fn first_least(&self, floor: u32, rank: impl Fn(Link) -> u32) -> Option<(Link, u32)> {
        let (mut best, mut least) = (0, u32::MAX);
        for item in self.items().take(SCAN_LIMIT) {
            let rank = rank(item);
            (best, least) = if rank < least { (item, rank) } else { (best, least) };
            if least <= floor {
                break;
            }
        }
        (least != u32::MAX).then_some((best, least))
    }
}
