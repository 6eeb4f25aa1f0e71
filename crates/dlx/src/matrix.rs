//! The dancing links themselves, after Knuth, *The Art of Computer Programming*, 7.2.2.1.
//!
//! Links are array indices. The first nodes are the items' headers; then come the options, one
//! after another, with a spacer before and after each:
//!
//! ```text
//! | A | B | C | - | A | B | - | B | C | - |      up and down join the nodes of one item
//!   headers       option 0    option 1           a spacer leads to the far end of its neighbours
//! ```
//!
//! A removed node keeps its own links, so it can put itself back. That works only if removals are
//! undone in exactly the reverse order.

use crate::{OptionId, Problem};

/// An index into the nodes. An item is known by its header node.
pub(crate) type Link = u32;

const SPACER: Link = Link::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    /// The node's item, or [`SPACER`].
    item: Link,
    /// In a spacer, the first node of the option before it.
    up: Link,
    /// In a spacer, the last node of the option after it.
    down: Link,
}

/// The uncovered primary items form a ring through the root; a secondary item is a ring of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Item {
    left: Link,
    right: Link,
    /// How many options that hold the item are still live.
    len: u32,
    covered: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Matrix {
    /// The problem's items, then the root.
    items: Vec<Item>,
    nodes: Vec<Node>,
    /// The first node of each option.
    starts: Vec<Link>,
}

impl Matrix {
    pub fn new(problem: &Problem) -> Self {
        let root = problem.item_count() as Link;
        let mut matrix = Self {
            items: (0..=root).map(|i| Item { left: i, right: i, len: 0, covered: false }).collect(),
            nodes: Vec::with_capacity(problem.size() + 1),
            starts: Vec::with_capacity(problem.option_count()),
        };
        for item in problem.primary_items() {
            let last = matrix.items[root as usize].left;
            let item = item.index() as Link;
            (matrix.items[item as usize].left, matrix.items[item as usize].right) = (last, root);
            matrix.relink_item(item);
        }
        matrix.nodes.extend((0..root).map(|item| Node { item, up: item, down: item }));
        matrix.nodes.push(Node { item: SPACER, up: 0, down: 0 });
        for option in problem.options() {
            matrix.append_option(option.iter().map(|item| item.index() as Link));
        }
        matrix
    }

    fn append_option(&mut self, items: impl Iterator<Item = Link>) {
        let first = self.nodes.len() as Link;
        for item in items {
            self.nodes.push(Node { item, up: self.nodes[item as usize].up, down: item });
            self.relink_node(self.nodes.len() as Link - 1);
        }
        self.nodes[first as usize - 1].down = self.nodes.len() as Link - 1;
        self.nodes.push(Node { item: SPACER, up: first, down: 0 });
        self.starts.push(first);
    }

    pub fn first_node(&self, option: OptionId) -> Option<Link> {
        self.starts.get(option.index()).copied()
    }

    pub fn option_of(&self, node: Link) -> OptionId {
        OptionId::new(self.starts.partition_point(|&start| start <= node) - 1)
    }

    pub fn item_of(&self, node: Link) -> Link {
        self.nodes[node as usize].item
    }

    /// The next live node of the same item; after the last comes the item's header.
    pub fn below(&self, node: Link) -> Link {
        self.nodes[node as usize].down
    }

    /// An item of the option that starts at `first` which is covered already.
    pub fn covered_item_in(&self, first: Link) -> Option<Link> {
        let items = self.nodes[first as usize..].iter().map(|node| node.item);
        items.take_while(|&item| item != SPACER).find(|&item| self.items[item as usize].covered)
    }

    /// The uncovered primary item with the fewest options, and how many it has. The scan ends at
    /// the first item that leaves no choice.
    pub fn choose_item(&self) -> Option<(Link, u32)> {
        let root = self.items.len() as Link - 1;
        let (mut best, mut fewest) = (root, u32::MAX);
        let mut item = self.items[root as usize].right;
        while item != root && fewest > 1 {
            let Item { len, right, .. } = self.items[item as usize];
            if len < fewest {
                (best, fewest) = (item, len);
            }
            item = right;
        }
        (best != root).then_some((best, fewest))
    }

    /// Takes `item` out of the problem, with every option that holds it. Returns the updates made.
    pub fn cover(&mut self, item: Link) -> u64 {
        let Item { left, right, .. } = self.items[item as usize];
        self.items[left as usize].right = right;
        self.items[right as usize].left = left;
        self.items[item as usize].covered = true;
        let (mut node, mut updates) = (self.below(item), 1);
        while node != item {
            self.each_sibling(node, |matrix, sibling| {
                matrix.unlink_node(sibling);
                updates += 1;
            });
            node = self.below(node);
        }
        updates
    }

    /// Undoes [`Self::cover`].
    pub fn uncover(&mut self, item: Link) {
        let mut node = self.nodes[item as usize].up;
        while node != item {
            self.each_sibling_reversed(node, Self::relink_node);
            node = self.nodes[node as usize].up;
        }
        self.items[item as usize].covered = false;
        self.relink_item(item);
    }

    /// Covers the other items of the option that `node` is in. Returns the updates made.
    pub fn commit(&mut self, node: Link) -> u64 {
        let mut updates = 0;
        self.each_sibling(node, |matrix, sibling| updates += matrix.cover(matrix.item_of(sibling)));
        updates
    }

    /// Undoes [`Self::commit`].
    pub fn uncommit(&mut self, node: Link) {
        self.each_sibling_reversed(node, |matrix, sibling| matrix.uncover(matrix.item_of(sibling)));
    }

    /// Visits the other nodes of `node`'s option, rightwards and round.
    #[inline(always)]
    fn each_sibling(&mut self, node: Link, mut visit: impl FnMut(&mut Self, Link)) {
        let mut sibling = node + 1;
        while sibling != node {
            let Node { item, up, .. } = self.nodes[sibling as usize];
            if item == SPACER {
                sibling = up;
            } else {
                visit(self, sibling);
                sibling += 1;
            }
        }
    }

    #[inline(always)]
    fn each_sibling_reversed(&mut self, node: Link, mut visit: impl FnMut(&mut Self, Link)) {
        let mut sibling = node - 1;
        while sibling != node {
            let Node { item, down, .. } = self.nodes[sibling as usize];
            if item == SPACER {
                sibling = down;
            } else {
                visit(self, sibling);
                sibling -= 1;
            }
        }
    }

    #[inline(always)]
    fn unlink_node(&mut self, node: Link) {
        let Node { item, up, down } = self.nodes[node as usize];
        self.nodes[up as usize].down = down;
        self.nodes[down as usize].up = up;
        self.items[item as usize].len -= 1;
    }

    #[inline(always)]
    fn relink_node(&mut self, node: Link) {
        let Node { item, up, down } = self.nodes[node as usize];
        self.nodes[up as usize].down = node;
        self.nodes[down as usize].up = node;
        self.items[item as usize].len += 1;
    }

    fn relink_item(&mut self, item: Link) {
        let Item { left, right, .. } = self.items[item as usize];
        self.items[left as usize].right = item;
        self.items[right as usize].left = item;
    }
}
